import { language } from "../language";
import { room } from "../net/roomConnection";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";

const CHROME = [/Chrome|CriOS/, "secure.warning", "secure.advanced", "secure.proceed"] as const;
/** The words on the warning of the first browser that fits. Nearly all claim to be Safari too. */
const WARNINGS = [
  [/Edg/, "secure.warning.edge", "secure.advanced", "secure.continue"],
  [/FxiOS/, "secure.warning.firefox_ios", "secure.advanced", "secure.visit_anyway"],
  [/Firefox/, "secure.warning.firefox", "secure.advanced", "secure.accept_risk"],
  CHROME,
  [/Safari/, "secure.warning.safari", "secure.show_details", "secure.visit", "secure.visit_again"],
] as const;

/** Explains the certificate warning, and carries the seat over to HTTPS. This page keeps it too. */
export function SecureStep({ onClose }: { onClose: () => void }) {
  const welcome = room.welcome.value;
  const secure = new URL(location.href);
  secure.protocol = "https:";
  secure.port = String(welcome?.https_port);
  secure.searchParams.set("language", language.value);
  secure.hash = `seat=${welcome?.token}&camera`;
  const [, warning, ...buttons] =
    WARNINGS.find(([agent]) => agent.test(navigator.userAgent)) ?? CHROME;

  return (
    <Dialog title={t("secure.title")} onClose={onClose}>
      <p>{t("secure.why")}</p>
      <div class="warning-picture">
        <strong>⚠ {t(warning)}</strong>
        {buttons.map((button, at) => (
          <span key={button}>
            <b>{at + 1}</b>
            {t(button, { host: location.hostname })}
          </span>
        ))}
      </div>
      <p class="quiet">{t("secure.fallback")}</p>
      <a class="button primary" href={secure.href}>
        {t("secure.go")}
      </a>
    </Dialog>
  );
}
