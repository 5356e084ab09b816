import { language } from "../language";
import type { Judging } from "../protocol";
import { Switch } from "../ui/Fields";
import { Select } from "./Select";
import type { Settings, SettingsProps } from "./settings";
import { t } from "./text";

const LANGUAGES = (
  "ar bg bn ca cs cy da de el en es et fa fi fr ga he hi hr hu id it ja ko la lt lv nb nl pl pt " +
  "ro ru sk sl sr sv sw ta th tr uk ur vi zh"
).split(" ");

/** English may be only what the page fell back to, so then the browser's own language counts. */
function teachersLanguage(): string {
  return (language.value === "en" ? navigator.language : language.value).replace(/-.*/, "");
}

export function newBankSettings(): Settings {
  return { language: teachersLanguage(), forgiving_spelling: false, exact_accents: false };
}

export function BankSettings({ settings, onChange }: SettingsProps) {
  const judging = settings as Partial<Judging> as Judging;
  const names = new Intl.DisplayNames(language.value, { type: "language" });
  const options = [...new Set([judging.language, teachersLanguage(), ...LANGUAGES])]
    .map((tag): [string, string] => [tag, names.of(tag) ?? tag])
    .sort(([, one], [, other]) => one.localeCompare(other, language.value));
  return (
    <>
      <Select
        label={t("banks.column.language")}
        value={judging.language}
        options={options}
        onChange={(tag) => onChange({ ...judging, language: tag })}
      />
      {(["forgiving_spelling", "exact_accents"] as const).map((setting) => (
        <div key={setting}>
          <Switch
            label={t(`banks.column.${setting}`)}
            on={judging[setting]}
            onChange={(on) => onChange({ ...judging, [setting]: on })}
          />
          <p class="quiet">{t(`banks.${setting}.help`)}</p>
        </div>
      ))}
    </>
  );
}
