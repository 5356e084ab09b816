import { useLayoutEffect } from "preact/hooks";

/** Hands over each plain key press that is not meant for a field or a dialog. */
export function useKeys(onKey: (key: string) => void): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const modified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
      const elsewhere = (event.target as Element).closest?.("input, select, dialog");
      if (!modified && !elsewhere) onKey(event.key.toLowerCase());
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}
