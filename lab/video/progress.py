"""Progress and notes, which go to standard error."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import track

T = TypeVar("T")


def with_progress(items: Iterable[T], title: str, total: int | None = None) -> Iterator[T]:
    """The bar vanishes afterwards, so that a failure is still one line."""
    console = Console(stderr=True)
    hidden = not console.is_terminal
    yield from track(items, title, total, console=console, transient=True, disable=hidden)


def tell(note: str) -> None:
    print(note, file=sys.stderr)
