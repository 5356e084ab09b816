"""Figures as Markdown tables, which read as well in a terminal as in the docs."""

from collections.abc import Sequence


def table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the heading, and the first column is aligned left."""
    first, *widths = (max(2, *map(len, column)) for column in zip(*rows, strict=True))
    rule = ["-" * first, *(":".rjust(width, "-") for width in widths)]
    return "\n".join(
        "| " + " | ".join([title.ljust(first), *map(str.rjust, cells, widths, strict=True)]) + " |"
        for title, *cells in [rows[0], rule, *rows[1:]]
    )


def percentage(count: int, total: int) -> str:
    return f"{count / total:.1%}" if total else "not available"
