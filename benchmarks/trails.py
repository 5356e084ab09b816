"""Whether trails are drawn on a 720p clip faster than it plays: `python -m benchmarks.trails`.

The clip is generated: a grainy, panning background, with a trail that sweeps the whole picture.
The time is the whole command's, from starting Python to the finished file.
"""

import math
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import cv2
import numpy as np
from cv2.typing import MatLike

from benchmarks.local_server import HANDPLAY
from lab.video.film import write_steady
from lab.video.geometry import Size

SIZE = Size(1280, 720)
FPS = 30
SECONDS = 20


def render_s(folder: Path, frames: int) -> float:
    clip, positions = folder / "clip.mp4", folder / "positions.csv"
    write_steady(clip, _pan(frames), SIZE, FPS)
    rows = (
        f"{n},{640 + 560 * math.sin(n / 9):.1f},{360 + 300 * math.cos(n / 7):.1f}\n"
        for n in range(frames)
    )
    positions.write_text("frame,x,y\n" + "".join(rows))
    command = ["video", "trails", str(clip), str(positions), "-o", str(folder / "trails.mp4")]
    started = perf_counter()
    subprocess.run([*HANDPLAY, *command], check=True)
    return perf_counter() - started


def _pan(frames: int) -> Iterator[MatLike]:
    chance = np.random.default_rng(0)
    scenery = cv2.resize(chance.integers(0, 256, (45, 80, 3), np.uint8), SIZE)
    for frame in range(frames):
        grain = chance.integers(0, 8, scenery.shape, np.uint8)
        yield cv2.add(np.roll(scenery, 3 * frame, axis=1), grain)


def main() -> None:
    with TemporaryDirectory() as folder:
        took_s = render_s(Path(folder), SECONDS * FPS)
    print(f"{SECONDS} s of {SIZE} at {FPS} fps: {took_s:.1f} s, {SECONDS / took_s:.2f} x real time")
    if cpu_s := os.times().children_user + os.times().children_system:  # Windows gives 0.
        print(f"It used {cpu_s:.1f} s of CPU.")
    if took_s > SECONDS:
        sys.exit("That is slower than real time.")


if __name__ == "__main__":
    main()
