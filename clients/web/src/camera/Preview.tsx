import { useSignalEffect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { VALUES_IN_A_HAND } from "../net/frames";
import { BONES } from "./bones";
import { camera } from "./camera";

/** The camera's picture, as in a mirror, with the tracked skeleton over it. */
export function Preview() {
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
    const landmarks = camera.landmarks.value;
    const pen = overlay.current?.getContext("2d");
    if (!pen || !video.current) return;
    pen.canvas.width = video.current.videoWidth;
    pen.canvas.height = video.current.videoHeight;
    for (let at = 0; at < landmarks.length; at += VALUES_IN_A_HAND) {
      drawSkeleton(pen, landmarks.subarray(at));
    }
  });

  return (
    <div class="preview" aria-hidden="true">
      <video ref={video} muted playsInline autoPlay />
      <canvas ref={overlay} />
    </div>
  );
}

function drawSkeleton(pen: CanvasRenderingContext2D, hand: Float32Array): void {
  const { width, height } = pen.canvas;
  const joint = (index: number): [number, number] => [
    (hand[index * 3] ?? 0) * width,
    (hand[index * 3 + 1] ?? 0) * height,
  ];
  pen.lineWidth = width / 110;
  pen.lineJoin = "round";
  pen.strokeStyle = "#ffd23f";
  pen.fillStyle = "#fff";
  for (const bone of BONES) {
    pen.beginPath();
    for (const index of bone) pen.lineTo(...joint(index));
    pen.stroke();
  }
  for (const index of BONES.flat()) {
    pen.beginPath();
    pen.arc(...joint(index), width / 110, 0, 2 * Math.PI);
    pen.fill();
  }
}
