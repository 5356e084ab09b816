import type { ComponentChildren } from "preact";
import { t } from "../text";
import { Button, IconButton } from "../ui/Button";
import { remembered } from "../ui/remembered";
import { camera } from "./camera";
import { Preview } from "./Preview";
import { Starting } from "./Starting";

const previewHidden = remembered("preview-hidden");

interface Props {
  onStart: () => void;
  /** Shown over the picture, in place of whether a hand is seen. */
  children?: ComponentChildren;
}

/** Every state has the same size, so the page does not jump as the camera starts or fails. */
export function CameraBox({ onStart, children }: Props) {
  const state = camera.state.value;
  const fault = camera.fault.value;
  const isMisplaced = camera.advice.value && camera.advice.value !== "no_hand";
  return (
    <section class="camera" aria-label={t("camera.title")} data-state={state}>
      {state === "off" ? (
        <div class="camera-message">
          <p role="status">{t(fault ? `camera.${fault}` : "camera.private")}</p>
          <Button icon="camera" primary onClick={onStart}>
            {t(fault ? "camera.retry" : "camera.start")}
          </Button>
        </div>
      ) : (
        <>
          {!previewHidden.value && <Preview />}
          {(state === "on" && !isMisplaced && children) || (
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
    </section>
  );
}

function Status() {
  if (camera.state.value !== "on") return <Starting />;
  return <>{t(`camera.${camera.advice.value ?? "hand"}`)}</>;
}
