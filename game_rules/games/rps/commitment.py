"""The proof that the machine chose first: a hash that goes out at the freeze, opened afterwards."""

from hashlib import sha256
from typing import Literal, Self

from game_rules.hands.reading import Move
from game_rules.model import Model
from game_rules.throws.moves import MOVES


class Commitment(Model):
    type: Literal["commitment"] = "commitment"
    round: int
    sha256: str
    """Of the UTF-8 text `round:move:nonce`, in hexadecimal."""

    @classmethod
    def to(cls, round_number: int, move: Move, nonce: str) -> Self:
        digest = sha256(f"{round_number}:{move}:{nonce}".encode()).hexdigest()
        return cls(round=round_number, sha256=digest)


def random_move(secret: str) -> Move:
    return MOVES[int.from_bytes(sha256(secret.encode()).digest()) % len(MOVES)]
