"""Gathers the commands, and turns a user's mistake into one plain line."""

import sys
from importlib import import_module
from io import TextIOWrapper
from pkgutil import iter_modules

import handplay
from game_rules.errors import UserError
from handplay.app import app

# Commands are listed in the order of their import, and a teacher needs `serve` first.
for module in ("serve", *(each.name for each in iter_modules(handplay.__path__))):
    if module not in ("__main__", "main"):
        import_module(f"handplay.{module}")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # Redirected on Windows, it would be cp1252.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app()
    except UserError as error:
        sys.exit(str(error))
    except OSError as error:
        if not error.filename:
            raise
        sys.exit(f"Cannot use {error.filename}: {error.strerror}.")
