import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

const SHOWN_FOR_MS = 4500;

const message = signal("");
let timer = 0;

export function announce(text: string): void {
  message.value = text;
  window.clearTimeout(timer);
  timer = window.setTimeout(() => (message.value = ""), SHOWN_FOR_MS);
}

/** `standing` shows whenever there is no passing message. */
export function Toast({ standing }: { standing: string }) {
  const text = message.value || standing;
  const bubble = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (text) bubble.current?.showPopover?.(); // A popover shows above an open dialog.
  }, [text]);

  return (
    <div role="status">
      {text && (
        <p key={text} ref={bubble} class="toast" popover="manual">
          {text}
        </p>
      )}
    </div>
  );
}
