import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: [NoInfer<Value>, string][];
  help?: ComponentChildren;
  onChange: (value: Value) => void;
}

/** Radio buttons in a row. */
export function Choice<Value>({ label, value, options, help, onChange }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      <div>
        {options.map(([option, text]) => (
          <label key={text}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {text}
          </label>
        ))}
      </div>
      {help && <p class="quiet">{help}</p>}
    </fieldset>
  );
}

interface SwitchProps {
  label: string;
  on: boolean;
  onChange: (on: boolean) => void;
}

export function Switch({ label, on, onChange }: SwitchProps) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={on}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** An `onSubmit` that stays on the page, and hands over a reader of the form's fields. */
export function submitting(
  handle: (field: (name: string) => string, form: HTMLFormElement) => void,
) {
  return (event: Event) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const data = new FormData(form);
    handle((name) => String(data.get(name) ?? ""), form);
  };
}
