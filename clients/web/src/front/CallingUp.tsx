import { camera } from "../camera/camera";
import { room } from "../net/roomConnection";
import type { FrontView, Lane } from "../protocol";
import { t } from "../text";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { ignoreSecondClick } from "../ui/singleTap";
import { Lanes } from "./Lanes";
import { useLight } from "./light";

/** Says who comes up and where they stand, and shows them that the camera has found their hands. */
export function CallingUp({ front, byTeacher }: { front: FrontView; byTeacher: boolean }) {
  const light = useLight();
  const badLight = light !== "good" && light;
  return (
    <div class="calling-up" onClickCapture={ignoreSecondClick}>
      <header>
        <h1>{t(front.by_name ? "front.come_up" : "front.send_player")}</h1>
        <p class={badLight ? "warning" : undefined} role="status">
          {t(badLight ? `front.light.${badLight}` : "front.stand")}
        </p>
      </header>
      <Lanes front={front}>
        {(lane, place) => (
          <>
            {byTeacher && front.by_name && <NotHere lane={lane} />}
            {/* The picture's lanes are counted from the wall's right. */}
            <Reading lane={lane} inPicture={front.lanes.length - 1 - place} />
          </>
        )}
      </Lanes>
    </div>
  );
}

function NotHere({ lane: { seat, name } }: { lane: Lane }) {
  return (
    <Button
      class="not-here"
      label={t("front.not_here.about", { name })}
      onClick={() => room.send({ type: "call_another", seat })}
    >
      {t("front.not_here")}
    </Button>
  );
}

function Reading({ lane, inPicture }: { lane: Lane; inPicture: number }) {
  const advice = camera.cue.value?.lanes[inPicture]?.advice;
  if (!lane.ready || advice === "come_closer") {
    return <p class="lane-reading">{t(`front.${advice ?? "no_hand"}`)}</p>;
  }
  return (
    <p class="lane-reading ready">
      <span role="img" aria-label={t("front.ready")}>
        <Icon name="check" />
      </span>
      {lane.fingers}
    </p>
  );
}
