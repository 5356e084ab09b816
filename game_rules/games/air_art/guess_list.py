"""The running list of guesses, as each viewer may read it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from game_rules.games.air_art.views import GuessView
from game_rules.model import SeatId
from game_rules.refusal import Refusal
from game_rules.round import ViewContext
from game_rules.text.folding import squash
from game_rules.text.judge import Judgement

SHOWN = 8
SHOWN_TO_TEACHER = 40


@dataclass(slots=True)
class MadeGuess:
    number: int
    board: int
    seat: SeatId
    text: str
    verdict: Judgement
    public_text: str | None
    """What others may read, if anything."""


class GuessList:
    def __init__(self) -> None:
        self._made: list[MadeGuess] = []
        self._taken_down: set[str] = set()

    def add(
        self, board: int, seat: SeatId, text: str, verdict: Judgement, public_text: str | None
    ) -> MadeGuess:
        if public_text and squash(public_text) in self._taken_down:
            public_text = None
        self._made.append(MadeGuess(len(self._made) + 1, board, seat, text, verdict, public_text))
        return self._made[-1]

    def take_down(self, number: int) -> None:
        """The same words go with it, whoever has typed them or types them later in the turn."""
        if not 1 <= number <= len(self._made):
            raise Refusal("too_late")
        if text := self._made[number - 1].public_text:
            self._taken_down.add(squash(text))
            for guess in self._made:
                if guess.public_text and squash(guess.public_text) in self._taken_down:
                    guess.public_text = None

    def about(self, boards: Collection[int], context: ViewContext) -> list[MadeGuess]:
        return [g for g in self._made if g.board in boards and g.seat not in context.removed]


def guesses_for(
    seat: SeatId | None, made: Sequence[MadeGuess], context: ViewContext, *, wrong_ones: bool
) -> list[GuessView]:
    """The seat's own guesses, who else is right, and if `wrong_ones`, others' public misses.

    A pupil is told only who was right first, or in a large class everyone would hear of everyone.
    """
    right = [guess.number for guess in made if guess.verdict is Judgement.RIGHT]
    named = set(right if seat is None else right[:SHOWN])
    shown = [
        guess
        for guess in made
        if guess.seat == seat or guess.number in named or (wrong_ones and guess.public_text)
    ]
    return [
        _view(guess, context, guess.text, mine=True)
        if guess.seat == seat
        else _view(guess, context, guess.public_text)
        for guess in shown[-SHOWN:]
    ]


def raw_guesses(made: Sequence[MadeGuess], context: ViewContext) -> list[GuessView]:
    """The latest, and any older one that a page may still show, so that it can be taken down."""
    public: dict[int, list[int]] = {}
    for guess in made:
        if guess.public_text:
            public.setdefault(guess.board, []).append(guess.number)
    listed = {guess.number for guess in made[-SHOWN_TO_TEACHER:]}
    listed.update(*(numbers[-SHOWN:] for numbers in public.values()))
    return [
        _view(guess, context, guess.text, public_text=guess.public_text)
        for guess in made
        if guess.number in listed
    ]


def _view(
    guess: MadeGuess,
    context: ViewContext,
    text: str | None,
    *,
    mine: bool = False,
    public_text: str | None = None,
) -> GuessView:
    return GuessView(
        number=guess.number,
        name=context.names[guess.seat],
        text=text,
        verdict="wrong" if guess.verdict is Judgement.WITHHELD else guess.verdict.value,
        mine=mine,
        public_text=public_text,
    )
