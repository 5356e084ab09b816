"""The running list of guesses, as each viewer may read it."""

from collections.abc import Mapping, Sequence

from game_rules.air_art.group import Group, MadeGuess
from game_rules.air_art.guesses import Verdict
from game_rules.air_art.views import GuessView
from game_rules.model import SeatId

SHOWN = 8
SHOWN_TO_TEACHER = 40


def guesses_for(
    seat: SeatId | None, made: Sequence[MadeGuess], names: Mapping[SeatId, str], *, wrong_ones: bool
) -> list[GuessView]:
    """The seat's own guesses, who else is right, and if `wrong_ones`, others' harmless misses."""
    shared = (Verdict.RIGHT, Verdict.WRONG) if wrong_ones else (Verdict.RIGHT,)
    shown = [guess for guess in made if guess.seat == seat or guess.verdict in shared]
    return [
        _view(guess, names, mine=guess.seat == seat, with_text=guess.verdict is Verdict.WRONG)
        for guess in shown[-SHOWN:]
    ]


def raw_guesses(made: Sequence[MadeGuess], names: Mapping[SeatId, str]) -> list[GuessView]:
    return [_view(guess, names, mine=False, with_text=True) for guess in made[-SHOWN_TO_TEACHER:]]


def in_order(groups: Sequence[Group]) -> list[MadeGuess]:
    if len(groups) == 1:
        return groups[0].guesses
    guesses = (guess for group in groups for guess in group.guesses)
    return sorted(guesses, key=lambda guess: guess.number)


def _view(
    guess: MadeGuess, names: Mapping[SeatId, str], *, mine: bool, with_text: bool
) -> GuessView:
    return GuessView(
        number=guess.number,
        name=names[guess.seat],
        text=guess.text if mine or with_text else None,
        verdict="wrong" if guess.verdict is Verdict.WITHHELD else guess.verdict.value,
        mine=mine,
    )
