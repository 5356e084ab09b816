import constants from "../constants.json";
import { teamName } from "../text";

// Every team has a shape as well as a colour.
const SHAPES = [
  "M12 3l10 18H2z",
  "M12 1l11 11-11 11L1 12z",
  "M12 2a10 10 0 100 20 10 10 0 000-20",
  "M3 3h18v18H3z",
  "M12 1l3 8h8l-6 5 2 9-7-5-7 5 2-9-6-5h8z",
  "M7 3h10l6 9-6 9H7l-6-9z",
  "M8 2h8v6h6v8h-6v6H8v-6H2V8h6z",
  "M12 22L3 12a5 5 0 019-6 5 5 0 019 6z",
];

/** The class that gives an element, and all inside it, a team's colours. */
export function teamClass(team: number): string {
  return `team-${constants.teams[team]}`;
}

export function TeamLabel({ team }: { team: number }) {
  return (
    <span class="team-label">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={SHAPES[team]} />
      </svg>
      {teamName(team)}
    </span>
  );
}

export function TeamChip({ team }: { team: number }) {
  return (
    <span class={`chip ${teamClass(team)}`}>
      <TeamLabel team={team} />
    </span>
  );
}
