"""What one game adds to the exports, the reports and the desk."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game_rules.history.drawings import Drawing
from game_rules.history.formats import ExportFormat, Sheet
from game_rules.history.lessons import LoggedLesson, LoggedRound, SeatNamer
from game_rules.model import BaseView, Facts, Model, SeatId, TeamId
from game_rules.round import Outcome
from game_rules.text.catalogue import Phrase


class Section(NamedTuple):
    """Part of a page: a Jinja template in a game's package, and the values to fill it with."""

    package: str
    template: str
    values: Mapping[str, object]
    appendix: bool = False
    """Printed after the sections that a teacher can act on."""


class ReplayDetail(NamedTuple):
    """What the desk shows of a round from one side, besides its explanation."""

    model: type[Model]
    """Its fields join those of `RoundReplay`. Each has a default, for other games' rounds."""
    read: Callable[[LoggedLesson, LoggedRound, SeatId | None, TeamId | None], Model]


class LessonFigures(NamedTuple):
    model: type[Model]
    read: Callable[[LoggedLesson], Model]


class TableLine(Model):
    place: int
    name: str
    won: int
    drawn: int
    lost: int


class GameVerdict(Model):
    headline: str
    table: list[TableLine] = []
    """Best first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class GameHistory:
    """Every game must decide the parts that have no default, even if its answer is None."""

    title: Phrase | str
    columns: Sequence[str]
    """The facts of its outcomes that go into the round log."""
    records_landmarks: bool
    """If so, its recordings are dropped when the teacher has chosen to keep no landmarks."""
    explain: Callable[[LoggedRound, Outcome, SeatNamer], Iterable[Phrase]]
    """Why an outcome was as it was. It is not asked about one that is void, excused or watched."""
    replay: ReplayDetail | None
    report: Callable[[LoggedLesson], Section] | None
    verdict: Callable[[BaseView, str], GameVerdict] | None
    """Puts the view of its `Verdict` into the words of a language."""

    columns_after: str | None = None
    """Without this they go last, where they move no column that has been released."""
    derived_cells: Callable[[Facts, SeatNamer], Facts] = lambda facts, name: {}
    """For those of its columns that are not stored as facts."""
    remarks: Callable[[LoggedRound, Facts], Iterable[Phrase]] = lambda played, facts: ()
    """Sentences that follow the explanation."""
    own_work: Callable[[LoggedLesson, LoggedRound, SeatId], Section] | None = None
    """What a pupil made in a round, for the page that they can save. The prompt heads it."""
    drawings: Callable[[LoggedLesson, LoggedRound], list[Drawing]] = lambda lesson, played: []
    sheets: Mapping[str, Sheet] = field(default_factory=dict)
    formats: Mapping[str, ExportFormat] = field(default_factory=dict)
    figures: Mapping[str, LessonFigures] = field(default_factory=dict)
    """Each is served to the teacher at /api/rooms/CODE/NAME."""
