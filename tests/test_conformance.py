"""What must hold of every listed game. Nothing here knows which game it has."""

import json
from contextlib import suppress
from dataclasses import dataclass
from html import unescape
from itertools import cycle

import httpx
import pytest
from pydantic import TypeAdapter

from benchmarks.local_server import LocalServer
from clients.catalogue import text
from game_rules.games.all_games import GAMES
from game_rules.lesson import events
from game_rules.microbit.inputs import Choice
from game_rules.protocol.game_types import AnyEvent
from game_rules.refusal import Refusal
from game_rules.room.replay import Replay
from game_rules.round import SCREEN, TEACHER
from server.microbit.handset import Handset
from tests.support.command_line import handplay
from tests.support.front import FrontClass
from tests.support.rooms import LIBRARY, Class
from tests.support.sockets import read_csv

NAMES = ["Quenby", "Xiomara", "Thaddeus", "Jovanka"]


@dataclass
class Simulated:
    """One round of a game, played by simulated pupils on a server that has since been killed."""

    game: str
    server: LocalServer
    code: str

    def run(self, *arguments):
        return handplay(*arguments, "--data-dir", self.server.folder.path).output

    def ask(self, path, **query):
        headers = {"authorization": f"Bearer {self.server.key}"}
        url = f"{self.server.url}/api/{path}"
        answer = httpx.get(url, params=query, headers=headers, trust_env=False, timeout=60)
        return answer.raise_for_status()

    def export(self, format_name, **query):
        return self.ask(f"export/{format_name}", room=self.code, **query).content

    @property
    def log(self):
        records = map(json.loads, self.export("jsonl").splitlines()[1:])
        whole = [each["event"] | (each["personal"] or {}) for each in records]
        return TypeAdapter(list[AnyEvent]).validate_python(whole)


def simulate_and_restart(game, folder):
    names = folder / "names.txt"
    names.write_text("\n".join(NAMES))
    with LocalServer(folder / "data") as server:
        played = Simulated(game, server, "")
        options = ["--game", game, "--players", len(NAMES), "--rounds", 1, "--seconds", 5]
        played.code = played.run("simulate", *options, "--names", names).decode().strip()
        rows = played.export("csv")
        server.kill()
        server.start()
        assert played.export("csv") == rows
        yield played
    assert "Traceback" not in server.log.read_text()


def check_verifies(played):
    assert b"Rounds replayed: 1." in played.run("verify")


def check_restarts_after_any_event(played):
    log = played.log
    for length in range(1, len(log)):
        group = Class(history=log[:length])
        for who in (SCREEN, TEACHER, *(seat.id for seat in group.room.lesson.roster.seated)):
            group.view(who)
        group.control("end_lesson")
        assert len(group.logged(events.RoundEnded)) == len(group.logged(events.RoundStarted))


def check_export_holds_every_result_and_fact(played):
    rows = read_csv(played.export("csv"))
    (ended,) = [each for each in played.log if isinstance(each, events.RoundEnded)]
    assert {(row["game"], row["player"]) for row in rows} == {(played.game, n) for n in NAMES}
    assert sorted(int(row["points"]) for row in rows) == sorted(e.points for e in ended.outcomes)
    game = GAMES[played.game]
    for outcome in ended.outcomes:
        facts, for_the_rules = outcome.facts, game.rules(LIBRARY).facts_needed(outcome)
        for name in facts.keys() - rows[0].keys() - {*for_the_rules}:
            cells = (
                game.history.derived_cells(each, str) for each in (facts, facts | {name: None})
            )
            assert facts[name] is None or next(cells) != next(cells), f"{name} is in no column"


def check_recordings_are_kept(played):
    assert all(each.base64 for each in played.log if isinstance(each, events.Recorded))


def check_each_pupil_has_a_replay_and_an_explanation(played):
    for seat, name in enumerate(NAMES, start=1):
        replay = played.ask(f"history/{played.code}/1", seat=seat).json()
        shown = replay["parts"][replay["shown"]]
        assert (replay["game"], shown["name"]) == (played.game, name)
        assert shown["why"]


def check_report_names_the_game_and_the_pupils(played):
    report = unescape(played.export("html").decode())
    assert not [each for each in (text(f"game.{played.game}"), *NAMES) if each not in report]


