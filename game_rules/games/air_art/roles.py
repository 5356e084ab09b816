"""Gives every entrant a part in a turn: one artist for each board, guessers, and watchers."""

from collections import Counter
from typing import NamedTuple

from game_rules.game import Situation
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.model import SeatId, TeamId
from game_rules.round import Entrant


class Cast(NamedTuple):
    entrants: list[Entrant]
    hosts: dict[TeamId, TeamId]
    """As in `TurnSetup`."""


def cast(settings: AirArtSettings, situation: Situation, turn_of: TeamId) -> Cast:
    if situation.front:
        return Cast([each.playing("artist") for each in situation.called_up([turn_of])], {})
    if settings.one_camera:
        return Cast([], {})
    everyone = situation.entrants
    teams = sorted({entrant.team for entrant in everyone})
    here = Counter(entrant.team for entrant in everyone if entrant.connected)
    sizes = Counter(entrant.team for entrant in everyone)
    # A team needs an artist and a guesser. The computer guesses for a team of one.
    lone = [t for t in teams if here[t] == 1 and not (settings.computer and sizes[t] == 1)]

    hosts: dict[TeamId, TeamId] = {}
    if settings.mode == "race":
        drawing = [team for team in teams if here[team] and team not in lone]
        if not drawing:
            drawing = [_next_artist(list(everyone), settings, situation).team]
        guests = enumerate((t for t in lone if t not in drawing), situation.rounds_played)
        hosts = {guest: drawing[place % len(drawing)] for place, guest in guests}
        boards = [[each for each in everyone if each.team == t] for t in teams if t not in hosts]
    elif settings.mode == "turns":
        if turn_of in lone:
            others = sorted(here.keys() - {turn_of}, key=lambda team: (team < turn_of, team))
            hosts = dict.fromkeys(others[:1], turn_of)
        boards = [[each for each in everyone if each.team == turn_of]]
    else:
        boards = [list(everyone)]

    parts: dict[SeatId, str] = {each.seat: "guesser" for each in everyone if each.team in hosts}
    for members in boards:
        parts |= {entrant.seat: "guesser" for entrant in members}
        parts[_next_artist(members, settings, situation).seat] = "artist"
    return Cast([each.playing(parts.get(each.seat, "watcher")) for each in everyone], hosts)


def _next_artist(group: list[Entrant], settings: AirArtSettings, situation: Situation) -> Entrant:
    """Of those who are able to, whoever has drawn least. A pair's seat draws once for each."""

    def claim(entrant: Entrant) -> tuple[bool, bool, int, float]:
        drawn = situation.parts_played[entrant.seat, "artist"] // entrant.people
        lacks_camera = settings.camera_only and not entrant.camera
        return not entrant.connected, lacks_camera, drawn, situation.chance.random()

    return min(group, key=claim)
