import type { SharedList, Shelf } from "../protocol";
import { ask, report, useAnswer } from "../teacher/api";
import { Button } from "../ui/Button";
import { submitting } from "../ui/Fields";
import { announce } from "../ui/Toast";
import { signedIn } from "./signedIn";
import { t } from "./text";
import "./shelf.css";

interface Props {
  /** The folder that holds things of this kind. */
  kind: string;
  onTaken: () => void;
}

function giverOf({ mine, teacher }: SharedList): string {
  if (mine) return t("shelf.by_me");
  return teacher === null ? t("shelf.by_owner") : t("shelf.by", { name: teacher });
}

export function SharedShelf(props: Props) {
  return signedIn()?.has_colleagues ? <Offers {...props} /> : null;
}

function Offers({ kind, onTaken }: Props) {
  const [shelf, setShelf] = useAnswer<Shelf>(`shared/${kind}`);
  const change = (method: string, ...path: string[]) =>
    ask<Shelf>(["shared", kind, ...path].map(encodeURIComponent).join("/"), method).then(setShelf);
  const share = submitting((field) => {
    const name = field("name");
    change("PUT", name).then(() => announce(t("shelf.shared", { name })), report);
  });
  const take = ({ name, teacher_id }: SharedList) =>
    change("POST", name, "copy", teacher_id).then(() => {
      announce(t("shelf.taken", { name }));
      onTaken();
    }, report);
  const withdraw = ({ name }: SharedList) => change("DELETE", name).catch(report);

  return (
    <section class="card stack shelf">
      <h2>{t("shelf.title")}</h2>
      <p class="quiet">{t("shelf.about")}</p>
      <ul class="saved-lists">
        {shelf?.shared.map((list) => (
          <li key={`${list.teacher_id}/${list.name}`} class="row">
            <p>
              <strong dir="auto">{list.name}</strong>
              <span class="quiet">{giverOf(list)}</span>
            </p>
            <Button
              label={t(list.mine ? "shelf.withdraw.of" : "shelf.take.of", { name: list.name })}
              onClick={() => (list.mine ? withdraw(list) : take(list))}
            >
              {t(list.mine ? "shelf.withdraw" : "shelf.take")}
            </Button>
          </li>
        ))}
      </ul>
      {!!shelf?.shareable.length && (
        <form class="stack" onSubmit={share}>
          <label>
            {t("shelf.which")}
            <select name="name" onFocus={() => change("GET").catch(report)}>
              {shelf.shareable.map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </select>
          </label>
          <Button>{t("shelf.share")}</Button>
        </form>
      )}
    </section>
  );
}
