"""A turn with one camera: the class calls out, and the teacher taps the team that got it.

At the front of the class its one entrant is the artist, and it opens by showing them the prompt.
"""

from collections.abc import Sequence

from game_rules.games.air_art.actions import Award, Begin, ComputerGuess, ShowPrompt
from game_rules.games.air_art.artist_tools import ArtistTools
from game_rules.games.air_art.settings import (
    LOOK_AWAY_MS,
    LOOK_BACK_MS,
    LOOK_UP_MS,
    SHOWN_MS,
    TurnSetup,
)
from game_rules.games.air_art.turn import Turn
from game_rules.games.air_art.views import BoardView, Ending, Guessing, Phase, ShowingView, TurnView
from game_rules.model import BaseAction, Facts, SeatId, TeamId
from game_rules.refusal import Refusal
from game_rules.round import Entrant, Feed, Outcome, Presence, Stop, ViewContext, Viewer


class CalledTurn(Turn):
    def __init__(self, entrants: Sequence[Entrant], setup: TurnSetup) -> None:
        # No countdown: the artist has to walk up and get the prompt first.
        super().__init__(setup, boards=[0], ready_ms=None)
        self._tools = self.tools_by_board[0]
        self._artist = next(iter(entrants), None)
        self._win: Outcome | None = None
        self._showing: ShowingView | None = None
        self._facts: Facts = {}
        if setup.front:
            # With a camera, the room has already waited for the artist to come up.
            self._show_prompt(0, LOOK_AWAY_MS if setup.front.camera else LOOK_UP_MS)

    @property
    def deadline(self) -> int | None:
        return self._showing.ends_ms if self._showing else super().deadline

    def on_deadline(self, now: int) -> None:
        if not self._showing:
            super().on_deadline(now)
        elif self._showing.step == "look_away":
            self._showing = ShowingView(step="prompt", ends_ms=now + SHOWN_MS)
        elif self._showing.step == "prompt":
            self._showing = ShowingView(step="look_back", ends_ms=now + LOOK_BACK_MS)
        elif self.phase == "ready":
            self._facts = {"began_ms": now}  # No input marks this moment for the desk's replay.
            self.begin_drawing(now)
        else:
            self._showing = None
            self.run_clock(now)

    def play(self, seat: SeatId | None, action: BaseAction, now: int) -> Facts:
        match action:
            case Presence(state="left" | "excused") if self.phase in ("ready", "drawing"):
                self.finish("artist_left", now)
            case Presence():
                pass
            case Stop() if action.team is None or self.setup.calling_teams == [action.team]:
                self.finish(action.reason, now)
            case Stop():
                pass
            case ComputerGuess():
                return self.hear_computer(action, now)
            case Begin() if seat is None and self.phase == "ready":
                self.begin_drawing(now)
            case ShowPrompt() if seat is None and self.phase in ("ready", "drawing"):
                self._show_prompt(now, LOOK_AWAY_MS)
            case Award() if seat is None and self.phase != "ready":
                return self._award(action.team, now)
            case _:
                raise Refusal("not_now" if seat is None else "not_allowed")
        return {}

    def enter(self, phase: Phase, now: int, ends_ms: int | None) -> None:
        self._showing = None
        super().enter(phase, now, ends_ms)

    def run_out_of_time(self, now: int) -> None:
        """The teacher needs a moment to tap a team that called on the buzzer."""
        if self.phase != "revealed" and self.setup.late_call_ms:
            self.enter("revealed", now, now + self.setup.late_call_ms)
        else:
            self.finish("time_up", now)

    def finish(self, reason: Ending, now: int) -> None:
        if self.phase == "revealed" and reason in ("time_up", "skipped"):
            reason, self.results_ms = "time_up", 0  # The class has had its reveal.
        super().finish(reason, now)

    def outcomes(self) -> list[Outcome]:
        """The teams score. The artist is on record, and changes no team's points."""
        outcomes = [
            self._win
            if self._win and self._win.team == team
            else Outcome(seat=None, team=team, outcome="missed")
            for team in self.setup.calling_teams
        ]
        if artist := self._artist:
            outcomes.append(
                Outcome(seat=artist.seat, team=artist.team, outcome="drew", counts=False)
            )
        return [outcome.with_facts(self._facts) for outcome in outcomes]

    def recordings(self) -> dict[SeatId | None, bytes]:
        return {self._artist_seat: bytes(self._tools.canvas.recording)}

    def tools_of(self, viewer: Viewer) -> ArtistTools | None:
        in_lane = viewer.role == "player" and viewer.seat == self._artist_seat
        return self._tools if in_lane or viewer.role == "teacher" else None

    def feeds(self, viewer: Viewer, context: ViewContext) -> Sequence[Feed]:
        if self._artist_seat in context.removed:
            return []
        if viewer.role == "player":
            return [self._tools.canvas]
        return [self._tools.canvas, *self._tools.cues]

    def view(self, viewer: Viewer, context: ViewContext) -> TurnView:
        view = super().view(viewer, context)
        on_wall = viewer.role == "screen" and self._showing and self._showing.step == "prompt"
        prompt = self.setup.prompt.text if on_wall else view.prompt
        return view.model_copy(update={"showing": self._showing, "prompt": prompt})

    def guessing(self, viewer: Viewer, context: ViewContext) -> Guessing:
        computer = self.computer_guesses[0].view(sees_board=True) if self.computer_guesses else None
        winner = self._win.team if self._win else None
        seat = self._artist_seat
        board = BoardView(
            number=0,
            visible=seat not in context.removed,
            team=self.setup.drawing_team,
            artist=context.names[seat] if seat else None,
            computer=computer,
        )
        return Guessing(
            part="watcher",
            boards=[board],
            winner=None if winner in context.void_for else winner,
            can_win=self.setup.calling_teams,
        )

    @property
    def _artist_seat(self) -> SeatId | None:
        return self._artist.seat if self._artist else None

    def _show_prompt(self, now: int, look_away_ms: int) -> None:
        self.stop_clock(now)
        self._showing = ShowingView(step="look_away", ends_ms=now + look_away_ms)

    def _award(self, team: TeamId, now: int) -> Facts:
        if team not in self.setup.calling_teams:
            raise Refusal("no_such_team")
        points = self.points_for_answer(now)
        facts: Facts = {"answer_ms": self.answer_ms(now)}
        self._win = Outcome(seat=None, team=team, outcome="guessed", points=points, facts=facts)
        self.finish("guessed", now)
        return {"points": points}
