"""Beat the Machine and Duel."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import partial

from cv2.typing import MatLike

from clients.camera.drawing import draw_example, sheet, write_centred
from clients.camera.games.moment import Moment, team_name
from clients.camera.panel import Key, Panel
from clients.catalogue import text
from game_rules.games.rps.actions import Correct, Throw
from game_rules.games.rps.commitment import Commitment
from game_rules.games.rps.views import Opening, Side, ThrowResult, ThrowView
from game_rules.hands.reading import MOVE_FINGERS, Move
from game_rules.protocol.game_types import Action

_CALLS = ("ready", "rock", "paper", "scissors", "shoot")


def throw_panel(throw: ThrowView, moment: Moment) -> Panel:
    if not (mine := throw.mine):
        return Panel(text("art.watching"))
    if mine.result:
        return _result_panel(throw, mine.result, moment)
    if throw.phase == "revealed":
        return Panel(text("rps.next"), [moment.gain])

    made_ms = round(moment.round_ms)
    keys = _keys("throw", lambda move: Throw(move=move, made_ms=made_ms), moment)
    keys = keys if mine.can_throw else {}
    if throw.phase == "confirming":
        headline = text("rps.confirm" if keys else "rps.confirming")
        return Panel(headline, keys=keys, left_ms=moment.left_ms(throw.confirm_by_ms))

    beats_ms = [*throw.schedule.beats_ms, throw.schedule.reveal_ms]
    call = text(f"rps.call.{_CALLS[bisect_right(beats_ms, moment.round_ms)]}")
    lines = [
        text("rps.training.throw", move=_name(mine.asked)) if mine.asked else "",
        text("rps.locked" if mine.locked else "rps.advice.camera"),
        _score(throw),
    ]
    return Panel(call, lines, keys, paint=partial(_paint_call, call))


def _result_panel(throw: ThrowView, result: ThrowResult, moment: Moment) -> Panel:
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
        lines.append(_check(result.opening, throw, moment))
    keys = _keys("correct", lambda move: Correct(move=move), moment) if result.correctable else {}
    keys.pop((result.move or "")[:1], None)
    headline = text(f"rps.outcome.{result.outcome}", points=result.points)
    return Panel(headline, lines, keys, paint=partial(_paint_moves, moves))


def _reasons(result: ThrowResult) -> Iterator[str]:
    insight = result.insight
    if why := result.trouble or (insight and insight.no_prediction):
        yield text(f"rps.why.{why}")
    if insight and insight.predicted:
        yield text(f"rps.guessed.{insight.by}", move=_name(insight.predicted))


def _check(opening: Opening, throw: ThrowView, moment: Moment) -> str:
    """A commitment proves something only if it came before the pupil's move was final."""
    sealed, shown = moment.cue(Commitment), moment.view.scene.round
    if not (sealed and shown and sealed.round == shown.id):
        return text("rps.seal.missed")
    played = throw.mine.result.against if throw.mine and throw.mine.result else None
    if played != opening.move or sealed != Commitment.to(shown.id, opening.move, opening.nonce):
        return text("rps.seal.broken")
    arrived_ms = moment.heard[Commitment].at_ms - shown.origin_ms
    if arrived_ms >= throw.schedule.end_ms:
        return text("rps.seal.missed")
    lead_ms = round(throw.schedule.reveal_ms - arrived_ms)
    return text("rps.seal.early" if lead_ms >= 0 else "rps.seal.late", ms=abs(lead_ms))


def _keys(purpose: str, action: Callable[[Move], Action], moment: Moment) -> dict[str, Key]:
    return {
        move[0]: Key(text(f"program.rps.key.{purpose}", move=_name(move)), moment.act(action(move)))
        for move in MOVE_FINGERS
    }


def _sides(throw: ThrowView) -> list[Side]:
    """This pupil's side and its rival, or none against the machine alone."""
    return throw.duel.bouts[0].sides if throw.duel and throw.duel.bouts else []


def _rival(throw: ThrowView) -> str:
    rival = sides[1] if (sides := _sides(throw)) else Side()
    if rival.name or rival.team is None:
        return rival.name or text("rps.machine")
    return text("team", team=team_name(rival.team))


def _score(throw: ThrowView) -> str:
    if not (sides := _sides(throw)):
        return ""
    return text("program.rps.score", own=sides[0].wins, other=sides[1].wins, rival=_rival(throw))


def _name(move: Move) -> str:
    return text(f"rps.{move}")


def _paint_call(call: str) -> MatLike:
    canvas = sheet()
    write_centred(canvas, call, 400, 340, 100)
    return canvas


def _paint_moves(moves: list[tuple[str, Move | None]]) -> MatLike:
    canvas = sheet()
    for x, (name, move) in zip((200, 600), moves, strict=True):
        write_centred(canvas, name, x, 80, 36)
        write_centred(canvas, _name(move) if move else "?", x, 550, 48)
        if move:
            draw_example(canvas, [move == "paper", *MOVE_FINGERS[move]], (x, 460), scale=1300)
    return canvas
