import { openSetUp } from "../front/frontCamera";
import type { WallView } from "../games/gameParts";
import { room } from "../net/roomConnection";
import { counted, joinNames, t } from "../text";
import { Button } from "../ui/Button";
import { TeamLabel, teamClass } from "../ui/Team";

const CROWD = 40;

export function Lobby({ view: { role, scene, seats } }: { view: WallView }) {
  const invitation = room.invitation.value;
  const people = scene.teams.reduce((sum, team) => sum + team.people, 0);
  return (
    <div class="lobby">
      <section class="invitation card">
        <p>{t("lobby.go_to")}</p>
        <p class="address">{invitation?.url.replace(/^http:\/\/|\/\?.*/g, "")}</p>
        <h1 class="room-code" aria-label={t("wall.room", { code: [...room.code].join(" ") })}>
          {room.code}
        </h1>
        <div class="qr">
          {invitation && <img src={invitation.qr_svg_uri} alt={t("lobby.qr")} />}
        </div>
      </section>
      <section class="arrivals">
        <header class="row">
          <h2>{people ? counted("lobby.players", people) : t("lobby.empty")}</h2>
          {role === "teacher" && (
            <Button primary={!people} icon="camera" onClick={openSetUp}>
              {t("front.title")}
            </Button>
          )}
        </header>
        <div class={seats.length > CROWD ? "team-lists crowded" : "team-lists"}>
          {scene.teams.map(({ team }) => (
            <div key={team} class={`team-list ${teamClass(team)}`}>
              <h3>
                <TeamLabel team={team} />
              </h3>
              {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls by keyboard */}
              <ul tabIndex={0}>
                {seats
                  .filter((seat) => seat.team === team)
                  .map(({ seat, names, connected }) => (
                    <li key={seat} class={connected ? undefined : "away"}>
                      <bdi>{joinNames(names)}</bdi>
                    </li>
                  ))}
              </ul>
            </div>
          ))}
        </div>
      </section>
    </div>
  );
}
