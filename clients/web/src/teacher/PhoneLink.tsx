import { useState } from "preact/hooks";
import { room } from "../net/roomConnection";
import type { QrLink } from "../protocol";
import { t } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ask, report } from "./api";
import type { PanelProps } from "./panel";

/** The code holds the teacher's key, so it takes a second, deliberate click. */
export function PhoneLink({ onClose }: PanelProps) {
  const [link, setLink] = useState<QrLink | null>(null);
  const show = () => ask<QrLink>(`rooms/${room.code}/teacher-link`).then(setLink, report);
  return (
    <Dialog title={t("phone.title")} onClose={onClose}>
      <p>{t("phone.why")}</p>
      <p class="problem">{t("phone.warning")}</p>
      {link ? (
        <img class="phone-code" src={link.qr_svg_uri} alt={t("phone.qr")} />
      ) : (
        <Button primary onClick={show}>
          {t("phone.show")}
        </Button>
      )}
    </Dialog>
  );
}
