"""How a game ended in its own terms, for the desk and the report."""

from game_rules.game import TEACHER
from game_rules.games.rps.views import DuelVerdictView, MachineVerdictView, Side
from game_rules.games.rps.what_beats_what import Tally
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.model import Model
from server.exports.lessons import LoggedGame, LoggedLesson


class BoutRecord(Model):
    place: int
    name: str
    won: int
    drawn: int
    lost: int


class GameVerdict(Model):
    headline: str
    table: list[BoutRecord] = []
    """A duel's, best first."""


def verdict_of(lesson: LoggedLesson, game: LoggedGame) -> GameVerdict | None:
    names = {seat: lesson.name(seat) for seat in lesson.roster.seats}
    match game.verdict and game.verdict.view(TEACHER, names):
        case MachineVerdictView(tally=tally):
            return GameVerdict(headline=_against_the_machine(tally))
        case DuelVerdictView(champions=champions, table=table):
            records = [
                BoutRecord(place=e.place, name=_name(e.side), won=e.won, drawn=e.drawn, lost=e.lost)
                for e in table
            ]
            return GameVerdict(headline=_champions(champions), table=records)
    return None


def _against_the_machine(tally: Tally) -> str:
    if tally.wins > tally.losses:
        return f"The class beat the machine, {tally.wins} to {tally.losses}."
    if tally.wins < tally.losses:
        return f"The machine beat the class, {tally.losses} to {tally.wins}."
    return f"The class and the machine drew, {tally.wins} each."


def _champions(sides: list[Side]) -> str:
    if not sides:
        return "There is no champion."
    return (
        f"{'Champion' if len(sides) == 1 else 'Joint champions'}: {', '.join(map(_name, sides))}."
    )


def _name(side: Side) -> str:
    return side.name or ("The machine" if side.team is None else TEAM_NAMES[side.team])
