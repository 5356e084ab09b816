"""A turn with a device each: guesses are typed, and each board has its own group."""

from collections.abc import Mapping, Sequence

from game_rules import limits
from game_rules.air_art.actions import Choose, ComputerGuess, Guess
from game_rules.air_art.easel import Easel
from game_rules.air_art.group import Group, MadeGuess, Member
from game_rules.air_art.guess_list import guesses_for, in_order, raw_guesses
from game_rules.air_art.guesses import Verdict
from game_rules.air_art.settings import LOOK_UP_MS, READY_MS, TurnSetup
from game_rules.air_art.turn import Turn
from game_rules.air_art.views import BoardView, Ending, GuessHeard, Guessing, GuessView
from game_rules.game import REPEAT, Entrant, Feed, Outcome, Presence, Stop, ViewContext, Viewer
from game_rules.model import Facts, Model, SeatId
from game_rules.refusal import Refusal
from game_rules.text.folding import tidy


class TypedTurn(Turn):
    def __init__(self, entrants: Sequence[Entrant], setup: TurnSetup) -> None:
        self._race = setup.settings.mode == "race"
        self._watchers = [entrant for entrant in entrants if entrant.part == "watcher"]
        by_board: dict[int, list[Entrant]] = {}
        for entrant in entrants:
            if entrant.part != "watcher":
                by_board.setdefault(entrant.team if self._race else 0, []).append(entrant)
        self._guesses_made = 0
        self._last_guessed_in: Group | None = None
        self._news: dict[tuple[str, bool], GuessHeard | None] = {}
        """Of that guess, by role and by whether it is the viewer's own."""
        super().__init__(
            setup, sorted(by_board), READY_MS if setup.artist_has_screen else LOOK_UP_MS
        )
        self._groups = [
            Group(number, by_board[number], self.rivals.get(number)) for number in sorted(by_board)
        ]
        self._group_of: dict[SeatId | None, Group] = {
            seat: group for group in self._groups for seat in group.members
        }

    @property
    def deadline(self) -> int | None:
        due = [at_ms for _, at_ms, _ in self._coming_endings()]
        return min((at_ms for at_ms in (*due, super().deadline) if at_ms is not None), default=None)

    def on_deadline(self, now: int) -> None:
        if super().deadline == now:
            super().on_deadline(now)
        self._end_due_groups(now)

    def play(self, seat: SeatId | None, move: Model, now: int) -> Facts:
        facts: Facts = {}
        match move:
            case Guess():
                facts = self._guess(*self._guesser(seat, "drawing"), move.text, now)
            case Choose():
                facts = self._choose(self._guesser(seat, "choosing")[1], move.choice, now)
            case ComputerGuess():
                facts = self.hear_computer(move, now)
            case Presence() if seat is not None and seat in self._group_of:
                self._group_of[seat].members[seat].note(move, now)
            case Presence():
                pass
            case Stop():
                self._stop(move, now)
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
        return [outcome for group in self._groups for outcome in group.outcomes()] + watched

    def recordings(self) -> dict[SeatId | None, bytes]:
        return {
            group.artist.entrant.seat: bytes(self.easels[group.number].board.recording)
            for group in self._groups
        }

    def easel_of(self, viewer: Viewer) -> Easel | None:
        group = self._group_of.get(viewer.seat)
        if group and not group.ended and group.artist.entrant.seat == viewer.seat:
            return self.easels[group.number]
        return None

    def feeds(self, viewer: Viewer) -> Sequence[Feed]:
        boards = [self.easels[group.number].board for group in self._visible_groups(viewer)]
        watched_by_artist = viewer.role != "player" and not self.setup.artist_has_screen
        group = self._group_of.get(viewer.seat)
        if watched_by_artist or (group and group.artist.entrant.seat == viewer.seat):
            return boards
        return [board.without_cursor for board in boards]

    def guessing(self, viewer: Viewer, names: Mapping[SeatId, str]) -> Guessing:
        visible = self._visible_groups(viewer)
        own = self._group_of.get(viewer.seat)
        member = own.members[viewer.seat] if own and viewer.seat else None
        if not own or not member or member.gone:
            part = "watcher"
        else:
            part = "artist" if member is own.artist else "guesser"
        heard = visible if viewer.role == "player" else self._groups
        guesses, raw = self._guess_lists(viewer, in_order(heard), names)
        return Guessing(
            part=part,
            boards=[
                self._board_view(group, group in visible, viewer.role, names) for group in heard
            ],
            guesses=guesses,
            raw_guesses=raw,
            points=member.points if member else None,
        )

    def is_quiet(self, move: Model, facts: Facts) -> bool:
        return isinstance(move, Guess) and facts["verdict"] != Verdict.RIGHT

    def news(self, viewer: Viewer, context: ViewContext) -> GuessHeard | None:
        if not (group := self._last_guessed_in):
            return None
        if viewer.role == "player" and group not in self._visible_groups(viewer):
            return None
        latest = group.guesses[-1]
        if (alike := (viewer.role, viewer.seat == latest.seat)) not in self._news:
            guess, raw = (
                next(iter(e), None) for e in self._guess_lists(viewer, [latest], context.names)
            )
            self._news[alike] = GuessHeard(guess=guess, raw_guess=raw) if guess or raw else None
        return self._news[alike]

    def _guess_lists(
        self, viewer: Viewer, made: Sequence[MadeGuess], names: Mapping[SeatId, str]
    ) -> tuple[list[GuessView], list[GuessView]]:
        # In a race, one team's guesses would be clues for the others.
        on_screen = self.settings.guesses_on_screen and not self._race
        return (
            guesses_for(viewer.seat, made, names, wrong_ones=viewer.role == "player" or on_screen),
            raw_guesses(made, names) if viewer.role == "teacher" else [],
        )

    def _guesser(self, seat: SeatId | None, phase: str) -> tuple[Group, Member]:
        group = self._group_of.get(seat)
        if not group or seat is None or group.members[seat] is group.artist:
            raise Refusal("not_allowed")
        member = group.members[seat]
        if self.phase != phase or group.ended or member.gone:
            raise Refusal("too_late" if self.phase != "ready" else "not_now")
        return group, member

    def _guess(self, group: Group, member: Member, typed: str, now: int) -> Facts:
        if len(typed) > limits.GUESS_LENGTH:
            raise Refusal("guess_too_long", limits.GUESS_LENGTH)
        if not (text := tidy(typed)):
            raise Refusal("bad_message")
        member.spend_guess(now)
        if member.points is not None or text in member.guessed:
            self._last_guessed_in = None
            return REPEAT

        verdict = member.guessed[text] = self.judge.verdict(text)
        self._guesses_made += 1
        self._last_guessed_in, self._news = group, {}
        group.guesses.append(MadeGuess(self._guesses_made, member.entrant.seat, text, verdict))
        if verdict is not Verdict.RIGHT:
            return {"verdict": verdict.value}
        return self._score(member, now)

    def _choose(self, member: Member, choice: int, now: int) -> Facts:
        if member.points is not None or choice >= len(self.setup.choices):
            raise Refusal("too_late")
        if self.setup.choices[choice] == self.setup.prompt.text:
            return self._score(member, now)
        member.points = 0
        return {"verdict": Verdict.WRONG.value}

    def _score(self, member: Member, now: int) -> Facts:
        member.points, member.answer_ms = self.points_for_answer(now), self.answer_ms(now)
        return {"verdict": Verdict.RIGHT.value, "points": member.points}

    def _stop(self, stop: Stop, now: int) -> None:
        if stop.team is None:
            self.finish(stop.reason, now)
            return
        for group in self._groups:
            teams = {member.entrant.team for member in group.members.values()}
            if teams == {stop.team} and not group.ended:
                self._end_group(group, stop.reason, now)

    def _coming_endings(self) -> list[tuple[Group, int, Ending]]:
        needs_artist = self.phase != "choosing"
        return [
            (group, *ending)
            for group in self._groups
            if not group.ended and (ending := group.next_ending(needs_artist=needs_artist))
        ]

    def _end_due_groups(self, now: int) -> None:
        for group, at_ms, reason in self._coming_endings():
            if at_ms <= now:
                self._end_group(group, reason, now)

    def _end_group(self, group: Group, reason: Ending, now: int) -> None:
        group.ended = reason
        self.easels[group.number].lift(now)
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
        return [group for group in self._groups if group.number == viewer.team]

    def _board_view(
        self, group: Group, visible: bool, role: str, names: Mapping[SeatId, str]
    ) -> BoardView:
        hidden = self._race and not self.ended and role != "player"  # A clue for other teams.
        return BoardView(
            number=group.number,
            visible=visible,
            team=group.artist.entrant.team,
            artist=names[group.artist.entrant.seat],
            artist_dropped=group.artist.dropped_ms is not None and not group.ended,
            guessers=len(group.guessers),
            right=group.right,
            ended=group.ended,
            computer=group.rival.view(sees_board=visible and not hidden) if group.rival else None,
        )
