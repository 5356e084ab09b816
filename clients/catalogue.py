"""The web pages' sentences, with the Python clients' own laid over them."""

import json
from functools import cache
from pathlib import Path

from game_rules.errors import UserError
from game_rules.protocol.messages import Refused

_CLIENTS = Path(__file__).parent
_PARTS = ("text/en.json", "web/src/games/*/en.json", "text/camera.en.json", "games/*/en.json")


class RefusedError(UserError):
    def __init__(self, refused: Refused) -> None:
        super().__init__(text(f"refused.{refused.code}", limit=refused.limit))
        self.code = refused.code


def text(key: str, /, **values: object) -> str:
    return _catalogue()[key].format(**values)


def counted(stem: str, count: int) -> str:
    return text(f"{stem}.{'one' if count == 1 else 'other'}", count=count)


@cache
def _catalogue() -> dict[str, str]:
    parts = (json.loads(file.read_bytes()) for part in _PARTS for file in _CLIENTS.glob(part))
    return {key: sentence for part in parts for key, sentence in part.items()}
