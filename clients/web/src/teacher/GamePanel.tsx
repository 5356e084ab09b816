import { useState } from "preact/hooks";
import constants from "../constants.json";
import { setups } from "../games/allGames";
import { clamp } from "../net/frames";
import { room } from "../net/room";
import type { NextGame } from "../protocol";
import { counted, refusalText, t } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Choice } from "../ui/Fields";
import type { PanelProps } from "./panel";

export function forecastText({ obstacle, resolved, rounds, minutes }: NextGame): string {
  if (obstacle) return refusalText(obstacle);
  const length = counted("rounds", rounds ?? 0);
  const own = resolved && setups[resolved.game].forecast?.(resolved, length);
  return `${own ?? length} · ${counted("about_minutes", minutes ?? 0)}`;
}

export function TeamCount({ view }: Pick<PanelProps, "view">) {
  return (
    <Choice
      label={t("teacher.teams")}
      value={view.scene.team_count}
      options={constants.teams.map((_, team) => [team + 1, String(team + 1)])}
      onChange={(teams) => room.send({ type: "make_teams", teams, shuffle: false })}
    />
  );
}

export function GamePanel({ view, onClose }: PanelProps) {
  // Kept here as well, or a second quick change would be made to the settings before the first.
  const [settings, setSettings] = useState(view.next_game?.chosen);
  const next = view.next_game;
  if (!next || !settings) return null;
  const { Fields, roundsLabel, ignoresRounds } = setups[settings.game];
  const change = (changes: object) => {
    const changed = { ...settings, ...changes };
    setSettings(changed);
    room.send({ type: "configure", settings: changed });
  };
  const setRounds = (rounds: number) =>
    change({ rounds: clamp(rounds || 1, 1, constants.roundsInGame) });
  const start = () => {
    room.control("start");
    onClose();
  };

  return (
    <Dialog title={t(`game.${settings.game}`)} wide onClose={onClose}>
      <div class="settings">
        {Fields && <Fields {...{ view, next, settings, change }} />}
        <TeamCount view={view} />
        <label class="rounds">
          {roundsLabel ?? t("teacher.rounds")}
          <input
            type="number"
            min={1}
            max={constants.roundsInGame}
            disabled={ignoresRounds?.(settings)}
            defaultValue={settings.rounds}
            onInput={(event) => setRounds(Math.round(event.currentTarget.valueAsNumber))}
          />
        </label>
      </div>
      <footer>
        <p class={next.obstacle ? "problem" : undefined} role="status">
          {forecastText(next)}
        </p>
        <Button primary icon="play" disabled={!!next.obstacle} onClick={start}>
          {t("teacher.start_now")}
        </Button>
      </footer>
    </Dialog>
  );
}
