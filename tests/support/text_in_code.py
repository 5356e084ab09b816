"""Reads source files for the catalogue's keys, and for words that should have been keys."""

import ast
import re
from dataclasses import dataclass, field

import tree_sitter_typescript
from jinja2 import Environment, nodes
from tree_sitter import Language, Parser

HOLE = "\0"
"""Stands for whatever is put into a string as the program runs."""

_TSX = Parser(Language(tree_sitter_typescript.language_tsx()))
_TS = Parser(Language(tree_sitter_typescript.language_typescript()))
_SHOWN_ATTRIBUTES = ("alt", "aria-label", "label", "placeholder", "title")
_SHOWING_CALLS = ("alert", "announce", "confirm", "prompt", "say")
_PASSING_ON = ("jsx_expression", "parenthesized_expression", "arguments")
_FUNCTIONS = ("arrow_function", "function_declaration", "function_expression", "method_definition")
_WORD = re.compile(r"[^\W\d_]{2}")
_SENTENCE = re.compile(r"[A-Z][a-z']*,? [a-z]+")


@dataclass
class Reading:
    strings: set[str] = field(default_factory=set)
    fields: set[str] = field(default_factory=set)
    """The names in objects, which keys are also put together from."""
    calls: list[tuple[str, set[str] | None]] = field(default_factory=list)
    """Each key that is asked for by name, and the values that it is given, where that is plain."""
    loose_words: set[str] = field(default_factory=set)
    early_calls: list[str] = field(default_factory=list)
    """Made as a module loads, so their words would not follow a change of language."""


def read_source(name, source):
    readers = {"py": _python, "html": _template, "ts": _typescript, "tsx": _typescript}
    kind = name.rpartition(".")[2]
    return readers[kind](source, kind)


def _python(source, _):
    found = Reading()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Constant(str(text)):
                found.strings.add(text)
            case ast.JoinedStr(parts):
                found.strings.add(
                    "".join(
                        each.value if isinstance(each, ast.Constant) else HOLE for each in parts
                    )
                )
            case ast.Call(ast.Name("Phrase" | "text"), [ast.Constant(str(key))], values):
                names = {each.arg for each in values}
                found.calls.append((key, None if None in names else names))
    return found


def _template(source, _):
    found, tree = Reading(), Environment().parse(source)
    found.strings = {each.value for each in tree.find_all(nodes.Const) if type(each.value) is str}
    found.strings |= {
        "".join(each.value if isinstance(each, nodes.Const) else HOLE for each in joined.nodes)
        for joined in tree.find_all(nodes.Concat)
    }
    for call in tree.find_all(nodes.Call):
        match call:
            case nodes.Call(node=nodes.Name(name="t"), args=[nodes.Const(value=key)]):
                found.calls.append((key, {each.key for each in call.kwargs}))
    markup = HOLE.join(each.data for each in tree.find_all(nodes.TemplateData))
    shown = re.findall(rf'(?:{"|".join(_SHOWN_ATTRIBUTES)})="([^"]*)"', markup)
    shown += re.split(r"<[^>]*>", markup)
    shown += (
        text
        for output in tree.find_all(nodes.Output)
        for each in output.nodes
        for text in _printed_strings(each)
    )
    found.loose_words = {each.strip() for each in shown if _WORD.search(each)}
    return found


def _printed_strings(node):
    match node:
        case nodes.Const(value=str(text)):
            yield text
        case nodes.CondExpr(expr1=one, expr2=other) | nodes.BinExpr(left=one, right=other):
            yield from _printed_strings(one)
            yield from _printed_strings(other)


def _typescript(source, kind):
    found = Reading()
    waiting = [(_TSX if kind == "tsx" else _TS).parse(source.encode()).root_node]
    while waiting:
        node = waiting.pop()
        waiting += node.named_children
        if node.type in ("string", "template_string", "jsx_text"):
            text = _text_of(node)
            found.strings.add(text)
            if _is_loose(node, text):
                found.loose_words.add(text.strip())
        elif node.type == "pair":
            found.fields.add(node.child_by_field_name("key").text.decode())
        elif _called(node) in ("t", "counted"):
            found.calls += _keys_asked_for(node)
            if not any(each.type in _FUNCTIONS for each in _around(node)):
                found.early_calls.append(node.text.decode())
    return found


def _text_of(node):
    if node.type == "jsx_text":
        return node.text.decode()
    pieces = node.named_children
    return "".join(e.text.decode() if e.type == "string_fragment" else HOLE for e in pieces)


def _called(node):
    return node.type == "call_expression" and node.child_by_field_name("function").text.decode()


def _around(node):
    while node := node.parent:
        yield node


def _keys_asked_for(call):
    key, *rest = call.child_by_field_name("arguments").named_children
    if key.type != "string":
        return []
    names = set()
    if _called(call) == "counted":
        names, rest = {"count"}, rest[1:]
    for values in rest:
        entries = values.named_children
        if values.type != "object" or any(each.type == "spread_element" for each in entries):
            return [(_text_of(key), None)]
        names |= {(each.child_by_field_name("key") or each).text.decode() for each in entries}
    return [(_text_of(key), names)]


def _is_loose(node, text):
    """Any word that goes straight onto the page, and a sentence wherever it is but in an error."""
    around = list(_around(node))
    if any(each.type == "jsx_element" and each.text.startswith(b"<code") for each in around):
        return False
    if _SENTENCE.match(text) and not any(each.type == "new_expression" for each in around):
        return True
    return bool(_WORD.search(text)) and _is_shown(node)


def _is_shown(node):
    parent = node.parent
    match parent.type:
        case "jsx_element":
            return True
        case "jsx_attribute":
            return parent.named_children[0].text.decode() in _SHOWN_ATTRIBUTES
        case "call_expression":
            return _called(parent) in _SHOWING_CALLS
        case "ternary_expression":
            return node != parent.child_by_field_name("condition") and _is_shown(parent)
        case "binary_expression":
            operator = parent.child_by_field_name("operator").type
            return operator in ("&&", "||", "??", "+") and _is_shown(parent)
    return parent.type in _PASSING_ON and _is_shown(parent)
