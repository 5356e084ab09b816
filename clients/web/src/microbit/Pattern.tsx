import { t } from "../text";

const HEIGHTS = [5, 4, 3, 2, 1];

interface Props {
  pattern: string;
  /** Makes it a picture to copy a micro:bit's lights onto. */
  onChange?: (pattern: string) => void;
}

/** The five bars on an unclaimed micro:bit. */
export function Pattern({ pattern, onChange }: Props) {
  const bars = [...pattern];
  if (!onChange) {
    return (
      <span class="pattern small" aria-hidden="true">
        {bars.flatMap((bar, column) =>
          HEIGHTS.map((height) => (
            <i key={`${column}${height}`} class={height <= Number(bar) ? "lit" : undefined} />
          )),
        )}
      </span>
    );
  }
  return (
    <div class="pattern">
      {bars.flatMap((bar, column) =>
        HEIGHTS.map((height) => (
          <input
            key={`${column}${height}`}
            type="radio"
            name={`bar${column}`}
            class={height <= Number(bar) ? "lit" : undefined}
            aria-label={t("microbit.bar", { bar: column + 1, height })}
            checked={height === Number(bar)}
            onChange={() => onChange(bars.with(column, String(height)).join(""))}
          />
        )),
      )}
    </div>
  );
}
