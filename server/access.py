"""Who may have what. HTTP and the socket both ask here, and nowhere else.

Whoever is let in is handed one teacher's workspace, or one room of it. Nothing leads from there to
another teacher's, so the code behind this has no check to remember.
"""

import hmac
from typing import Literal, NamedTuple

from game_rules.model import SeatId
from game_rules.protocol import messages
from game_rules.refusal import Refusal, RefusalCode
from server.network.peers import Peer
from server.network.site_names import SiteNames
from server.rooms.runner import RoomRunner
from server.teachers.school import School
from server.teachers.workspace import Workspace


class Caller(NamedTuple):
    """Who made an HTTP request."""

    workspace: Workspace
    seat: SeatId | None = None
    """None for the teacher."""


class Entry(NamedTuple):
    """A socket's place in a room."""

    runner: RoomRunner
    role: Literal["player", "screen", "teacher"]
    seat: SeatId | None = None
    token: str | None = None


class Access:
    def __init__(self, school: School, site_names: SiteNames) -> None:
        self.check_site = site_names.check
        self._school = school
        self._secret = school.folder.teacher_key()

    def teacher(self, key: str, peer: Peer) -> Caller:
        if not (peer.encrypted or peer.is_local):
            raise Refusal("insecure")
        if not (workspace := self._school.with_key(key)):
            raise Refusal("wrong_key")
        return Caller(workspace)

    def pupil(self, code: str, token: str) -> Caller:
        """A wrong code is answered as a wrong token is, so that codes cannot be found this way."""
        workspace = self._holder(code, "seat_gone")
        runner = workspace.rooms.room(code, "seat_gone")
        return Caller(workspace, runner.admit(messages.Resume(token=token)).seat)

    def free_names(self, code: str) -> list[str]:
        """A room's code is all that a pupil has before they join."""
        return self._room(code, "no_such_room").free_names()

    def greet(self, greeting: messages.Greeting, code: str, peer: Peer) -> Entry:
        match greeting:
            case messages.Teach():
                workspace = self.teacher(greeting.key, peer).workspace
                runner = workspace.rooms.room(code, "lesson_over")
                return Entry(runner, "teacher", token=self._screen_token(workspace, code))
            case messages.Watch():
                token = self._screen_token(self._holder(code, "wrong_key"), code)
                if not hmac.compare_digest(greeting.screen_token.encode(), token.encode()):
                    raise Refusal("wrong_key")
                return Entry(self._room(code, "lesson_over"), "screen")
            case messages.Resume():
                runner = self._room(code, "seat_gone")
                return Entry(runner, "player", *runner.admit(greeting))
            case messages.Join() | messages.ComeBack():
                runner = self._room(code, "no_such_room")
                return Entry(runner, "player", *runner.admit(greeting))

    def _screen_token(self, workspace: Workspace, code: str) -> str:
        """Opens one room's screen page and nothing else, so it is safe on a projector.

        It follows from the teacher's key, and so ends with it.
        """
        signed = f"{self._school.key_hash(workspace)} {code}"
        return hmac.new(self._secret.encode(), signed.encode(), "sha256").hexdigest()[:20]

    def _room(self, code: str, if_missing: RefusalCode) -> RoomRunner:
        return self._holder(code, if_missing).rooms.room(code, if_missing)

    def _holder(self, code: str, if_missing: RefusalCode) -> Workspace:
        if not (workspace := self._school.with_room(code)):
            raise Refusal(if_missing)
        return workspace
