"""The game socket, on a real server."""

import asyncio
import json
import ssl
from contextlib import suppress

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from clients.catalogue import RefusedError
from clients.connecting import enter_room
from clients.connection import DisconnectedError
from clients.games.air_art.doodles import hand_at
from clients.simulated.hand import camera_frame
from clients.simulated.pupil import joining
from game_rules.ink.canvas import Op, decode_marks
from game_rules.protocol.commands import Control, Lock, Readmit, Remove, Use
from game_rules.protocol.frames import Pointer
from game_rules.protocol.game_types import Practise
from game_rules.protocol.messages import ComeBack, Ping, Resume, Teach, Watch
from server import limits
from tests.support.sockets import PATIENCE_S, next_refusal, until


async def refusal_of(lesson, greeting):
    with pytest.raises(RefusedError) as raised:
        await lesson.enter(greeting)
    return raised.value.code


def raw_socket(lesson, **options):
    return connect(
        f"ws://localhost:{lesson.server.port}/socket/{lesson.code}", proxy=None, **options
    )


def ink_of(messages):
    marks = [
        mark for data in messages if isinstance(data, bytes) for mark in decode_marks(data[1:])
    ]
    return [mark for mark in marks if mark.op <= Op.LINE]


async def eventually(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():  # noqa: ASYNC110 - ink raises no event to wait for
            await asyncio.sleep(0.01)


async def test_no_byte_to_a_guesser_or_the_screen_holds_a_secret_across_a_reconnect(lesson):
    pupils = await lesson.join("Ana", "Ben", "Cai")
    await lesson.start(bank="medium")
    artist, (spy, winner) = await lesson.cast(pupils)
    prompt, overheard = lesson.prompt, []
    for _ in range(2):
        await lesson.enter(lesson.screen_pass, on_data=overheard.append)
        spy = await lesson.enter(Resume(token=spy.welcome.token), on_data=overheard.append)
    await lesson.guess(winner, f"{prompt}?")
    await until(spy, lambda view: view.stage.guessing.guesses)

    seed = json.loads((await lesson.log("jsonl")).splitlines()[1])["event"]["seed"]
    everything = " ".join(map(str, overheard))
    assert artist.view.stage.prompt == prompt
    assert '"verdict":"right"' in everything
    for secret in (prompt, seed, lesson.server.key, artist.welcome.token):
        assert secret not in everything


async def test_joining_in_the_middle_of_a_stroke_gives_the_same_board_as_everyone(lesson):
    early, late = [], []
    pupils = [await lesson.enter(joining("Ana"), on_data=early.append), *await lesson.join("Ben")]
    await lesson.start()
    artist, _ = await lesson.cast(pupils)

    async def draw():
        for step in range(60):
            hand = hand_at(100 + 10 * step + 300j, pinching=True)
            await artist.send(camera_frame([hand], artist.server_ms()))
            await asyncio.sleep(0.005)

    drawing = asyncio.create_task(draw())
    await eventually(lambda: len(ink_of(early)) >= 10)
    await lesson.enter(joining("Late"), on_data=late.append)
    await drawing
    await eventually(lambda: len(ink_of(early)) == len(ink_of(late)) == 60)
    assert ink_of(late) == ink_of(early)


async def test_fifty_join_from_one_address_and_a_flood_is_capped_locked_and_removed(lesson):
    pupils = await asyncio.gather(*(lesson.enter(joining("")) for _ in range(50)))
    bots = await asyncio.gather(*(lesson.enter(joining("bot")) for _ in range(150)))
    assert await refusal_of(lesson, joining("bot")) == "room_full"

    await lesson.teacher.send(Lock(locked=True))
    await lesson.teacher.send(Remove(seats=[bot.welcome.seat for bot in bots]))
    await until(lesson.teacher, lambda view: len(view.seats) == len(pupils))
    assert await next_refusal(bots[0]) == "removed"
    assert await refusal_of(lesson, joining("bot")) == "room_locked"


async def test_guessing_codes_is_throttled_but_a_seated_pupil_still_gets_back(own_server, lessons):
    lesson = await lessons.open(own_server)
    (pupil,) = await lesson.join("Sam")
    right_code, lesson.code = lesson.code, "AAAAA"
    tries = limits.WRONG_CODES_FROM_ADDRESS.burst + 5
    answers = await asyncio.gather(*(refusal_of(lesson, joining("")) for _ in range(tries)))
    assert set(answers) == {"no_such_room", "too_many_tries"}

    lesson.code = right_code
    assert (await lesson.enter(Resume(token=pupil.welcome.token))).view.me.names == ["Sam"]


async def test_a_second_socket_takes_the_seat_and_a_pass_kills_the_old_token(lesson):
    (first,) = await lesson.join("Sam")
    await lesson.enter(Resume(token=first.welcome.token))
    assert await next_refusal(first) == "replaced"

    await lesson.teacher.send(Readmit(seat=1))
    await until(lesson.teacher, lambda view: view.notes and view.notes[0].readmit_pass)
    third = await lesson.enter(ComeBack(readmit_pass=lesson.teacher.view.notes[0].readmit_pass))
    assert third.view.me.connected
    assert await refusal_of(lesson, Resume(token=first.welcome.token)) == "seat_gone"


async def test_tokens_end_with_the_lesson(lesson):
    (pupil,) = await lesson.join("Sam")
    await lesson.control("end_lesson")
    assert await next_refusal(pupil) == "lesson_over"
    assert await refusal_of(lesson, Resume(token=pupil.welcome.token)) == "seat_gone"


async def test_each_role_needs_its_own_secret(lesson):
    screen_token = lesson.teacher.welcome.token
    assert await refusal_of(lesson, Teach(key=screen_token)) == "wrong_key"
    assert await refusal_of(lesson, Watch(screen_token="é")) == "wrong_key"
    assert await refusal_of(lesson, Teach(key=lesson.server.key, protocol=0)) == "wrong_protocol"
    for intruder in (
        *await lesson.join("Sam"),
        await lesson.enter(Watch(screen_token=screen_token)),
    ):
        await intruder.send(Control(do="end_lesson"))
        assert await next_refusal(intruder) == "not_allowed"


@pytest.mark.parametrize(
    "message", ["{", "[]", '{"type": "nothing"}', '{"type": "act", "round": "x"}', b"", b"\x01\x01"]
)
async def test_a_bad_message_costs_its_sender_an_error_and_nothing_more(lesson, message):
    async with raw_socket(lesson) as socket:
        await socket.send(joining("Sam").model_dump_json())
        await socket.send(message)
        await socket.send(Ping(client_ms=7).model_dump_json())
        replies = [json.loads(await socket.recv()) for _ in range(4)]
    assert {reply.get("code", reply["type"]) for reply in replies} == {
        "welcome",
        "update",
        "bad_message",
        "pong",
    }
    assert not lesson.teacher.refusals


@pytest.mark.parametrize("fragments", [1, 3])
async def test_a_message_may_come_in_fragments_but_not_past_the_size_limit(lesson, fragments):
    async with raw_socket(lesson) as socket:
        await socket.send(['{"type": "ping",', ' "client_ms": 7}'])
        assert json.loads(await socket.recv())["client_ms"] == 7
        with pytest.raises(ConnectionClosed, match=f"too big.* {limits.MESSAGE_BYTES}"):  # noqa: PT012
            await socket.send(["x" * (limits.MESSAGE_BYTES // fragments + 1)] * fragments)
            await socket.recv()


async def test_several_camera_frames_may_share_a_message(lesson):
    received = []
    pupil = await lesson.enter(joining("Sam"), on_data=received.append)
    await pupil.send(Use(tool=Practise(on=True)))
    await until(pupil, lambda view: view.camera)
    now_ms = pupil.server_ms()
    hands = [[hand_at(300 + 300j + 10 * n, pinching=True)] for n in range(12)]
    await pupil.send(b"".join(camera_frame(h, now_ms - 400 + 33 * n) for n, h in enumerate(hands)))
    await eventually(lambda: len(ink_of(received)) > 5)


async def test_a_flood_is_told_so_and_cut_off_with_its_seat_kept(lesson):
    (flooder,) = await lesson.join("Sam")
    await flooder.send(Use(tool=Practise(on=True)))
    with suppress(DisconnectedError):
        for _ in range(100 * limits.MESSAGES_ON_SOCKET.burst):
            await flooder.send(Pointer(0, 0, False).encode())
            await asyncio.sleep(0)
    assert await next_refusal(flooder) == "flooding"
    await until(lesson.teacher, lambda view: view.seats and not view.seats[0].connected)


async def test_another_site_cannot_open_the_socket(lesson):
    with pytest.raises(InvalidStatus, match="403"):
        await raw_socket(lesson, origin="https://elsewhere.example")


async def test_the_socket_works_over_the_kept_certificate(lesson):
    trust = ssl.create_default_context(cafile=lesson.server.folder.certificate)
    url = f"https://localhost:{lesson.server.https_port}"
    async with enter_room(url, lesson.code, joining("Sam"), ssl=trust) as pupil:
        assert pupil.view.me.names == ["Sam"]


async def test_clients_agree_on_the_servers_clock(lesson):
    (pupil,) = await lesson.join("Sam")
    await lesson.start(one_camera=True)
    began_ms = lesson.teacher.view.scene.round.origin_ms
    assert 0 <= pupil.server_ms() - began_ms < 1000 * PATIENCE_S
    assert pupil.server_ms() == pytest.approx(lesson.teacher.server_ms(), abs=500)
