import { setups } from "../games/allGames";
import { room } from "../net/room";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import type { PanelProps } from "./panel";

export function GamePicker({ view: { next_game }, onClose }: PanelProps) {
  return (
    <Dialog title={t("teacher.games")} wide onClose={onClose}>
      <div class="game-cards">
        {next_game?.games.map((settings) => (
          <button
            key={settings.game}
            type="button"
            class="button"
            aria-pressed={settings.game === next_game.chosen.game}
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
          </button>
        ))}
      </div>
    </Dialog>
  );
}
