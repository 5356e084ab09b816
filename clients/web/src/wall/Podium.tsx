import { useEffect } from "preact/hooks";
import type { Scene } from "../protocol";
import { joinNames, t, teamName } from "../text";
import { byPlace, Standings } from "../ui/Standings";
import { play } from "../ui/sound";
import { TeamLabel, teamClass } from "../ui/Team";

const STEPS = 3;
const CONFETTI = 36;

export function Podium({ scene }: { scene: Scene }) {
  useEffect(() => play("fanfare"), []);
  const teams = byPlace(scene.teams);
  const [first, second] = teams;
  const outright = first && first.score.place !== second?.score.place;
  const others = teams.filter(({ score }) => score.place > STEPS);
  return (
    <div class="podium">
      <div class="confetti" aria-hidden="true">
        {Array.from({ length: CONFETTI }, (_, n) => (
          <i key={n} class={teamClass(n % 8)} style={{ "--n": n, "--scatter": (n * 7) % 11 }} />
        ))}
      </div>
      <h1>{outright ? t("podium.winner", { team: teamName(first.team) }) : t("podium.draw")}</h1>
      <ol class="steps">
        {teams
          .filter(({ score }) => score.place <= STEPS)
          .map(({ team, score }) => (
            <li key={team} class={`place-${score.place} ${teamClass(team)}`}>
              <span class="medal">{score.place}</span>
              <TeamLabel team={team} />
              <strong>{score.points}</strong>
            </li>
          ))}
      </ol>
      <div class="also">
        {scene.leaders.length > 0 && (
          <section class="card">
            <h2>{t("podium.stars")}</h2>
            <ol class="leaders">
              {scene.leaders.map(({ seat, names, team, score }) => (
                <li key={seat} class={teamClass(team)}>
                  <span class="chip">{score.place}</span>
                  <bdi>{joinNames(names)}</bdi>
                  <strong>{score.points}</strong>
                </li>
              ))}
            </ol>
          </section>
        )}
        {others.length > 0 && <Standings teams={others} />}
      </div>
    </div>
  );
}
