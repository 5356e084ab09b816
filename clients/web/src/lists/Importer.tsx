import { useRef } from "preact/hooks";
import { Button } from "../ui/Button";
import type { Kind } from "./kinds";
import { t } from "./text";

interface Props {
  kind: Kind;
  pasted: string;
  busy: boolean;
  problem: string;
  onType: (pasted: string) => void;
  onRead: (source: File | string) => void;
}

/** Takes a file or pasted text. */
export function Importer({ kind, pasted, busy, problem, onType, onRead }: Props) {
  const picker = useRef<HTMLInputElement>(null);

  const onDrop = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    onRead(file);
  };

  return (
    <fieldset class="importer stack" onDragOver={(event) => event.preventDefault()} onDrop={onDrop}>
      <legend>{t("import")}</legend>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onRead(file);
          currentTarget.value = ""; // So that the same file can be chosen again once it is mended.
        }}
      />
      <Button disabled={busy} onClick={() => picker.current?.click()}>
        {t(busy ? "import.reading" : "import.file")}
      </Button>
      <p class="quiet">{t("import.formats")}</p>
      <label>
        {t("import.paste")}
        <textarea
          rows={4}
          spellcheck={false}
          placeholder={t(`${kind.id}.example`)}
          value={pasted}
          onInput={({ currentTarget: { value }, inputType }) => {
            onType(value);
            if (!pasted && inputType === "insertFromPaste") onRead(value);
          }}
        />
      </label>
      <p class="quiet">{t("import.paste.help")}</p>
      <Button disabled={busy || !pasted.trim()} onClick={() => onRead(pasted)}>
        {t("import.read")}
      </Button>
      <p class="problem" role="alert">
        {problem}
      </p>
    </fieldset>
  );
}
