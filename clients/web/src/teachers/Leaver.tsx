import { useState } from "preact/hooks";
import type { Leaving, ListedTeacher } from "../protocol";
import { request } from "../teacher/api";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { announce } from "../ui/Toast";
import { t } from "./text";

const OWNER = "owner";

interface Props {
  leaver: ListedTeacher;
  heirs: ListedTeacher[];
  onClose: () => void;
}

export function Leaver({ leaver: { id, name }, heirs, onClose }: Props) {
  const [heir, setHeir] = useState(OWNER);
  const [step, setStep] = useState<{ busy?: boolean; problem?: string }>({});
  function remove() {
    setStep({ busy: true });
    request(`teachers/${id}/leave`, "POST", { heir: heir || null } satisfies Leaving).then(
      () => {
        announce(t("staff.leave.done", { name }));
        onClose();
      },
      (error: Error) => setStep({ problem: error.message }),
    );
  }
  return (
    <Dialog title={t("staff.leave.title", { name })} onClose={onClose}>
      <p>{t("staff.leave.about", { name })}</p>
      <label>
        {t("staff.leave.what")}
        <select value={heir} onChange={(event) => setHeir(event.currentTarget.value)}>
          <option value={OWNER}>{t("staff.leave.to_me")}</option>
          {heirs.map((each) => (
            <option key={each.id} value={each.id}>
              {t("staff.leave.to", { name: each.name })}
            </option>
          ))}
          <option value="">{t("staff.leave.erased")}</option>
        </select>
      </label>
      <div role="alert">{step.problem && <p class="problem">{step.problem}</p>}</div>
      <footer>
        <Button onClick={onClose}>{t("staff.leave.cancel")}</Button>
        <Button primary={!!heir} class="danger" disabled={step.busy} onClick={remove}>
          {t(heir ? "staff.leave.hand_over" : "staff.leave.erase")}
        </Button>
      </footer>
    </Dialog>
  );
}
