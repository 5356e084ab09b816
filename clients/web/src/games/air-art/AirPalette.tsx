import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import constants from "../../constants.json";
import { COLOURS } from "../../ink/painter";
import { room } from "../../net/roomConnection";
import type { AirPaletteView } from "../../protocol";
import { Icon } from "../../ui/Icon";
import { t } from "./text";

const { airButtons, airButtonRadius, airHoldMs, boardWidth, boardHeight } = constants;

/** As the server last described it. The server also decides when a button is pressed. */
export const airPalette = signal<AirPaletteView | null>(null);

/** Hidden from screen readers, since the toolbar has the same tools. */
export function AirPalette() {
  const palette = airPalette.value;
  if (!palette || palette.colour === null) return null;
  return (
    <div class="air-palette" aria-hidden="true">
      {airButtons.map(({ x, y, colour }, place) => (
        <div
          key={place}
          class={colour === null ? "air-button undo" : "air-button"}
          style={{
            left: `${(100 * x) / boardWidth}%`,
            top: `${(100 * y) / boardHeight}%`,
            width: `${(200 * airButtonRadius) / boardWidth}%`,
            "--fill": colour === null ? undefined : COLOURS[colour],
          }}
        >
          {colour === null && <Icon name="undo" />}
          {colour === null && t("brush.undo")}
          {colour === palette.colour && <Icon name="check" />}
          {place === palette.held && palette.ends_ms !== null && <Ring endsMs={palette.ends_ms} />}
        </div>
      ))}
    </div>
  );
}

/** Not a CSS animation, which would ignore a pause and be lost to reduced motion. */
function Ring({ endsMs }: { endsMs: number }) {
  const ring = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    let frame = requestAnimationFrame(function fill() {
      ring.current?.style.setProperty("--filled", `${1 - (endsMs - room.roundMs()) / airHoldMs}`);
      frame = requestAnimationFrame(fill);
    });
    return () => cancelAnimationFrame(frame);
  }, [endsMs]);
  return <span ref={ring} class="air-ring" />;
}
