"""A round of Finger Maths: one problem against the clock, or all of them at each pupil's pace.

ready (if hands may be up) -> answering -> revealed
"""

from collections.abc import Sequence
from itertools import groupby

from game_rules.attendance import AWAY_WAIT_MS, is_after_closing
from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.settings import MathsSetup
from game_rules.games.finger_maths.views import MathsView, ProblemView, Progress, TeamProgress
from game_rules.games.finger_maths.worksheet import Attempt, Worksheet
from game_rules.hands.counter import BOTH_HANDS
from game_rules.model import BaseAction, Facts, SeatId
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import Sighting
from game_rules.refusal import Refusal
from game_rules.round import (
    Arrive,
    Entrant,
    Feed,
    Outcome,
    PastRound,
    Presence,
    Round,
    Stop,
    ViewContext,
    Viewer,
)


class MathsRound(Round):
    results_ms = 5_000

    def __init__(self, entrants: Sequence[Entrant], setup: MathsSetup) -> None:
        self._setup = setup
        self._settings = setup.settings
        self.timed = not setup.settings.own_pace
        self._ready = setup.ready_ms > 0
        self._begins_ms = setup.ready_ms
        self._problem_ms = setup.settings.problem_seconds * 1000
        self._ends_ms = self._begins_ms + self._problem_ms if self.timed else None
        self._excusal_came_last = False
        """Whether a pupil with work to do has been excused since anyone finished."""
        self._sheets: dict[SeatId | None, Worksheet] = {
            entrant.seat: Worksheet(entrant, setup, self._begins_ms) for entrant in entrants
        }
        if not setup.first:
            for sheet in self._sheets.values():
                sheet.counter.distrust_next()
        self._deadline = self._next_deadline()

    @property
    def deadline(self) -> int | None:
        return self._deadline

    @property
    def closing_ms(self) -> int | None:
        return self._ends_ms

    def awaits(self, seat: SeatId) -> bool:
        sheet = self._sheets[seat]
        return not (sheet.finished or sheet.attendance.gone or self._setup.front)

    def on_deadline(self, now: int) -> None:
        self._ready = False
        for sheet in self._sheets.values():
            if sheet.turns_page_ms == now:
                sheet.turn_page(now)
        self._settle(now)

    def play(self, seat: SeatId | None, action: BaseAction, now: int) -> Facts:
        facts: Facts = {}
        sheet = self._sheets.get(seat)
        match action:
            case Answer() if sheet and not sheet.attendance.gone:
                if self._ready:
                    raise Refusal("not_now")
                facts = sheet.answer(action, now, self._ends_ms)
                if facts and sheet.finished:
                    self._excusal_came_last = False
            case Presence() if sheet:
                sheet.attendance.note(action, now)
                if action.state == "excused" and not sheet.finished:
                    self._excusal_came_last = True
            case Arrive() if not sheet:
                self._sheets[seat] = Worksheet(
                    action.entrant, self._setup, max(now, self._begins_ms), late=True
                )
            case Stop():
                if action.team is None:
                    self.ended, self._ready = action.reason, False
            case _:
                raise Refusal("not_allowed")
        self._settle(now)
        return facts

    def outcomes(self) -> list[Outcome]:
        return [outcome for sheet in self._sheets.values() for outcome in sheet.outcomes()]

    def camera_order(self, viewer: Viewer) -> CameraOrder | None:
        return BOTH_HANDS if self._open_sheet(viewer) else None

    def feeds(self, viewer: Viewer, context: ViewContext) -> Sequence[Feed]:
        sheet = self._sheets.get(viewer.seat)
        return [sheet.counter.signal] if sheet else []

    def sense(self, viewer: Viewer, sighting: Sighting, now: int) -> Answer | None:
        sheet, made_ms = self._open_sheet(viewer), sighting.stage_ms
        if not sheet or not self._is_meant(sheet, made_ms, now):
            return None
        if (count := sheet.counter.follow(sighting)) is None:
            return None
        return Answer(problem=sheet.number, number=count, input="camera", made_ms=made_ms)

    def view(self, viewer: Viewer, context: ViewContext) -> MathsView:
        sheet = self._sheets.get(viewer.seat)
        return MathsView(
            phase="revealed" if self.ended else "ready" if self._ready else "answering",
            own_pace=self._settings.own_pace,
            spoken=self._settings.spoken,
            problems=len(self._setup.problems),
            up_to=self._setup.up_to,
            ends_ms=None if self.ended else self._begins_ms if self._ready else self._ends_ms,
            problem_ms=self._problem_ms,
            problem=self._problem_view(sheet),
            mine=self._progress(sheet, context.result) if sheet else None,
            teams=[] if viewer.role == "player" else self._team_progress(context.result),
        )

    def _open_sheet(self, viewer: Viewer) -> Worksheet | None:
        sheet = self._sheets.get(viewer.seat)
        if not sheet or self.ended or self._ready:
            return None
        return None if sheet.attempt.done or sheet.attendance.gone else sheet

    def _is_meant(self, sheet: Worksheet, captured_ms: int, now: int) -> bool:
        """A second try is not spent before the hint is seen, unless it could not be made again."""
        if sheet.awaits_verdict and now + 1 != self._ends_ms:
            return False
        in_time = not is_after_closing(captured_ms, now, self._ends_ms)
        return in_time and sheet.had_seen_problem(captured_ms)

    def _settle(self, now: int) -> None:
        nobody_ms = self._nobody_left_ms()
        if not self.ended and self._ends_ms is not None and now >= self._ends_ms:
            self.ended = "time_up"
        elif not self.ended and nobody_ms is not None and now >= nobody_ms:
            self.ended = "answered"
        self._deadline = self._next_deadline()

    def _next_deadline(self) -> int | None:
        if self._ready:
            return self._begins_ms
        pages = (sheet.turns_page_ms for sheet in self._sheets.values())
        due = (*pages, self._ends_ms, self._nobody_left_ms())
        return min((at_ms for at_ms in due if at_ms is not None), default=None)

    def _nobody_left_ms(self) -> int | None:
        """From when there is nobody worth waiting for, unless one who is away comes back."""
        unfinished = (sheet.attendance for sheet in self._sheets.values() if not sheet.finished)
        awaited = [each for each in unfinished if each.was_connected and not each.left]
        away_ms = [each.away_ms for each in awaited if each.away_ms is not None]
        if self.timed:  # A problem that nobody could answer is given its full time.
            patient = not any(sheet.finished for sheet in self._sheets.values())
        else:  # Neither the Wi-Fi nor a tick in the wrong box cuts untimed work short.
            patient = self._excusal_came_last or not all(each.excused for each in awaited)
        if len(away_ms) < len(awaited) or (awaited and patient):
            return None
        return max((at_ms + AWAY_WAIT_MS for at_ms in away_ms), default=0)

    def _problem_view(self, sheet: Worksheet | None) -> ProblemView | None:
        if self._ready or (self._settings.own_pace and not sheet):
            return None
        attempt = sheet.attempt if sheet else Attempt(self._setup.problems[0])
        return ProblemView.of(
            attempt.problem,
            sheet.number if sheet else 1,
            hinted=bool(attempt.tries),
            told=attempt.done or bool(self.ended),
        )

    def _progress(self, sheet: Worksheet, result: PastRound | None) -> Progress:
        attempt, seat = sheet.attempt, sheet.attendance.entrant.seat
        scored = [each for each in result.outcomes if each.seat == seat] if result else None
        points = [each.points for each in scored or sheet.attempts]
        state = attempt.verdict if attempt.done or self.ended else "trying"
        return Progress(
            state="excused" if sheet.attendance.gone and not attempt.done else state,
            tries=attempt.tries,
            points=points[sheet.number - 1],
            total=sum(points),
            marks=[each.right for each in sheet.attempts if each.done],
        )

    def _team_progress(self, result: PastRound | None) -> list[TeamProgress]:
        def team_of(sheet: Worksheet) -> int:
            return sheet.attendance.entrant.team

        outcomes = result.outcomes if result else []
        cancelled = {each.seat for each in outcomes if each.outcome in ("void", "struck_out")}
        present = [
            sheet
            for seat, sheet in self._sheets.items()
            if not sheet.attendance.gone and seat not in cancelled
        ]
        by_team = {
            team: [attempt for sheet in sheets for attempt in sheet.attempts]
            for team, sheets in groupby(sorted(present, key=team_of), team_of)
        }
        return [
            TeamProgress(
                team=team,
                done=sum(attempt.done for attempt in attempts),
                right=sum(attempt.right for attempt in attempts) if self.ended else None,
                of=len(attempts),
            )
            for team, attempts in by_team.items()
        ]
