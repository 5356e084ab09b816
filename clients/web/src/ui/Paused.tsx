import type { Scene } from "../protocol";
import { t } from "../text";
import { Icon } from "./Icon";

export function Paused({ reason }: { reason: Scene["pause"] }) {
  return (
    <div role="status">
      {reason && reason !== "calling_up" && (
        <div class="paused card">
          <Icon name="pause" />
          <strong>{t("paused")}</strong>
          <p>{t(`paused.${reason}`)}</p>
        </div>
      )}
    </div>
  );
}
