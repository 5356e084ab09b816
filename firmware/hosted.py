"""Runs the micro:bit's own source under CPython, with stand-ins for what only a micro:bit has."""

import builtins
from collections.abc import Mapping
from functools import cache
from types import CodeType, ModuleType
from typing import Any

from firmware.sources import BOARD_PACKAGE, source_of


class HostedFirmware:
    """A private copy of the micro:bit's modules, so that many micro:bits can share one process."""

    def __init__(self, stand_ins: Mapping[str, object]) -> None:
        """Stand-ins are named as the source imports them: "radio", or "firmware.board.kernels"."""
        self._modules = dict(stand_ins)

    def module(self, name: str) -> Any:
        path = f"{BOARD_PACKAGE}.{name}"
        if path not in self._modules:
            module = ModuleType(path)
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
            exec(_compiled(name), vars(module))
            self._modules[path] = module
        return self._modules[path]

    def _import(self, name: str, *arguments: Any) -> Any:
        if name.startswith(BOARD_PACKAGE):
            return self.module(name.rpartition(".")[2])
        return self._modules.get(name) or __import__(name, *arguments)


@cache
def _compiled(name: str) -> CodeType:
    return compile(source_of(name), f"firmware/board/{name}.py", "exec")
