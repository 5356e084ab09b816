import { useState } from "preact/hooks";
import { PupilPairing } from "../microbit/PupilPairing";
import { room } from "../net/roomConnection";
import type { PlayerView } from "../protocol";
import { t } from "../text";
import { IconButton, NewTab } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { LanguagePicker } from "../ui/LanguagePicker";

export function Links({ view }: { view: PlayerView }) {
  const leave = () => confirm(t("pupil.leave.confirm")) && room.send({ type: "leave" });
  return (
    <div class="links">
      <PupilPairing board={view.board} />
      <NewTab class="link" href={`lab?room=${room.code}#seat=${room.welcome.value?.token}`}>
        {t("pupil.lab")}
      </NewTab>
      <button type="button" class="link" onClick={leave}>
        {t("pupil.leave")}
      </button>
      <LanguagePicker />
    </div>
  );
}

/** The lobby's links, kept out of a game's way. */
export function More({ view }: { view: PlayerView }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon="menu" label={t("pupil.more")} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={t("pupil.more")} onClose={() => setOpen(false)}>
          <Links view={view} />
        </Dialog>
      )}
    </>
  );
}
