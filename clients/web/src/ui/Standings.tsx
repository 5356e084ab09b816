import type { SeatView, TeamView } from "../protocol";
import { t } from "../text";
import { TeamLabel, teamClass } from "./Team";

export const PODIUM_PLACES = 3;

export function isStar({ score }: SeatView): boolean {
  return score.place <= PODIUM_PLACES && score.points > 0;
}

export function byPlace<Ranked extends Pick<TeamView, "score">>(all: Ranked[]): Ranked[] {
  return [...all].sort((a, b) => a.score.place - b.score.place);
}

export function Standings({ teams }: { teams: TeamView[] }) {
  return (
    <ol class="standings" aria-label={t("standings")}>
      {byPlace(teams).map(({ team, score }) => (
        <li key={team} class={teamClass(team)}>
          <TeamLabel team={team} />
          {!!score.gained && <span class="gained">+{score.gained}</span>}
          <strong>{score.points}</strong>
        </li>
      ))}
    </ol>
  );
}
