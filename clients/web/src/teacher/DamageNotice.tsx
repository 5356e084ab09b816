import { useEffect, useState } from "preact/hooks";
import { ask } from "./api";
import "./damage-notice.css";

const ASK_EVERY_MS = 5000;

/** The server checks a long log after it has started, so damage can come to light mid-lesson. */
export function DamageNotice() {
  const [problem, setProblem] = useState<string | null>(null);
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
  if (!problem) return null;
  return (
    <p class="damage-notice" role="alert">
      {problem}
    </p>
  );
}
