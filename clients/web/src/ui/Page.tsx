import { type ComponentChildren, type FunctionComponent, render } from "preact";
import { useLinkNotice } from "../net/linkNotice";
import { t } from "../text";
import { LanguagePicker } from "./LanguagePicker";
import { stayAwakeInRooms } from "./stayAwake";
import { Toast } from "./Toast";
import "../styles/base.css";
import "../styles/controls.css";
import "../styles/pieces.css";
import "../styles/canvas.css";
import "../styles/play-area.css";
import "../styles/microbit.css";

export function showPage(Content: FunctionComponent): void {
  function Page() {
    return (
      <>
        <Content />
        <Messages />
      </>
    );
  }
  stayAwakeInRooms();
  render(<Page />, document.body);
}

function Messages() {
  return <Toast standing={useLinkNotice()} />;
}

export function Logo() {
  return (
    <span class="logo">
      <img src="assets/icon.svg" alt="" />
      {t("handplay")}
    </span>
  );
}

/** A page with one thing on it. */
export function Notice({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <main class="notice">
      <Logo />
      <LanguagePicker />
      <div class="card">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