def check_pseudonyms_hide_names_and_typed_text(played):
    actions = {
        each.model_fields["type"].default: each for each in GAMES[played.game].messages.actions
    }
    answers = {each.prompt for each in played.log if isinstance(each, events.RoundStarted)}
    for format_name in ("csv", "html", "jsonl"):
        exported = played.export(format_name, pseudonyms=True).decode()
        assert not [name for name in NAMES if name in exported]
    for record in map(json.loads, exported.splitlines()[1:]):
        move = (record.get("personal") or record.get("stand_in") or {}).get("move") or {}
        for field in getattr(actions.get(move.get("type")), "personal", ()):
            assert not move.get(field) or move[field] in answers


def check_a_forgotten_pupil_leaves_the_scores_and_no_name(played):
    before = [row["points"] for row in read_csv(played.export("csv"))]
    played.run("forget", "--pupil", NAMES[0], "--yes")
    files = (file for file in played.server.folder.path.rglob("*") if file.is_file())
    assert not [file for file in files if NAMES[0].encode() in file.read_bytes()]
    assert [row["points"] for row in read_csv(played.export("csv"))] == before
    played.run("verify")


@pytest.mark.parametrize("game", GAMES)
def test_a_simulated_lesson_can_be_restarted_read_back_and_forgotten(game, tmp_path):
    for played in simulate_and_restart(game, tmp_path):
        check_verifies(played)
        check_restarts_after_any_event(played)
        check_export_holds_every_result_and_fact(played)
        check_recordings_are_kept(played)
        check_each_pupil_has_a_replay_and_an_explanation(played)
        check_report_names_the_game_and_the_pupils(played)
        check_pseudonyms_hide_names_and_typed_text(played)
        check_a_forgotten_pupil_leaves_the_scores_and_no_name(played)


@pytest.mark.parametrize("game", GAMES)
def test_pupils_with_only_microbits_can_score(game):
    group, seats = Class(teams=1), range(1, 7)
    for seat in seats:
        group.room.pair(TEACHER, f"micro:bit {seat}", f"Pupil {seat}", group.now)
        group.room.connect(seat, group.now, "microbit")
    group.begin(GAMES[game].default_settings.model_copy(update={"rounds": 3}))
    handsets = {seat: Handset(group.view(seat)) for seat in seats}
    # Each steps a different number of times before it sends, so some are right.
    presses = {seat: cycle([*[Choice.SECOND] * seat, Choice.THIRD]) for seat in seats}
    while group.room.lesson.in_game:
        group.wait(500)
        for seat, handset in handsets.items():
            handset.show(group.view(seat))
            if handset.order.mode and (act := handset.choose(next(presses[seat]), group.now)):
                with suppress(Refusal):
                    group.send(seat, act)
    assert any(seat.score.points for seat in group.view(SCREEN).seats)
    assert set(group.replays()) == {Replay.SAME}


@pytest.mark.parametrize("game", GAMES)
def test_whatever_a_pupil_can_type_is_declared_personal(game):
    for action in GAMES[game].messages.actions:
        typed = {name for name, field in action.model_fields.items() if field.annotation is str}
        assert typed <= action.personal


@pytest.mark.parametrize("game", GAMES)
def test_the_game_and_each_of_its_refusals_has_its_text(game):
    keys = [f"game.{game}", f"game.{game}.about"]
    assert all(text(key) for key in keys)
    assert all(text(f"refused.{code}", limit=1) for code in GAMES[game].messages.refusals)


@pytest.mark.parametrize("camera", [True, False])
@pytest.mark.parametrize("game", [name for name in GAMES if GAMES[name].rules.plays_at_front])
def test_a_game_at_the_front_survives_a_restart_and_reaches_its_podium(game, camera):
    settings = GAMES[game].default_settings.model_copy(update={"rounds": 1})
    group = FrontClass(settings, names=NAMES, teams=2, camera=camera)
    group = FrontClass(history=group.log)
    for _ in range(200):
        if group.view(SCREEN).scene.phase != "podium":
            group.control("resume" if group.view(TEACHER).scene.pause else "skip")
    assert group.view(SCREEN).scene.phase == "podium"
    assert Replay.DIFFERENT not in group.replays()
