import constants from "../constants.json";
import type { PickBrush } from "../protocol";
import { type TextKey, t } from "../text";
import { IconButton } from "../ui/Button";
import { ERASER, brush as inHand, pickBrush } from "./brush";
import { pen } from "./pen";

export function Toolbar({ brush: confirmed }: { brush: PickBrush }) {
  const brush = inHand.value ?? confirmed;
  const pick = (change: Partial<PickBrush>) => pickBrush({ ...brush, ...change });
  return (
    <div class="toolbar card">
      <div class="swatches">
        {Object.entries(constants.palette).map(
          ([name, hex], colour) =>
            colour !== ERASER && (
              <button
                key={name}
                type="button"
                class="swatch"
                style={{ background: hex }}
                aria-label={t(`colour.${name}` as TextKey)}
                aria-pressed={brush.colour === colour}
                onClick={() => pick({ colour })}
              />
            ),
        )}
      </div>
      <div class="tools">
        {constants.brushWidths.map((width, size) => (
          <button
            key={width}
            type="button"
            class="button icon-only"
            aria-label={t(`brush.${size}` as TextKey)}
            aria-pressed={brush.size === size}
            onClick={() => pick({ size })}
          >
            <span class="nib" style={{ width: `${width / 22}em` }} />
          </button>
        ))}
        <IconButton
          icon="eraser"
          label={t("brush.eraser")}
          pressed={brush.colour === ERASER}
          onClick={() => pick({ colour: ERASER })}
        />
        <IconButton icon="undo" label={t("brush.undo")} onClick={() => pen.remove("undo")} />
        <IconButton icon="bin" label={t("brush.clear")} onClick={() => pen.remove("clear")} />
      </div>
    </div>
  );
}
