"""One turn of Air Art, in what its two set-ups share: phases, hints, ink and secrecy.

    ready -> drawing -> choosing (if there are choices) -> revealed

Any phase can jump to `revealed`. Until then only an artist and the teacher are sent the prompt.
The first two can stand still for a while, so that an artist can start their camera, or read the
prompt from the wall while the class looks away.
"""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence

from game_rules.games.air_art import hints
from game_rules.games.air_art.actions import Blank, BoardBlanked, ComputerGuess
from game_rules.games.air_art.artist_tools import ArtistTools
from game_rules.games.air_art.computer_guesses import ComputerGuesses
from game_rules.games.air_art.refusals import Reason
from game_rules.games.air_art.settings import (
    CAMERA_WAIT_MS,
    CHOOSING_MS,
    GUESS_POINTS,
    INK_LIFE_MS,
    SPEED_POINTS,
    TurnSetup,
)
from game_rules.games.air_art.views import CameraWaitView, Ending, Guessing, Phase, TurnView
from game_rules.games.air_art.vocabulary import Vocabulary
from game_rules.ink.brush import ONE_HAND
from game_rules.ink.canvas import Canvas
from game_rules.model import BaseTool, Facts, SeatId
from game_rules.points import rounded
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import Pointer, Sighting, Stamp
from game_rules.refusal import Refusal
from game_rules.round import Round, ViewContext, Viewer
from game_rules.text.judge import Judge, Judgement


