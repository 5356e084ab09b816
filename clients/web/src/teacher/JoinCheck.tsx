import type { JoinCheck as Check } from "../protocol";
import { signedIn } from "../teachers/signedIn";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { ask, report, useAnswer } from "./api";
import type { PanelProps } from "./panel";

const REFRESH_MS = 2000;
const REMEDIES = ["wifi", "firewall", "hotspot", "wired", "one_camera"] as const;

export function JoinCheck({ onClose }: PanelProps) {
  const [check, setCheck] = useAnswer<Check>("network", REFRESH_MS);
  const choose = (host: string) => ask<Check>("network", "PUT", { host }).then(setCheck, report);
  return (
    <Dialog title={t("check.title")} onClose={onClose}>
      <fieldset disabled={!signedIn()?.is_owner}>
        <legend>{t("check.addresses")}</legend>
        {check?.addresses.length === 0 && <p class="problem">{t("check.no_network")}</p>}
        {check?.addresses.map(({ host, adapter, virtual, reached }) => (
          <label key={host} class="switch">
            <input
              type="radio"
              name="host"
              checked={host === check.chosen}
              onChange={() => choose(host)}
            />
            <span>
              <strong>{host}</strong> {adapter}
              <br />
              <span class="quiet">
                {t(reached ? "check.reached" : virtual ? "check.virtual" : "check.not_reached")}
              </span>
            </span>
          </label>
        ))}
      </fieldset>
      <h3>{t("check.remedies")}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: on a phone it scrolls, by keyboard too */}
      <ol class="remedies" tabIndex={0}>
        {REMEDIES.map((remedy) => (
          <li key={remedy}>{t(`check.${remedy}`)}</li>
        ))}
      </ol>
    </Dialog>
  );
}
