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
