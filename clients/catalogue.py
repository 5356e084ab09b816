"""The web pages' sentences, with the Python clients' own laid over them."""

import json
from functools import cache
from importlib.resources import files

from game_rules.errors import UserError
from game_rules.protocol.messages import Refused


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
    pages, own = (
        json.loads(files("clients").joinpath("text", name).read_bytes())
        for name in ("en.json", "camera.en.json")
    )
    return dict(pages | own)
