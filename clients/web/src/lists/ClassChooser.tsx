import { room } from "../net/roomConnection";
import type { ListSummary, TeacherView } from "../protocol";
import { report, useAnswer } from "../teacher/api";
import { CLASSES, chooseClass, pathOf } from "./kinds";
import { EditClassesLink } from "./links";
import { counted, t } from "./text";
import "./chooser.css";

/** `atFront` is for a game on one laptop, which nobody joins. */
export function ClassChooser({ view, atFront }: { view: TeacherView; atFront?: boolean }) {
  const [kept] = useAnswer<ListSummary[]>(pathOf(CLASSES));
  const inUse = view.class_list;
  const deleted = inUse && !kept?.some(({ id }) => id === inUse.id) ? [inUse] : [];
  const choose = (select: HTMLSelectElement) => {
    if (inUse?.settled && !confirm(t("chooser.new_lesson.confirm"))) {
      select.value = inUse.id;
      return;
    }
    const follow = (code: string) => code !== room.code && location.assign(`?room=${code}`);
    chooseClass(room.code, select.value || null).then(follow, report);
  };
  return (
    <div class="class-chooser">
      <div class="row">
        <label>
          <strong>{t("chooser.label")}</strong>
          <select value={inUse?.id ?? ""} onChange={({ currentTarget }) => choose(currentTarget)}>
            <option value="">{t(atFront ? "chooser.none.at_front" : "chooser.none")}</option>
            {[...(kept ?? []), ...deleted].map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <EditClassesLink />
      </div>
      {inUse && !atFront && (
        <p class="quiet">
          {inUse.absent.length
            ? counted("chooser.absent", inUse.absent.length)
            : t("chooser.all_here")}{" "}
          {inUse.absent.map((name, place) => [place > 0 && ", ", <bdi key={name}>{name}</bdi>])}
        </p>
      )}
    </div>
  );
}
