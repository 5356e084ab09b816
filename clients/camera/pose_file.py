"""Adds captured hands to a pose file, which only its owner can read."""

import json
import secrets
from codecs import BOM_UTF8
from pathlib import Path

import cv2

from clients.camera.pose_list import WantedPose
from clients.camera.tracker import Sight
from game_rules.errors import UserError

_DECIMALS = 4


class PoseFile:
    def __init__(self, path: Path, person: str, source: str, *, pictures: bool) -> None:
        self.hands_added = 0
        self._path = path
        self._origin = {"source": source, "person": person}
        self._picture_folder = path.with_name(f"{path.stem}-pictures") if pictures else None

        earlier = path.read_bytes().removeprefix(BOM_UTF8) if path.is_file() else b""
        if path.suffix != ".jsonl" or earlier.lstrip()[:1] not in (b"", b"{"):
            raise UserError(f"Cannot add poses to {path}; name a plain .jsonl file in UTF-8.")
        path.touch(mode=0o600)
        path.chmod(0o600)
        if earlier and not earlier.endswith(b"\n"):
            self._append("")

    def add(self, pose: WantedPose, sight: Sight) -> None:
        """A picture with no hand in it is noted too, since that measures the tracker."""
        width, height = sight.size
        image, world = (
            hands[0].astype(float).round(_DECIMALS).tolist() if len(hands) else None
            for hands in (sight.image, sight.world)
        )
        record_id = f"{pose.name}-{secrets.token_hex(6)}"
        if self._picture_folder:
            self._picture_folder.mkdir(mode=0o700, exist_ok=True)
            file = self._picture_folder / f"{record_id}.jpg"
            file.touch(mode=0o600)
            file.write_bytes(cv2.imencode(".jpg", sight.picture.pixels)[1].tobytes())
        seen = {"width": width, "height": height, "image": image, "world": world}
        self._append(json.dumps({"id": record_id, **self._origin, **pose.labels, **seen}))
        self.hands_added += image is not None

    def _append(self, line: str) -> None:
        with self._path.open("ab") as file:
            file.write(f"{line}\n".encode())
