import type { Lane, Scene } from "../protocol";
import { t, teamName } from "../text";

/** A seat that stands for a team is stored under its English name. */
export function laneName({ name, team }: Lane, { front }: Scene): string {
  return front?.by_name ? name : t("team", { team: teamName(team) });
}
