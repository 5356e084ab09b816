"""A turn with one camera: the class calls out, and the teacher taps the team that got it."""

from collections.abc import Sequence

from game_rules.game import Feed, Outcome, Presence, Stop, ViewContext, Viewer
from game_rules.games.air_art.actions import Award, Begin, ComputerGuess
from game_rules.games.air_art.artist_tools import ArtistTools
from game_rules.games.air_art.settings import TurnSetup
from game_rules.games.air_art.turn import Turn
from game_rules.games.air_art.views import BoardView, Ending, Guessing
from game_rules.model import BaseAction, Facts, SeatId, TeamId
from game_rules.refusal import Refusal


class CalledTurn(Turn):
    def __init__(self, setup: TurnSetup) -> None:
        # No countdown: the artist has to walk up and get the prompt first.
        super().__init__(setup, boards=[0], ready_ms=None)
        self._tools = self.tools_by_board[0]
        self._win: Outcome | None = None

    def play(self, seat: SeatId | None, action: BaseAction, now: int) -> Facts:
        match action:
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
            case Award() if seat is None and self.phase != "ready":
                return self._award(action.team, now)
            case _:
                raise Refusal("not_now" if seat is None else "not_allowed")
        return {}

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
        return [
            self._win
            if self._win and self._win.team == team
            else Outcome(seat=None, team=team, outcome="missed")
            for team in self.setup.calling_teams
        ]

    def recordings(self) -> dict[SeatId | None, bytes]:
        return {None: bytes(self._tools.canvas.recording)}

    def tools_of(self, viewer: Viewer) -> ArtistTools | None:
        return self._tools if viewer.role == "teacher" else None

    def feeds(self, viewer: Viewer, context: ViewContext) -> Sequence[Feed]:
        if viewer.role == "player":
            return [self._tools.canvas]
        return [self._tools.canvas, self._tools.air_palette]

    def guessing(self, viewer: Viewer, context: ViewContext) -> Guessing:
        computer = self.computer_guesses[0].view(sees_board=True) if self.computer_guesses else None
        winner = self._win.team if self._win else None
        return Guessing(
            part="watcher",
            boards=[
                BoardView(number=0, visible=True, team=self.setup.drawing_team, computer=computer)
            ],
            winner=None if winner in context.void_for else winner,
            can_win=self.setup.calling_teams,
        )

    def _award(self, team: TeamId, now: int) -> Facts:
        if team not in self.setup.calling_teams:
            raise Refusal("no_such_team")
        points = self.points_for_answer(now)
        facts: Facts = {"answer_ms": self.answer_ms(now)}
        self._win = Outcome(seat=None, team=team, outcome="guessed", points=points, facts=facts)
        self.finish("guessed", now)
        return {"points": points}
