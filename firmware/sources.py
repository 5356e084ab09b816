"""Finds the micro:bit's modules, and joins those of one program into one list of statements."""

import ast
from importlib.resources import files

BOARD_PACKAGE = "firmware.board"
_ONLY_FOR_TYPES = ("__future__", "collections.abc")


def source_of(module: str) -> str:
    return (files(BOARD_PACKAGE) / f"{module}.py").read_text(encoding="utf-8")


def joined(module: str) -> ast.Module:
    """A module after everything that it imports from the micro:bit's folder, each once."""
    seen: set[str] = set()
    imports: dict[str, ast.stmt] = {}
    body: list[ast.stmt] = []

    def add(name: str) -> None:
        seen.add(name)
        for statement in ast.parse(source_of(name)).body:
            match statement:
                case ast.ImportFrom(module=str(path)) if path.startswith(BOARD_PACKAGE):
                    if (needed := path.rpartition(".")[2]) not in seen:
                        add(needed)
                case ast.ImportFrom(module=path) if path in _ONLY_FOR_TYPES:
                    pass
                case ast.ImportFrom(module=path, names=names):
                    merged = imports.setdefault(f"from {path}", ast.ImportFrom(path, [], 0))
                    assert isinstance(merged, ast.ImportFrom)
                    known = {alias.name for alias in merged.names}
                    merged.names += [alias for alias in names if alias.name not in known]
                case ast.Import():
                    imports[ast.unparse(statement)] = statement
                case _:
                    body.append(statement)

    add(module)
    return ast.Module([*imports.values(), *body], [])
