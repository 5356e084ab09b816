import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { camera } from "../camera/camera";
import { Preview } from "../camera/Preview";
import { t } from "../text";
import { Icon } from "../ui/Icon";
import { CameraNotice } from "./CameraNotice";
import { chooseCamera, listCameras } from "./frontCamera";
import { useLight } from "./light";

/** The picture, with a tick for each thing that is right and what to do about the rest. */
export function CameraCheck() {
  const light = useLight();
  const seesHand = camera.state.value === "on" && camera.landmarks.value.length > 0;
  return (
    <section class="camera-check" aria-label={t("camera.title")}>
      <div class="camera">
        {camera.stream.value && <Preview />}
        <CameraNotice />
      </div>
      <ul>
        <Step done={!!camera.stream.value}>
          <CameraChoice />
        </Step>
        <Step done={light === "good"}>{t(`front.light.${light ?? "unknown"}`)}</Step>
        <Step done={seesHand}>{t("front.distance")}</Step>
      </ul>
    </section>
  );
}

function Step({ done, children }: { done: boolean; children: ComponentChildren }) {
  return (
    <li>
      <span
        class={done ? "step done" : "step"}
        role="img"
        aria-label={t(done ? "front.ready" : "front.not_ready")}
      >
        {done && <Icon name="check" />}
      </span>
      {children}
    </li>
  );
}

function CameraChoice() {
  const [cameras, setCameras] = useState<MediaDeviceInfo[]>([]);
  const stream = camera.stream.value;
  // A browser names its cameras only once one of them has been allowed.
  useEffect(() => {
    const list = () => listCameras().then(setCameras);
    list();
    navigator.mediaDevices.addEventListener("devicechange", list);
    return () => navigator.mediaDevices.removeEventListener("devicechange", list);
  }, [stream]);
  if (cameras.length < 2) return <>{t("front.point")}</>;
  return (
    <select
      aria-label={t("front.which_camera")}
      value={stream?.getVideoTracks()[0]?.getSettings().deviceId ?? ""}
      onChange={(event) => chooseCamera(event.currentTarget.value)}
    >
      <option value="" hidden>
        {t("front.which_camera")}
      </option>
      {cameras.map(({ deviceId, label }) => (
        <option key={deviceId} value={deviceId}>
          {label}
        </option>
      ))}
    </select>
  );
}
