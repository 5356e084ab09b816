"""Seeded lessons of every game, with corrections, undoings, drops, class changes and restarts."""

import io
import json
import zipfile
from collections import Counter
from contextlib import closing, suppress
from random import Random

import pytest

from game_rules.games.air_art.actions import Choose, Guess
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.games.rps.actions import Correct, Throw
from game_rules.games.rps.settings import DuelSettings, MachineSettings
from game_rules.lesson import events
from game_rules.lesson.class_list import WrittenPupil
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.protocol import commands
from game_rules.refusal import Refusal
from game_rules.round import SCREEN, TEACHER
from game_rules.throws.moves import MOVES
from server.data_folder import DataFolder
from server.desk.history import lesson_scores
from server.exports.export import FORMATS, ExportRequest, export
from server.lists.classes import ClassStore
from server.lists.team_labels import for_room
from server.log.store import Batch, Store, timestamp
from server.log.verify import verify_store
from server.privacy.forget import Forgetting, plan_forgetting
from tests.support.rooms import Class
from tests.support.sockets import read_csv
from tests.support.throws import ThrowingClass
from tests.support.whole_lesson import every_byte

GAMES = {
    "together": AirArtSettings(mode="together", bank="giraffe", multiple_choice=True),
    "race": AirArtSettings(mode="race", bank="giraffe"),
    "machine": MachineSettings(),
    "league": DuelSettings(),
    "knockout": DuelSettings(format="bracket"),
    "team duel": DuelSettings(teams=True),
    "maths": FingerMathsSettings(up_to=5),
    "own pace": FingerMathsSettings(up_to=5, own_pace=True, rounds=3),
}
CLASSES = {
    "7B": [
        "Quenby Oduya",
        "Xiomara Pruitt",
        "Thaddeus Vrbata",
        "Wilhelmina Nguyen",
        "Jovanka Szabo",
    ],
    "8C": [
        "Fitzwilliam Ruzek",
        "Yevgenia Mbeki",
        "Lachlan Dvorak",
        "Ignatius Khoury",
        "Uzoma Bjork",
    ],
}
EVERYONE = [name for names in CLASSES.values() for name in names]
STEPS = 90


