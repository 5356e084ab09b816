import { signal } from "@preact/signals";
import type { SignedIn } from "../protocol";
import { ask } from "../teacher/api";
import { teacherKey } from "../teacher/key";

const known = signal<SignedIn | null>(null);
let asked = false;

/** Who this browser is signed in as, once the server has said. Each page reports a bad key itself. */
export function signedIn(): SignedIn | null {
  if (teacherKey && !asked) {
    asked = true;
    ask<SignedIn>("me").then(
      (answer) => (known.value = answer),
      () => (asked = false),
    );
  }
  return known.value;
}
