"""Chooses the panel for whatever the room is doing. A new game is a line in `_PANELS`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from clients.camera.games import air_art, finger_maths, rps
from clients.camera.games.moment import Moment, team_name
from clients.camera.panel import Key, Panel
from clients.catalogue import counted, text
from game_rules.protocol.commands import Use
from game_rules.protocol.game_types import Practise

_PANELS: Mapping[str, Callable[[Any, Moment], Panel]] = {
    "air-art": air_art.turn_panel,
    "sketchpad": air_art.sketchpad_panel,
    "finger-maths": finger_maths.maths_panel,
    "calculator": finger_maths.calculator_panel,
    "rps": rps.throw_panel,
}


def room_panel(moment: Moment) -> Panel:
    view = moment.view
    if view.scene.pause:
        return Panel(text("paused"), [text(f"paused.{view.scene.pause}")])
    if not view.stage:
        return _between_games(moment)
    if make_panel := _PANELS.get(view.stage.kind):
        panel = make_panel(view.stage, moment)
    else:
        panel = Panel(text("program.look_up"), [moment.gain])
    holder = text("pupil.holder", name=view.holder) if len(view.me.names) > 1 else ""
    excused = text("pupil.excused") if view.excused else ""
    return replace(panel, lines=[holder, excused, *panel.lines])


def _between_games(moment: Moment) -> Panel:
    me, scene = moment.view.me, moment.view.scene
    who = text("program.who", names=" & ".join(me.names), team=team_name(me.team))
    if scene.phase == "lobby":
        calculator = Practise(on=True, activity="calculator")
        keys = {
            "p": Key(text("pupil.practise"), Use(tool=Practise(on=True))),
            "f": Key(text("calculator.title"), Use(tool=calculator)),
        }
        return Panel(who, [text("pupil.waiting")], keys)
    won = any(each.team == me.team and each.score.place == 1 for each in scene.teams)
    verdict = text("pupil.team_won" if won else "pupil.well_played")
    points = counted("points", me.score.points)
    return Panel(verdict if scene.phase == "podium" else text("program.look_up"), [who, points])
