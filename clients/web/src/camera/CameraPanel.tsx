import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { t } from "../text";
import { Button, IconButton } from "../ui/Button";
import { remembered } from "../ui/remembered";
import { camera } from "./camera";
import { Guide } from "./Guide";
import { Preview } from "./Preview";
import { SecureStep } from "./SecureStep";

const guideSeen = remembered("guide-seen");
const previewHidden = remembered("preview-hidden");
const explainingHttps = signal(false);

export function switchCameraOn(): void {
  if (isSecureContext) camera.start();
  else explainingHttps.value = true;
}

interface Props {
  /** Whether a first use opens the guide to drawing. */
  guided?: boolean;
  /** Shown over the picture, in place of whether a hand is seen. */
  children?: ComponentChildren;
}

/** Every state has the same size, so the page does not jump as the camera starts or fails. */
export function CameraPanel({ guided = true, children }: Props) {
  const state = camera.state.value;
  const fault = camera.fault.value;
  return (
    <section class="camera" aria-label={t("camera.title")} data-state={state}>
      {state === "off" ? (
        <div class="camera-message">
          <p role="status">{t(fault ? `camera.${fault}` : "camera.private")}</p>
          <Button icon="camera" primary onClick={switchCameraOn}>
            {t(fault ? "camera.retry" : "camera.start")}
          </Button>
        </div>
      ) : (
        <>
          {!previewHidden.value && <Preview />}
          {(state === "on" && children) || (
            <div class="camera-status">
              <Status />
            </div>
          )}
          <div class="camera-buttons">
            <IconButton
              icon="eye"
              label={t("camera.preview")}
              pressed={!previewHidden.value}
              onClick={() => (previewHidden.value = !previewHidden.value)}
            />
            <IconButton icon="close" label={t("camera.stop")} onClick={() => camera.stop()} />
          </div>
        </>
      )}
      {guided && camera.stream.value && !guideSeen.value && <Guide onClose={closeGuide} />}
      {explainingHttps.value && <SecureStep onClose={() => (explainingHttps.value = false)} />}
    </section>
  );
}

function closeGuide(): void {
  guideSeen.value = true;
}

function Status() {
  if (camera.state.value === "on") {
    return <>{t(camera.landmarks.value.length ? "camera.hand" : "camera.no_hand")}</>;
  }
  return (
    <label>
      {t(camera.stream.value ? "camera.loading" : "camera.asking")}
      <progress value={camera.progress.value} />
    </label>
  );
}
