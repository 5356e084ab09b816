import { useSignalEffect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { clamp, VALUES_IN_A_HAND } from "../net/frames";
import { BONES } from "./bones";
import { camera } from "./camera";

const COUNTS = "#ffd23f";
const PASSED_OVER = "#fff9";

/** The camera's picture as in a mirror, with a bold skeleton where a hand counts. */
export function Preview({ colours }: { /** Of each lane's skeletons. */ colours?: string[] }) {
  const video = useRef<HTMLVideoElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);

  useEffect(() => {
    camera.previews++;
    return () => void camera.previews--;
  }, []);
  useSignalEffect(() => {
    if (video.current) video.current.srcObject = camera.stream.value;
  });
  useSignalEffect(() => {
    const [landmarks, chosen] = [camera.landmarks.value, camera.chosen.value];
    const pen = overlay.current?.getContext("2d");
    if (!pen || !video.current) return;
    pen.canvas.width = video.current.videoWidth;
    pen.canvas.height = video.current.videoHeight;
    for (let at = 0; at < landmarks.length; at += VALUES_IN_A_HAND) {
      const lane = chosen?.lanes.findIndex(({ hands }) => hands.includes(at / VALUES_IN_A_HAND));
      const colour = lane === -1 ? null : (colours?.[lane ?? -1] ?? COUNTS);
      drawSkeleton(pen, landmarks.subarray(at), colour);
    }
  });

  return (
    <div class="preview" aria-hidden="true">
      <video ref={video} muted playsInline autoPlay />
      <canvas ref={overlay} />
    </div>
  );
}

/** With no colour, it is thin and faint. */
function drawSkeleton(
  pen: CanvasRenderingContext2D,
  hand: Float32Array,
  colour: string | null,
): void {
  const { width, height } = pen.canvas;
  const joint = (index: number): [number, number] => [
    (hand[index * 3] ?? 0) * width,
    (hand[index * 3 + 1] ?? 0) * height,
  ];
  const [[wristX, wristY], [knuckleX, knuckleY]] = [joint(0), joint(9)];
  const palm = Math.hypot(knuckleX - wristX, knuckleY - wristY);
  const bold = clamp(palm / 12, width / 320, width / 110);
  pen.lineWidth = colour ? bold : bold / 2;
  pen.lineJoin = "round";
  pen.strokeStyle = colour ?? PASSED_OVER;
  pen.fillStyle = "#fff";
  for (const bone of BONES) {
    pen.beginPath();
    for (const index of bone) pen.lineTo(...joint(index));
    pen.stroke();
  }
  for (const index of colour ? BONES.flat() : []) {
    pen.beginPath();
    pen.arc(...joint(index), bold, 0, 2 * Math.PI);
    pen.fill();
  }
}
