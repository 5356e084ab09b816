import { useEffect } from "preact/hooks";
import { explainingHttps } from "../../camera/CameraPanel";
import { camera } from "../../camera/camera";
import { room } from "../../net/roomConnection";
import type { TurnView } from "../../protocol";

/**
 * Asks the turn to wait while its artist gets past the certificate warning. That takes them to
 * another page, which ends the wait once its camera has started or failed to.
 */
export function useCameraWait(turn: TurnView): void {
  const awaited = !!turn.camera_wait?.mine;
  const starting = awaited && camera.state.value === "starting";
  const waiting = !!turn.brush && (explainingHttps.value || starting);
  useEffect(() => {
    if (waiting !== awaited) room.act({ type: "await_camera", waiting });
  }, [waiting, awaited]);
}
