"""All that shared code knows of a game. A part that is left out fails the type check."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from game_rules.game import Game
from game_rules.history.game_history import GameHistory
from game_rules.microbit.controls import Controls
from game_rules.model import BaseAction, BaseSettings, BaseTool, BaseView, Model, RoundNote
from game_rules.round import Stage


@dataclass(frozen=True, slots=True, kw_only=True)
class Messages:
    """What a game adds to the protocol and the log. One that is not listed here is refused."""

    stage_views: Sequence[type[BaseView]]
    actions: Sequence[type[BaseAction]]
    calls: Sequence[type[BaseAction]] = ()
    """Like actions, but only an umpire makes them."""
    tools: Sequence[type[BaseTool]] = ()
    commands: Sequence[type[BaseTool]] = ()
    """Tools that a client sends as whole messages, and not inside a `use`."""
    verdict_views: Sequence[type[BaseView]] = ()
    cues: Sequence[type[Model]] = ()
    """Small messages that go to a page at once, without a new view or a wait for the log."""
    notes: Sequence[type[RoundNote]] = ()
    refusals: Sequence[StrEnum] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class GameParts:
    rules: type[Game[Any]]
    default_settings: BaseSettings
    messages: Messages
    history: GameHistory
    microbit: Callable[[], Controls[Any]]
    lobby_activities: Mapping[str, type[Stage]]
    page_constants: Mapping[str, object]
    """Written to the pages' constants.json."""

    @property
    def name(self) -> str:
        return self.default_settings.game
