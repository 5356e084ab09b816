import { useEffect, useMemo, useState } from "preact/hooks";
import constants from "../constants.json";
import { linkedRoom } from "../net/link";
import { room } from "../net/room";
import { refusalText, t } from "../text";
import { Button } from "../ui/Button";
import { Switch, submitting } from "../ui/Fields";
import { Notice } from "../ui/Page";
import { seatOfThisDevice } from "./seats";

const CODE_LENGTH = 5;

const newAttempt = () => crypto.getRandomValues(new Uint32Array(8)).join("").slice(0, 64);

export function Join() {
  const refusal = room.refusal.value;
  const [pair, setPair] = useState(false);
  const [withPass, setWithPass] = useState(refusal?.code === "removed");
  // The same until it is answered, so that pressing Join twice cannot take two seats.
  const attempt = useMemo(newAttempt, [refusal]);
  const busy = room.status.value !== "idle";
  const saved = seatOfThisDevice();
  const [code, setCode] = useState(room.code || linkedRoom);
  const listed = useClassList(code, refusal);

  const enter = submitting((field) => {
    if (withPass) return room.enter(code, { type: "come_back", readmit_pass: field("pass") });
    const names: [string] | [string, string] = pair
      ? [field("name"), field("partner")]
      : [field("name")];
    room.enter(code, { type: "join", names, attempt, guests: [] });
  });

  return (
    <Notice title={t("join.title")}>
      {saved && (!linkedRoom || saved.room === linkedRoom) && (
        <Button
          primary
          onClick={() => room.enter(saved.room, { type: "resume", token: saved.token })}
        >
          {t("join.continue", { name: saved.name })}
        </Button>
      )}
      <form class="stack" onSubmit={enter}>
        <label>
          {t("join.room")}
          <input
            name="room"
            class="code"
            defaultValue={code}
            onInput={(event) => setCode(event.currentTarget.value.replace(/\s/g, "").toUpperCase())}
            required
            autoComplete="off"
            autoCapitalize="characters"
            spellcheck={false}
          />
        </label>
        {withPass ? (
          <label key="pass">
            {t("join.pass")}
            <input name="pass" class="code" inputMode="numeric" required autoComplete="off" />
          </label>
        ) : (
          <>
            <NameField name="name" listed={listed} />
            {pair && <NameField name="partner" listed={listed} />}
            <Switch label={t("join.pair")} on={pair} onChange={setPair} />
          </>
        )}
        <Button primary>{t(busy ? "join.joining" : "join.join")}</Button>
        <p class="problem" role="alert">
          {refusal && refusalText(refusal)}
        </p>
        <button type="button" class="link" onClick={() => setWithPass(!withPass)}>
          {t(withPass ? "join.use_name" : "join.use_pass")}
        </button>
      </form>
    </Notice>
  );
}

/** The names still free on the room's class list, asked for again after each refusal. */
function useClassList(code: string, refusal: unknown): string[] {
  const [names, setNames] = useState<string[]>([]);
  useEffect(() => {
    if (code.length !== CODE_LENGTH) return;
    fetch(`names/${encodeURIComponent(code)}`)
      .then((response) => (response.ok ? response.json() : []))
      .then(setNames, () => {});
  }, [code, refusal]);
  return names;
}

function NameField({ name, listed }: { name: "name" | "partner"; listed: string[] }) {
  const [guest, setGuest] = useState(false);
  if (listed.length && !guest) {
    return (
      <label>
        {t(`join.${name}`)}
        <select
          name={name}
          required
          onChange={({ currentTarget }) => setGuest(currentTarget.selectedIndex > listed.length)}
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
      />
    </label>
  );
}
