import { Icon } from "../../ui/Icon";
import { t } from "./text";

/** The teacher's page may be on the wall, so a secret shows only while this is held down. */
export function PeekButton({ onHold }: { onHold: (held: boolean) => void }) {
  const release = () => onHold(false);
  return (
    <button
      type="button"
      class="button"
      onPointerDown={() => onHold(true)}
      onKeyDown={(event) => onHold(event.key === " " || event.key === "Enter")}
      onPointerUp={release}
      onPointerLeave={release}
      onPointerCancel={release}
      onKeyUp={release}
      onBlur={release}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Icon name="eye" />
      {t("art.peek")}
    </button>
  );
}
