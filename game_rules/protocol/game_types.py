"""The protocol's and the log's types that are made up of every listed game's own.

To the type checker each is a base class. To pydantic, and so in the schema, it is a union.
"""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal, Union, get_args

from pydantic import Field, GetPydanticSchema

from game_rules.games.all_games import GAMES
from game_rules.games.game_parts import Messages
from game_rules.lesson import events
from game_rules.model import BaseAction, BaseEvent, BaseSettings, BaseTool, BaseView
from game_rules.refusal import RefusalCode
from game_rules.round import Arrive, Presence, Stop


def of_every_game[Item](part: Callable[[Messages], Iterable[Item]]) -> list[Item]:
    return [*dict.fromkeys(each for game in GAMES.values() for each in part(game.messages))]


def one_of(*models: object, tag: str = "type") -> GetPydanticSchema:
    union = Annotated[Union[models], Field(discriminator=tag)]  # type: ignore[valid-type]  # noqa: UP007
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(union))


def _among(*words: object) -> GetPydanticSchema:
    literal: Any = Literal[tuple(map(str, words))]
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(literal))


ACTIVITIES = {name: new for game in GAMES.values() for name, new in game.lobby_activities.items()}
_GAMES_INPUTS = of_every_game(lambda m: [*m.actions, *m.calls])
ROUND_INPUTS: list[type[BaseAction]] = [*_GAMES_INPUTS, Arrive, Presence, Stop]
"""All that a round can be fed, and so all that a `Played` event can hold."""
EVENT_KINDS: list[type[BaseEvent]] = [*events.KINDS, *of_every_game(lambda m: m.notes)]


class Practise(BaseTool):
    """Opens or closes an activity in the lobby."""

    type: Literal["practise"] = "practise"
    on: bool
    activity: Annotated[str, _among(*ACTIVITIES)] = next(iter(ACTIVITIES))


type GameSettings = Annotated[
    BaseSettings, one_of(*(type(game.default_settings) for game in GAMES.values()), tag="game")
]
type StageView = Annotated[BaseView, one_of(*of_every_game(lambda m: m.stage_views), tag="kind")]
type VerdictView = Annotated[
    BaseView, one_of(*of_every_game(lambda m: m.verdict_views), tag="kind")
]
type Action = Annotated[BaseAction, one_of(*of_every_game(lambda m: m.actions))]
type Tool = Annotated[BaseTool, one_of(*of_every_game(lambda m: m.tools), Practise)]
type RoundInput = Annotated[BaseAction, one_of(*ROUND_INPUTS)]
type AnyEvent = Annotated[BaseEvent, one_of(*EVENT_KINDS)]
type AnyRefusalCode = Annotated[
    str, _among(*get_args(RefusalCode), *of_every_game(lambda m: m.refusals))
]
