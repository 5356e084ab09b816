// The two ways to give a number: fingers in front of the camera, and buttons.
import { CameraPanel } from "../../camera/CameraPanel";
import type { Counting } from "../../protocol";
import { useSingleTap } from "../../ui/singleTap";
import { counting } from "./counting";
import { t } from "./text";
import { useTyping } from "./typing";

interface KeypadProps {
  open: boolean;
  upTo?: number;
  tried?: number[];
  /** On its way to the server. */
  sent?: number | null;
  endsMs?: number | null;
  onPick: (number: number) => void;
}

export function Keypad(props: KeypadProps) {
  const { open, upTo = 10, tried = [], sent, endsMs = null, onPick } = props;
  const keys = Array.from({ length: upTo + 1 }, (_, number) => number);
  const numbers = keys.filter((number) => open && !tried.includes(number));
  const { holdingOne, pick } = useTyping({ numbers, endsMs, onPick });
  const tap = useSingleTap();
  return (
    <div class="keypad">
      {keys.map((number) => (
        <button
          key={number}
          type="button"
          class={number === (holdingOne ? 1 : sent) ? "button primary" : "button"}
          disabled={!numbers.includes(number)}
          // A key that kept the focus would be pressed again by the Enter after a typed number.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => tap(number, () => pick(number))}
        >
          {number}
          <span aria-hidden="true">
            {keys.slice(0, number).map((dot) => (
              <i key={dot} />
            ))}
          </span>
        </button>
      ))}
    </div>
  );
}

export function CountingCamera({ open }: { open: boolean }) {
  return <CameraPanel guided={false}>{open && <Count />}</CameraPanel>;
}

/** A ring that fills while a count is held. It has the count in it, unless that is secret. */
export function HoldRing({ hold }: { hold?: Counting | null }) {
  const { state = "no_hand", count = null, hold_ms, since_ms } = hold ?? {};
  return (
    <p
      key={`${state} ${count} ${since_ms}`}
      class={`count ${state}`}
      style={{ "--hold": `${hold_ms}ms` }}
      aria-hidden="true"
    >
      {{ no_hand: "🙌", unsure: "?", spent: "⬇️", holding: count ?? "👀" }[state]}
    </p>
  );
}

function Count() {
  const { state = "no_hand", count = null } = counting.value ?? {};
  return (
    <>
      <HoldRing hold={counting.value} />
      <p class="camera-status" role="status">
        {t(`maths.count.${state}`, { count: count ?? "" })}
      </p>
    </>
  );
}
