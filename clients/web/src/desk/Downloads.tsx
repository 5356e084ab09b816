import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { download } from "../teacher/api";
import { Button } from "../ui/Button";
import { Switch } from "../ui/Fields";
import { announce } from "../ui/Toast";
import { type Query, queryOf } from "./place";
import { t } from "./text";

const ENDINGS = {
  html: ".html",
  xlsx: ".xlsx",
  csv: ".csv",
  jsonl: ".jsonl",
  drawings: "-drawings.ndjson",
  throws: "-throws.jsonl",
};
const pseudonyms = signal(false);

interface DownloadProps {
  path: string;
  fileName: string;
  primary?: boolean;
  children: ComponentChildren;
}

export function Download({ path, fileName, primary, children }: DownloadProps) {
  const [busy, setBusy] = useState(false);
  async function start() {
    if (busy) return;
    setBusy(true);
    announce(t("working"));
    await download(path, fileName);
    setBusy(false);
  }
  return (
    <Button icon="download" primary={primary} onClick={start}>
      {children}
    </Button>
  );
}

export function Downloads(props: { name: string; of: Query; children?: ComponentChildren }) {
  const query = queryOf({ ...props.of, pseudonyms: pseudonyms.value });
  const stem = `handplay-${props.name}${pseudonyms.value ? "-pseudonyms" : ""}`;
  const button = (format: keyof typeof ENDINGS) => (
    <Download
      path={`export/${format}${query}`}
      fileName={stem + ENDINGS[format]}
      primary={format === "html"}
    >
      {t(`export.${format}`)}
    </Download>
  );
  return (
    <section class="card stack">
      <h2>{t("export.title")}</h2>
      {props.children}
      <Switch
        label={t("export.pseudonyms")}
        on={pseudonyms.value}
        onChange={(on) => (pseudonyms.value = on)}
      />
      <div class="row buttons">
        {button("html")}
        {button("xlsx")}
        {button("csv")}
      </div>
      <details>
        <summary>{t("export.more")}</summary>
        <div class="row buttons">
          {button("jsonl")}
          {button("drawings")}
          {button("throws")}
        </div>
      </details>
    </section>
  );
}
