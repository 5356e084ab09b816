import constants from "../constants.json";
import { promptText } from "../games/allGames";
import { room } from "../net/roomConnection";
import { joinNames, t, teamName } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { submitting } from "../ui/Fields";
import { Appeals, Corrections } from "./Corrections";
import type { PanelProps } from "./panel";

export function ScoresPanel({ view, onClose }: PanelProps) {
  const { scene, seats, rounds } = view;
  const pupils = scene.front?.by_name === false ? [] : seats;
  const adjust = submitting((field) => {
    const [kind, id] = field("who").split(":");
    const [seat, team] = kind === "seat" ? [Number(id), null] : [null, Number(id)];
    room.send({ type: "adjust", seat, team, points: Number(field("points")), note: field("note") });
    onClose();
  });
  const voidRound = submitting((field) => {
    room.send({ type: "void", round: Number(field("round")), team: null, note: field("note") });
    onClose();
  });
  const standing = rounds.filter((round) => !round.void).reverse();
  const running = scene.phase === "round" ? scene.round : null;

  return (
    <Dialog title={t("scores.title")} onClose={onClose}>
      <Appeals appeals={view.appeals} />
      <Corrections corrections={view.corrections} />
      <form class="stack" onSubmit={adjust}>
        <h3>{t("scores.adjust")}</h3>
        <label>
          {t("scores.who")}
          <select name="who">
            {scene.teams.map(({ team }) => (
              <option key={team} value={`team:${team}`}>
                {t("team", { team: teamName(team) })}
              </option>
            ))}
            {pupils.map(({ seat, names }) => (
              <option key={`seat${seat}`} value={`seat:${seat}`}>
                {joinNames(names)}
              </option>
            ))}
          </select>
        </label>
        <label>
          {t("scores.points")}
          <input
            name="points"
            type="number"
            min={-constants.adjustmentPoints}
            max={constants.adjustmentPoints}
            required
          />
        </label>
        <Reason />
        <Button>{t("scores.adjust")}</Button>
      </form>
      {(running || standing.length > 0) && (
        <form class="stack" onSubmit={voidRound}>
          <h3>{t("scores.void")}</h3>
          <label>
            {t("scores.round")}
            <select name="round">
              {running && <option value={running.id}>{t("scores.this_round")}</option>}
              {standing.map(({ id, number, prompt }) => (
                <option key={id} value={id}>
                  {t("scores.numbered", {
                    number,
                    prompt: promptText(view.game ?? "", prompt),
                  })}
                </option>
              ))}
            </select>
          </label>
          <Reason />
          <Button>{t("scores.void")}</Button>
        </form>
      )}
    </Dialog>
  );
}

function Reason() {
  return (
    <label>
      {t("scores.reason")}
      <input
        name="note"
        maxLength={constants.reasonLength}
        pattern=".*\S.*"
        required
        autoComplete="off"
      />
    </label>
  );
}
