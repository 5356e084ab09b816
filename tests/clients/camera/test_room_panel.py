import re
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import clients
from clients.camera.canvases import Canvases
from clients.camera.drawing import COLOURS
from clients.camera.panel_inputs import PanelInputs
from clients.camera.preview import render
from clients.camera.room_panel import room_panel
from clients.catalogue import CATALOGUE, text
from clients.connection import Received
from game_rules.games.air_art.views import Ending
from game_rules.games.rps.actions import NoPrediction, Trouble
from game_rules.games.rps.commitment import Commitment
from game_rules.games.rps.settings import DuelSettings
from game_rules.games.rps.views import DuelVerdictView, Side, Standing
from game_rules.protocol.commands import Configure
from game_rules.throws.moves import Basis
from tests.support.sockets import until


def panel_of(pupil, **changes):
    view = pupil.view.model_copy(update=changes)
    return room_panel(PanelInputs(view, pupil.server_ms(), Canvases(), pupil.heard))


async def test_a_letter_picks_a_multiple_choice(lesson):
    pupils = await lesson.join("Ada", "Sam")
    await lesson.start(turn_seconds=1, multiple_choice=True)
    _, (guesser,) = await lesson.cast(pupils)
    await until(guesser, lambda view: view.stage.choices)
    letter = "ABCD"[guesser.view.stage.choices.index(lesson.prompt)]
    panel = panel_of(guesser)
    assert f"{letter}: {lesson.prompt}" in panel.captions
    assert 0 < panel.left_ms <= 10_100
    await guesser.send(panel.command_for(letter))
    await until(guesser, lambda view: view.scene.phase == "results")
    assert "+100 points!" in panel_of(guesser).captions


async def test_a_duel_names_the_rival_and_a_false_or_late_seal_is_told(lesson):
    pupils = await lesson.join("Ada", "Sam", "Kim")
    await lesson.teacher.send(Configure(settings=DuelSettings()))
    await lesson.control("start")
    for pupil in pupils:
        await until(pupil, lambda view: view.stage)
        await pupil.send(panel_of(pupil).command_for("r"))
    for pupil in pupils:
        await until(pupil, lambda view: view.stage.mine.result)
    (odd,) = [pupil for pupil in pupils if pupil.view.stage.mine.result.opening]
    first, second = (pupil for pupil in pupils if pupil is not odd)
    assert panel_of(first).headline == "A draw. +50"
    assert f"{second.view.me.names[0]}: Rock" in panel_of(first).captions
    assert (render(panel_of(first), None) == COLOURS["orange"]).all(axis=2).any()

    assert any(line.startswith("Checked") for line in panel_of(odd).captions)
    seal, at_ms = odd.heard[Commitment]
    odd.heard[Commitment] = Received(seal, at_ms + 10_000)
    assert text("rps.seal.missed") in panel_of(odd).captions
    odd.heard[Commitment] = Received(Commitment.to(seal.round, "rock", "another nonce"), at_ms)
    assert text("rps.seal.broken") in panel_of(odd).captions


async def test_the_podium_follows_the_team_played_for_or_a_duels_verdict(lesson):
    (pupil,) = await lesson.join("Sam")
    team = pupil.view.me.team
    own = next(each for each in pupil.view.scene.teams if each.team == team)

    def podium(points, **changes):
        score = own.score.model_copy(update={"place": 1, "points": points})
        update = {"phase": "podium", "teams": [own.model_copy(update={"score": score})]}
        return panel_of(pupil, scene=pupil.view.scene.model_copy(update=update), **changes)

    assert podium(100, played_for=team).headline == "Your team came first!"
    assert podium(0, played_for=team).headline == "Well played!"
    assert podium(100, played_for=team + 1).headline == "Well played!"
    assert podium(100, played_for=None).headline == "You're in the next game!"
    mine = Standing(side=Side(name="Sam"), place=2, won=1, drawn=0, lost=1)
    verdict = DuelVerdictView(knockout=False, champions=[Side(name="Ada")], table=[], mine=mine)
    beaten = podium(100, played_for=team, verdict=verdict)
    assert beaten.headline == "Well played!"
    assert beaten.captions == ["Champion: Ada", "Your duels: 1 won, 0 drawn, 1 lost."]


async def test_a_game_with_no_module_points_to_the_big_screen(lesson):
    (pupil,) = await lesson.join("Sam")
    assert "big screen" in panel_of(pupil, stage=SimpleNamespace(kind="new")).headline


def test_the_catalogue_has_every_sentence_that_is_borrowed_from_the_pages():
    source = "".join(
        file.read_text("utf-8")
        for part in ("camera", "games")
        for file in Path(clients.__file__).with_name(part).rglob("*.py")
    )
    keys = set(re.findall(r'"([a-z]+(?:\.[a-z_]+)+)"', source)) - {"starter.task"}  # A file.
    reasons = [*get_args(Trouble.__value__), *get_args(get_args(NoPrediction.__value__)[1])]
    keys.update(f"rps.why.{reason}" for reason in reasons)
    keys.update(f"rps.guessed.{basis}" for basis in get_args(Basis))
    keys.update(f"art.ended.{ending}" for ending in get_args(Ending.__value__))
    assert "rps.why.untrained" in keys
    assert keys - CATALOGUE.sentences("en").keys() == set()
