import { useEffect, useMemo, useState } from "preact/hooks";
import { linkedRoom } from "../net/address";
import { room } from "../net/roomConnection";
import type { Join as JoinMessage } from "../protocol";
import { refusalText, t } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Switch, submitting } from "../ui/Fields";
import { Notice } from "../ui/Page";
import { replaced } from "../ui/replaced";
import { NameField, namesLike } from "./NameField";
import { seatOfThisDevice } from "./seats";

const CODE_LENGTH = 5;

interface Person {
  name: string;
  /** Null until they have said whether they are on the class list. */
  guest: boolean | null;
}

const newAttempt = () => crypto.getRandomValues(new Uint32Array(8)).join("").slice(0, 64);

export function Join() {
  const refusal = room.refusal.value;
  const [pair, setPair] = useState(false);
  const [withPass, setWithPass] = useState(false);
  // The same until it is answered, so that pressing Join twice cannot take two seats.
  const attempt = useMemo(newAttempt, [refusal]);
  const busy = room.status.value !== "idle";
  const saved = seatOfThisDevice();
  const [code, setCode] = useState(room.code || linkedRoom);
  const listed = useClassList(code, refusal);

  const [asking, setAsking] = useState<{ people: Person[]; place: number } | null>(null);

  /** Whoever has typed a name like one on the list is offered that place first. */
  const join = (people: Person[]) => {
    const place = people.findIndex(
      ({ name, guest }) => guest === null && namesLike(name, listed)[0],
    );
    setAsking(place < 0 ? null : { people, place });
    if (place >= 0) return;
    const names = people.map(({ name }) => name) as JoinMessage["names"];
    const guests = people.flatMap(({ guest }, at) => (guest ? [at] : [])) as JoinMessage["guests"];
    room.enter(code, { type: "join", names, attempt, guests });
  };
  const enter = submitting((field) => {
    if (withPass) return room.enter(code, { type: "come_back", readmit_pass: field("pass") });
    const person = (name: string): Person =>
      field(`${name}-listed`)
        ? { name: field(`${name}-listed`), guest: false }
        : { name: field(name), guest: null };
    join((pair ? ["name", "partner"] : ["name"]).map(person));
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
      {asking && (
        <IsItYou
          typed={(asking.people[asking.place] as Person).name}
          listed={listed}
          onAnswer={(person) => join(replaced(asking.people, asking.place, person))}
          onClose={() => setAsking(null)}
        />
      )}
    </Notice>
  );
}

interface OfferProps {
  typed: string;
  listed: string[];
  onAnswer: (person: Person) => void;
  onClose: () => void;
}

function IsItYou({ typed, listed, onAnswer, onClose }: OfferProps) {
  return (
    <Dialog title={t("join.is_it_you")} onClose={onClose}>
      {namesLike(typed, listed).map((name) => (
        <Button key={name} primary onClick={() => onAnswer({ name, guest: false })}>
          {t("join.i_am", { name })}
        </Button>
      ))}
      <Button onClick={() => onAnswer({ name: typed, guest: true })}>
        {t("join.someone_else")}
      </Button>
    </Dialog>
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
