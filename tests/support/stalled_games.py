"""Plays each game on `virtual_wifi`, with pupils who do the same whatever their links do."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from clients.games.finger_maths.simulated_pupil import hands_showing, solve
from clients.games.rps.simulated_pupil import Swing
from clients.simulated.hand import camera_frame
from game_rules.games.air_art.actions import Choose, Guess
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.games.rps.actions import AllSent, Throw
from game_rules.games.rps.commitment import Commitment
from game_rules.games.rps.settings import DuelSettings, MachineSettings
from game_rules.lesson import events
from game_rules.model import BaseSettings
from game_rules.protocol.commands import Configure, Control
from game_rules.protocol.frames import Pointer, decode_frames
from game_rules.room.replay import Replay
from tests.support.virtual_wifi import VirtualClass, VirtualLoop, now_ms, sleep_ms

FRAME_MS = 100
LAST_MOMENT_MS = 150
"""How long before the time is up a slow pupil moves."""


class Fault(NamedTuple):
    kind: str
    seats: tuple[int, ...]
    at_ms: int
    """From the start of the game."""
    length_ms: int


class Game(NamedTuple):
    settings: BaseSettings
    pupils: int
    play_round: Callable


class Played(NamedTuple):
    phases: dict[tuple, range]
    """When the first pupil saw each, from the start of the game."""
    outcomes: dict[int, list]
    """For each seat, in order."""
    refusals: list[str]


def play(game, fault=None):
    return asyncio.run(_play(game, fault), loop_factory=VirtualLoop)


async def _play(game, fault):
    group, began = VirtualClass(game.pupils, teams=1), {}
    first = group.pages[1]
    async with asyncio.timeout(300), group.running() as start:
        for page in group.pages.values():
            start(_play_each_round(page, game.play_round))
        start(_note_phases(first, began))
        for seat in fault.seats if fault else ():
            trouble = getattr(group.pages[seat].wifi, fault.kind)
            asyncio.get_running_loop().call_later(fault.at_ms / 1000, trouble, fault.length_ms)
        group.teacher(Configure(settings=game.settings))
        group.teacher(Control(do="start"))
        await first.until(lambda: first.view.scene.phase == "podium")
        await sleep_ms(1)

    assert set(group.rules.replays()) == {Replay.SAME}
    outcomes = defaultdict(list)
    for ended in group.rules.logged(events.RoundEnded):
        for outcome in ended.outcomes:
            outcomes[outcome.seat].append(outcome)
    spans = (range(*times_ms) for times_ms in pairwise(began.values()))
    phases = {phase: span for phase, span in zip(began, spans, strict=False) if span}
    return Played(phases, outcomes, [code for p in group.pages.values() for code in p.refusals])


async def _play_each_round(page, play_round):
    while True:
        await page.until(lambda: _round_of(page))
        number = _round_of(page)
        async with asyncio.TaskGroup() as tasks:
            playing = tasks.create_task(play_round(page))
            await page.until(lambda number=number: _round_of(page) != number)
            playing.cancel()


async def _note_phases(page, began):
    start_ms = now_ms()
    while True:
        await page.until(lambda: page.view.scene.phase != "lobby" and _phase(page) not in began)
        began[_phase(page)] = round(now_ms() - start_ms)


def _round_of(page):
    scene = page.view.scene
    return scene.round.id if scene.phase == "round" else None


def _phase(page):
    shown, stage = page.view.scene.round, page.view.stage
    if not shown:
        return None, page.view.scene.phase
    problem, mine = getattr(stage, "problem", None), getattr(stage, "mine", None)
    return shown.id, stage.phase, problem and problem.number, getattr(mine, "state", None)


async def _until_last_moment(page, sooner_ms=0):
    await sleep_ms(page.view.stage.ends_ms - LAST_MOMENT_MS - sooner_ms - page.round_ms)


# Finger Maths. Seats 1 and 2 are quick, and right at the second try.


async def answer_problems(page):
    hand = []

    async def film():
        while page.has_camera:
            if page.view.camera:
                page.post(camera_frame(hand, now_ms()))
            await sleep_ms(FRAME_MS)

    def question():
        stage = page.view.stage
        return stage.problem and (stage.problem.number, stage.mine.state, len(stage.mine.tries))

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(film())
        while True:
            await page.until(lambda: question() and question()[1] == "trying")
            stage, asked = page.view.stage, question()
            number, is_quick = solve(stage.problem.terms), page.seat <= 2
            if is_quick and not stage.mine.tries:
                number = number % 4 + 1
            if is_quick or stage.own_pace:
                await sleep_ms(650)
            else:
                await _until_last_moment(page, sooner_ms=800 if page.has_camera else 0)
            hand[:] = hands_showing(number)
            if not page.has_camera:
                page.act(Answer(problem=asked[0], number=number, made_ms=page.round_ms))
            await page.until(lambda asked=asked: question() != asked)
            hand.clear()


# Air Art. One guesser types fast and sees it in the ink, one gets it on the bell, and one chooses.


async def draw_or_guess(page):
    await page.until(lambda: page.view.stage.phase == "drawing")
    guessing = page.view.stage.guessing
    if guessing.part == "artist":
        for step in range(40):
            page.post(Pointer(0.1 + step / 50, 0.3 + step % 2 / 5, pressed=True).encode())
            await sleep_ms(FRAME_MS)
        return
    artist = int(guessing.boards[0].artist.split()[-1])
    match page.seat - (page.seat > artist):
        case 1:
            for miss in ("cat", "dog", "cow", "hen", "pig"):
                page.act(Guess(text=miss, made_ms=page.round_ms))
                await sleep_ms(1_050)
            await page.until(lambda: page.ink_bytes > 330)
        case 2:
            await _until_last_moment(page)
        case _:
            await page.until(lambda: page.view.stage.phase == "choosing")
            await _until_last_moment(page)
            choice = page.view.stage.choices.index(page.told.prompt)
            page.act(Choose(choice=choice, made_ms=page.round_ms))
            return
    page.act(Guess(text=page.told.prompt, made_ms=page.round_ms))


# Beat the Machine and Duel. A pupil with no camera taps on the beat.


def _is_sealed(page):
    sealed_round = getattr(page.cues.get(Commitment), "round", None)
    return not page.view.stage.machine or sealed_round == page.view.scene.round.id


def _is_held_back(page, message):
    """As in clients/web/src/games/rps/cutoff.ts."""
    if not _round_of(page) or _is_sealed(page):
        return False
    if isinstance(message, bytes):
        cutoff_ms = page.view.scene.round.origin_ms + page.view.stage.schedule.cutoff_ms
        return decode_frames(message, now_ms())[0].captured_ms >= cutoff_ms
    return isinstance(getattr(message, "action", None), Throw)


def _due_in_throw(page, move):
    at_ms, stage = page.round_ms, page.view.stage
    schedule = stage.schedule
    if at_ms >= (schedule.cutoff_ms if page.has_camera else schedule.start_ms):
        yield "cutoff", AllSent(until="cutoff")
    taps = stage.phase == "confirming" or (not page.has_camera and at_ms >= schedule.reveal_ms)
    if taps and stage.mine.can_throw:
        yield "tap", Throw(move=move, made_ms=at_ms)
    if at_ms >= schedule.end_ms + 300 and page.has_camera and _is_sealed(page):
        yield "end", AllSent(until="end")


async def throw(page):
    move, done = ("paper", "rock")[page.seat - 1], set()
    swing = Swing(page.view.stage.schedule, move, opening_ms=200)
    page.holds = partial(_is_held_back, page)
    while True:
        if page.has_camera and page.view.camera and page.round_ms >= swing.schedule.start_ms:
            page.post(camera_frame([swing.hand(page.round_ms)], now_ms()))
        for name, action in _due_in_throw(page, move):
            if name not in done:
                done.add(name)
                page.act(action)
        page.flush()
        await sleep_ms(40)


_SUMS = {"kinds": ["show"], "up_to": 5, "rounds": 2}
GAMES = {
    "maths": Game(
        FingerMathsSettings(**_SUMS, problem_seconds=7, speed_points=True), 4, answer_problems
    ),
    "own pace": Game(FingerMathsSettings(**_SUMS, own_pace=True), 2, answer_problems),
    "air art": Game(
        AirArtSettings(rounds=1, turn_seconds=10, multiple_choice=True), 4, draw_or_guess
    ),
    "machine": Game(MachineSettings(rounds=2), 2, throw),
    "duel": Game(DuelSettings(format="bracket"), 2, throw),
}
