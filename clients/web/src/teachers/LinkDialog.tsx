import { useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { announce } from "../ui/Toast";
import { t } from "./text";

export interface Issued {
  name: string;
  url: string;
}

/**
 * The link shows only on request, since this page may be on the wall. It is not one to click,
 * which would sign the owner's browser in as that teacher.
 */
export function LinkDialog({ name, url, onClose }: Issued & { onClose: () => void }) {
  const [shown, setShown] = useState(false);
  const copy = () =>
    navigator.clipboard.writeText(url).then(
      () => announce(t("staff.link.copied")),
      () => setShown(true),
    );
  return (
    <Dialog title={t("staff.link.title", { name })} onClose={onClose}>
      <p>{t("staff.link.about", { name })}</p>
      <p class="quiet">{t("staff.link.try")}</p>
      {shown && <code dir="ltr">{url}</code>}
      <footer>
        <Button icon="eye" pressed={shown} onClick={() => setShown(!shown)}>
          {t("staff.link.show")}
        </Button>
        <Button primary onClick={copy}>
          {t("staff.link.copy")}
        </Button>
      </footer>
    </Dialog>
  );
}
