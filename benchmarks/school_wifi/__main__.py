"""How the product feels through a school's Wi-Fi, which a proxy on loopback imitates.

HANDPLAY_DATA=FOLDER python -m benchmarks.school_wifi [--quick] [--json]

Each part also runs by itself, as `python -m benchmarks.school_wifi.PART`.
"""

from importlib import import_module

from benchmarks.reporting import run

PARTS: list[str] = [
    # One to a line, in the order of their figures.
    "ink",
    "throws",
    "stalls",
    "camera_start",
    "class_size",
    "page_start",
]


def measure(quick: bool) -> dict[str, float]:
    figures: dict[str, float] = {}
    for part in PARTS:
        figures |= import_module(f"benchmarks.school_wifi.{part}").measure(quick)
    return figures


if __name__ == "__main__":
    run(measure, __doc__)
