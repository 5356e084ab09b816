import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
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
  decimals?: number;
  onChange: (value: number) => void;
}

const bringIntoView = (element: Element | null) => element?.scrollIntoView({ block: "nearest" });

/** Hands over only numbers that it can take. Any other stays as typed, with the reason beside it. */
export function NumberField({ label, value, range, decimals = 0, onChange }: NumberProps) {
  const [typed, setTyped] = useState<{ text: string; valid: boolean } | null>(null);
  const reasonId = useId();
  const [least, most] = range;
  const mistyped = typed?.valid === false;
  return (
    <>
      <input
        type="number"
        aria-label={label}
        aria-invalid={mistyped}
        aria-describedby={mistyped ? reasonId : undefined}
        min={least}
        max={most}
        step={1 / 10 ** decimals}
        required
        value={typed?.text ?? value}
        onInput={({ currentTarget: field }) => {
          setTyped({ text: field.value, valid: field.validity.valid });
          if (field.validity.valid) onChange(field.valueAsNumber);
        }}
        onBlur={() => mistyped || setTyped(null)}
      />
      {mistyped && (
        <p id={reasonId} ref={bringIntoView} class="problem mistyped" role="alert">
          {t(decimals ? "range.decimal" : "range.whole", {
            least: figure(least),
            most: figure(most),
            decimals,
          })}
        </p>
      )}
    </>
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