class Turn(Round):
    def __init__(self, setup: TurnSetup, boards: Sequence[int], ready_ms: int | None) -> None:
        self.setup = setup
        self.settings = setup.settings
        self.phase: Phase = "ready"
        self.tools_by_board = {
            number: ArtistTools(Canvas(number, recorded=True), mirrored=setup.twist == "mirror")
            for number in boards
        }
        self.judge = Judge(setup.prompt)
        self.vocabulary = Vocabulary()
        """The room's, in a live turn."""
        self.blanks: Counter[int] = Counter()
        self.awaited: set[SeatId] = set()
        """The artists for whose cameras the turn stands still."""
        self.computer_guesses = {
            number: ComputerGuesses() for number in boards if setup.settings.computer
        }
        self._turn_ms = setup.settings.turn_seconds * 1000
        self._phase_ends_ms = ready_ms
        self._drawing_began_ms = 0
        self._hints_due_ms: list[int] = []
        self._hints_given: list[int] = []
        self._stopped_ms: int | None = None
        """Since when the clock and the pens have stood still."""
        self._wait_ends_ms = 0
        self._wait_left_ms = CAMERA_WAIT_MS

    @abstractmethod
    def tools_of(self, viewer: Viewer) -> ArtistTools | None:
        """Those that this viewer may draw with now."""

    @abstractmethod
    def guessing(self, viewer: Viewer, context: ViewContext) -> Guessing: ...

    @property
    def deadline(self) -> int | None:
        if self.awaited:
            return self._wait_ends_ms
        return self._hints_due_ms[0] if self._hints_due_ms else self._phase_ends_ms

    def on_deadline(self, now: int) -> None:
        if self.awaited:
            self.give_up_waiting(now)
        elif self._hints_due_ms:
            del self._hints_due_ms[0]
            self._hints_given.append(self.setup.hint_order[len(self._hints_given)])
        elif self.phase == "ready":
            self.begin_drawing(now)
        elif self.phase == "drawing" and self.setup.choices:
            self.enter("choosing", now, now + CHOOSING_MS)
        else:
            self.run_out_of_time(now)

    def run_out_of_time(self, now: int) -> None:
        self.finish("time_up", now)

    def begin_drawing(self, now: int) -> None:
        self.enter("drawing", now, now + self._turn_ms)
        self._drawing_began_ms = now
        times_ms = hints.hint_times_ms(len(self.setup.hint_order), self._turn_ms)
        self._hints_due_ms = [now + time_ms for time_ms in times_ms]

    def finish(self, reason: Ending, now: int) -> None:
        self.enter("revealed", now, None)
        self.awaited.clear()
        self.ended = reason

    def enter(self, phase: Phase, now: int, ends_ms: int | None) -> None:
        self.phase, self._phase_ends_ms, self._hints_due_ms = phase, ends_ms, []
        self._stopped_ms = None
        self._lift_pens(now)

    def stop_clock(self, now: int) -> None:
        if self._stopped_ms is None:
            self._stopped_ms = now
            self._lift_pens(now)

    def run_clock(self, now: int) -> None:
        """All that was due moves later by the time for which the clock stood still."""
        lost_ms, self._stopped_ms = now - self._clock_ms(now), None
        self._drawing_began_ms += lost_ms
        self._hints_due_ms = [due_ms + lost_ms for due_ms in self._hints_due_ms]
        self._phase_ends_ms = self._phase_ends_ms and self._phase_ends_ms + lost_ms

    def can_wait(self) -> bool:
        return self.phase in ("ready", "drawing") and self._wait_left_ms > 0

    def wait_for(self, artists: set[SeatId], now: int) -> None:
        if artists and not self.awaited:
            self._wait_ends_ms = now + self._wait_left_ms
            self.stop_clock(now)
        elif self.awaited and not artists:
            self._wait_left_ms = self._wait_ends_ms - now
            self.run_clock(now)
        self.awaited = artists

    def give_up_waiting(self, now: int) -> None:
        self.wait_for(set(), now)
        self._wait_left_ms = 0

    def answer_ms(self, now: int) -> int:
        return self._clock_ms(now) - self._drawing_began_ms

    def points_for_answer(self, now: int) -> int:
        if self.phase != "drawing" or not self.settings.speed_points:
            return GUESS_POINTS
        left_ms = self._turn_ms - self.answer_ms(now)
        return GUESS_POINTS + rounded(SPEED_POINTS * left_ms / self._turn_ms)

    def unsolved_canvases(self) -> list[Canvas]:
        """Those that the computer is still trying to name."""
        unsolved = [
            number
            for number, computer in self.computer_guesses.items()
            if computer.answer_ms is None
        ]
        return [
            self.tools_by_board[number].canvas for number in unsolved if self.phase == "drawing"
        ]

    def hear_computer(self, guess: ComputerGuess, now: int) -> Facts:
        if not (computer := self.computer_guesses.get(guess.board)) or self.phase != "drawing":
            raise Refusal("not_now")
        verdict = computer.calls[guess.word] = self.judge.verdict(guess.word)
        if verdict is Judgement.RIGHT:
            computer.answer_ms, computer.points = self.answer_ms(now), self.points_for_answer(now)
        return {"verdict": verdict.value}

    def camera_order(self, viewer: Viewer) -> CameraOrder | None:
        return ONE_HAND if self._open_tools(viewer) else None

    def sense(self, viewer: Viewer, sighting: Sighting, now: int) -> BaseTool | None:
        # The cursor already moves in `ready`, so that the artist can find their hand.
        tools = self._open_tools(viewer)
        if not tools or self._is_too_late(sighting.stage_ms):
            return None
        return tools.follow_hand(sighting, now, inking=self._inking)

    def use(self, viewer: Viewer, tool: BaseTool | Pointer, now: int) -> BoardBlanked | None:
        tools = self._open_tools(viewer)
        match tool:
            case Blank():
                return self._blank(viewer, tool.board, now)
            case Pointer() if not tools:
                pass  # Frames still in flight when a turn ends are nobody's mistake.
            case Pointer(stamp=Stamp(at_ms=made_ms)) if self._is_too_late(made_ms):
                pass
            case Pointer() if self.settings.camera_only:
                raise Refusal(Reason.CAMERA_ONLY)
            case _ if tools:
                tools.use(tool, now, inking=self._inking)
            case _:
                raise Refusal("not_now")
        return None

    def view(self, viewer: Viewer, context: ViewContext) -> TurnView:
        setup, phase = self.setup, self.phase
        guessing = self.guessing(viewer, context)
        knows = phase == "revealed" or viewer.role == "teacher" or guessing.part == "artist"
        numbered = not setup.artist_has_screen and viewer.role != "player"
        fading = setup.twist == "vanishing" and phase != "revealed"
        tools = self._open_tools(viewer)
        return TurnView(
            phase=phase,
            mode=self.settings.mode or "together",
            one_camera=self.settings.one_camera,
            camera_only=self.settings.camera_only,
            twist=setup.twist,
            ends_ms=self._phase_ends_ms if self._stopped_ms is None else None,
            turn_ms=self._turn_ms,
            ink_life_ms=INK_LIFE_MS if fading else None,
            prompt=setup.prompt.text if knows else None,
            prompt_number=setup.prompt_number if numbered else None,
            hint=hints.mask(setup.prompt.text, self._hints_given) if phase == "drawing" else [],
            hint_right_to_left=phase == "drawing" and hints.reads_right_to_left(setup.prompt.text),
            choices=setup.choices if phase == "choosing" else [],
            brush=tools.picked if tools else None,
            guessing=guessing,
            camera_wait=self._camera_wait(viewer, context) if self.awaited else None,
        )

    @property
    def _inking(self) -> bool:
        return self.phase == "drawing" and self._stopped_ms is None

    def _is_too_late(self, made_ms: int) -> bool:
        """The turn's end can wait for a stalled artist, but that gives them no longer to draw."""
        return self._inking and made_ms >= (self._phase_ends_ms or 0)

    def _clock_ms(self, now: int) -> int:
        return now if self._stopped_ms is None else self._stopped_ms

    def _blank(self, viewer: Viewer, board: int, now: int) -> BoardBlanked:
        if viewer.role != "teacher":
            raise Refusal("not_allowed")
        if board not in self.tools_by_board:
            raise Refusal("no_such_team")
        self.tools_by_board[board].blank(now)
        self.blanks[board] += 1
        return BoardBlanked(board=board)

    def _camera_wait(self, viewer: Viewer, context: ViewContext) -> CameraWaitView:
        return CameraWaitView(
            artists=[context.names[seat] for seat in sorted(self.awaited)],
            mine=viewer.seat in self.awaited,
            ends_ms=self._wait_ends_ms,
        )

    def _open_tools(self, viewer: Viewer) -> ArtistTools | None:
        return self.tools_of(viewer) if self.phase in ("ready", "drawing") else None

    def _lift_pens(self, now: int) -> None:
        for tools in self.tools_by_board.values():
            tools.interrupt(now)
