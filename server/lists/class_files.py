"""Reads and writes class lists: who the pupils are, and the teams that they were put in."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game_rules import limits
from game_rules.errors import UserError
from game_rules.lesson.class_list import ClassList, KeptClass, ListedPupil, WrittenPupil
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.model import TeamId
from game_rules.text.folding import squash, tidy, words
from lab.spreadsheets.plain_lists import several_columns
from lab.spreadsheets.tables import Row, Table, blaming, parse_table, write_table

_COLUMNS = {
    "name": (
        *("name", "full name", "pupil name", "student name", "child name", "child's name"),
        *("student's name", "pupil's name", "player name", "learner name", "display name"),
        *("last name, first name", "surname, first name", "surname, forename", "last, first"),
        *("surname, first", "names", "pupil", "student", "player", "learner", "child"),
        *("pupils", "students", "players", "children", "nom", "nombre", "nome", "naam"),
    ),
    "first name": (
        *("first name", "first names", "forename", "given name", "first", "preferred name"),
        *("student first name", "pupil first name", "legal forename", "prénom", "vorname"),
    ),
    "last name": (
        *("last name", "surname", "family name", "last", "student last name", "pupil last name"),
        *("legal surname", "nachname", "apellido", "apellidos", "cognome"),
    ),
    "team": ("team", "team name", "teams", "group", "table", "house", "équipe", "equipo", "gruppe"),
}
_NAME_COLUMNS = ("name", "first name", "last name")
_SUFFIXES = ("jr", "sr", "ii", "iii", "iv")
_TOTAL = re.compile(r"total\b\W*(\d.*)?", re.IGNORECASE)
_COLOURS = [squash(name) for name in TEAM_NAMES]


class Register(NamedTuple):
    pupils: list[WrittenPupil]
    notes: list[str]


def read_register(file_name: str, data: bytes) -> Register:
    with blaming(file_name):
        rows, notes = _named_rows(data)
        pupils = check_pupils(rows)
    return Register(pupils, notes + _team_notes(pupils))


def read_names(file_name: str, data: bytes) -> list[str]:
    """Only the names, of which some may be alike."""
    with blaming(file_name):
        return [_name(row) for row in _named_rows(data)[0]]


def check_pupils(rows: Sequence[Row]) -> list[WrittenPupil]:
    if not rows:
        raise UserError("it has no names; write one on each line")
    if len(rows) > limits.PLAYERS:
        raise UserError(f"it has more than {limits.PLAYERS} pupils; split it into classes")
    first_rows: dict[str, int] = {}
    teams: set[str] = set()
    pupils = []
    for row in rows:
        name, team = _name(row), row.cells.get("team")
        if (first := first_rows.setdefault(squash(name), row.number)) != row.number:
            raise UserError(
                f'rows {first} and {row.number} both read as "{name}"; '
                "add an initial to tell them apart, or remove one"
            )
        if team:
            teams.add(_team_key(_short(team, row)))
        if len(teams) > limits.TEAMS:
            raise UserError(
                f'row {row.number} makes "{team}" team number {len(teams)}; '
                f"use at most {limits.TEAMS} teams"
            )
        pupils.append(WrittenPupil(id=row.cells.get("id"), name=name, team=team))
    return pupils


def write_register(pupils: Iterable[WrittenPupil]) -> bytes:
    return write_table(("name", "team"), ((pupil.name, pupil.team or "") for pupil in pupils))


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
    keys = {pupil.team: _team_key(pupil.team) for pupil in pupils if pupil.team}
    ordered = sorted(set(keys.values()), key=lambda key: (len(key) if key.isdecimal() else 99, key))
    if not 1 < len(ordered) <= limits.TEAMS:
        return {}
    colours = _COLOURS[: len(ordered)]
    spare = (team for team, colour in enumerate(colours) if colour not in ordered)
    teams = {key: colours.index(key) if key in colours else next(spare) for key in ordered}
    return {label: teams[key] for label, key in keys.items()}


def _named_rows(data: bytes) -> tuple[list[Row], list[str]]:
    table = parse_table(data, _COLUMNS, _NAME_COLUMNS)
    _check_commas(table)
    rows, notes = [*table.rows], [*table.notes]
    if rows and _TOTAL.fullmatch(_name_cells(rows[-1])):
        notes.append(f"Row {rows.pop().number} was left out as a total.")
    if table.loose_commas:
        notes.append('Rows with a comma were read as "Surname, First name".')
    return rows, notes


def _name_cells(row: Row) -> str:
    return " ".join(text for column, text in row.cells.items() if column in _NAME_COLUMNS)


def _check_commas(table: Table) -> None:
    """A comma with no quotes must be that of "Surname, First", and not come before a team."""
    if table.on_one_line and any(_is_team(_name_cells(row)) for row in table.rows):
        raise several_columns(1, "name", headed=False)
    loose = set(table.loose_commas)
    tails = {
        row.number: next(iter(row.cells.values())).partition(",")[2]
        for row in table.rows
        if row.number in loose
    }
    few_kinds = 2 * len(set(map(squash, tails.values()))) <= len(tails)
    for number, tail in tails.items():
        if few_kinds or _is_team(tail) or not tail or set(tail) & {",", ";"}:
            raise several_columns(number, "name", headed=table.headed)


def _is_team(text: str) -> bool:
    key = _team_key(text)
    return key in _COLOURS or key.isdecimal() or key != squash(text)


def _name(row: Row) -> str:
    whole, first, last = (row.cells.get(column, "") for column in _NAME_COLUMNS)
    first, last = (tidy(half.replace(",", " ")) for half in (first, last))
    # Beside a column for one half of a name, "Name" is the other half or else the whole.
    if (first and last) or not whole:
        name = f"{first} {last}".strip()
    elif set(words(first + last)) <= set(words(whole)):
        name = whole
    else:
        name = f"{first} {whole} {last}".strip()
    surname, _, given = name.partition(",")
    if squash(surname) and squash(given) not in ("", *_SUFFIXES) and "," not in given:
        name = tidy(f"{given} {surname}")
    if not squash(name):
        raise UserError(f"row {row.number} has no name; add one, or remove the row")
    return _short(name, row)


def _short(text: str, row: Row) -> str:
    if len(text) > limits.NAME_LENGTH:
        raise UserError(f"row {row.number} is over {limits.NAME_LENGTH} characters; shorten it")
    return text


def _team_key(label: str) -> str:
    """The same for "Red", "red team" and "Team Red"."""
    return "".join(w for w in words(label) if w not in ("team", "group", "table")) or squash(label)


def _team_notes(pupils: Sequence[WrittenPupil]) -> list[str]:
    teams = team_ids(pupils)
    labels = {team: label for label, team in teams.items() if _team_key(label) != _COLOURS[team]}
    notes = []
    if labels:
        pairs = (f"{labels[team]} as {TEAM_NAMES[team]}" for team in sorted(labels))
        notes.append(f"Teams play under the game's colours: {', '.join(pairs)}.")
    if teams and (count := sum(not pupil.team for pupil in pupils)):
        who = "1 pupil has" if count == 1 else f"{count} pupils have"
        notes.append(f"{who} no team, and will be placed on joining.")
    return notes
