import { useEffect, useState } from "preact/hooks";
import { camera } from "../camera/camera";

export type Light = "dark" | "good" | "bright";

const DARKEST = 50;
const BRIGHTEST = 220;
const SAMPLE_PX = 32;
const EVERY_MS = 1000;

/** How well lit the camera's picture is, once there is one. */
export function useLight(): Light | null {
  const [light, setLight] = useState<Light | null>(null);
  const stream = camera.stream.value;
  useEffect(() => {
    setLight(null);
    if (!stream) return;
    const video = document.createElement("video");
    Object.assign(video, { muted: true, playsInline: true, srcObject: stream });
    video.play().catch(() => {}); // It is refused if the stream is taken away first.
    const timer = setInterval(() => video.videoWidth && setLight(lightIn(video)), EVERY_MS);
    return () => {
      clearInterval(timer);
      video.srcObject = null;
    };
  }, [stream]);
  return light;
}

function lightIn(video: HTMLVideoElement): Light | null {
  const pen = new OffscreenCanvas(SAMPLE_PX, SAMPLE_PX).getContext("2d");
  if (!pen) return null;
  pen.drawImage(video, 0, 0, SAMPLE_PX, SAMPLE_PX);
  const { data } = pen.getImageData(0, 0, SAMPLE_PX, SAMPLE_PX);
  const colours = data.filter((_, at) => at % 4 !== 3);
  const mean = colours.reduce((sum, value) => sum + value, 0) / colours.length;
  return mean < DARKEST ? "dark" : mean > BRIGHTEST ? "bright" : "good";
}
