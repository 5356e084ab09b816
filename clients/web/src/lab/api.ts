import { useEffect, useRef, useState } from "preact/hooks";
import { linkedRoom, linkSecrets, showRoomInAddress } from "../net/address";
import { teacherKey } from "../teacher/key";
import { refusalText, t } from "../text";

const RETRY_MS = 2000;
const LEAST_GAP_MS = 150;

// A seat is played from one socket, so the Lab shows its token over HTTP and never opens one.
const linkedSeat = linkSecrets.get("seat");
if (linkedSeat) sessionStorage.setItem("lab-seat", linkedSeat);
const seat = sessionStorage.getItem("lab-seat");
showRoomInAddress(linkedRoom);

export const hasPass = Boolean(seat || teacherKey);

/** Throws an Error whose message is fit to show. */
export async function ask<Answer>(path: string, method = "GET", body?: object): Promise<Answer> {
  const response = await fetch(`lab/${path}?${new URLSearchParams({ room: linkedRoom })}`, {
    method,
    headers: { authorization: seat ? `Seat ${seat}` : `Bearer ${teacherKey}` },
    body: body instanceof ArrayBuffer ? body : body && JSON.stringify(body),
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!answer) throw new Error(t("link.no_server"));
  if (!response?.ok) throw new Error(answer.problem ?? refusalText(answer));
  return answer;
}

/**
 * Python's answer to a question, or to a plain GET. One is asked at a time, so a dragged slider
 * skips values and never lags. A change of `version` asks again, as does a failure. The last answer
 * stays, so that nothing blinks while the next is on its way.
 */
export function useWorking<Answer>(path: string, question?: object, version?: unknown) {
  const [working, setWorking] = useState({ answer: null as Answer | null, problem: "" });
  const lastAsked = useRef(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    const askNow = async () => {
      if (!wanted) return;
      try {
        setWorking({ answer: await ask(path, question && "POST", question), problem: "" });
      } catch (error) {
        setWorking(({ answer }) => ({ answer, problem: (error as Error).message }));
        setTimeout(askInTurn, RETRY_MS);
      }
      await new Promise((resolve) => setTimeout(resolve, LEAST_GAP_MS));
    };
    const askInTurn = () => (lastAsked.current = lastAsked.current.then(askNow));
    askInTurn();
    return () => {
      wanted = false;
    };
  }, [path, JSON.stringify(question), version]);
  return working;
}
