import { t } from "../text";
import { replaced } from "../ui/replaced";

const HEIGHTS = [5, 4, 3, 2, 1];

interface Props {
  pattern: string;
  /** Makes it a picture to copy a micro:bit's lights onto. */
  onChange?: (pattern: string) => void;
}

/** The five bars on an unclaimed micro:bit. */
export function Pattern({ pattern, onChange }: Props) {
  const bars = [...pattern];
  const lights = bars.flatMap((bar, column) =>
    HEIGHTS.map((height) => {
      const key = `${column}${height}`;
      const lit = height <= Number(bar) ? "lit" : undefined;
      if (!onChange) return <i key={key} class={lit} />;
      return (
        <input
          key={key}
          type="radio"
          name={`bar${column}`}
          class={lit}
          aria-label={t("microbit.bar", { bar: column + 1, height })}
          checked={height === Number(bar)}
          onChange={() => onChange(replaced(bars, column, String(height)).join(""))}
        />
      );
    }),
  );
  if (onChange) return <div class="pattern">{lights}</div>;
  return (
    <span class="pattern small" aria-hidden="true">
      {lights}
    </span>
  );
}
