import { room } from "../net/roomConnection";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";

/** Explains the certificate warning, and carries the seat over to HTTPS. This page keeps it too. */
export function SecureStep({ onClose }: { onClose: () => void }) {
  const welcome = room.welcome.value;
  const secure = new URL(location.href);
  secure.protocol = "https:";
  secure.port = String(welcome?.https_port);
  secure.hash = `seat=${welcome?.token}&camera`;

  return (
    <Dialog title={t("secure.title")} onClose={onClose}>
      <p>{t("secure.why")}</p>
      <div class="warning-picture" role="img" aria-label={t("secure.picture")}>
        <strong>⚠ {t("secure.warning")}</strong>
        <span>
          <b>1</b>
          {t("secure.advanced")}
        </span>
        <span>
          <b>2</b>
          {t("secure.proceed", { host: location.hostname })}
        </span>
      </div>
      <p class="quiet">{t("secure.fallback")}</p>
      <a class="button primary" href={secure.href}>
        {t("secure.go")}
      </a>
    </Dialog>
  );
}
