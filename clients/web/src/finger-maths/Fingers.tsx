// The two ways to give a number: fingers in front of the camera, and buttons.
import { CameraPanel } from "../camera/CameraPanel";
import constants from "../constants.json";
import { room } from "../net/room";
import { t } from "../text";
import { useKeys } from "../ui/keys";

const NUMBERS = Array.from({ length: 11 }, (_, number) => number);
const TEN_KEY = "t";

interface KeypadProps {
  open: boolean;
  tried?: number[];
  onPick: (number: number) => void;
}

export function Keypad({ open, tried = [], onPick }: KeypadProps) {
  useKeys((key) => {
    if (open && (/^\d$/.test(key) || key === TEN_KEY)) onPick(key === TEN_KEY ? 10 : Number(key));
  });
  return (
    <div class="keypad">
      {NUMBERS.map((number) => (
        <button
          key={number}
          type="button"
          class="button"
          disabled={!open || tried.includes(number)}
          onClick={() => onPick(number)}
        >
          {number}
          <span aria-hidden="true">
            {NUMBERS.slice(0, number).map((dot) => (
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

/** The count that the server reads, in a ring that fills while it is held. */
function Count() {
  const { state = "no_hand", count = null } = room.counting.value ?? {};
  const sign = { no_hand: "🙌", unsure: "?", spent: "⬇️", holding: count }[state];
  return (
    <>
      <p
        key={`${state}${count}`}
        class={`count ${state}`}
        style={{ "--hold": `${constants.countHoldMs}ms` }}
        aria-hidden="true"
      >
        {sign}
      </p>
      <p class="camera-status" role="status">
        {t(`maths.count.${state}`, { count: count ?? "" })}
      </p>
    </>
  );
}
