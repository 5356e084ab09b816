import { room } from "../net/roomConnection";
import { t } from "./text";

/** These stay in the same tab, so that the lesson's page is fresh when the teacher comes back. */
export function EditPromptsLink() {
  return <a href={`lists?room=${room.code}`}>{t("link.prompts")}</a>;
}

export function EditClassesLink() {
  return <a href={`lists?room=${room.code}`}>{t("link.classes")}</a>;
}
