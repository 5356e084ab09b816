// What stands in one lane at the front of the class, with a camera and with none.
import { useState } from "preact/hooks";
import { laneName } from "../../front/laneName";
import { room } from "../../net/roomConnection";
import type { Lane, MathsView } from "../../protocol";
import { teamName } from "../../text";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { SingleTaps } from "../../ui/singleTap";
import type { WallView } from "../gameParts";
import { laneHolds } from "./counting";
import { HoldRing, Keypad } from "./Fingers";
import { t } from "./text";

interface Props {
  view: WallView;
  maths: MathsView;
  lane: Lane;
  place: number;
}

export function CameraLane({ view, maths, lane, place }: Props) {
  const { state = "trying", number } = maths.lanes[place] ?? {};
  if (state === "unmarked") return null;
  if (state !== "trying") {
    const sign = state === "locked" ? <Icon name="lock" /> : (number ?? "–");
    return (
      <div class={`lane-answer ${state}`}>
        <strong>{sign}</strong>
        <p>{t(`maths.lane.${state}`)}</p>
      </div>
    );
  }
  const hold = laneHolds.value[place];
  const open = maths.phase === "answering";
  const doing = hold?.state ?? "spent";
  return (
    <>
      {open && view.role === "teacher" && (
        <EnterAnswer seat={lane.seat} name={laneName(lane, view.scene)} upTo={maths.up_to} />
      )}
      <div class="lane-answer trying">
        <HoldRing hold={hold} />
        <p>{t(open || doing === "spent" ? `maths.lane.${doing}` : "maths.lane.waiting")}</p>
      </div>
    </>
  );
}

/** For a hand that the camera cannot read. */
function EnterAnswer({ seat, name, upTo }: { seat: number; name: string; upTo: number }) {
  const [asking, setAsking] = useState(false);
  const title = t("maths.enter.for", { name });
  const enter = (number: number) => {
    room.act({ type: "answer", problem: 1, number, input: "touch" }, seat);
    setAsking(false);
  };
  return (
    <>
      <Button class="enter-answer" label={title} onClick={() => setAsking(true)}>
        {t("maths.enter")}
      </Button>
      {asking && (
        <Dialog title={title} onClose={() => setAsking(false)}>
          <Keypad open upTo={upTo} onPick={enter} />
        </Dialog>
      )}
    </>
  );
}

export function MarkedLane({ view, maths, lane, place }: Props) {
  const right = maths.lanes[place]?.state === "right";
  const mark = right && (
    <div class="lane-answer right">
      <strong>
        <Icon name="check" />
      </strong>
      <p>{t("maths.lane.right")}</p>
    </div>
  );
  if (view.role !== "teacher" || maths.phase !== "marking") return mark || null;
  return (
    <SingleTaps>
      <button
        type="button"
        class="mark-team"
        aria-label={t("maths.mark.about", { team: teamName(lane.team) })}
        aria-pressed={right}
        onClick={() => room.act({ type: "mark_team", right: !right }, lane.seat)}
      >
        {mark || <span>{t("maths.mark")}</span>}
      </button>
    </SingleTaps>
  );
}
