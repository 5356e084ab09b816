import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { finales } from "../games/allGames";
import type { WallView } from "../games/gameParts";
import { joinNames, t, teamName } from "../text";
import { byPlace, isStar, PODIUM_PLACES, Standings } from "../ui/Standings";
import { play } from "../ui/sound";
import { TeamLabel, teamClass } from "../ui/Team";

const MOST_STARS = 10;
const CONFETTI = 36;

export function Podium({ view }: { view: WallView }) {
  const { verdict } = view;
  const part = verdict && finales[verdict.kind];
  const finale = part && <part.Show view={view} verdict={verdict} />;
  useEffect(() => play("fanfare"), []);
  return (
    <div class="podium">
      <div class="confetti" aria-hidden="true">
        {Array.from({ length: CONFETTI }, (_, n) => (
          <i key={n} class={teamClass(n % 8)} style={{ "--n": n, "--scatter": (n * 7) % 11 }} />
        ))}
      </div>
      {part?.replacesPoints ? finale : <ByPoints view={view} finale={finale} />}
    </div>
  );
}

function ByPoints({ view, finale }: { view: WallView; finale: ComponentChildren }) {
  const { scene, seats } = view;
  const seatsAreTeams = scene.front && !scene.front.by_name;
  const stars = seatsAreTeams ? [] : byPlace(seats).filter(isStar);
  const teams = byPlace(scene.teams);
  const [first, second] = teams;
  const outright = first?.score.points && first.score.place !== second?.score.place;
  const level = first?.score.points === 0 ? "podium.no_points" : "podium.draw";
  const others = teams.filter(({ score }) => score.place > PODIUM_PLACES);
  return (
    <>
      <h1>{outright ? t("podium.winner", { team: teamName(first.team) }) : t(level)}</h1>
      <ol class="steps">
        {teams
          .filter(({ score }) => score.place <= PODIUM_PLACES)
          .map(({ team, score }) => (
            <li key={team} class={`place-${score.place} ${teamClass(team)}`}>
              <span class="medal">{score.place}</span>
              <TeamLabel team={team} />
              <strong>{score.points}</strong>
            </li>
          ))}
      </ol>
      <div class="also">
        {finale}
        {stars.length > 0 && (
          <section class="card">
            <h2>{t("podium.stars")}</h2>
            <ol class="leaders">
              {stars.slice(0, MOST_STARS).map(({ seat, names, team, score }) => (
                <li key={seat} class={teamClass(team)}>
                  <span class="chip">{score.place}</span>
                  <bdi>{joinNames(names)}</bdi>
                  <strong>{score.points}</strong>
                </li>
              ))}
            </ol>
            {stars.length > MOST_STARS && (
              <p>{t("podium.more", { count: stars.length - MOST_STARS })}</p>
            )}
          </section>
        )}
        {others.length > 0 && <Standings teams={others} />}
      </div>
    </>
  );
}
