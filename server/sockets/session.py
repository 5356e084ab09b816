"""One socket's conversation: a greeting, then messages that are validated once and passed on."""

import asyncio
import logging
from functools import partial
from itertools import count

from pydantic import ValidationError

from game_rules.protocol import VERSION, messages
from game_rules.protocol.commands import Act, Command, Leave
from game_rules.protocol.frames import Pointer, decode_frames
from game_rules.refusal import Refusal, RefusalCode
from server import limits
from server.access import Access
from server.network.throttle import Bucket, JoinThrottle
from server.rooms.audience import Client
from server.rooms.runner import RoomRunner
from server.rooms.services import RoomServices
from server.sockets.transport import Socket, pack

_WRONG_GUESSES: tuple[RefusalCode, ...] = ("no_such_room", "wrong_pass")

_pipe_numbers = count(1)

log = logging.getLogger(__name__)


class Session:
    def __init__(self, access: Access, services: RoomServices, socket: Socket, code: str) -> None:
        self._access = access
        self._services = services
        self._socket = socket
        self._code = code.upper()
        self._allowance = Bucket(limits.MESSAGES_ON_SOCKET)
        self._camera_allowance = Bucket(limits.CAMERA_FRAMES_ON_SOCKET)
        self._seat: tuple[RoomRunner, Client] | None = None
        self._held: asyncio.Task[None] | None = None
        self._pipe = f"browser {next(_pipe_numbers)}"

    def on_message(self, data: bytes, *, binary: bool) -> None:
        now_ms = self._socket.work_queue.now_ms()
        if not self._allowance.take(now_ms):
            self._refuse(Refusal("flooding", round(limits.MESSAGES_ON_SOCKET.per_second)))
            self._socket.close()
            return
        try:
            if not binary:
                self._on_json(data, now_ms)
            elif self._seat:
                self._on_frames(*self._seat, data, now_ms)
            else:
                raise Refusal("not_allowed")
        except Refusal as refusal:
            self._refuse(refusal)
        except Exception:
            log.exception("A message in room %s could not be handled.", self._code)
            self._refuse(Refusal("server_error"))

    def on_close(self) -> None:
        if self._held:
            self._held.cancel()
        if self._seat:
            runner, client = self._seat
            runner.detach(client)
            if runner.microbits.router.is_open(self._pipe):
                runner.microbits.router.close(self._pipe)

    def _on_frames(self, runner: RoomRunner, client: Client, data: bytes, now_ms: float) -> None:
        self._note_received()
        frames = decode_frames(data, now_ms)
        self._allowance.charge(len(frames) - 1)  # Or sending them together would dodge the limit.
        allowed = self._camera_allowance.take
        runner.stream(client, [f for f in frames if isinstance(f, Pointer) or allowed(now_ms)])

    def _on_json(self, data: bytes, now_ms: float) -> None:
        try:
            message = messages.CLIENT_MESSAGE.validate_json(data)
        except ValidationError:
            self._note_received()
            raise Refusal("bad_message") from None

        if isinstance(message, messages.Ping):
            pong = messages.Pong(client_ms=message.client_ms, server_ms=self._services.clock.read())
            self._socket.send(pack(pong))
        elif isinstance(message, messages.BaseGreeting):
            if self._seat or self._held:
                raise Refusal("not_now")
            self._on_greeting(message, now_ms)
        elif not self._seat:
            raise Refusal("not_allowed")
        elif isinstance(message, messages.Echo):
            runner, client = self._seat
            runner.echo(client, message.asked_ms)
        else:
            self._note_received()
            self._on_message_from(*self._seat, message, now_ms)

    def _on_message_from(
        self,
        runner: RoomRunner,
        client: Client,
        message: messages.ChangeLanguage | messages.MicrobitMessage | Command,
        now_ms: float,
    ) -> None:
        if isinstance(message, messages.ChangeLanguage):
            runner.languages.note(message.language, is_teacher=client.role == "teacher")
        elif isinstance(message, messages.MicrobitMessage):
            self._on_microbit_message(runner, client, message, now_ms)
        else:
            is_move = client.seat and isinstance(message, Act)
            if is_move and not self._services.moves[self._code, client.seat].take(now_ms):
                raise Refusal("too_many_tries")
            runner.command(client, message)
            if client.seat and isinstance(message, Leave):
                self._leaves.note_misuse(now_ms)

    def _note_received(self) -> None:
        if self._seat and (receipt := self._seat[1].receipt):
            receipt.note_one()

    def _on_microbit_message(
        self, runner: RoomRunner, client: Client, message: messages.MicrobitMessage, now_ms: float
    ) -> None:
        router = runner.microbits.router
        match message:
            case _ if client.role == "screen":
                raise Refusal("not_allowed")
            case messages.MicrobitLine():
                if not router.is_open(self._pipe):
                    router.open(self._pipe, self._write_to_microbit)
                router.receive(self._pipe, message.line)
            case messages.UnpairMicrobit():
                runner.pair(client, None, message.seat)
            case messages.PairMicrobit():
                # A pattern is short enough to guess, so a pupil gets few tries.
                if client.seat and not self._services.pairings[self._code, client.seat].take(
                    now_ms
                ):
                    raise Refusal("too_many_tries")
                by_teacher = client.role == "teacher"
                microbit = runner.microbits.find(message.pattern, self._pipe, by_teacher=by_teacher)
                runner.pair(
                    client, microbit, message.name, message.meaning, retrain=message.retrain
                )

    def _write_to_microbit(self, line: str) -> None:
        self._socket.send(pack(messages.MicrobitLine(line=line)))

    @property
    def _wrong_codes(self) -> JoinThrottle:
        return self._services.wrong_codes[self._socket.peer.address]

    @property
    def _leaves(self) -> JoinThrottle:
        return self._services.leaves[self._code, self._socket.peer.address]

    def _on_greeting(self, greeting: messages.Greeting, now_ms: float) -> None:
        # A token or key cannot be guessed and takes no new seat, so its holder is never held up.
        is_new = isinstance(greeting, messages.Join | messages.ComeBack)
        throttles = (self._wrong_codes, self._leaves) if is_new else ()
        if throttle := next((each for each in throttles if not each.has_token(now_ms)), None):
            self._held = asyncio.create_task(self._answer_later(greeting, throttle, now_ms))
        else:
            self._answer(greeting)

    async def _answer_later(
        self, greeting: messages.Greeting, throttle: JoinThrottle, now_ms: float
    ) -> None:
        try:
            await throttle.wait(now_ms)
        except Refusal as refusal:
            self._turn_away(refusal)
        else:
            await self._socket.work_queue.do(partial(self._answer, greeting))

    def _answer(self, greeting: messages.Greeting) -> None:
        try:
            if greeting.protocol != VERSION:
                raise Refusal("wrong_protocol", VERSION)
            runner, _ = self._seat = self._admit(greeting)
            self._socket.enter(runner.work_queue)
        except Refusal as refusal:
            if refusal.code in _WRONG_GUESSES:
                refusal = self._services.note_wrong_code(self._socket.peer.address, refusal)
            self._turn_away(refusal)

    def _turn_away(self, refusal: Refusal) -> None:
        self._refuse(refusal, final=refusal.code != "one_moment")
        self._socket.close()

    def _admit(self, greeting: messages.Greeting) -> tuple[RoomRunner, Client]:
        runner, role, seat, token = self._access.greet(greeting, self._code, self._socket.peer)
        client = Client(self._socket, role, seat, token)
        client.shown.takes_patches = greeting.patches
        runner.languages.note(greeting.language, is_teacher=role == "teacher")
        runner.attach(client, greeting.page)
        return runner, client

    def _refuse(self, refusal: Refusal, *, final: bool = False) -> None:
        self._socket.send(pack(messages.Refused.of(refusal, final=final)))