class School:
    """A data folder and the room in use, driven as a server would drive them."""

    def __init__(self, path, settings, seed):
        self.chance = Random(seed)
        self.settings = settings
        self.folder = DataFolder(path)
        self.store = Store.writing(self.folder.evidence)
        self.classes = [
            for_room(
                ClassStore(self.folder).save(None, name, [WrittenPupil(name=n) for n in names])
            )
            for name, names in CLASSES.items()
        ]
        self.lessons = 0
        self.open_lesson()

    def open_lesson(self):
        self.lessons += 1
        self.code, self.saved = f"ROOM{self.lessons}", 0
        self.group = ThrowingClass.__new__(ThrowingClass)
        Class.__init__(self.group, teams=2)
        class_list = self.classes[self.lessons % 2]
        self.group.room.choose_class(class_list)
        names = [pupil.name for pupil in class_list.pupils]
        for seat in (*([name] for name in names[:3]), names[3:], ["Guest"]):
            self.group.join(*seat)
        self.group.begin(self.settings)

    def save(self):
        if unsaved := self.group.log[self.saved :]:
            self.store.append([Batch(self.code, timestamp(), unsaved)])
            self.saved += len(unsaved)

    def step(self):
        steps = {
            self.play: 12,
            self.wait: 8,
            self.correct_and_perhaps_undo: 5,
            self.undo_any: 1,
            self.seating: 3,
            self.drop_or_return: 2,
            self.control: 2,
            self.restart: 0.5,
            self.change_class: 0.3,
        }
        with suppress(Refusal):
            self.chance.choices([*steps], [*steps.values()])[0]()
        self.save()

    def any_seat(self):
        return self.chance.choice([*self.group.room.lesson.roster.seats])

    def gossip(self):
        first, last = self.chance.choice(EVERYONE).split()
        return self.chance.choice([f"{first} {last}", f"{first.lower()}s hat", f"{last.upper()}!"])

    def play(self):
        group, chance = self.group, self.chance
        if self.settings.game == "rps" and group.flow.running and not group.flow.pause:
            return self.throw_by_camera()
        for seat in chance.sample([*group.room.lesson.roster.seats], 4):
            actions = {
                "air-art": [Guess(text="giraffe"), Guess(text=self.gossip()), Choose(choice=0)],
                "finger-maths": [
                    Answer(problem=chance.randint(1, 2), number=chance.randint(0, 5)),
                    *self.right_answers(),
                ],
            }.get(self.settings.game) or [Throw(move=chance.choice(MOVES))]
            with suppress(Refusal):
                group.act(seat, chance.choice(actions))
        return None

    def right_answers(self):
        problems = getattr(self.group.room.lesson.round, "setup", {}).get("problems", [])
        return [
            Answer(problem=number, number=each["first"] + each["second"])
            for number, each in enumerate(problems, start=1)
        ]

    def throw_by_camera(self):
        group, seat = self.group, self.any_seat()
        group.stream(group.frames(seat, self.chance.choice(MOVES)))
        group.act(seat, Correct(move=self.chance.choice(MOVES)))

    def wait(self):
        until = self.group.now + self.chance.choice([500, 2_000, 5_000, 9_000])
        while (due := self.group.room.deadline) is not None and due < until:
            self.group.wait(max(due - self.group.now, 0))
        self.group.wait(until - self.group.now)

    def correct_and_perhaps_undo(self):
        chance, teacher = self.chance, self.group.view(TEACHER)
        round_id = chance.randint(1, self.group.room.lesson.rounds_started or 1)
        points, note = chance.randint(-50, 200), self.gossip()
        command = chance.choice(
            [
                commands.Void(round=round_id, team=chance.choice([None, 0, 1]), note=note),
                commands.Adjust(seat=self.any_seat(), points=points, note=note),
                commands.Adjust(team=chance.randint(0, 1), points=points, note=note),
                commands.StrikeOut(seat=self.any_seat()),
                *(commands.Accept(round=a.round_id, seat=a.seat) for a in teacher.appeals * 3),
            ]
        )
        before = self.all_that_is_seen()
        self.group.teacher(command)
        made = [
            each for each in self.group.view(TEACHER).corrections if each not in teacher.corrections
        ]
        if made and chance.random() < 0.5:
            self.group.teacher(commands.UndoCorrection(correction=made[0].number))
            assert self.all_that_is_seen() == before

    def undo_any(self):
        self.group.teacher(commands.UndoCorrection(correction=self.chance.randint(1, 6)))

    def seating(self):
        seat = self.any_seat()
        was_excused = self.group.room.lesson.roster.seats[seat].excused
        scores = self.scores_shown()
        out, back = self.chance.choice(
            [
                (
                    commands.Excuse(seat=seat, excused=not was_excused),
                    commands.Excuse(seat=seat, excused=was_excused),
                ),
                (commands.Remove(seats=[seat]), commands.PutBack(seat=seat)),
            ]
        )
        was_seated, ended = seat in scores[1], len(self.group.logged(events.RoundEnded))
        self.group.teacher(out)
        if self.chance.random() < 0.7:
            self.group.teacher(back)
            self.group.connect(self.group.viewer(seat).seat)
            if was_seated and len(self.group.logged(events.RoundEnded)) == ended:
                assert self.scores_shown() == scores

    def drop_or_return(self):
        seat = self.group.viewer(self.any_seat()).seat
        self.chance.choice([self.group.drop, self.group.connect, self.group.connect])(seat)

    def control(self):
        self.group.control(self.chance.choice(["pause", "resume", "resume", "skip", "start"]))

    def restart(self):
        scores, open_round = self.scores_shown(), self.group.room.lesson.open_round
        Class.__init__(self.group, history=[each.event for each in self.store.events(self.code)])
        assert open_round or self.scores_shown() == scores
        for seat in self.group.room.lesson.roster.seated:
            self.group.connect(seat.id)
        self.group.control("resume")

    def change_class(self):
        assert self.group.room.class_would_change(self.classes[1 - self.lessons % 2].id)
        self.end_lesson()
        self.open_lesson()

    def end_lesson(self):
        self.group.control("end_game")
        self.check_that_all_agree()
        self.group.control("end_lesson")
        self.save()

    def views(self):
        seats = [seat.id for seat in self.group.room.lesson.roster.seated]
        return [self.group.view(who) for who in (SCREEN, TEACHER, *seats)]

    def rows(self):
        self.save()
        return read_csv(
            b"".join(export(self.folder.evidence, "csv", ExportRequest(room=self.code)))
        )

    def all_that_is_seen(self):
        return self.views(), self.rows()

    def scores_shown(self):
        screen = self.group.view(SCREEN)
        teams = {TEAM_NAMES[each.team]: each.score.points for each in screen.scene.teams}
        return Counter(teams), {each.seat: each.score.points for each in screen.seats}

    def check_that_all_agree(self):
        screen, teacher, *phones = self.views()
        assert all(view.scene == screen.scene for view in (teacher, *phones))
        scores = [seat.score for seat in screen.seats]
        assert [seat.score for seat in teacher.seats] == [p.me.score for p in phones] == scores

        game = len(self.group.logged(events.GameStarted))
        teams, pupils = exported_totals(r for r in self.rows() if r["game_number"] == str(game))
        assert teams == self.scores_shown()[0]
        for seat in teacher.seats:
            assert [pupils[name] for name in seat.names] == [seat.score.points] * len(seat.names)
        assert {row["class"] for row in self.rows()} <= {teacher.class_list.name}

        shown = {seat.seat: seat.score for seat in screen.seats}
        for on_desk in lesson_scores(self.folder.evidence, self.code).games:
            if on_desk.number == game:
                assert Counter({TEAM_NAMES[t.team]: t.points for t in on_desk.teams}) == teams
                for line in (each for each in on_desk.seats if each.seat in shown):
                    assert line.points == shown[line.seat].points
                    assert line.place in (None, shown[line.seat].place)


