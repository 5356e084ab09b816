import { useState } from "preact/hooks";
import { room } from "../net/roomConnection";
import { refusalText, t } from "../text";
import { Button } from "../ui/Button";
import { saveAs } from "../ui/saveAs";
import { announce } from "../ui/Toast";

/** Saves a pupil's own finished rounds as a page. */
export function MyRounds() {
  const [busy, setBusy] = useState(false);
  async function save() {
    setBusy(true);
    try {
      const headers = { authorization: `Bearer ${room.welcome.value?.token}` };
      const response = await fetch(`mine/${room.code}`, { headers });
      if (response.ok) return saveAs(await response.blob(), `my-rounds-${room.code}.html`);
      const answer = await response.json();
      announce(answer.code ? refusalText(answer) : t("refused.server_error"));
    } catch {
      announce(t("link.no_server"));
    } finally {
      setBusy(false);
    }
  }
  return (
    <Button icon="download" disabled={busy} onClick={save}>
      {t("pupil.my_rounds")}
    </Button>
  );
}
