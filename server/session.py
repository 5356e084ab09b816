"""One socket's conversation: a greeting, then messages that are validated once and passed on."""

import logging
from itertools import count

from pydantic import ValidationError

from game_rules.protocol import VERSION, messages
from game_rules.protocol.frames import decode_frames
from game_rules.refusal import Refusal, RefusalCode
from server import limits
from server.audience import Client
from server.hub import Hub
from server.runner import RoomRunner
from server.throttle import Bucket
from server.transport import Socket, pack

_PATH_PREFIX = "/socket/"
_WRONG_GUESSES: tuple[RefusalCode, ...] = ("no_such_room", "wrong_pass")

_pipe_numbers = count(1)

log = logging.getLogger(__name__)


class Session:
    __slots__ = ("_allowance", "_code", "_hub", "_keepalives", "_pipe", "_seat", "_socket")

    def __init__(
        self, hub: Hub, socket: Socket, path: str, host: str | None, origin: str | None
    ) -> None:
        hub.access.check_site(host, origin)
        if not path.startswith(_PATH_PREFIX):
            raise Refusal("no_such_room")
        self._hub = hub
        self._socket = socket
        self._code = path.removeprefix(_PATH_PREFIX).upper()
        self._allowance = Bucket(limits.MESSAGES_ON_SOCKET)
        self._seat: tuple[RoomRunner, Client] | None = None
        self._keepalives = 0
        self._pipe = f"browser {next(_pipe_numbers)}"

    def on_message(self, data: bytes, *, binary: bool) -> None:
        self._hub.pace.note_message()
        now_ms = self._hub.clock.read()
        if not self._allowance.take(now_ms):
            self._refuse(Refusal("flooding", round(limits.MESSAGES_ON_SOCKET.per_second)))
            self._socket.close()
            return
        try:
            if not binary:
                self._on_json(data, now_ms)
            elif self._seat:
                runner, client = self._seat
                frames = decode_frames(data, now_ms)
                self._allowance.charge(len(frames) - 1)  # Or gathering them would dodge the limit.
                runner.stream(client, frames)
            else:
                raise Refusal("not_allowed")
        except Refusal as refusal:
            self._refuse(refusal)
        except Exception:
            log.exception("A message in room %s could not be handled.", self._code)
            self._refuse(Refusal("server_error"))

    def on_keepalive(self) -> None:
        self._keepalives += 1
        if not self._seat and self._keepalives >= limits.SILENT_KEEPALIVES:
            self._socket.close()

    def on_close(self) -> None:
        if self._seat:
            runner, client = self._seat
            runner.detach(client)
        if self._hub.switchboard.is_open(self._pipe):
            self._hub.switchboard.close(self._pipe)

    def _on_json(self, data: bytes, now_ms: float) -> None:
        try:
            message = messages.CLIENT_MESSAGE.validate_json(data)
        except ValidationError:
            raise Refusal("bad_message") from None

        if isinstance(message, messages.Ping):
            self._socket.send(pack(messages.Pong(client_ms=message.client_ms, server_ms=now_ms)))
        elif isinstance(message, messages.BaseGreeting):
            if self._seat:
                raise Refusal("not_now")
            self._on_greeting(message, now_ms)
        elif not self._seat:
            raise Refusal("not_allowed")
        elif isinstance(message, messages.BoardMessage):
            self._on_board_message(*self._seat, message, now_ms)
        else:
            runner, client = self._seat
            runner.command(client, message)

    def _on_board_message(
        self, runner: RoomRunner, client: Client, message: messages.BoardMessage, now_ms: float
    ) -> None:
        switchboard = self._hub.switchboard
        match message:
            case _ if client.role == "screen":
                raise Refusal("not_allowed")
            case messages.BoardLine():
                if not switchboard.is_open(self._pipe):
                    switchboard.open(self._pipe, self._write_to_board)
                switchboard.receive(self._pipe, message.line)
            case messages.UnpairBoard():
                runner.pair(client, None, message.seat)
            case messages.PairBoard():
                # A pattern is short enough to guess, so a pupil gets few tries.
                if client.seat and not self._hub.pairings[f"{self._code} {client.seat}"].take(
                    now_ms
                ):
                    raise Refusal("too_many_tries")
                board = switchboard.unclaimed(message.pattern, self._pipe)
                runner.pair(client, board, message.name, message.meaning, retrain=message.retrain)

    def _write_to_board(self, line: str) -> None:
        self._socket.send(pack(messages.BoardLine(line=line)))

    def _on_greeting(self, greeting: messages.Greeting, now_ms: float) -> None:
        address = self._socket.peer.address
        wrong_codes = self._hub.wrong_codes[address]
        # A token or key cannot be guessed, so its holder is not held up by a neighbour's guessing.
        guessable = isinstance(greeting, messages.Join | messages.ComeBack)
        try:
            if greeting.protocol != VERSION:
                raise Refusal("wrong_protocol", VERSION)
            if not self._hub.greetings[address].take(now_ms):
                raise Refusal("too_many_tries")
            if guessable and not wrong_codes.has_token(now_ms):
                raise Refusal("too_many_tries")
            self._seat = self._admit(greeting)
        except Refusal as refusal:
            if refusal.code in _WRONG_GUESSES:
                wrong_codes.take(now_ms)
            self._refuse(refusal, final=guessable or refusal.code != "too_many_tries")
            self._socket.close()

    def _admit(self, greeting: messages.Greeting) -> tuple[RoomRunner, Client]:
        hub, socket = self._hub, self._socket
        match greeting:
            case messages.Teach():
                hub.access.check_teacher(greeting.key, socket.peer)
                runner = hub.room(self._code, "lesson_over")
                client = Client(socket, "teacher", token=hub.access.screen_token(self._code))
            case messages.Watch():
                hub.access.check_screen(greeting.screen_token, self._code)
                runner, client = hub.room(self._code, "lesson_over"), Client(socket, "screen")
            case messages.Resume():
                # The same answer as for a dead token, which gives away no room's existence.
                runner = hub.room(self._code, "seat_gone")
                client = Client(socket, "player", *runner.door().resume(greeting.token))
            case messages.Join():
                runner = hub.room(self._code, "no_such_room")
                client = Client(
                    socket,
                    "player",
                    *runner.door().join(greeting.names, greeting.attempt, greeting.guests),
                )
            case messages.ComeBack():
                runner = hub.room(self._code, "no_such_room")
                client = Client(socket, "player", *runner.door().readmit(greeting.readmit_pass))
        runner.attach(client)
        return runner, client

    def _refuse(self, refusal: Refusal, *, final: bool = False) -> None:
        self._socket.send(pack(messages.Refused.of(refusal, final=final)))
