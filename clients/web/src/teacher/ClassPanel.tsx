import { useState } from "preact/hooks";
import constants from "../constants.json";
import { ClassChooser } from "../lists/ClassChooser";
import { room } from "../net/roomConnection";
import type { FormerSeat, Rename, SeatNotes, SeatView, TeacherView } from "../protocol";
import { counted, joinNames, t, teamName } from "../text";
import { Button, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Switch } from "../ui/Fields";
import { replaced } from "../ui/replaced";
import { teamClass } from "../ui/Team";
import { announce } from "../ui/Toast";
import { TeamCount } from "./GamePanel";
import type { PanelProps } from "./panel";

/** Sits on the corner of the button that opens this panel, so that nothing moves for it. */
export function PoorLinks({ view }: { view: TeacherView }) {
  const count = view.notes.filter((each) => each.poor_link).length;
  if (!count) return null;
  const label = counted("class.poor_links", count);
  return (
    <span class="poor-links" title={label} aria-hidden="true">
      ⚠ {count}
    </span>
  );
}

export function ClassPanel({ view, onClose }: PanelProps) {
  const { scene, seats, notes, former } = view;
  const [ticked, setTicked] = useState<number[]>([]);
  const chosen = seats.map(({ seat }) => seat).filter((seat) => ticked.includes(seat));
  const teams = scene.team_count;

  /** With Shift, everyone from the last tick to this one, so a flood of joins goes in two clicks. */
  const tick = (seat: number, range: boolean) => {
    const from = range ? (ticked.at(-1) ?? seat) : seat;
    const between = (other: number) => (other - from) * (other - seat) <= 0;
    const added = seats.map((each) => each.seat).filter(between);
    setTicked(
      ticked.includes(seat) ? ticked.filter((other) => other !== seat) : [...ticked, ...added],
    );
  };

  return (
    <Dialog title={t("teacher.class")} wide onClose={onClose}>
      <ClassChooser view={view} />
      {view.next_game && <TeamCount view={view} />}
      <div class="row">
        <Button onClick={() => room.send({ type: "make_teams", teams, shuffle: false })}>
          {t("class.balance")}
        </Button>
        <Button onClick={() => room.send({ type: "make_teams", teams, shuffle: true })}>
          {t("class.shuffle")}
        </Button>
        <Switch
          label={t("class.lock")}
          on={scene.locked}
          onChange={(locked) => room.send({ type: "lock", locked })}
        />
      </div>
      {seats.length === 0 && <p>{t("lobby.empty")}</p>}
      <ul class="class-list">
        {seats.map((seat, index) => (
          <SeatRow
            key={seat.seat}
            seat={seat}
            notes={notes[index] as SeatNotes}
            teams={teams}
            withList={!!view.class_list}
            atFront={!!scene.front}
            ticked={ticked.includes(seat.seat)}
            onTick={(range) => tick(seat.seat, range)}
          />
        ))}
      </ul>
      {former.length > 0 && <h3>{t("class.former")}</h3>}
      <ul class="class-list">
        {former.map((seat) => (
          <li key={seat.seat}>
            <bdi class="names">{joinNames(seat.names)}</bdi>
            {seat.counts && (
              <Button onClick={() => room.send({ type: "strike_out", seat: seat.seat })}>
                {t("class.strike_out")}
              </Button>
            )}
            <Button icon="undo" onClick={() => putBack(seat)}>
              {t("class.put_back")}
            </Button>
            <Pass seat={seat} label={t("class.readmit")} />
          </li>
        ))}
      </ul>
      <footer>
        <Switch
          label={t("class.tick_all")}
          on={seats.length > 0 && chosen.length === seats.length}
          onChange={(on) => setTicked(on ? seats.map(({ seat }) => seat) : [])}
        />
        <Button
          icon="bin"
          disabled={chosen.length === 0}
          onClick={() => {
            room.send({ type: "remove", seats: chosen });
            setTicked([]);
            if (!scene.locked) announce(t("class.removed.unlocked"));
          }}
        >
          {counted("class.remove", chosen.length)}
        </Button>
      </footer>
    </Dialog>
  );
}

function putBack({ seat }: FormerSeat): void {
  room.send({ type: "put_back", seat });
  announce(t("class.put_back.done"));
}

interface RowProps {
  seat: SeatView;
  notes: SeatNotes;
  teams: number;
  withList: boolean;
  /** At the front of the class, nobody's device matters. */
  atFront: boolean;
  ticked: boolean;
  onTick: (range: boolean) => void;
}

function SeatRow({
  seat: { seat, names, team, connected, score },
  notes,
  teams,
  withList,
  atFront,
  ticked,
  onTick,
}: RowProps) {
  const name = joinNames(names);
  const rename = (next: string[]) =>
    room.send({ type: "rename", seat, names: next as Rename["names"] });
  const facts = [
    counted("points", score.points),
    !connected && !atFront && t("class.offline"),
    notes.poor_link && `⚠ ${t("class.poor_link")}`,
    notes.camera && t("class.camera"),
    notes.late && t("class.late"),
  ];
  return (
    <li>
      <input
        type="checkbox"
        aria-label={t("class.tick", { name })}
        checked={ticked}
        onClick={(event) => onTick(event.shiftKey)}
      />
      <span class="names">
        {names.map((each, place) => (
          <input
            key={each}
            aria-label={t("class.rename", { name: each })}
            defaultValue={each}
            maxLength={constants.nameLength}
            onChange={(event) => rename(replaced(names, place, event.currentTarget.value))}
          />
        ))}
        <IconButton
          icon="dice"
          label={t("class.made_up", { name })}
          onClick={() => rename(names.map(() => ""))}
        />
      </span>
      <select
        class={teamClass(team)}
        aria-label={t("class.team_of", { name })}
        value={team}
        onChange={(event) =>
          room.send({ type: "move", seat, team: Number(event.currentTarget.value) })
        }
      >
        {constants.teams.slice(0, teams).map((_, option) => (
          <option key={option} value={option}>
            {teamName(option)}
          </option>
        ))}
      </select>
      <span class="facts quiet">{facts.filter(Boolean).join(" · ")}</span>
      <Switch
        label={t("class.excused")}
        on={notes.excused}
        onChange={(excused) => room.send({ type: "excuse", seat, excused })}
      />
      {!atFront && <Pass seat={notes} label={t("class.new_device")} />}
      {withList && !atFront && (
        <span class="free-name">
          {names.map(
            (each, place) =>
              notes.listed[place] && (
                <Button
                  key={each}
                  label={t("class.free_name.about", { name: each })}
                  onClick={() => room.send({ type: "free_name", seat, place })}
                >
                  {t("class.free_name", { name: notes.shown_names[place] ?? each })}
                </Button>
              ),
          )}
        </span>
      )}
    </li>
  );
}

function Pass({
  seat: { seat, readmit_pass },
  label,
}: {
  seat: FormerSeat | SeatNotes;
  label: string;
}) {
  if (readmit_pass) return <strong role="status">{t("class.pass", { pass: readmit_pass })}</strong>;
  return <Button onClick={() => room.send({ type: "readmit", seat })}>{label}</Button>;
}
