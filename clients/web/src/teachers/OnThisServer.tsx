import { forgetKey } from "../teacher/key";
import { Button } from "../ui/Button";
import { signedIn } from "./signedIn";
import { counted, t } from "./text";

/** How long lessons are kept, unless that is on this computer until they are erased. */
export function keptOnServer(): string | null {
  const me = signedIn();
  if (me?.keep_days) return counted("staff.kept_for", me.keep_days);
  return me?.is_remote ? t("staff.kept") : null;
}

// Each of these draws nothing for one person on a laptop.

export function SignedInAs() {
  const me = signedIn();
  return me && !me.is_owner ? <p>{t("staff.signed_in", { name: me.name })}</p> : null;
}

export function SignOutButton() {
  const signOut = () => confirm(t("staff.sign_out.confirm")) && forgetKey();
  return signedIn()?.has_colleagues ? (
    <Button onClick={signOut}>{t("staff.sign_out")}</Button>
  ) : null;
}

export function OnThisServer() {
  const me = signedIn();
  return (
    <>
      <SignedInAs />
      {me?.is_owner && (me.has_colleagues || me.is_remote) && (
        <a class="button" href="teachers">
          {t("staff.title")}
        </a>
      )}
      <SignOutButton />
    </>
  );
}
