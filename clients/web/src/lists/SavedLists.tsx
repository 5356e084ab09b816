import { useEffect, useState } from "preact/hooks";
import { linkedRoom } from "../net/address";
import type { ListSummary } from "../protocol";
import { ask, download, report, request } from "../teacher/api";
import { bankName } from "../text";
import { Button, IconButton } from "../ui/Button";
import type { Editing } from "./Editor";
import { CLASSES, chooseClass, type Draft, type Kind, needsNewLesson, pathOf } from "./kinds";
import { counted, t } from "./text";

export function lessonUrl(room: string): string {
  return room ? `teacher?room=${encodeURIComponent(room)}` : "teacher";
}

async function takeToLesson(id: string): Promise<void> {
  if ((await needsNewLesson(linkedRoom, id)) && !confirm(t("chooser.new_lesson.confirm"))) return;
  location.assign(lessonUrl(await chooseClass(linkedRoom, id)));
}

interface Props {
  kind: Kind;
  title: string;
  onEdit: (editing: Editing) => void;
}

/** The kept lists of one kind, by name only. */
export function SavedLists({ kind, title, onEdit }: Props) {
  const [lists, setLists] = useState<ListSummary[]>([]);
  const [problem, setProblem] = useState("");
  const [choosing, setChoosing] = useState(false);
  const load = () =>
    ask<ListSummary[]>(pathOf(kind)).then(setLists, (error: Error) => setProblem(error.message));
  useEffect(() => void load(), [kind]);

  const edit = (id: string) =>
    ask<Draft>(pathOf(kind, id)).then((draft) => onEdit({ kind, id, draft, lists }), report);
  const use = (id: string) => {
    setChoosing(true);
    takeToLesson(id)
      .catch(report)
      .finally(() => setChoosing(false));
  };
  const remove = ({ id, bundled }: ListSummary, name: string) =>
    confirm(t(bundled ? "restore.confirm" : `${kind.id}.delete.confirm`, { name })) &&
    request(pathOf(kind, id), "DELETE").then(load, report);

  return (
    <section class="card stack">
      <h2>{title}</h2>
      <p class="quiet">{t(`${kind.id}.about`)}</p>
      <ul class="saved-lists">
        {lists.map((list) => {
          const name = list.bundled ? bankName(list.name) : list.name;
          return (
            <li key={list.id} class="row">
              <p>
                <strong dir="auto">{name}</strong>
                <span class={list.problem ? "problem" : "quiet"}>
                  {list.problem ?? counted(`${kind.id}.size`, list.size)}
                </span>
              </p>
              {kind === CLASSES && linkedRoom && !list.problem && (
                <Button disabled={choosing} onClick={() => use(list.id)}>
                  {t("use")}
                </Button>
              )}
              <div class="row">
                {!list.problem && (
                  <>
                    <Button onClick={() => edit(list.id)}>{t(`${kind.id}.edit`)}</Button>
                    <IconButton
                      icon="download"
                      label={t("download_list", { name })}
                      onClick={() => download(`${pathOf(kind, list.id)}/csv`, `${list.name}.csv`)}
                    />
                  </>
                )}
                <IconButton
                  icon={list.bundled ? "undo" : "bin"}
                  label={t(list.bundled ? "restore_list" : "delete_list", { name })}
                  onClick={() => remove(list, name)}
                />
              </div>
            </li>
          );
        })}
      </ul>
      {problem ? (
        <p class="problem" role="alert">
          {problem}
        </p>
      ) : (
        <Button
          primary
          onClick={() =>
            onEdit({
              kind,
              draft: { name: "", rows: [], settings: kind.settings?.forNewList() },
              lists,
            })
          }
        >
          {t(`${kind.id}.new`)}
        </Button>
      )}
    </section>
  );
}
