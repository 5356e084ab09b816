"""Progress and notes, which go to standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress, track


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives the function that advances it. The bar stays, since its title is worth keeping."""
    with Progress(console=Console(stderr=True), redirect_stdout=False) as progress:
        bar = progress.add_task(title, total=total)
        yield lambda: progress.advance(bar)


def with_progress[T](items: Iterable[T], title: str, total: int | None = None) -> Iterator[T]:
    """The bar vanishes afterwards, so that a failure is still one line."""
    console = Console(stderr=True)
    hidden = not console.is_terminal
    yield from track(items, title, total, console=console, transient=True, disable=hidden)


def tell(note: str) -> None:
    print(note, file=sys.stderr)
