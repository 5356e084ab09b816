"""The running list of guesses, as each viewer may read it."""

from collections.abc import Mapping, Sequence

from game_rules.air_art.group import Group, MadeGuess
from game_rules.air_art.guesses import Verdict
from game_rules.air_art.views import GuessView
from game_rules.model import SeatId

_SHOWN = 8
_SHOWN_TO_TEACHER = 40


def guesses_for(
    seat: SeatId | None, groups: Sequence[Group], names: Mapping[SeatId, str], *, wrong_ones: bool
) -> list[GuessView]:
    """The seat's own guesses, who else is right, and if `wrong_ones`, others' harmless misses."""
    shared = (Verdict.RIGHT, Verdict.WRONG) if wrong_ones else (Verdict.RIGHT,)
    shown = [guess for guess in _in_order(groups) if guess.seat == seat or guess.verdict in shared]
    return [
        _view(guess, names, mine=guess.seat == seat, with_text=guess.verdict is Verdict.WRONG)
        for guess in shown[-_SHOWN:]
    ]


def raw_guesses(groups: Sequence[Group], names: Mapping[SeatId, str]) -> list[GuessView]:
    latest = _in_order(groups)[-_SHOWN_TO_TEACHER:]
    return [_view(guess, names, mine=False, with_text=True) for guess in latest]


def _in_order(groups: Sequence[Group]) -> list[MadeGuess]:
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
