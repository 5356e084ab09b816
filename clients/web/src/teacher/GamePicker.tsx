import { setups } from "../games/allGames";
import { room } from "../net/room";
import { t } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import type { PanelProps } from "./panel";

export function GamePicker({ view: { next_game }, onClose }: PanelProps) {
  return (
    <Dialog title={t("teacher.games")} wide onClose={onClose}>
      <div class="game-cards">
        {next_game?.games.map((settings) => (
          <Button
            key={settings.game}
            pressed={settings.game === next_game.chosen.game}
            onClick={() => {
              room.send({ type: "configure", settings });
              onClose();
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
    </Dialog>
  );
}
