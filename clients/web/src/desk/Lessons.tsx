import { useState } from "preact/hooks";
import { dateAndTime, listOf } from "../locale";
import type { History, LessonEntry } from "../protocol";
import { Button } from "../ui/Button";
import { Choice } from "../ui/Fields";
import { Downloads } from "./Downloads";
import { type Filter, filter, matches, narrow, type Pupils } from "./filter";
import { Privacy } from "./Privacy";
import { Link } from "./place";
import { counted, named, t } from "./text";

const LESSONS_AT_A_TIME = 40;

export function Lessons({ history }: { history: History }) {
  const [most, setMost] = useState(LESSONS_AT_A_TIME);
  const { simulated, since, until, class: classId } = filter.value;
  const ofKind = history.lessons.filter((each) => each.simulated === simulated);
  const ofClass = ofKind.filter((each) => !classId || each.class_id === classId);
  const shown = ofClass.filter((each) => matches(each, filter.value));
  const classes = new Map<string, string>();
  for (const { class_id: id, class_name: name } of history.lessons) {
    if (id && !classes.has(id)) classes.set(id, name ?? "");
  }
  const pupils = pupilsOf(ofClass);
  const games = new Set(ofKind.flatMap((each) => each.games));

  return (
    <div class="with-side">
      <section class="card stack">
        {history.lessons.some((each) => each.simulated) && (
          <Choice
            label={t("history.kind")}
            value={simulated}
            options={[
              [false, t("history.real")],
              [true, t("history.simulated")],
            ]}
            onChange={(simulated) => narrow({ simulated, game: "", pupil: "" })}
          />
        )}
        <div class="filters">
          <Pick field="class" options={[...classes]} also={{ pupil: "" }} />
          <Pick field="game" options={[...games].map((game) => [game, named("game", game)])} />
          <Pick field="pupil" options={labelled(pupils)} />
          <Day field="since" />
          <Day field="until" />
        </div>
        <ul class="lessons">
          {shown.slice(0, most).map((lesson, place) => (
            <Entry key={`${lesson.code} ${place}`} lesson={lesson} />
          ))}
        </ul>
        {!shown.length && <p>{t(history.lessons.length ? "history.no_match" : "history.none")}</p>}
        {shown.length > most && (
          <Button onClick={() => setMost(most + LESSONS_AT_A_TIME)}>{t("history.more")}</Button>
        )}
      </section>
      <aside class="stack">
        {!!shown.length && (
          <Downloads name="lessons" of={{ class_name: classId, since, until, simulated }}>
            <p class="quiet">{t("export.all")}</p>
          </Downloads>
        )}
        <Privacy keepLandmarks={history.keep_landmarks} pupils={pupils} classes={[...classes]} />
      </aside>
    </div>
  );
}

/** By key, as each was called in their newest lesson. */
function pupilsOf(newestFirst: LessonEntry[]): Pupils {
  const pupils: Pupils = new Map();
  for (const lesson of newestFirst) {
    const className = lesson.class_name || t("history.no_class");
    for (const { key, name } of lesson.pupils) {
      if (!pupils.has(key)) pupils.set(key, { name, className });
    }
  }
  return pupils;
}

/** Namesakes are told apart by their class. */
function labelled(pupils: Pupils): [string, string][] {
  const names = [...pupils.values()].map(({ name }) => name);
  return [...pupils].map(([key, { name, className }]) => {
    const shared = names.indexOf(name) !== names.lastIndexOf(name);
    return [key, shared ? t("history.namesake", { name, class: className }) : name];
  });
}

function Entry({ lesson }: { lesson: LessonEntry }) {
  return (
    <li>
      <Link to={{ room: lesson.code }}>
        <strong>
          <bdi>{lesson.class_name || t("history.no_class")}</bdi>
        </strong>
        <span>{dateAndTime(lesson.opened)}</span>
        <span class="quiet">{listOf(lesson.games.map((game) => named("game", game)))}</span>
        <span class="quiet">{particulars(lesson)}</span>
      </Link>
    </li>
  );
}

export function particulars({ code, pupils, rounds, open, simulated }: LessonEntry): string {
  const notes = [open && t("history.open"), simulated && t("history.simulated")];
  const counts = [counted("pupils", pupils.length), counted("rounds", rounds)];
  return [...notes, ...counts, code].filter(Boolean).join(" · ");
}

interface PickProps {
  field: "class" | "game" | "pupil";
  options: [string, string][];
  also?: Partial<Filter>;
}

function Pick({ field, options, also }: PickProps) {
  return (
    <label>
      {t(`history.${field}`)}
      <select
        value={filter.value[field]}
        onChange={(event) => narrow({ ...also, [field]: event.currentTarget.value })}
      >
        <option value="">{t("history.any")}</option>
        {options
          .sort(([, one], [, other]) => one.localeCompare(other))
          .map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
      </select>
    </label>
  );
}

function Day({ field }: { field: "since" | "until" }) {
  return (
    <label>
      {t(`history.${field}`)}
      <input
        type="date"
        value={filter.value[field]}
        onChange={(event) => narrow({ [field]: event.currentTarget.value })}
      />
    </label>
  );
}
