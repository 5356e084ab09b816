"""A teacher's list of a class. Its ids make a pupil the same person from lesson to lesson."""

from game_rules.model import Model, TeamId


class ListedPupil(Model):
    id: str
    name: str
    team: TeamId | None = None


class ClassList(Model):
    id: str
    name: str
    pupils: list[ListedPupil]


class WrittenPupil(Model):
    """A pupil as the teacher wrote them down."""

    id: str | None = None
    """Null until the list is kept."""
    name: str
    team: str | None = None


class KeptClass(Model):
    id: str
    name: str
    pupils: list[WrittenPupil]
