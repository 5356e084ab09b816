"""Chooses the panel for whatever the room is doing."""

from dataclasses import replace

from clients.camera.panel import Key, Panel
from clients.camera.panel_inputs import PanelInputs, team_name
from clients.catalogue import counted, text
from clients.games.all_games import GAMES, game_showing
from game_rules.protocol.commands import Use
from game_rules.protocol.game_types import Practise


def room_panel(inputs: PanelInputs) -> Panel:
    view = inputs.view
    if view.scene.pause:
        return Panel(text("paused"), [text(f"paused.{view.scene.pause}")])
    if not view.stage:
        return _between_games(inputs)
    if game := game_showing(view.stage):
        panel = game.panels[type(view.stage)](view.stage, inputs)
    else:
        panel = Panel(text("program.look_up"), [inputs.gain])
    holder = text("pupil.holder", name=view.holder) if len(view.me.names) > 1 else ""
    excused = text("pupil.excused") if view.excused else ""
    return replace(panel, lines=[holder, excused, *panel.lines])


def _between_games(inputs: PanelInputs) -> Panel:
    view, me, scene = inputs.view, inputs.view.me, inputs.view.scene
    who = text("program.who", names=" & ".join(me.names), team=team_name(me.team))
    if scene.phase == "lobby":
        keys = {
            key: Key(text(label), Use(tool=Practise(on=True, activity=activity)))
            for game in GAMES.values()
            for key, (activity, label) in game.lobby_keys.items()
        }
        return Panel(who, [text("pupil.waiting")], keys)
    lines = [who, counted("points", me.score.points)]
    if scene.phase != "podium":
        return Panel(text("program.look_up"), lines)
    if view.played_for is None:
        return Panel(text("pupil.next_game"), [who])
    if view.verdict and (game := game_showing(view.verdict)):
        return game.panels[type(view.verdict)](view.verdict, inputs)
    winners = [each.team for each in scene.teams if each.score.place == 1 and each.score.points]
    won = view.played_for in winners
    return Panel(text("pupil.team_won" if won else "pupil.well_played"), lines)
