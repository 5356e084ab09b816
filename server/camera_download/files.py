"""What a device needs to track hands, as one run of bytes that it can take up at any point."""

import hashlib
import lzma
from collections.abc import Sequence
from pathlib import Path
from typing import Self

_PARTS = ("mediapipe.wasm", "starter.task", "rest")
"""In the order of need. scripts/camera_files.py packs them, and says what each is."""
_PARTS_TO_START = 2


class CameraFiles:
    def __init__(self, parts: Sequence[bytes]) -> None:
        self.data = b"".join(parts)
        self.sizes = [len(part) for part in parts]
        self.version = hashlib.sha256(self.data).hexdigest()[:16]
        self.bytes_to_start = sum(self.sizes[:_PARTS_TO_START])

    @classmethod
    def read(cls, folder: Path, own_model: bytes | None) -> Self:
        """A teacher's own model takes the place of both of ours."""
        wasm, *models = ((folder / f"{name}.xz").read_bytes() for name in _PARTS)
        if own_model:
            models = [lzma.compress(own_model, check=lzma.CHECK_CRC32, preset=0)]
        return cls([wasm, *models])
