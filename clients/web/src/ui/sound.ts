import { remembered } from "./remembered";

const TUNES = {
  tick: [660],
  go: [880, 1175],
  right: [784, 988, 1319],
  again: [440, 392],
  fanfare: [523, 659, 784, 1047, 784, 1047],
};
const NOTE_S = 0.11;

export const muted = remembered("muted");

let audio: AudioContext | null = null;
let isWall = false;

// A browser plays nothing until the page has been touched.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => (audio ??= new AudioContext()), { once: true });
}

export function soundAsWall(): void {
  isWall = true;
}

/** On the wall alone: thirty devices beeping would be no help. */
export function play(tune: keyof typeof TUNES): void {
  if (isWall) playHere(tune);
}

/** On any device, and exactly on time, which a timer would not be. */
export function playHere(tune: keyof typeof TUNES, inMs = 0): void {
  if (!audio || muted.peek()) return;
  const start = audio.currentTime + Math.max(0, inMs / 1000 - (audio.outputLatency ?? 0));
  for (const [beat, frequency] of TUNES[tune].entries()) {
    const at = start + beat * NOTE_S;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + 2.5 * NOTE_S);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 2.5 * NOTE_S);
  }
}
