interface Props<Value> {
  label: string;
  value: Value;
  options: [NoInfer<Value>, string][];
  onChange: (value: Value) => void;
}

export function Select<Value>({ label, value, options, onChange }: Props<Value>) {
  return (
    <label>
      {label}
      <select
        value={options.findIndex(([option]) => option === value)}
        onChange={({ currentTarget }) => {
          const chosen = options[currentTarget.selectedIndex];
          if (chosen) onChange(chosen[0]);
        }}
      >
        {options.map(([, text], place) => (
          <option key={text} value={place}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
