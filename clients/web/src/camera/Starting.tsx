import { t } from "../text";
import { camera } from "./camera";

/** What a camera that is starting is waiting for. The bar moves only for bytes that have come. */
export function Starting() {
  const { step, percent, ahead = 0 } = camera.progress.value;
  return (
    <label>
      {camera.stream.value ? t(`camera.progress.${step}`, { ahead }) : t("camera.asking")}
      <progress
        key={step === "starting"}
        max={100}
        value={step === "starting" ? undefined : percent}
      />
    </label>
  );
}
