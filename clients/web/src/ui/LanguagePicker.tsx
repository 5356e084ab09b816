import { useState } from "preact/hooks";
import { changeLanguage, language, wording } from "../language";
import { t } from "../text";
import { Button, IconButton } from "./Button";
import { Dialog } from "./Dialog";
import { announce } from "./Toast";
import "../styles/languages.css";

/** A globe, which can be found by someone who cannot read the page. */
export function LanguagePicker() {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  const pick = (tag: string) =>
    changeLanguage(tag)
      .catch(() => announce(t("language.not_loaded")))
      .finally(close);
  return (
    <span class="language-picker">
      <IconButton icon="globe" label={t("language")} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={t("language")} onClose={close}>
          <div class="stack">
            {Object.entries(wording.value.languageNames).map(([tag, name]) => (
              <Button key={tag} pressed={tag === language.value} onClick={() => pick(tag)}>
                <span lang={tag}>{name}</span>
              </Button>
            ))}
          </div>
        </Dialog>
      )}
    </span>
  );
}
