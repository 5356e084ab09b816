import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { language } from "../language";
import { ask } from "../teacher/api";
import { t } from "./text";

/** Goes up whenever something is erased or corrected, so that the page is read again. */
export const erasures = signal(0);

interface Props<Answer> {
  path: string;
  children: (answer: Answer) => ComponentChildren;
}

/** Shows the last answer until the next has come, so that the focus stays where it is. */
export function Loaded<Answer>({ path, children }: Props<Answer>) {
  const [state, setState] = useState<{ answer?: Answer; problem?: string }>({});
  useEffect(() => {
    let wanted = true;
    ask<Answer>(path).then(
      (answer) => wanted && setState({ answer }),
      (error: Error) => wanted && setState({ problem: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, [path, erasures.value, language.value]);

  if (state.answer) return <>{children(state.answer)}</>;
  return (
    <p class={state.problem ? "card problem" : "card"} role="status">
      {state.problem ?? t("loading")}
    </p>
  );
}
