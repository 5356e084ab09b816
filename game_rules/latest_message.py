"""A feed that holds one message: the latest."""

from game_rules.model import Model


class LatestMessage[Message: Model]:
    def __init__(self, first: Message | None = None) -> None:
        self._latest = first
        self._unsent: Message | None = None

    def set(self, message: Message) -> None:
        if message != self._latest:
            self._latest = self._unsent = message

    def snapshot(self) -> Message | None:
        return self._latest

    def drain(self) -> Message | None:
        unsent, self._unsent = self._unsent, None
        return unsent
