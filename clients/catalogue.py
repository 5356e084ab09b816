"""The sentences for refusals, from the catalogue that the web pages use."""

import json
from functools import cache
from importlib.resources import files

from game_rules.errors import UserError
from game_rules.protocol.messages import Refused


class RefusedError(UserError):
    def __init__(self, refused: Refused) -> None:
        super().__init__(_catalogue()[f"refused.{refused.code}"].format(limit=refused.limit))
        self.code = refused.code


@cache
def _catalogue() -> dict[str, str]:
    return dict(json.loads(files("clients").joinpath("text/en.json").read_bytes()))
