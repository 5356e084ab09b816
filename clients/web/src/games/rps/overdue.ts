import { useWaitingForOthers } from "../../net/linkNotice";
import type { ThrowView } from "../../protocol";
import { useSecondsUntil } from "../../ui/Timer";

const USUALLY_CLOSED_AFTER_MS = 700;

/** Only a connection that has yet to be heard keeps a throw open long after its end. */
export function useOverdueNotice({ phase, schedule }: ThrowView): void {
  const isOverdue = useSecondsUntil(schedule.end_ms + USUALLY_CLOSED_AFTER_MS) === 0;
  useWaitingForOthers(phase === "throwing" && isOverdue);
}
