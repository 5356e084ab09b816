import { useState } from "preact/hooks";
import type { KeepLandmarks } from "../protocol";
import { ask, report } from "../teacher/api";
import { keptOnServer, OnThisServer } from "../teachers/OnThisServer";
import { signedIn } from "../teachers/signedIn";
import { Switch } from "../ui/Fields";
import { Download } from "./Downloads";
import { Forget } from "./Forget";
import type { Pupils } from "./filter";
import { filter } from "./filter";
import { t } from "./text";

interface Props {
  keepLandmarks: boolean;
  pupils: Pupils;
  classes: [string, string][];
}

export function Privacy({ keepLandmarks, pupils, classes }: Props) {
  const [keep, setKeep] = useState(keepLandmarks);
  const names = new Set([...pupils.values()].map(({ name }) => name));
  function change(wanted: boolean) {
    setKeep(wanted);
    ask<KeepLandmarks>("landmarks", "PUT", { keep: wanted }).catch((error) => {
      setKeep(!wanted);
      report(error);
    });
  }
  return (
    <section class="card stack">
      <h2>{t("care.title")}</h2>
      <p class="quiet">{keptOnServer() ?? t("care.about")}</p>
      <OnThisServer />
      <Switch label={t("care.landmarks")} on={keep} onChange={change} />
      {signedIn()?.is_owner && (
        <Download
          path="backup"
          fileName={`handplay-backup-${new Date().toLocaleDateString("sv")}.zip`}
        >
          {t("care.backup")}
        </Download>
      )}
      <Forget title={t("forget.pupil")}>
        <label>
          {t("forget.name")}
          <input
            name="pupil"
            list="known"
            required
            defaultValue={pupils.get(filter.value.pupil)?.name}
          />
        </label>
        <datalist id="known">
          {[...names].map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <label>
          {t("history.class")}
          <select name="class_name">
            <option value="">{t("history.any")}</option>
            {classes.map(([id, name]) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
      </Forget>
      <Forget title={t("forget.old")}>
        <label>
          {t("forget.before")}
          <input name="before" type="date" required />
        </label>
      </Forget>
    </section>
  );
}
