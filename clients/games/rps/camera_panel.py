"""Beat the Machine and Duel."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import partial

from clients.camera.panel import Key, Panel
from clients.camera.panel_inputs import PanelInputs, team_name
from clients.catalogue import text
from game_rules.games.rps.actions import Correct, Throw
from game_rules.games.rps.commitment import Commitment
from game_rules.games.rps.views import DuelVerdictView, Opening, Side, ThrowResult, ThrowView
from game_rules.hands.reading import MOVE_FINGERS, Move
from game_rules.protocol.game_types import Action

_CALLS = ("ready", "rock", "paper", "scissors", "shoot")


def throw_panel(throw: ThrowView, inputs: PanelInputs) -> Panel:
    from clients.games.rps.pictures import paint_call

    if not (mine := throw.mine):
        return Panel(text("art.watching"))
    if mine.result:
        return _result_panel(throw, mine.result, inputs)
    if throw.phase == "revealed":
        return Panel(text("rps.next"), [inputs.gain])

    made_ms = round(inputs.round_ms)
    keys = _keys("throw", lambda move: Throw(move=move, made_ms=made_ms), inputs)
    keys = keys if mine.can_throw else {}
    if throw.phase == "confirming":
        headline = text("rps.confirm" if keys else "rps.confirming")
        return Panel(headline, keys=keys, left_ms=inputs.left_ms(throw.confirm_by_ms))

    beats_ms = [*throw.schedule.beats_ms, throw.schedule.reveal_ms]
    call = text(f"rps.call.{_CALLS[bisect_right(beats_ms, inputs.round_ms)]}")
    lines = [
        text("rps.training.throw", move=_name(mine.asked)) if mine.asked else "",
        text("rps.locked" if mine.locked else "rps.advice.camera"),
        _score(throw),
    ]
    return Panel(call, lines, keys, paint=partial(paint_call, call))


def duel_verdict_panel(verdict: DuelVerdictView, inputs: PanelInputs) -> Panel:
    """Duels are won by bouts, whichever team has the most points."""
    headline = text(f"duel.fate.{verdict.fate}" if verdict.fate else "pupil.well_played")
    if names := [_side_name(side) for side in verdict.champions]:
        champions = text("duel.champions" if names[1:] else "duel.champion", name=", ".join(names))
    else:
        champions = text("duel.no_champion" if verdict.knockout else "duel.no_bouts")
    record = text("duel.record", **dict(verdict.mine)) if verdict.mine else ""
    return Panel(headline, [champions.removeprefix("🏆 "), record])  # The window has no emoji.


def _result_panel(throw: ThrowView, result: ThrowResult, inputs: PanelInputs) -> Panel:
    from clients.games.rps.pictures import paint_moves

    as_a_team = throw.duel and throw.duel.teams
    own = (
        (text("duel.your_team"), result.side_move) if as_a_team else (text("art.you"), result.move)
    )
    moves = [own, (_rival(throw), result.against)]
    lines = [text("program.guessed", name=name, text=_name(move)) for name, move in moves if move]
    lines += [_score(throw), *_reasons(result)]
    if result.corrected and result.corrected != result.move:
        lines.append(text("rps.corrected", move=_name(result.corrected)))
    if throw.duel and throw.duel.fate:
        lines.append(text(f"duel.fate.{throw.duel.fate}"))
    if result.opening:
        lines.append(_check(result.opening, throw, inputs))
    keys = _keys("correct", lambda move: Correct(move=move), inputs) if result.correctable else {}
    keys.pop((result.move or "")[:1], None)
    headline = text(f"rps.outcome.{result.outcome}", points=result.points)
    return Panel(headline, lines, keys, paint=partial(paint_moves, moves))


def _reasons(result: ThrowResult) -> Iterator[str]:
    insight = result.insight
    if why := result.trouble or (insight and insight.no_prediction):
        yield text(f"rps.why.{why}")
    if insight and insight.predicted:
        yield text(f"rps.guessed.{insight.by}", move=_name(insight.predicted))


def _check(opening: Opening, throw: ThrowView, inputs: PanelInputs) -> str:
    """`ThrowOutbox` waits for the commitment. One that came after HOLD may be a second copy."""
    sealed, shown = inputs.cue(Commitment), inputs.view.scene.round
    if not (sealed and shown and sealed.round == shown.id):
        return text("rps.seal.missed")
    played = throw.mine.result.against if throw.mine and throw.mine.result else None
    if played != opening.move or sealed != Commitment.to(shown.id, opening.move, opening.nonce):
        return text("rps.seal.broken")
    in_time = inputs.heard[Commitment].at_ms - shown.origin_ms < throw.schedule.end_ms
    return text("rps.seal.first" if in_time else "rps.seal.missed")


def _keys(purpose: str, action: Callable[[Move], Action], inputs: PanelInputs) -> dict[str, Key]:
    return {
        move[0]: Key(text(f"program.rps.key.{purpose}", move=_name(move)), inputs.act(action(move)))
        for move in MOVE_FINGERS
    }


def _sides(throw: ThrowView) -> list[Side]:
    """This pupil's side and its rival, or none against the machine alone."""
    return throw.duel.bouts[0].sides if throw.duel and throw.duel.bouts else []


def _rival(throw: ThrowView) -> str:
    return _side_name(sides[1] if (sides := _sides(throw)) else Side())


def _side_name(side: Side) -> str:
    if side.name or side.team is None:
        return side.name or text("rps.machine")
    return text("team", team=team_name(side.team))


def _score(throw: ThrowView) -> str:
    if not (sides := _sides(throw)):
        return ""
    return text("program.rps.score", own=sides[0].wins, other=sides[1].wins, rival=_rival(throw))


def _name(move: Move) -> str:
    return text(f"rps.{move}")
