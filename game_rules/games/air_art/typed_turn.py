"""A turn with a device each: guesses are typed, and each board has its own group."""

from collections.abc import Sequence

from game_rules import limits
from game_rules.games.air_art.actions import (
    AwaitCamera,
    BoardBlanked,
    Choose,
    ComputerGuess,
    Guess,
    TakeDown,
)
from game_rules.games.air_art.artist_tools import ArtistTools
from game_rules.games.air_art.group import Group, Member
from game_rules.games.air_art.guess_list import GuessList, MadeGuess, guesses_for, raw_guesses
from game_rules.games.air_art.refusals import Reason
from game_rules.games.air_art.settings import LOOK_UP_MS, READY_MS, TurnSetup
from game_rules.games.air_art.turn import Turn
from game_rules.games.air_art.views import BoardView, Ending, GuessHeard, Guessing, GuessView
from game_rules.model import BaseAction, BaseTool, Facts, SeatId
from game_rules.protocol.frames import Pointer
from game_rules.refusal import Refusal
from game_rules.round import REPEAT, Entrant, Feed, Outcome, Presence, Stop, ViewContext, Viewer
from game_rules.text.folding import tidy
from game_rules.text.judge import Judgement


class TypedTurn(Turn):
    def __init__(self, entrants: Sequence[Entrant], setup: TurnSetup) -> None:
        self._race = setup.settings.mode == "race"
        self._watchers = [entrant for entrant in entrants if entrant.part == "watcher"]
        by_board: dict[int, list[Entrant]] = {}
        for entrant in entrants:
            if entrant.part != "watcher":
                by_board.setdefault(setup.board_of(entrant.team), []).append(entrant)
        self._guesses = GuessList()
        self._last_guess: MadeGuess | None = None
        self._news: dict[tuple[str, bool], GuessHeard | None] = {}
        """Of that guess, by role and by whether it is the viewer's own."""
        super().__init__(
            setup, sorted(by_board), READY_MS if setup.artist_has_screen else LOOK_UP_MS
        )
        self._groups = [
            Group(number, by_board[number], self.computer_guesses.get(number), setup.hosts)
            for number in sorted(by_board)
        ]
        self._group_of: dict[SeatId | None, Group] = {
            seat: group for group in self._groups for seat in group.members
        }

    @property
    def deadline(self) -> int | None:
        due = [at_ms for _, at_ms, _ in self._coming_endings()]
        return min((at_ms for at_ms in (*due, super().deadline) if at_ms is not None), default=None)

    @property
    def closing_ms(self) -> int | None:
        return None if self.phase == "ready" or self.awaited else self._phase_ends_ms

    def awaits(self, seat: SeatId) -> bool:
        group = self._group_of.get(seat)
        return bool(group and group.awaits(seat, ink=self.phase == "drawing"))

    def on_deadline(self, now: int) -> None:
        if super().deadline == now:
            super().on_deadline(now)
        self._end_due_groups(now)

    def play(self, seat: SeatId | None, action: BaseAction, now: int) -> Facts:
        facts: Facts = {}
        match action:
            case Guess():
                facts = self._guess(*self._guesser(seat, "drawing"), action, now)
            case Choose():
                facts = self._choose(*self._guesser(seat, "choosing"), action, now)
            case ComputerGuess():
                facts = self.hear_computer(action, now)
            case AwaitCamera():
                facts = self._await_camera(seat, now, waiting=action.waiting)
            case Presence() if seat is not None and seat in self._group_of:
                self._group_of[seat].members[seat].note(action, now)
            case Presence():
                pass
            case Stop():
                self._stop(action, now)
            case _:
                raise Refusal("not_allowed")
        self._end_due_groups(now)
        return facts

    def finish(self, reason: Ending, now: int) -> None:
        for group in self._groups:
            group.ended = group.ended or reason
        super().finish(reason, now)

    def outcomes(self) -> list[Outcome]:
        watched = [
            Outcome(seat=entrant.seat, team=entrant.team, outcome="watched", counts=False)
            for entrant in self._watchers
        ]
        lent = self.setup.hosts if self.settings.mode == "turns" else ()
        return [
            outcome.model_copy(update={"counts": False}) if outcome.team in lent else outcome
            for group in self._groups
            for outcome in group.outcomes()
        ] + watched

    def recordings(self) -> dict[SeatId | None, bytes]:
        return {
            group.artist.entrant.seat: bytes(self.tools_by_board[group.number].canvas.recording)
            for group in self._groups
        }

    def tools_of(self, viewer: Viewer) -> ArtistTools | None:
        group = self._group_of.get(viewer.seat)
        return (
            self.tools_by_board[group.number] if group and self._is_drawing(viewer.seat) else None
        )

    def use(self, viewer: Viewer, tool: BaseTool | Pointer, now: int) -> BoardBlanked | None:
        if not isinstance(tool, TakeDown):
            return super().use(viewer, tool, now)
        if viewer.role != "teacher":
            raise Refusal("not_allowed")
        self._guesses.take_down(tool.guess)
        return None

    def feeds(self, viewer: Viewer, context: ViewContext) -> Sequence[Feed]:
        shown = (g for g in self._visible_groups(viewer) if not self._is_hidden(g, context))
        canvases = [self.tools_by_board[group.number].canvas for group in shown]
        watched_by_artist = viewer.role != "player" and not self.setup.artist_has_screen
        group = self._group_of.get(viewer.seat)
        if group and group.artist.entrant.seat == viewer.seat:
            return [*canvases, *self.tools_by_board[group.number].cues]
        if watched_by_artist:
            return canvases
        return [canvas.without_cursor for canvas in canvases]

    def guessing(self, viewer: Viewer, context: ViewContext) -> Guessing:
        visible = self._visible_groups(viewer)
        own = self._group_of.get(viewer.seat)
        member = own.members[viewer.seat] if own and viewer.seat else None
        if not own or not member or member.gone:
            part = "watcher"
        else:
            part = "artist" if member is own.artist else "guesser"
        heard = visible if viewer.role == "player" else self._groups
        made = self._guesses.about([group.number for group in heard], context)
        guesses, raw = self._guess_lists(viewer, made, context)
        points = member.points if member else None
        if points and context.result and viewer.seat:
            points = context.result.seat_points[viewer.seat]
        return Guessing(
            part=part,
            boards=[
                self._board_view(group, group in visible, viewer.role, context) for group in heard
            ],
            guesses=guesses,
            raw_guesses=raw,
            points=points,
        )

    def is_quiet(self, action: BaseAction, facts: Facts) -> bool:
        return isinstance(action, Guess) and facts["verdict"] != Judgement.RIGHT

    def news(self, viewer: Viewer, context: ViewContext) -> GuessHeard | None:
        if not (latest := self._last_guess) or latest.seat in context.removed:
            return None
        group = self._group_of[latest.seat]
        if viewer.role == "player" and group not in self._visible_groups(viewer):
            return None
        if (alike := (viewer.role, viewer.seat == latest.seat)) not in self._news:
            guess, raw = (next(iter(e), None) for e in self._guess_lists(viewer, [latest], context))
            self._news[alike] = GuessHeard(guess=guess, raw_guess=raw) if guess or raw else None
        return self._news[alike]

    def _guess_lists(
        self, viewer: Viewer, made: Sequence[MadeGuess], context: ViewContext
    ) -> tuple[list[GuessView], list[GuessView]]:
        # In a race, one team's guesses would be clues for the others.
        on_screen = self.settings.guesses_on_screen and not self._race
        wrong_ones = viewer.role == "player" or on_screen
        return (
            guesses_for(viewer.seat, made, context, wrong_ones=wrong_ones),
            raw_guesses(made, context) if viewer.role == "teacher" else [],
        )

    def _guesser(self, seat: SeatId | None, phase: str) -> tuple[Group, Member]:
        group = self._group_of.get(seat)
        if not group or seat is None or group.members[seat] is group.artist:
            raise Refusal("not_allowed")
        member = group.members[seat]
        if self.phase != phase or group.ended or member.gone:
            raise Refusal("too_late" if self.phase != "ready" else "not_now")
        return group, member

    def _guess(self, group: Group, member: Member, guess: Guess, now: int) -> Facts:
        if len(guess.text) > limits.GUESS_LENGTH:
            raise Refusal(Reason.GUESS_TOO_LONG, limits.GUESS_LENGTH)
        if not (text := tidy(guess.text)):
            raise Refusal("bad_message")
        made_ms = member.made_ms(guess.made_ms, now, self.closing_ms)
        member.spend_guess(made_ms)
        if member.points is not None or text in member.guessed:
            self._last_guess = None
            return REPEAT
        if self.vocabulary.wins_several(text):
            raise Refusal(Reason.ONE_GUESS_AT_A_TIME)

        verdict = member.guessed[text] = self.judge.verdict(text)
        public_text = self._public_text(text) if verdict is Judgement.WRONG else None
        seat, self._news = member.entrant.seat, {}
        self._last_guess = self._guesses.add(group.number, seat, text, verdict, public_text)
        if verdict is not Judgement.RIGHT:
            return {"verdict": verdict.value}
        return self._score(group, member, made_ms)

    def _public_text(self, miss: str) -> str | None:
        """A list is never shown, or its being held back would tell that the answer is on it."""
        if spelling := self.vocabulary.spelling(miss):
            return spelling
        shared = self.settings.share_any_guess and self.vocabulary.is_fit_to_share(miss)
        return miss if shared else None

    def _choose(self, group: Group, member: Member, choose: Choose, now: int) -> Facts:
        if (choice := choose.choice) == member.choice:
            return REPEAT
        if member.points is not None or choice >= len(self.setup.choices):
            raise Refusal("too_late")
        made_ms, member.choice = member.made_ms(choose.made_ms, now, self.closing_ms), choice
        if self.setup.choices[choice] == self.setup.prompt.text:
            return self._score(group, member, made_ms)
        member.points = 0
        return {"verdict": Judgement.WRONG.value}

    def _score(self, group: Group, member: Member, made_ms: int) -> Facts:
        began_ms = self._drawing_began_ms
        at_ms = max(made_ms - group.unseen_ms(member, began_ms, made_ms), began_ms)
        member.points, member.answer_ms = self.points_for_answer(at_ms), self.answer_ms(at_ms)
        return {"verdict": Judgement.RIGHT.value, "points": member.points}

    def _await_camera(self, seat: SeatId | None, now: int, *, waiting: bool) -> Facts:
        """A page cannot know whether it is in time to ask, so one that is not is not told off."""
        if seat is None and not waiting and self.awaited:
            self.give_up_waiting(now)
        elif seat and waiting != (seat in self.awaited) and self._is_drawing(seat):
            if not self.can_wait():
                return REPEAT
            self.wait_for(self.awaited ^ {seat}, now)
        else:
            return REPEAT
        return {}

    def _is_drawing(self, seat: SeatId | None) -> bool:
        group = self._group_of.get(seat)
        if not group or group.ended or group.artist.gone:
            return False
        return group.artist.entrant.seat == seat

    def _stop(self, stop: Stop, now: int) -> None:
        if stop.team is None:
            self.finish(stop.reason, now)
            return
        for group in self._groups:
            teams = {member.entrant.team for member in group.members.values()} - group.guests
            if teams == {stop.team} and not group.ended:
                self._end_group(group, stop.reason, now)

    def _coming_endings(self) -> list[tuple[Group, int, Ending]]:
        endings = []
        for group in self._groups:
            awaited = group.artist.entrant.seat in self.awaited
            needs_artist = self.phase != "choosing" and not awaited
            if not group.ended and (ending := group.next_ending(needs_artist=needs_artist)):
                endings.append((group, *ending))
        return endings

    def _end_due_groups(self, now: int) -> None:
        self._wait_only_for_artists(now)
        for group, at_ms, reason in self._coming_endings():
            if at_ms <= now:
                self._end_group(group, reason, now)

    def _wait_only_for_artists(self, now: int) -> None:
        self.wait_for({seat for seat in self.awaited if self._is_drawing(seat)}, now)

    def _end_group(self, group: Group, reason: Ending, now: int) -> None:
        group.ended = reason
        self.tools_by_board[group.number].interrupt(now)
        self._wait_only_for_artists(now)
        if all(group.ended for group in self._groups):
            self.finish(reason, now)

    def _visible_groups(self, viewer: Viewer) -> list[Group]:
        """A race's boards stay within their teams until the reveal. The teacher may look in."""
        if not self._race or viewer.role == "teacher":
            return self._groups
        if viewer.role == "screen":
            return self._groups if self.ended else []
        if own := self._group_of.get(viewer.seat):
            return [own]
        board = None if viewer.team is None else self.setup.board_of(viewer.team)
        return [group for group in self._groups if group.number == board]

    def _is_hidden(self, group: Group, context: ViewContext) -> bool:
        artist = group.artist.entrant
        return artist.seat in context.removed or (self._race and artist.team in context.void_for)

    def _board_view(
        self, group: Group, visible: bool, role: str, context: ViewContext
    ) -> BoardView:
        clue = self._race and not self.ended and role != "player"  # For the other teams.
        visible = visible and not self._is_hidden(group, context)
        return BoardView(
            number=group.number,
            visible=visible,
            team=group.artist.entrant.team,
            artist=context.names[group.artist.entrant.seat],
            artist_dropped=group.artist.is_cut_off and not group.ended,
            guests=sorted(group.guests),
            blanks=self.blanks[group.number],
            guessers=len(group.guessers),
            right=group.right,
            ended=group.ended,
            computer=group.computer.view(sees_board=visible and not clue)
            if group.computer
            else None,
        )
