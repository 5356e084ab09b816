import type { FrontView, SeatView } from "../protocol";
import { t, teamName } from "../text";

/** What a pupil's own device shows while the game is played at the front. */
export function WatchTheFront({ front, me }: { front: FrontView; me: SeatView }) {
  const myTurn = front.camera && front.lanes.some(({ seat }) => seat === me.seat);
  return (
    <div class="one-thing">
      <p class="huge" aria-hidden="true">
        {myTurn ? "🙋" : "👀"}
      </p>
      <h1>{t(myTurn ? "front.your_turn" : "front.watch")}</h1>
      <p>{myTurn ? t("front.your_lane", { team: teamName(me.team) }) : t("front.no_device")}</p>
    </div>
  );
}