def exported_totals(rows):
    """As the manual's recipe has them."""
    teams, pupils, counted = Counter(), Counter(), set()
    for row in rows:
        pupils[row["player"]] += int(row["points"])
        once = object() if row["outcome"] == "adjusted" else (row["round"], row["team"])
        if row["team_points"] and once not in counted:
            teams[row["team"]] += int(row["team_points"])
            counted.add(once)
    return teams, pupils


def every_export(folder):
    for name in FORMATS.keys() - {"path"}:
        data = b"".join(export(folder.evidence, name))
        if name == "xlsx":
            with zipfile.ZipFile(io.BytesIO(data)) as book:
                data = b"".join(map(book.read, book.namelist()))
        yield data


def play_and_forget(path, settings, seed):
    school = School(path, settings, seed)
    with closing(school.store):
        for number in range(STEPS):
            school.step()
            if number % 3 == 0:
                school.check_that_all_agree()
        school.end_lesson()
        findings = verify_store(school.folder.evidence)
        assert findings.replayed

        name = school.chance.choice(EVERYONE)
        assert json.dumps(name).encode() in every_byte(school.folder)
        plan = plan_forgetting(school.folder, Forgetting(pupil=name))
        plan.carry_out(school.store, school.folder)
        left = b"".join([every_byte(school.folder), *every_export(school.folder)]).lower()
        assert not [word for word in name.lower().split() if word.encode() in left]
        assert verify_store(school.folder.evidence).heads.keys() == findings.heads.keys()


@pytest.mark.parametrize("game", GAMES)
def test_every_view_agrees_with_the_export_and_a_forgotten_name_is_gone(tmp_path, game):
    play_and_forget(tmp_path, GAMES[game], seed=game)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("game", GAMES)
def test_the_same_holds_for_many_more_lessons(tmp_path, game, seed):
    play_and_forget(tmp_path, GAMES[game], seed)
