"""All that the Python clients know of a game. A part that is left out fails the type check."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from clients.camera.panel import Panel
from clients.camera.panel_inputs import PanelInputs
from clients.games.outbox import Outbox
from clients.simulated.round import SimulatedRound
from game_rules.model import BaseSettings, BaseView, Model
from game_rules.protocol.views import View


@dataclass(frozen=True, slots=True, kw_only=True)
class ClientParts:
    settings: Callable[[int, int], BaseSettings]
    """What `handplay simulate` plays, given its rounds and seconds."""
    play_round: Callable[[SimulatedRound], Awaitable[None]]
    """A simulated pupil. It is cancelled when the round ends."""
    panels: Mapping[type[BaseView], Callable[[Any, PanelInputs], Panel]]
    """The camera program's panel for each stage view, and for a verdict that replaces the podium.

    Simulated play imports these too, so OpenCV must be imported only when a panel is made.
    """
    lobby_keys: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """For a key, the lobby activity that it opens and the catalogue's name for its label."""
    cues: Mapping[type[Model], Callable[[View, Any], View]] = field(default_factory=dict)
    """How a cue changes the view, for those that are sent in place of a whole new view."""
    outbox: Callable[[], Outbox] = Outbox
    """What the camera program sends through, while this game's stage is showing."""

    @property
    def name(self) -> str:
        return self.settings(1, 20).game
