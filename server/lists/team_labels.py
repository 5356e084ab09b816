"""Turns whatever a class list calls its teams into the teams of a room."""

import tomllib
from collections.abc import Container, Iterable, Sequence
from importlib.resources import files

from game_rules import limits
from game_rules.lesson.class_list import ClassList, KeptClass, ListedPupil, WrittenPupil
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.model import TeamId
from game_rules.text.catalogue import Phrase
from game_rules.text.folding import squash, words

_COLOURS = [squash(name) for name in TEAM_NAMES]
_TEAM_WORDS = ("team", "group", "table")
_ABROAD = tomllib.loads(files(__package__).joinpath("team_colours.toml").read_text("utf-8"))
_FILLERS = {*_TEAM_WORDS, *words(_ABROAD["fillers"])}
_IN_ENGLISH: dict[str, str] = {
    word: colour for colour, said in _ABROAD["colours"].items() for word in words(said)
}


def for_room(kept: KeptClass) -> ClassList:
    teams = team_ids(kept.pupils)
    pupils = [
        ListedPupil(id=pupil.id, name=pupil.name, team=teams.get(pupil.team or ""))
        for pupil in kept.pupils
        if pupil.id
    ]
    return ClassList(id=kept.id, name=kept.name, pupils=pupils)


def team_ids(pupils: Iterable[WrittenPupil]) -> dict[str, TeamId]:
    """The team that each label stands for. One label alone divides nobody, so it makes no team.

    A room's teams are the first few colours, with none empty. A label that is one of those keeps
    it, and the other labels take the rest in order.
    """
    keys = {pupil.team: team_key(pupil.team) for pupil in pupils if pupil.team}
    ordered = sorted(set(keys.values()), key=lambda key: (len(key) if key.isdecimal() else 99, key))
    if not 1 < len(ordered) <= limits.TEAMS:
        return {}
    colours = _COLOURS[: len(ordered)]
    spare = (team for team, colour in enumerate(colours) if colour not in ordered)
    teams = {key: colours.index(key) if key in colours else next(spare) for key in ordered}
    return {label: teams[key] for label, key in keys.items()}


def team_key(label: str) -> str:
    """The same for "Red", "red team", "Team Red" and "Gruppe Rot"."""
    return _IN_ENGLISH.get(_without(label, _FILLERS), _without(label, _TEAM_WORDS))


def _without(label: str, unwanted: Container[str]) -> str:
    return "".join(word for word in words(label) if word not in unwanted) or squash(label)


def is_team(text: str) -> bool:
    """In English only, since colours such as Rosa are also first names."""
    key = _without(text, _TEAM_WORDS)
    return key in _COLOURS or key.isdecimal() or key != squash(text)


def team_notes(pupils: Sequence[WrittenPupil]) -> list[Phrase]:
    teams = team_ids(pupils)
    labels = {team: label for label, team in teams.items() if team_key(label) != _COLOURS[team]}
    notes = []
    if labels:
        pairs = [
            Phrase("classes.plays_as", label=labels[team], team=Phrase(f"team.{_COLOURS[team]}"))
            for team in sorted(labels)
        ]
        notes.append(Phrase("classes.team_colours", teams=pairs))
    if teams and (count := sum(not pupil.team for pupil in pupils)):
        notes.append(Phrase("classes.without_team", count=count))
    return notes
