import { room } from "../net/roomConnection";
import { t } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { announce } from "../ui/Toast";
import type { PanelProps } from "./panel";

export function CameraLink({ onClose }: PanelProps) {
  const command = `handplay camera "${room.invitation.value?.camera_url}"`;
  const copy = () => navigator.clipboard.writeText(command).then(() => announce(t("copied")));
  return (
    <Dialog title={t("camera_link.title")} onClose={onClose}>
      <p>{t("camera_link.why")}</p>
      <code class="command">{command}</code>
      <Button primary onClick={copy}>
        {t("copy")}
      </Button>
    </Dialog>
  );
}
