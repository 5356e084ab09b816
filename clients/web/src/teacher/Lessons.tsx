import { dateAndTime } from "../locale";
import { room } from "../net/roomConnection";
import type { RoomSummary } from "../protocol";
import { t } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { downloadLog, goToNewRoom, useAnswer } from "./api";
import type { PanelProps } from "./panel";

export function Lessons({ onClose }: PanelProps) {
  const [rooms] = useAnswer<RoomSummary[]>("rooms");
  return (
    <Dialog title={t("lessons.title")} wide onClose={onClose}>
      <ul class="class-list">
        {rooms?.map(({ code, opened, simulated, open }) => (
          <li key={code}>
            <span class="names">
              <strong>{code}</strong>
              {dateAndTime(opened)}
              {simulated && <span class="quiet">{t("wall.simulated")}</span>}
            </span>
            {open && code !== room.code && (
              <a class="button" href={`?room=${code}`}>
                {t("lessons.go")}
              </a>
            )}
            <Button icon="download" onClick={() => downloadLog(code, "csv")}>
              {t("lessons.csv")}
            </Button>
            <Button icon="download" onClick={() => downloadLog(code, "jsonl")}>
              {t("lessons.jsonl")}
            </Button>
          </li>
        ))}
      </ul>
      <footer>
        <Button onClick={goToNewRoom}>{t("lessons.another")}</Button>
      </footer>
    </Dialog>
  );
}
