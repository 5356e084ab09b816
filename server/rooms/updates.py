"""Brings each client's copy of its view up to date, without the cost growing as the class squared.

Two things see to that. A client that asked for patches is sent only what changed, so a long list of
seats is sent once. And a change that only tells a player about classmates may wait for more like
it, for longer in a larger class, so each player hears about as often in any class.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from game_rules.protocol import messages
from game_rules.protocol.patches import Json, are_within, changes_between
from game_rules.protocol.views import PlayerView, Scene, View
from server.sockets.transport import Packet, pack

_WAIT_FOR_EACH_CLIENT_S = 0.025


@dataclass(slots=True)
class ShownView:
    takes_patches: bool = False
    json: Json = None
    has_news: bool = False
    """The client has added a cue to its copy, which the next view must replace even if the same."""
    is_awaited: bool = False
    """The client or the teacher has just done something, so nothing may be held back."""


class Updates:
    def __init__(self, compose_again: Callable[[], None]) -> None:
        self._compose_again = compose_again
        self._scene: tuple[Scene, Json] | None = None
        self._waiting = False
        self._told_of_classmates = self._held_back = False

    def next_for(self, shown: ShownView, view: View) -> Packet | None:
        """What to send, if anything. It is taken as sent."""
        json = self._as_json(view)
        is_awaited, shown.is_awaited = shown.is_awaited, False
        if json == shown.json and not shown.has_news:
            return None
        changes = shown.json and changes_between(shown.json, json)
        may_wait = view.about_classmates if isinstance(view, PlayerView) and not is_awaited else ()
        if changes and may_wait and are_within(changes, may_wait):
            if self._waiting:
                self._held_back = True
                return None
            self._told_of_classmates = True
        is_patch = shown.takes_patches and shown.json
        shown.json, shown.has_news = json, False
        return pack(messages.Patch(changes=changes) if is_patch else messages.Update(view=view))

    def finish(self, clients: int) -> None:
        """Once every client has had its turn at `next_for`."""
        if self._told_of_classmates:
            self._told_of_classmates, self._waiting = False, True
            asyncio.get_running_loop().call_later(clients * _WAIT_FOR_EACH_CLIENT_S, self._end_wait)

    def _end_wait(self) -> None:
        self._waiting = False
        if self._held_back:
            self._held_back = False
            self._compose_again()

    def _as_json(self, view: View) -> Json:
        """Everyone has the same scene, which is about half of a player's view."""
        if not self._scene or self._scene[0] is not view.scene:
            self._scene = view.scene, view.scene.model_dump(mode="json")
        json = view.model_dump(mode="json", exclude={"scene"})
        json["scene"] = self._scene[1]
        return json
