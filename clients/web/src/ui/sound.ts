import { remembered } from "./remembered";

const TUNES = {
  tick: [660],
  go: [880, 1175],
  right: [784, 988, 1319],
  fanfare: [523, 659, 784, 1047, 784, 1047],
};
const NOTE_S = 0.11;

export const muted = remembered("muted");

let audio: AudioContext | null = null;

/** For the wall alone: thirty devices beeping would be no help. */
export function enableSound(): void {
  // A browser plays nothing until the page has been touched.
  for (const gesture of ["pointerdown", "keydown"]) {
    addEventListener(gesture, () => (audio ??= new AudioContext()), { once: true });
  }
}

export function play(tune: keyof typeof TUNES): void {
  if (!audio || muted.peek()) return;
  for (const [beat, frequency] of TUNES[tune].entries()) {
    const at = audio.currentTime + beat * NOTE_S;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + 2.5 * NOTE_S);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 2.5 * NOTE_S);
  }
}
