import { useEffect, useState } from "preact/hooks";
import { t } from "../text";
import { IconButton } from "../ui/Button";
import { ask } from "./api";
import "./damage-notice.css";

const ASK_EVERY_MS = 5000;

/** The server checks a long log after it has started, so damage can come to light mid-lesson. */
export function DamageNotice() {
  const [problem, setProblem] = useState<string | null>(null);
  const [closed, setClosed] = useState(false);
  useEffect(() => {
    // A server that is away is reported by the game's own connection.
    const load = () =>
      ask<{ problem: string | null }>("damage").then(
        (answer) => setProblem(answer.problem),
        () => {},
      );
    const timer = setInterval(load, ASK_EVERY_MS);
    load();
    return () => clearInterval(timer);
  }, []);
  if (!problem || closed) return null;
  return (
    <div class="damage-notice" role="alert">
      <p>
        <strong>{t("teacher.damaged")}</strong> <bdi lang="en">{problem}</bdi>
      </p>
      <IconButton icon="close" label={t("close")} onClick={() => setClosed(true)} />
    </div>
  );
}
