import type { RenderableProps } from "preact";
import { useState } from "preact/hooks";
import constants from "../constants.json";
import { setups } from "../games/allGames";
import type { FieldsProps, Settings } from "../games/gameParts";
import { clamp } from "../net/frames";
import { room } from "../net/roomConnection";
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
  const next = view.next_game;
  if (!next) return null;
  const start = () => {
    room.control("start");
    onClose();
  };
  return (
    <Dialog title={t(`game.${next.chosen.game}`)} wide onClose={onClose}>
      <GameFields key={next.chosen.game} view={view} next={next} atFront={false}>
        <TeamCount view={view} />
      </GameFields>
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

type Props = RenderableProps<Omit<FieldsProps<Settings>, "settings" | "change">>;

/** The chosen game's settings. */
export function GameFields({ view, next, atFront, children }: Props) {
  // Kept here as well, or a second quick change would be made to the settings before the first.
  const [settings, setSettings] = useState(next.chosen);
  const { Fields, roundsLabel, ignoresRounds } = setups[settings.game];
  const change = (changes: object) => {
    const changed = { ...settings, ...changes };
    setSettings(changed);
    room.send({ type: "configure", settings: changed });
  };
  const setRounds = (rounds: number) =>
    change({ rounds: clamp(rounds || 1, 1, constants.roundsInGame) });

  return (
    <div class="settings">
      {Fields && <Fields {...{ view, next, settings, atFront, change }} />}
      {children}
      <label class="rounds">
        {roundsLabel?.() ?? t("teacher.rounds")}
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
  );
}
