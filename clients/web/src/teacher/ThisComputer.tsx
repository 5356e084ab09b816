// What the owner sees only at the computer that runs Handplay, where there may be no terminal.
import { signal } from "@preact/signals";
import catalogue from "../../../text/computer.en.json";
import { room } from "../net/roomConnection";
import { signedIn } from "../teachers/signedIn";
import { translator } from "../text";
import { Button } from "../ui/Button";
import { remembered } from "../ui/remembered";
import { report, request } from "./api";
import "./this-computer.css";

const { t } = translator(catalogue);
const firewallExplained = remembered("firewall-explained");

export const hasQuit = signal(false);

function isOwnerHere(): boolean {
  const me = signedIn();
  return !!me && me.is_owner && !me.is_remote;
}

async function quit(): Promise<void> {
  if (!confirm(t(signedIn()?.has_colleagues ? "quit.confirm.shared" : "quit.confirm"))) return;
  await request("quit", "POST");
  room.exit();
  hasQuit.value = true;
}

export function QuitButton() {
  return isOwnerHere() ? <Button onClick={() => quit().catch(report)}>{t("quit")}</Button> : null;
}

/** It has no logo, since no server is left to send one. */
export function Stopped() {
  return (
    <main class="notice">
      <div class="card">
        <h1>{t("quit.done")}</h1>
        <p>{t("quit.kept")}</p>
      </div>
    </main>
  );
}

/** Windows's own question names only Python, and a teacher would be right to refuse a stranger. */
export function FirewallNotice() {
  if (firewallExplained.value || !navigator.userAgent.includes("Windows") || !isOwnerHere()) {
    return null;
  }
  return (
    <aside class="firewall-notice card stack" aria-label={t("firewall.title")}>
      <strong>{t("firewall.title")}</strong>
      <p>{t("firewall.allow")}</p>
      <p class="quiet">{t("firewall.locked")}</p>
      <Button onClick={() => (firewallExplained.value = true)}>{t("firewall.got_it")}</Button>
    </aside>
  );
}
