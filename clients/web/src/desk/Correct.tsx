import type { ComponentChildren } from "preact";
import type { Correcting } from "../protocol";
import { ask, report } from "../teacher/api";
import { erasures } from "./Loaded";

interface Props extends Correcting {
  room: string;
  primary?: boolean;
  children: ComponentChildren;
}

/** Makes or undoes a correction, whether or not the lesson is over. */
export function Correct({ room, command, primary, children }: Props) {
  function send(event: MouseEvent) {
    if (event.detail > 1) return; // By a double tap's second half, another button may be here.
    const path = `history/${encodeURIComponent(room)}/corrections`;
    ask(path, "POST", { command }).then(() => erasures.value++, report);
  }
  return (
    <button type="button" class={primary ? "button primary" : "button"} onClick={send}>
      {children}
    </button>
  );
}
