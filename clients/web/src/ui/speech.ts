import { effect, signal } from "@preact/signals";
import { language } from "../language";

/** Only a voice on this device will do: the others send the text away to be spoken. */
export const voice = signal<SpeechSynthesisVoice | null>(null);

function findVoice(): void {
  const lang = language.value;
  const local = speechSynthesis
    .getVoices()
    .filter((v) => v.localService && v.lang.startsWith(lang));
  voice.value = local.find((each) => each.default) ?? local[0] ?? null;
}

if ("speechSynthesis" in window) {
  speechSynthesis.addEventListener("voiceschanged", findVoice);
  effect(findVoice);
  // iOS drops all speech until the page has spoken once from inside a tap.
  addEventListener("click", () => speechSynthesis.speak(new SpeechSynthesisUtterance("")), {
    once: true,
    capture: true,
  });
}

export function say(text: string): void {
  if (!voice.peek()) return;
  const utterance = new SpeechSynthesisUtterance(text);
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(utterance, { voice: voice.peek(), rate: 0.85 }));
}
