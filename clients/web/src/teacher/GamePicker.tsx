import { setups } from "../games/allGames";
import { room } from "../net/roomConnection";
import type { NextGame } from "../protocol";
import { t } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import type { PanelProps } from "./panel";

export function GamePicker({ view: { next_game }, onClose }: PanelProps) {
  return (
    <Dialog title={t("teacher.games")} wide onClose={onClose}>
      {next_game && <GameCards next={next_game} onChosen={onClose} />}
    </Dialog>
  );
}

export function GameCards({ next, onChosen }: { next: NextGame; onChosen?: () => void }) {
  return (
    <div class="game-cards">
      {next.games.map((settings) => (
        <Button
          key={settings.game}
          pressed={settings.game === next.chosen.game}
          onClick={() => {
            room.send({ type: "configure", settings });
            onChosen?.();
          }}
        >
          <span class="huge" aria-hidden="true">
            {setups[settings.game].icon}
          </span>
          <strong>{t(`game.${settings.game}`)}</strong>
          <span>{t(`game.${settings.game}.about`)}</span>
        </Button>
      ))}
    </div>
  );
}
