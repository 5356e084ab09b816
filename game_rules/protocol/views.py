"""What each role is told about its room."""

from typing import Annotated, Literal

from pydantic import Field

from game_rules.lesson.events import Interruption
from game_rules.model import Model, SeatId, TeamId
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.commands import Phase
from game_rules.protocol.game_types import AnyRefusalCode, GameSettings, StageView, VerdictView

type Pause = Literal["teacher", "cannot_save", "cannot_continue", "calling_up"] | Interruption


class Score(Model):
    points: int
    place: int
    gained: int | None
    """In the round whose results are showing."""


class TeamView(Model):
    team: TeamId
    people: int
    score: Score


class SeatView(Model):
    seat: SeatId
    names: list[str]
    """Of a listed pupil, only the teacher is sent more than a first name."""
    team: TeamId
    connected: bool
    score: Score


class RoundView(Model):
    id: int
    """Its number in the lesson and in the log."""
    number: int
    of: int
    origin_ms: int
    """The server's time at which the round's clock read 0."""
    stopped_at_ms: int | None
    next_round_ms: int | None
    void_for: list[TeamId]


class Lane(Model):
    seat: SeatId
    team: TeamId
    name: str
    ready: bool
    """While pupils are being called up: whether a hand is up in this lane."""
    fingers: int | None
    """While pupils are being called up: what that hand is read as."""


class FrontView(Model):
    camera: bool
    by_name: bool
    """Whether pupils are called up by name. If not, a lane's seat stands for its whole team."""
    lanes: list[Lane]
    """From the wall's left, which is the right of the camera's picture."""


class Scene(Model):
    """What anyone in the room may know."""

    phase: Phase
    pause: Pause | None
    locked: bool
    simulated: bool
    played: bool
    """Whether a game has been started in this lesson."""
    round: RoundView | None
    team_count: int
    teams: list[TeamView]
    """Those in the running."""
    front: FrontView | None
    """Set from the start of a game at the front of the class to the end of its podium."""


class PlayerView(Model):
    role: Literal["player"] = "player"
    scene: Scene
    stage: StageView | None
    verdict: VerdictView | None
    """On the podium, for a game that has more to say than points."""
    camera: CameraOrder | None
    me: SeatView
    holder: str
    """Who has the device, where a pair shares it."""
    excused: bool
    played_for: TeamId | None
    """Their team in the latest game, if they were there for any of it."""
    board: Literal["connected", "away"] | None
    """Their micro:bit, if they have one."""

    @property
    def about_classmates(self) -> set[str]:
        """As in `BaseView`."""
        return {"people", *(self.stage.about_classmates if self.stage else ())}


class ScreenView(Model):
    role: Literal["screen"] = "screen"
    scene: Scene
    stage: StageView | None
    verdict: VerdictView | None
    """On the podium, for a game that has more to say than points."""
    seats: list[SeatView]


class SeatNotes(Model):
    seat: SeatId
    shown_names: list[str]
    """What the class sees, and so what a page that is on the wall should show."""
    listed: list[bool]
    """For each name, whether they have a place on the class list."""
    camera: bool
    poor_link: bool
    """Their page's link is slow, or has stalled within the last minute."""
    excused: bool
    late: bool
    """Placed by the server once play had begun."""
    readmit_pass: str | None


class FormerSeat(Model):
    seat: SeatId
    names: list[str]
    readmit_pass: str | None
    counts: bool
    """Whether rounds of theirs are in the results."""


class PlayedRound(Model):
    id: int
    number: int
    """As the wall counted it."""
    prompt: str
    void: bool


class CorrectionView(Model):
    number: int
    kind: Literal["round_voided", "score_adjusted", "seat_struck_out", "amendment_accepted"]
    round_id: int | None
    round_number: int | None
    """As the wall counted it."""
    team: TeamId | None
    names: list[str]
    points: int | None
    note: str


class Appeal(Model):
    """A pupil says that the camera misread them."""

    round_id: int
    round_number: int
    seat: SeatId
    names: list[str]


class Obstacle(Model):
    code: AnyRefusalCode
    limit: int | None


class NextGame(Model):
    chosen: GameSettings
    resolved: GameSettings | None = None
    """With every automatic choice made."""
    rounds: int | None = None
    minutes: int | None = None
    obstacle: Obstacle | None = None
    games: list[GameSettings]
    """Every game, as it was last set up."""
    banks: list[str]


class ClassInUse(Model):
    id: str
    name: str
    absent: list[str]
    settled: bool
    """Whether choosing another class would start a new lesson."""


class TeacherView(Model):
    role: Literal["teacher"] = "teacher"
    scene: Scene
    stage: StageView | None
    verdict: VerdictView | None
    """On the podium, for a game that has more to say than points."""
    camera: CameraOrder | None
    seats: list[SeatView]
    notes: list[SeatNotes]
    former: list[FormerSeat]
    class_list: ClassInUse | None
    game: str | None
    """The one in play, or the last that was."""
    rounds: list[PlayedRound]
    corrections: list[CorrectionView]
    """The teacher's own in the latest game, each of which can be undone."""
    appeals: list[Appeal]
    next_game: NextGame | None


type View = Annotated[PlayerView | ScreenView | TeacherView, Field(discriminator="role")]
