import { useState } from "preact/hooks";
import constants from "../constants.json";
import { room } from "../net/room";
import type { BoardState, Boards } from "../protocol";
import { download, useAnswer } from "../teacher/api";
import type { PanelProps } from "../teacher/ControlBar";
import { counted, joinNames, t } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Choice, submitting } from "../ui/Fields";
import { choosePort, hasCable, plugged } from "./cable";
import { Pattern } from "./Pattern";

const REFRESH_MS = 700;
const WEAK_BELOW_DBM = -80;

export function BoardsPanel({ view, onClose }: PanelProps) {
  const [found] = useAnswer<Boards>(`rooms/${room.code}/boards`, REFRESH_MS);
  const [retrain, setRetrain] = useState(false);
  const boards = found?.boards ?? [];
  const unclaimed = boards.filter(({ seat }) => seat === null);
  unclaimed.sort((a, b) => Number(a.pattern) - Number(b.pattern));
  const claimed = view.seats.flatMap(({ seat, names }) =>
    boards.filter((board) => board.seat === seat).map((board) => ({ board, names })),
  );
  const without = view.seats.filter(({ seat }) => !boards.some((board) => board.seat === seat));
  const names = [...(view.class_list?.absent ?? []), ...without.map((seat) => seat.names[0])];

  return (
    <Dialog title={t("microbit.title")} wide onClose={onClose}>
      <p>{t("microbit.flash")}</p>
      <details>
        <summary>{t("microbit.playing")}</summary>
        <p>{t("microbit.how")}</p>
        <p>{t("microbit.training_steps")}</p>
      </details>
      <div class="row">
        {(["hub", "controller"] as const).map((kind) => (
          <Button
            key={kind}
            icon="download"
            onClick={() => download(`firmware/${kind}.hex`, `${kind}.hex`)}
          >
            {t(`microbit.${kind}`)}
          </Button>
        ))}
        {hasCable && !plugged.value && !found?.hubs && (
          <Button onClick={choosePort}>{t("microbit.hub_here")}</Button>
        )}
        <strong role="status">{t(found?.hubs ? "microbit.hub.found" : "microbit.hub.none")}</strong>
      </div>
      {found?.troubles.map(({ name, trouble }) => (
        <p key={name} class="problem">
          {t(`microbit.trouble.${trouble}`, { name })}
        </p>
      ))}

      <Choice
        label={counted("microbit.unclaimed", unclaimed.length)}
        value={retrain}
        options={[
          [false, t("microbit.keep")],
          [true, t("microbit.retrain")],
        ]}
        onChange={setRetrain}
      />
      <datalist id="board-names">
        {names.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <ul class="class-list">
        {unclaimed.map((board) => (
          <Unclaimed key={board.pattern} board={board} retrain={retrain} />
        ))}
      </ul>

      {claimed.length > 0 && <h3>{counted("microbit.claimed", claimed.length)}</h3>}
      <ul class="class-list">
        {claimed.map(({ board, names }) => (
          <li key={board.seat}>
            <bdi class="names">{joinNames(names)}</bdi>
            <span class="quiet">{describe(board)}</span>
            <Button onClick={() => room.send({ type: "unpair_board", seat: board.seat })}>
              {t("microbit.release")}
            </Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function Unclaimed({ board, retrain }: { board: BoardState; retrain: boolean }) {
  const pattern = board.pattern ?? "";
  const claim = submitting((field) =>
    room.send({ type: "pair_board", pattern, retrain, meaning: null, name: field("name") }),
  );
  return (
    <li>
      <Pattern pattern={pattern} />
      <strong>{pattern}</strong>
      <span class="quiet">{describe(board)}</span>
      <form class="names" onSubmit={claim}>
        <input
          name="name"
          list="board-names"
          aria-label={t("microbit.whose", { pattern })}
          placeholder={t("microbit.name")}
          maxLength={constants.nameLength}
          autoComplete="off"
        />
        <Button primary>{t("microbit.claim")}</Button>
      </form>
    </li>
  );
}

function describe({ presence, learning, signal_dbm }: BoardState): string {
  if (presence === "away") return t("microbit.away");
  const strength = signal_dbm === null ? "cable" : signal_dbm < WEAK_BELOW_DBM ? "weak" : "good";
  const signal = t(`microbit.signal.${strength}`, { dbm: signal_dbm ?? "" });
  return `${t(`microbit.${learning ?? "untrained"}`)} · ${signal}`;
}
