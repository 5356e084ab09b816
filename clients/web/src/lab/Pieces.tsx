import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PythonListing } from "../protocol";
import { useWorking } from "./api";
import { figure, type LabKey, t } from "./text";

export type PanelName = "filters" | "shapes" | "step" | "network" | "hand";

interface PanelProps {
  name: PanelName;
  problem?: string;
  children: ComponentChildren;
}

export function Panel({ name, problem, children }: PanelProps) {
  const [showsPython, setShowsPython] = useState(false);
  return (
    <main class="card lab-panel" data-panel={name}>
      <header>
        <h1>{t(`${name}.title`)}</h1>
        <p>{t(`${name}.about`)}</p>
      </header>
      {children}
      <p class="problem" role="alert">
        {problem}
      </p>
      <details onToggle={(event) => setShowsPython(event.currentTarget.open)}>
        <summary>{t("python")}</summary>
        {showsPython && <Python name={name} />}
      </details>
    </main>
  );
}

function Python({ name }: { name: PanelName }) {
  const { answer, problem } = useWorking<PythonListing[]>(`python/${name}`);
  if (!answer) return <p>{problem}</p>;
  return answer.map(({ file, source }) => (
    <figure key={file}>
      <figcaption>{file}</figcaption>
      <pre>{source}</pre>
    </figure>
  ));
}

export function Part({ title, children }: { title: LabKey; children: ComponentChildren }) {
  return (
    <section class="part">
      <h2>{t(title)}</h2>
      {children}
    </section>
  );
}

interface NumberProps {
  label: string;
  value: number;
  range: [number, number];
  whole?: boolean;
  onChange: (value: number) => void;
}

/** Hands over only numbers in range, and leaves half-typed ones as they are. */
export function NumberField({ label, value, range, whole, onChange }: NumberProps) {
  const [typed, setTyped] = useState<string | null>(null);
  useEffect(() => setTyped((text) => (Number(text) === value ? text : null)), [value]);
  return (
    <input
      type="number"
      aria-label={label}
      min={range[0]}
      max={range[1]}
      step={whole ? 1 : "any"}
      required
      value={typed ?? Number(value.toFixed(2))}
      onInput={({ currentTarget: field }) => {
        setTyped(field.value);
        if (field.validity.valid) onChange(field.valueAsNumber);
      }}
      onBlur={() => setTyped(null)}
    />
  );
}

interface BarProps {
  label: string;
  value: number;
  most?: number;
  /** Where a rule changes its mind. */
  marks?: number[];
  text?: string;
  strong?: boolean;
}

export function Bar({ label, value, most = 1, marks = [], text, strong }: BarProps) {
  const along = (at: number) => `${100 * Math.min(at / most, 1)}%`;
  return (
    <div class={strong ? "lab-bar strong" : "lab-bar"}>
      <span>{label}</span>
      <div>
        <span style={{ width: along(value) }} />
        {marks.map((mark) => (
          <i key={mark} style={{ left: along(mark) }} />
        ))}
      </div>
      <b>{text ?? figure(value, 2, 2)}</b>
    </div>
  );
}
