import { useEffect, useState } from "preact/hooks";
import { refusalText, t } from "../text";
import { saveAs } from "../ui/saveAs";
import { announce } from "../ui/Toast";
import { refuseIfDisplaced, teacherKey } from "./key";

/** Throws an Error whose message is fit to show. */
export async function request(path: string, method = "GET", body?: object): Promise<Response> {
  refuseIfDisplaced();
  const response = await fetch(`api/${path}`, {
    method,
    headers: { authorization: `Bearer ${teacherKey}` },
    body: body instanceof Blob ? body : body && JSON.stringify(body),
  }).catch(() => null);
  if (!response) throw new Error(t("link.no_server"));
  if (response.ok) return response;
  const answer = await response.json();
  throw new Error(answer.problem ?? refusalText(answer));
}

export async function ask<Answer>(path: string, method?: string, body?: object): Promise<Answer> {
  return (await request(path, method, body)).json();
}

export const report = (error: Error) => announce(error.message);

/** The answer to a GET, asked again every `refreshMs` if that is given. */
export function useAnswer<Answer>(path: string, refreshMs?: number) {
  const [answer, setAnswer] = useState<Answer | null>(null);
  useEffect(() => {
    const load = () => ask<Answer>(path).then(setAnswer, report);
    const timer = refreshMs ? setInterval(load, refreshMs) : 0;
    load();
    return () => clearInterval(timer);
  }, [path, refreshMs]);
  return [answer, setAnswer] as const;
}

export function download(path: string, fileName: string): Promise<void> {
  return request(path)
    .then(async (response) => saveAs(await response.blob(), fileName))
    .catch(report);
}

export function downloadLog(code: string, format: "csv" | "jsonl"): void {
  download(`rooms/${code}/log.${format}`, `handplay-${code}.${format}`);
}

export async function openRoom(): Promise<string> {
  return (await ask<{ code: string }>("rooms", "POST", {})).code;
}

export function goToNewRoom(): void {
  openRoom().then((code) => location.assign(`?room=${code}`), report);
}
