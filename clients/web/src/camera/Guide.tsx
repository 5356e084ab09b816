import { useEffect } from "preact/hooks";
import { t } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

const SHOWN_FOR_MS = 10_000;

/** Shown on first use, while the tracker loads. */
export function Guide({ onClose }: { onClose: () => void }) {
  useEffect(() => {
    const timer = setTimeout(onClose, SHOWN_FOR_MS);
    return () => clearTimeout(timer);
  }, [onClose]);

  return (
    <Dialog title={t("guide.title")} onClose={onClose}>
      <ol class="guide">
        {(["pinch", "palm"] as const).map((step) => (
          <li key={step} class={step}>
            <div class="demo" aria-hidden="true">
              <svg viewBox="0 0 200 100" aria-hidden="true">
                <path d="M30 60q17-45 35 0t35 0 35 0 35 0" pathLength={1} />
              </svg>
              <span>{step === "pinch" ? "👌" : "✋"}</span>
            </div>
            <h3>{t(`guide.${step}`)}</h3>
            <p>{t(`guide.${step}.how`)}</p>
          </li>
        ))}
      </ol>
      <Button primary onClick={onClose}>
        {t("guide.done")}
      </Button>
    </Dialog>
  );
}
