import { useEffect, useState } from "preact/hooks";
import type { ListedTeacher, PrivateLink } from "../protocol";
import { ask, report, request } from "../teacher/api";
import { Button } from "../ui/Button";
import { submitting } from "../ui/Fields";
import { Leaver } from "./Leaver";
import { type Issued, LinkDialog } from "./LinkDialog";
import { t } from "./text";

function stateOf({ removed, has_link }: ListedTeacher): string {
  return t(removed ? "staff.removed" : has_link ? "staff.has_link" : "staff.no_link");
}

export function StaffList() {
  const [staff, setStaff] = useState<ListedTeacher[] | null>(null);
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  const [issued, setIssued] = useState<Issued | null>(null);
  const [leaver, setLeaver] = useState<ListedTeacher | null>(null);
  const load = () =>
    ask<ListedTeacher[]>("teachers").then(setStaff, (error: Error) => setProblem(error.message));
  useEffect(() => void load(), []);

  /** One at a time, or a double click would show a link that its twin had already replaced. */
  async function change(work: () => Promise<unknown>) {
    if (busy) return;
    setBusy(true);
    await work().catch(report);
    await load();
    setBusy(false);
  }
  const issue = async (name: string, path: string, body?: object) =>
    setIssued({ name, url: (await ask<PrivateLink>(path, "POST", body)).url });
  const add = submitting((field, form) =>
    change(() =>
      issue(field("name"), "teachers", { name: field("name") }).then(() => form.reset()),
    ),
  );
  const reset = ({ id, name, has_link }: ListedTeacher) =>
    (!has_link || confirm(t("staff.reset.confirm", { name }))) &&
    change(() => issue(name, `teachers/${id}/link`));
  const revoke = ({ id, name }: ListedTeacher) =>
    confirm(t("staff.revoke.confirm", { name })) &&
    change(() => request(`teachers/${id}/link`, "DELETE"));

  if (!staff) {
    return (
      <p class={problem && "card problem"} role="alert">
        {problem}
      </p>
    );
  }
  return (
    <section class="card stack">
      <p class="quiet">{t("staff.about")}</p>
      <form class="row" onSubmit={add}>
        <label>
          {t("staff.name")}
          <input name="name" dir="auto" autocomplete="off" required />
        </label>
        <Button primary>{t("staff.add")}</Button>
      </form>
      {staff.length === 0 && <p>{t("staff.nobody")}</p>}
      <ul>
        {staff.map((teacher) => {
          const { id, name, removed } = teacher;
          return (
            <li key={id} class="row">
              <p>
                <strong dir="auto">{name}</strong>
                <span class="quiet">{stateOf(teacher)}</span>
              </p>
              <Button label={t("staff.reset.for", { name })} onClick={() => reset(teacher)}>
                {t("staff.reset")}
              </Button>
              <Button
                label={t("staff.revoke.for", { name })}
                disabled={removed}
                onClick={() => revoke(teacher)}
              >
                {t("staff.revoke")}
              </Button>
              <Button label={t("staff.leave.for", { name })} onClick={() => setLeaver(teacher)}>
                {t("staff.leave")}
              </Button>
            </li>
          );
        })}
      </ul>
      {issued && <LinkDialog {...issued} onClose={() => setIssued(null)} />}
      {leaver && (
        <Leaver
          leaver={leaver}
          heirs={staff.filter((each) => each.id !== leaver.id && !each.removed)}
          onClose={() => {
            setLeaver(null);
            load();
          }}
        />
      )}
    </section>
  );
}
