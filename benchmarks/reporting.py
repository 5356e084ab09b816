"""The command line that the benchmarks share."""

import argparse
import json
from collections.abc import Callable, Mapping


def run(measure: Callable[[bool], Mapping[str, float]], about: str | None) -> None:
    """`measure` is told whether to be quick, which tries each path and gives only rough figures."""
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    figures = {name: round(figure, 3) for name, figure in measure(options.quick).items()}
    lines = (f"{name:40} {figure}" for name, figure in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))
