"""The JSON messages of the game socket. The TypeScript types and the schema come from these."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from game_rules.model import Model, SeatId
from game_rules.protocol import VERSION
from game_rules.protocol.commands import Command, Meaning, Names, RoomCommand
from game_rules.protocol.game_types import AnyRefusalCode, of_every_game, one_of
from game_rules.protocol.hands_chosen import HandsChosen
from game_rules.protocol.views import View
from game_rules.refusal import Refusal
from game_rules.text.catalogue import ENGLISH
from game_rules.text.language_tag import LanguageTag


class BaseGreeting(Model):
    protocol: int = VERSION
    language: LanguageTag = ENGLISH
    """The one that this device shows. Names are made up in it, and its rude words filtered."""
    patches: bool = False
    """Asks for a `patch` in place of each `update` after the first."""
    page: str | None = Field(default=None, min_length=1, max_length=64)
    """Random, and the same on each reconnection. It asks for pulses, and promises to echo them."""


class Join(BaseGreeting):
    """Asks for a new seat: one name, or two for a pair. An empty name is made up."""

    type: Literal["join"] = "join"
    names: Names
    attempt: str = Field(min_length=16, max_length=64)
    """Random. Sent again after a lost answer, it gives the same seat."""
    guests: list[int] = Field(default=[], max_length=2)
    """The places in `names` of those who are not on the class list, whatever they are called."""


class Resume(BaseGreeting):
    type: Literal["resume"] = "resume"
    token: str


class ComeBack(BaseGreeting):
    """Takes up a seat with the pass that the teacher read out."""

    type: Literal["come_back"] = "come_back"
    readmit_pass: str


class Watch(BaseGreeting):
    type: Literal["watch"] = "watch"
    screen_token: str


class Teach(BaseGreeting):
    type: Literal["teach"] = "teach"
    key: str


class ChangeLanguage(Model):
    """This device now shows another language than its greeting gave."""

    type: Literal["change_language"] = "change_language"
    language: LanguageTag


class Ping(Model):
    type: Literal["ping"] = "ping"
    client_ms: float = Field(allow_inf_nan=False)


class Pong(Model):
    type: Literal["pong"] = "pong"
    client_ms: float
    server_ms: float


class Pulse(Model):
    """Sent twice a second to a client that named its `page`, so that silence means a stall."""

    type: Literal["pulse"] = "pulse"
    asked_ms: int | None = None
    """If it is set, send it back at once in an `echo`."""


class Echo(Model):
    """Says that all that was done before that pulse came, or with null the welcome, is sent."""

    type: Literal["echo"] = "echo"
    asked_ms: int | None = None


class MicrobitLine(Model):
    """A line from a micro:bit that is plugged into this client, or one to write to it."""

    type: Literal["board_line"] = "board_line"
    line: str


class PairMicrobit(Model):
    """Claims the micro:bit that shows this pattern, or with none the one on this client's cable."""

    type: Literal["pair_board"] = "pair_board"
    pattern: str | None = None
    retrain: bool = False
    name: str | None = None
    """From the teacher: whose it is. A name that is not here gets a new seat."""
    meaning: Meaning | None = None
    """After `name_shared`: whether `name` is one of those offered, or someone else's."""


class UnpairMicrobit(Model):
    type: Literal["unpair_board"] = "unpair_board"
    seat: SeatId | None = None
    """From the teacher: whose."""


class Resync(Model):
    """The server's clock has jumped: forget earlier pongs, and ping again."""

    type: Literal["resync"] = "resync"


class Welcome(Model):
    type: Literal["welcome"] = "welcome"
    seat: SeatId | None = None
    token: str | None = None
    """A player's token resumes the seat. The teacher's opens the screen page."""
    https_port: int
    received: int | None = None
    """How many messages this `page` got through on earlier sockets, if that is known."""


class QrLink(Model):
    url: str
    qr_svg_uri: str


class Invitation(QrLink):
    """How pupils get in. Sent to the screen and the teacher."""

    type: Literal["invitation"] = "invitation"
    camera_url: str
    """For `handplay camera`: over HTTPS, with the certificate's SHA-256 after `#cert=`."""


class Update(Model):
    type: Literal["update"] = "update"
    view: View


class Patch(Model):
    """How the view differs from the last that an `update` or a `patch` gave."""

    type: Literal["patch"] = "patch"
    changes: dict[str, Any]


class Refused(Model):
    type: Literal["refused"] = "refused"
    code: AnyRefusalCode
    limit: int | None = None
    names: list[str] = []
    """With `name_shared`: who could be meant."""
    final: bool = False
    """The socket will close, and the same greeting would be refused again."""

    @classmethod
    def of(cls, refusal: Refusal, *, final: bool = False) -> Refused:
        return cls(code=refusal.code, limit=refusal.limit, names=refusal.names, final=final)


type Greeting = Join | Resume | ComeBack | Watch | Teach
MicrobitMessage = MicrobitLine | PairMicrobit | UnpairMicrobit
type ClientMessage = Annotated[
    Greeting | Ping | Echo | ChangeLanguage | Command | MicrobitMessage,
    one_of(
        Greeting,
        Ping,
        Echo,
        ChangeLanguage,
        RoomCommand,
        MicrobitMessage,
        *of_every_game(lambda m: m.commands),
    ),
]
_FromTheRoom = (
    Welcome
    | Invitation
    | Update
    | Patch
    | Refused
    | Pong
    | Pulse
    | Resync
    | MicrobitLine
    | HandsChosen
)
type ServerMessage = Annotated[Model, one_of(_FromTheRoom, *of_every_game(lambda m: m.cues))]

CLIENT_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)
