import constants from "../constants.json";

const HANDS_HEADER_BYTES = 14;
export const VALUES_IN_A_HAND = 21 * 3;

export interface Hands {
  landmarks: Float32Array;
  /** Empty unless the server has asked for them. */
  world: Float32Array;
}

export function handsFrame(
  { landmarks, world }: Hands,
  width: number,
  height: number,
  capturedMs: number,
): ArrayBuffer {
  const values = [
    ...landmarks.map((value) => value * constants.landmarkScale),
    ...world.map((value) => value * constants.worldScale),
  ];
  const frame = new DataView(new ArrayBuffer(HANDS_HEADER_BYTES + values.length * 2));
  frame.setUint8(0, world.length ? constants.handsAndWorldKind : constants.handsKind);
  frame.setUint8(1, landmarks.length / VALUES_IN_A_HAND);
  frame.setUint16(2, width, true);
  frame.setUint16(4, height, true);
  frame.setFloat64(6, capturedMs, true);
  values.forEach((value, index) => {
    frame.setInt16(HANDS_HEADER_BYTES + index * 2, clamp(Math.round(value), -0x8000, 0x7fff), true);
  });
  return frame.buffer;
}

/** `at` is in fractions of the canvas, and `stroke` is 0 unless the pointer is pressed. */
export function pointerFrame(
  at: { x: number; y: number },
  stroke: number,
  round: number,
  roundMs: number,
): ArrayBuffer {
  const frame = new DataView(new ArrayBuffer(16));
  frame.setUint8(0, constants.stampedPointerKind);
  frame.setUint8(1, stroke);
  frame.setUint16(2, Math.round(clamp(at.x, 0, 1) * constants.pointerScale), true);
  frame.setUint16(4, Math.round(clamp(at.y, 0, 1) * constants.pointerScale), true);
  frame.setUint16(6, round, true);
  frame.setBigInt64(8, BigInt(roundMs), true);
  return frame.buffer;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
