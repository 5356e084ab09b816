import { useRef, useState } from "preact/hooks";
import { ask } from "../teacher/api";
import { Button } from "../ui/Button";
import { type Draft, type Kind, pathOf } from "./kinds";
import { t } from "./text";

interface Props {
  kind: Kind;
  into?: string;
  onRead: (draft: Draft, fileName: string) => void;
}

/** Has the server read a file or pasted text. */
export function Importer({ kind, into = "", onRead }: Props) {
  const [pasted, setPasted] = useState("");
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const picker = useRef<HTMLInputElement>(null);

  const read = (content: Blob, file = "") => {
    setBusy(true);
    setProblem("");
    ask<Draft>(`${pathOf(kind)}/preview?${new URLSearchParams({ file, into })}`, "POST", content)
      .then(
        (draft) => {
          onRead(draft, file);
          setPasted("");
        },
        (error: Error) => setProblem(error.message),
      )
      .finally(() => setBusy(false));
  };

  const onDrop = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    read(file, file.name);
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
          if (file) read(file, file.name);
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
          dir="auto"
          spellcheck={false}
          placeholder={t(`${kind.id}.example`)}
          value={pasted}
          onInput={({ currentTarget: { value }, inputType }) => {
            setPasted(value);
            if (!pasted && inputType === "insertFromPaste") read(new Blob([value]));
          }}
        />
      </label>
      <Button disabled={busy || !pasted.trim()} onClick={() => read(new Blob([pasted]))}>
        {t("import.read")}
      </Button>
      <p class="problem" role="alert">
        {problem}
      </p>
    </fieldset>
  );
}
