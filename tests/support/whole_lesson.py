"""One lesson with something of everything in it, played through the real rules."""

from contextlib import closing
from functools import cache

from game_rules.games.air_art.actions import Undo
from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.settings import READY_MS, FingerMathsSettings
from game_rules.games.rps.settings import DuelSettings, MachineSettings
from game_rules.lesson.class_list import ClassList, ListedPupil
from game_rules.protocol.commands import Adjust, Camera, Use, Void
from game_rules.protocol.frames import Pointer
from game_rules.round import TEACHER
from server.data_folder import DataFolder
from server.log.store import Batch, Store
from tests.support.rooms import Class
from tests.support.throws import ThrowingClass

MARKUP = "<img src=x onerror=alert(1)>"
LISTED = ["Zoë Adams", "李明", "مريم", "Anastasia", "Benedict", "Ottoline"]
SEATS = [["Zoë Adams"], ["李明"], ["مريم"], ["Anastasia", "Benedict"], ["=1+1"], [MARKUP]]
CLASS = ClassList(
    id="c5b",
    name="5B",
    pupils=[ListedPupil(id=f"id{number}", name=name) for number, name in enumerate(LISTED)],
)


class WholeLesson(ThrowingClass):
    """Rounds 1 and 2 are Air Art (2 is void), 3 the machine, 4 a duel and 5 a sum."""

    def __init__(self):
        Class.__init__(self)
        self.podiums = []
        self.room.choose_class(CLASS)
        for names in SEATS:
            self.join(*names)
        for game in (self._air_art, self._machine, self._duel, self._maths):
            game()
            self.control("end_game")
            self.podiums.append(self.view(TEACHER))
        self.control("end_lesson")

    def draw(self, *corners):
        for place, (x, y) in enumerate([*corners, corners[-1]]):
            self.room.point(self.viewer(self.artist), Pointer(x, y, place < len(corners)), self.now)
            self.wait(100)

    def _make_next_artist(self, chosen):
        for seat in self.tokens:
            self.room.lesson.parts_played[seat, "artist"] = 0 if seat == chosen else 2

    def _air_art(self):
        self._make_next_artist(1)
        self.start(bank="giraffe", rounds=2)
        self.draw((0.25, 0.25), (0.5, 0.5), (0.75, 0.25))
        self.draw((0.1, 0.9), (0.9, 0.9))
        self.send(1, Use(tool=Undo()))
        for seat, text in ((2, "ZOE's horse"), (3, "=2+2"), (4, "okapi"), (5, "是李明吗")):
            self.guess(seat, text)
        for seat in (2, 4, 6):
            self.wait(1234)
            self.guess(seat)
        self._make_next_artist(3)
        self.next_turn()
        self.draw((0.5, 0.1), (0.5, 0.9))
        self.guess(1, "quagga")
        self.guess(1)
        self.teacher(Void(round=2, note="Adams shouted it out"))
        self.teacher(Adjust(seat=1, points=-5, note="-5 for shouting"))
        self.teacher(Adjust(team=1, points=7, note="Tidy table"))

    def _machine(self):
        for seat in (1, 2):
            self.send(seat, Camera(on=True))
        self.begin(MachineSettings(lead_ms=40))
        slow = self.frames(2, "rock", delay_ms=150)
        self.stream(self.frames(1, "paper", opening_ms=500) + slow)
        self.wait(3000 if self.flow.running else 0)

    def _duel(self):
        self.begin(DuelSettings())
        self.tap("rock", "paper", "scissors", "rock", "paper", "rock")

    def _maths(self):
        self.begin(FingerMathsSettings(kinds=["add"]))
        self.wait(READY_MS)
        (problem,) = self.room.lesson.round.setup["problems"]
        self.sum, answer = self.prompt, problem["first"] + problem["second"]
        for seat, number in ((1, 0), (2, answer), (1, answer), (4, 0)):
            self.act(seat, Answer(number=number))
        self.wait(30_000)


whole_lesson = cache(WholeLesson)


def log_in(data_dir, log=None, *, room="BCDFG", day="2026-09-01"):
    """Adds a lesson to a data folder, at noon UTC, and returns the folder."""
    folder = DataFolder(data_dir)
    data_dir.mkdir(mode=0o700, exist_ok=True)
    with closing(Store.writing(folder.evidence)) as store:
        store.append([Batch(room, f"{day}T12:00:00.000+00:00", log or whole_lesson().log)])
    return folder


def every_byte(folder):
    return b"".join(file.read_bytes() for file in folder.path.rglob("*") if file.is_file())
