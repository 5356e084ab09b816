"""Shrinks a joined program to fit a board: no comments or types, constants inlined, short names.

python-minifier prints the result. It will not rename attributes or arguments, which is where most
of the bytes are, because in general that is unsafe. Here the whole program is in view.
"""

import ast
import keyword
import string
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import chain, product

import python_minifier

_LOCAL_LETTERS = string.ascii_lowercase[:16]
_GLOBAL_LETTERS = string.ascii_lowercase[16:] + string.ascii_uppercase
_ARITHMETIC = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.Tuple, ast.operator, ast.unaryop, ast.Load)


def minified(program: ast.Module) -> list[str]:
    """The source of each top-level statement."""
    _refuse_clashes(program)
    program = _Simplifier().visit(program)
    _shorten_attributes(program)
    _shorten_globals(program)
    for function in ast.walk(program):
        if isinstance(function, ast.FunctionDef):
            _shorten_locals(function)
    return [_printed(statement) for statement in program.body]


def _printed(statement: ast.stmt) -> str:
    source = ast.unparse(statement)
    if isinstance(statement, ast.FunctionDef) and statement.decorator_list:
        # The assembler wants one instruction on each line.
        return source.replace(", ", ",").replace("    ", "\t")
    return python_minifier.minify(
        source,
        hoist_literals=False,
        rename_locals=False,
        remove_builtin_exception_brackets=False,
    )


class _Simplifier(ast.NodeTransformer):
    """Drops documentation and types, and puts each constant's value in place of its name."""

    def __init__(self) -> None:
        self._constants: dict[str, object] = {}

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        for argument in node.args.args:
            argument.annotation = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        assert node.value
        return self.generic_visit(ast.Assign([node.target], node.value, lineno=node.lineno))

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        self.generic_visit(node)
        names = _stored(node.targets)
        if not (names and all(map(str.isupper, names)) and _is_arithmetic(node.value)):
            return node
        value = ast.literal_eval(node.value)
        self._constants |= zip(names, value if len(names) > 1 else [value], strict=True)
        return None

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if isinstance(node.ctx, ast.Load) and node.id in self._constants:
            return ast.parse(repr(self._constants[node.id]), mode="eval").body
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if _is_arithmetic(node) and len(value := repr(eval(ast.unparse(node)))) < 12:
            return ast.parse(value, mode="eval").body
        return node


def _is_arithmetic(node: ast.AST) -> bool:
    return all(isinstance(part, _ARITHMETIC) for part in ast.walk(node))


def _stored(nodes: Iterable[ast.AST]) -> list[str]:
    parts = chain.from_iterable(map(ast.walk, nodes))
    return [n.id for n in parts if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]


def _top_level_names(program: ast.Module) -> list[str]:
    definitions = (ast.FunctionDef, ast.ClassDef)
    return [
        name
        for statement in program.body
        for name in (
            [statement.name] if isinstance(statement, definitions) else _stored([statement])
        )
    ]


def _refuse_clashes(program: ast.Module) -> None:
    if twice := [name for name, count in Counter(_top_level_names(program)).items() if count > 1]:
        raise ValueError(f"Two of the board's modules define {twice[0]}.")


def _short_names(uses: Counter[str], letters: str) -> dict[str, str]:
    """The shortest names for the most used."""

    def names() -> Iterator[str]:
        yield from letters
        pairs = map("".join, product(letters, string.ascii_uppercase))
        yield from (pair for pair in pairs if not keyword.iskeyword(pair))

    return dict(zip((name for name, _ in uses.most_common()), names(), strict=False))


def _runtime_attributes() -> set[str]:
    """Names that MicroPython's own objects answer to, which must stay as they are."""
    stubs = (ast.parse(stub.read_text()) for stub in (files("firmware") / "stubs").iterdir())
    functions = (node for stub in stubs for node in ast.walk(stub))
    names = {node.name for node in functions if isinstance(node, ast.FunctionDef)}
    return names.union(*map(dir, (list, bytes, str, int, array)), ["pack", "unpack_from"])


def _shorten_attributes(program: ast.Module) -> None:
    attributes = [node for node in ast.walk(program) if isinstance(node, ast.Attribute)]
    classes = (node for node in program.body if isinstance(node, ast.ClassDef))
    methods = [node for each in classes for node in each.body if isinstance(node, ast.FunctionDef)]
    ours = {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
    ours = (ours | {method.name for method in methods}) - _runtime_attributes()
    uses = Counter([*(node.attr for node in attributes), *(method.name for method in methods)])
    short = _short_names(Counter({n: uses[n] for n in sorted(ours)}), string.ascii_letters)
    for attribute in attributes:
        attribute.attr = short.get(attribute.attr, attribute.attr)
    for method in methods:
        method.name = short.get(method.name, method.name)


def _shorten_globals(program: ast.Module) -> None:
    ours = set(_top_level_names(program))
    names = [n for n in ast.walk(program) if isinstance(n, ast.Name) and n.id in ours]
    short = _short_names(Counter(name.id for name in names), _GLOBAL_LETTERS)
    for name in names:
        name.id = short[name.id]
    for argument in ast.walk(program):
        if isinstance(argument, ast.arg):  # It may hide a global of the same name.
            argument.arg = short.get(argument.arg, argument.arg)
    for statement in program.body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            statement.name = short.get(statement.name, statement.name)


def _shorten_locals(function: ast.FunctionDef) -> None:
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    if function.decorator_list:  # Assembly: the arguments are registers, and labels are local.
        calls = (node for node in ast.walk(function) if isinstance(node, ast.Call))
        ours = {ast.unparse(c.args[0]) for c in calls if ast.unparse(c.func) == "label"}
    else:
        ours = {argument.arg for argument in function.args.args} | set(_stored(function.body))
    uses = Counter(name.id for name in names if name.id in ours)
    short = _short_names(uses, _LOCAL_LETTERS)
    for name in names:
        name.id = short.get(name.id, name.id)
    for argument in function.args.args:
        argument.arg = short.get(argument.arg, argument.arg)
