import type { RoundReplay } from "../../protocol";
import type { GameParts } from "../gameParts";
import { ThrowReplay } from "./ThrowReplay";
import { t } from "./text";
import "./desk.css";

function Show({ replay }: { replay: RoundReplay }) {
  if (!replay.throw) return <p>{t("replay.no_frames")}</p>;
  return <ThrowReplay key={replay.shown} thrown={replay.throw} />;
}

export default {
  replays: { rps: { Show, title: t("game.rps") }, duel: { Show, title: t("game.duel") } },
} satisfies GameParts;
