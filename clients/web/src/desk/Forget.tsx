import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Forgetting, ToForget } from "../protocol";
import { ask } from "../teacher/api";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { submitting } from "../ui/Fields";
import { announce } from "../ui/Toast";
import { EVERYTHING, filter } from "./filter";
import { erasures } from "./Loaded";
import { go } from "./place";
import { t } from "./text";

type Wish = Partial<Forgetting>;

interface Props {
  title: string;
  /** What to forget, if that is known. Otherwise the children are fields that ask. */
  wish?: Wish;
  children?: ComponentChildren;
}

interface Step {
  plan?: ToForget & { wish: Wish };
  problem?: string;
  busy?: boolean;
}

export function Forget({ title, wish, children }: Props) {
  const [step, setStep] = useState<Step | null>(null);
  const close = () => setStep(null);

  function preview(wish: Wish) {
    setStep({ busy: true });
    ask<ToForget>("forget/preview", "POST", wish).then(
      (answer) => setStep((open) => open && { plan: { ...answer, wish } }),
      (error: Error) => setStep((open) => open && { problem: error.message }),
    );
  }

  function erase(plan: NonNullable<Step["plan"]>) {
    setStep({ plan, busy: true });
    ask("forget", "POST", plan.wish).then(
      () => {
        close();
        announce(t("forget.done"));
        filter.value = EVERYTHING;
        if (plan.wish.room) go({});
        erasures.value++;
      },
      (error: Error) => setStep({ plan, problem: error.message }),
    );
  }

  const submit = submitting((_, form) => {
    preview(Object.fromEntries([...new FormData(form)].filter(([, value]) => value)));
  });
  const plan = step?.plan;
  return (
    <>
      <Button icon="bin" onClick={() => (wish ? preview(wish) : setStep({}))}>
        {title}
      </Button>
      {step && (
        <Dialog title={title.replace("…", "")} onClose={close}>
          {!plan && !wish && (
            <form class="stack" onSubmit={submit}>
              {children}
              <Button primary>{t("forget.preview")}</Button>
            </form>
          )}
          <div class="stack summary" role="status">
            {plan && <strong>{t("forget.heading")}</strong>}
            {plan?.summary.map((line) => (
              <p key={line}>{line}</p>
            ))}
            {plan && <p class="quiet">{t("forget.copies")}</p>}
            {step.problem && <p class="problem">{step.problem}</p>}
          </div>
          {plan && (
            <footer>
              <Button onClick={close}>{t("forget.cancel")}</Button>
              <Button class="danger" disabled={step.busy} onClick={() => erase(plan)}>
                {t("forget.confirm")}
              </Button>
            </footer>
          )}
        </Dialog>
      )}
    </>
  );
}
