"""A team's name for a reader. Exports use the English `TEAM_NAMES`."""

from game_rules.lesson.roster import TEAM_NAMES
from game_rules.model import TeamId
from game_rules.text.catalogue import Phrase


def team_name(team: TeamId) -> Phrase:
    return Phrase(f"team.{TEAM_NAMES[team].lower()}")
