import { useState } from "preact/hooks";
import { keepTitle } from "../language";
import { linkedRoom, showRoomInAddress } from "../net/address";
import { SignedInAs } from "../teachers/OnThisServer";
import { SharedShelf } from "../teachers/SharedShelf";
import { t as shared } from "../text";
import { LanguagePicker } from "../ui/LanguagePicker";
import { Logo, showPage } from "../ui/Page";
import { type Editing, Editor } from "./Editor";
import { BANKS, CLASSES } from "./kinds";
import { lessonUrl, SavedLists } from "./SavedLists";
import { t } from "./text";
import "../games/allGames";
import "./lists.css";

function ListsPage() {
  const [editing, setEditing] = useState<Editing | null>(null);
  const [copiesTaken, setCopiesTaken] = useState(0);
  return (
    <main class="lists">
      <header class="row">
        <Logo />
        <h1>{t("title")}</h1>
        <SignedInAs />
        <nav class="row">
          <a class="button" href="desk">
            {t("desk")}
          </a>
          <a class="button" href={lessonUrl(linkedRoom)}>
            {t("back")}
          </a>
          <LanguagePicker />
        </nav>
      </header>
      {editing ? (
        <Editor {...editing} onDone={() => setEditing(null)} />
      ) : (
        <div class="all-lists">
          <SavedLists kind={CLASSES} title={t("classes.title")} onEdit={setEditing} />
          <SavedLists
            key={copiesTaken}
            kind={BANKS}
            title={shared("banks.title")}
            onEdit={setEditing}
          />
          <SharedShelf kind="prompts" onTaken={() => setCopiesTaken(copiesTaken + 1)} />
        </div>
      )}
    </main>
  );
}

keepTitle(() => t("title"));
showRoomInAddress(linkedRoom);
showPage(ListsPage);
