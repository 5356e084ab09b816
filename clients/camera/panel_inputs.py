"""All that a game's panel is made from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from clients.catalogue import text
from clients.connection import Received
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.model import Model, TeamId
from game_rules.protocol.commands import Act
from game_rules.protocol.game_types import Action
from game_rules.protocol.views import PlayerView

if TYPE_CHECKING:
    from clients.camera.canvases import Canvases


@dataclass(frozen=True, slots=True)
class PanelInputs:
    view: PlayerView
    server_ms: float
    canvases: Canvases
    heard: Mapping[type[Model], Received]

    @property
    def round_ms(self) -> float:
        """The time on the round's clock, which stands still during a pause."""
        if not (shown := self.view.scene.round):
            return 0
        if shown.stopped_at_ms is not None:
            return shown.stopped_at_ms
        return self.server_ms - shown.origin_ms

    @property
    def gain(self) -> str:
        """What the round whose results are showing brought this pupil, if anything."""
        me, shown = self.view.me, self.view.scene.round
        if shown and me.team in shown.void_for:
            return text("round.void")
        return text("pupil.gained", points=me.score.gained) if me.score.gained else ""

    def cue[Cue: Model](self, kind: type[Cue]) -> Cue | None:
        heard = self.heard.get(kind)
        return heard.message if heard and isinstance(heard.message, kind) else None

    def left_ms(self, ends_ms: int | None) -> float | None:
        return None if ends_ms is None else ends_ms - self.round_ms

    def act(self, action: Action) -> Act:
        shown = self.view.scene.round
        return Act(round=shown.id if shown else 0, action=action)


def team_name(team: TeamId) -> str:
    return text(f"team.{TEAM_NAMES[team].lower()}")
