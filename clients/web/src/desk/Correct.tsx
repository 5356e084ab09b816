import type { ComponentChildren } from "preact";
import type { Correcting } from "../protocol";
import { ask, report } from "../teacher/api";
import { Button } from "../ui/Button";
import { erasures } from "./Loaded";

interface Props extends Correcting {
  room: string;
  primary?: boolean;
  children: ComponentChildren;
}

/** Makes or undoes a correction, whether or not the lesson is over. Twice is the same as once. */
export function Correct({ room, command, primary, children }: Props) {
  function send() {
    const path = `history/${encodeURIComponent(room)}/corrections`;
    ask(path, "POST", { command }).then(() => erasures.value++, report);
  }
  return (
    <Button primary={primary} onClick={send}>
      {children}
    </Button>
  );
}
