import { useState } from "preact/hooks";
import constants from "../constants.json";
import { t } from "../text";

const alike = new Intl.Collator(undefined, { sensitivity: "base" });
const firstWord = (name: string) => name.trim().split(/\s+/)[0] as string;

/** Those on the list with the same first name as what was typed. */
export function namesLike(typed: string, listed: string[]): string[] {
  return listed.filter((name) => alike.compare(firstWord(name), firstWord(typed)) === 0);
}

/** A pick from the class list, sent as NAME-listed, or else a name to type. */
export function NameField({ name, listed }: { name: "name" | "partner"; listed: string[] }) {
  const [typing, setTyping] = useState(false);
  if (listed.length && !typing) {
    return (
      <label>
        {t(`join.${name}`)}
        <select
          name={`${name}-listed`}
          required
          onChange={({ currentTarget }) => setTyping(currentTarget.selectedIndex > listed.length)}
        >
          <option value="">{t("join.pick")}</option>
          {listed.map((each) => (
            <option key={each}>{each}</option>
          ))}
          <option>{t("join.not_listed")}</option>
        </select>
      </label>
    );
  }
  return (
    <label>
      {t(`join.${name}`)}
      <input
        name={name}
        placeholder={t("join.made_up")}
        maxLength={constants.nameLength}
        autoComplete="off"
        spellcheck={false}
        onInput={() => setTyping(true)} // The list may arrive while they are at it.
      />
    </label>
  );
}
