import { keepTitle } from "../language";
import type { History, LessonScores, RoundReplay } from "../protocol";
import { LanguagePicker } from "../ui/LanguagePicker";
import { Logo, showPage } from "../ui/Page";
import { Lesson } from "./Lesson";
import { Lessons } from "./Lessons";
import { Loaded } from "./Loaded";
import { Link, place, queryOf } from "./place";
import { Replay } from "./Replay";
import { t } from "./text";
import "./desk.css";
import "./replay.css";

function Content() {
  const { room, round, seat, team } = place.value;
  if (!room) {
    return (
      <Loaded<History> key="history" path="history">
        {(history) => <Lessons history={history} />}
      </Loaded>
    );
  }
  const lesson = `history/${encodeURIComponent(room)}`;
  if (!Number(round)) {
    return (
      <Loaded<LessonScores> key={room} path={lesson}>
        {(scores) => <Lesson room={room.toUpperCase()} scores={scores} />}
      </Loaded>
    );
  }
  return (
    <Loaded<RoundReplay> key="replay" path={`${lesson}/${Number(round)}${queryOf({ seat, team })}`}>
      {(replay) => <Replay room={room} replay={replay} />}
    </Loaded>
  );
}

function DeskPage() {
  return (
    <main class="records">
      <header class="row">
        <Logo />
        <h1>{t("desk.title")}</h1>
        <nav class="row">
          {place.value.room && (
            <Link class="button" to={{}}>
              {t("all_lessons")}
            </Link>
          )}
          <a class="button" href="lists">
            {t("lists")}
          </a>
          <a class="button" href="teacher">
            {t("to_class")}
          </a>
          <LanguagePicker />
        </nav>
      </header>
      <Content />
    </main>
  );
}

keepTitle(() => t("desk.title"));
history.replaceState(null, "", location.pathname + location.search); // Takes the key off the wall.
showPage(DeskPage);
