import { language } from "../../language";
import { EditPromptsLink } from "../../lists/links";
import { languageName } from "../../locale";
import type { AirArtSettings } from "../../protocol";
import { bankName, lookUp, translatedBank } from "../../text";
import { Choice } from "../../ui/Fields";
import { t } from "./text";

interface Props {
  banks: string[];
  settings: AirArtSettings;
  change: (changes: Partial<AirArtSettings>) => void;
}

/** The chosen bank's own id, or that of the translation which the server will play. */
export function bankInPlay(banks: string[], { bank, bank_language }: AirArtSettings): string {
  const translation = `${bank}.${bank_language ?? language.value}`;
  return banks.includes(translation) ? translation : bank;
}

export function BankChoice({ banks, settings, change }: Props) {
  const bank = translatedBank(settings.bank)?.bank ?? settings.bank;
  const translationsOf = (id: string) =>
    banks.map(translatedBank).flatMap((each) => (each?.bank === id ? each.tag : []));
  const tags = ["en", ...translationsOf(bank)];
  // A translated bank has its language chosen apart.
  const label = (id: string) => (translationsOf(id).length && lookUp(`bank.${id}`)) || bankName(id);
  return (
    <>
      <Choice
        label={t("art.bank")}
        value={bank}
        options={banks.filter((bank) => !translatedBank(bank)).map((bank) => [bank, label(bank)])}
        help={<EditPromptsLink />}
        onChange={(bank) => change({ bank, bank_before_computer: null })}
      />
      {tags.length > 1 && (
        <Choice
          label={t("art.bank_language")}
          value={translatedBank(bankInPlay(banks, settings))?.tag ?? "en"}
          options={tags.map((tag) => [tag, languageName(tag)])}
          onChange={(bank_language) => change({ bank, bank_language })}
        />
      )}
    </>
  );
}
