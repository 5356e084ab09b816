import { t } from "../text";
import { IconButton } from "./Button";
import { muted } from "./sound";

export function Mute() {
  return (
    <IconButton
      icon={muted.value ? "muted" : "sound"}
      label={t("wall.mute")}
      pressed={muted.value}
      onClick={() => (muted.value = !muted.value)}
    />
  );
}
