import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { room } from "../net/roomConnection";
import type { PlayerView } from "../protocol";
import { t } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { SingleTaps } from "../ui/singleTap";
import { choosePort, hasCable, plugged } from "./cable";
import { Pattern } from "./Pattern";

export function PupilPairing({ board }: Pick<PlayerView, "board">) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="link" onClick={() => setOpen(true)}>
        {t(board ? `microbit.mine.${board}` : "microbit.use")}
      </button>
      {open && (
        <Dialog title={t("microbit.use")} onClose={() => setOpen(false)}>
          <SingleTaps>
            {board ? <Paired board={board} /> : <Unpaired />}
            {hasCable && !plugged.value && (
              <Button onClick={choosePort}>{t("microbit.cable")}</Button>
            )}
          </SingleTaps>
        </Dialog>
      )}
    </>
  );
}

function Unpaired() {
  const [pattern, setPattern] = useState("11111");
  const pair = (retrain: boolean) => () =>
    room.send({
      type: "pair_board",
      pattern: plugged.value ? null : pattern,
      retrain,
      name: null,
      meaning: null,
    });
  return (
    <>
      <p>{t(plugged.value ? "microbit.cable.found" : "microbit.copy")}</p>
      {!plugged.value && <Pattern pattern={pattern} onChange={setPattern} />}
      <Button primary onClick={pair(false)}>
        {t("microbit.pair.keep")}
      </Button>
      <Button onClick={pair(true)}>{t("microbit.pair.retrain")}</Button>
    </>
  );
}

function Paired({ board }: { board: "connected" | "away" }) {
  // The Pair button has gone, and the focus with it.
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);
  return (
    <>
      <h3 ref={heading} tabIndex={-1} aria-live="polite">
        {t(`microbit.mine.${board}`)}
      </h3>
      <p>{t("microbit.how")}</p>
      <p>{t("microbit.training_steps")}</p>
      <Button onClick={() => room.send({ type: "unpair_board", seat: null })}>
        {t("microbit.release")}
      </Button>
    </>
  );
}
