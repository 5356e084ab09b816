import { camera } from "../camera/camera";
import { Starting } from "../camera/Starting";
import { t } from "../text";
import { Button } from "../ui/Button";
import { startFilming } from "./frontCamera";

/** Lies over the picture for as long as hands are not being tracked, and says why. */
export function CameraNotice() {
  const [state, fault] = [camera.state.value, camera.fault.value];
  if (state === "on") return null;
  return (
    <div class="camera-notice card" role="status">
      {state === "starting" ? (
        <Starting />
      ) : (
        <>
          {fault && <p>{t(`front.camera.${fault}`)}</p>}
          <Button icon="camera" onClick={startFilming}>
            {t(fault ? "camera.retry" : "front.film_here")}
          </Button>
        </>
      )}
    </div>
  );
}
