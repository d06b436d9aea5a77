"""Formulas to trees. Python's parser sees only the shape, with every word and number masked."""

import ast
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from cardwright.model import excerpt
from cardwright.problems.errors import ProblemError
from cardwright.problems.placeholders import NAME

MAX_TOKENS = 600
MAX_DEPTH = 80
_MAX_NUMBER_LENGTH = 40
_MAX_EXPONENT = 1000

KEYWORDS = ("if", "else", "and", "or", "not")
STRING = r""""[^"\n]*+"|'[^'\n]*+'|“[^”\n]*+”"""
_TOKEN = re.compile(
    rf"""(?P<number>(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE](?P<exponent>[-+]?[0-9]++))?)
    |(?P<name>{NAME})|(?P<text>{STRING})|(?P<sign>\*\*|//|[=!<>]=|[-+*/%^@<>=()\[\],×·÷−≤≥≠≈²³])|(?P<other>\S)""",
    re.VERBOSE,
)
_SPELLINGS = (
    {"^": "**", "²": "** two", "³": "** three", "÷": "/", "−": "-", "≤": "<=", "≥": ">=", "≠": "!="}
    | dict.fromkeys("@×·", "*")
    | dict.fromkeys("=≈", "==")
)
_ADVICE = {
    ".": "a formula has no attributes or methods; use a function, such as `transpose(A)`",
    "!": "write `factorial(n)`",
    "|": "write `abs(x)`",
    "\\": "this is a formula, not TeX: write `sqrt(x)` or `a / b`",
    "_": "a name starts with a letter",
    '"': "close the quotation",
    "'": "close the quotation; a name cannot hold a prime",
}
_OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Pow: "^",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.And: "and",
    ast.Or: "or",
    ast.Not: "not",
    ast.USub: "-x",
}

NUMBER, VARIABLE, TEXT = "<number>", "<name>", "<text>"
EXACT = "<exact>"
"""A leaf that holds a value which is already worked out. No text is read as one."""


class Node(NamedTuple):
    """An operator or a function with its arguments, or a leaf with its value."""

    head: str
    arguments: tuple["Node", ...] = ()
    value: Any = None

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.arguments


def parse_formula(text: str) -> Node:
    leaves = {"two": Node(NUMBER, value=Fraction(2)), "three": Node(NUMBER, value=Fraction(3))}
    words: list[str] = []
    for token in _TOKEN.finditer(text):
        if len(words) == MAX_TOKENS:
            raise ProblemError(f"this formula has more than {MAX_TOKENS} parts; split it into steps")
        if token["other"]:
            raise ProblemError(f"`{token[0]}` is not allowed: {_ADVICE.get(token[0], 'remove it')}")
        if token["sign"] or token[0] in KEYWORDS:
            words.append(_SPELLINGS.get(token[0], token[0]))
        else:
            words.append(f"leaf{len(words)}")
            leaves[words[-1]] = _leaf(token)
    if not words:
        raise ProblemError("a formula is missing here")
    shape = " ".join(words)
    try:
        return _convert(ast.parse(shape, mode="eval").body, leaves, 0)
    except (SyntaxError, RecursionError, MemoryError):
        raise ProblemError(f"cannot read `{excerpt(text)}`: {_likely_cause(shape)}") from None


def _leaf(token: re.Match[str]) -> Node:
    if token["name"]:
        return Node(VARIABLE, value=token[0])
    if token["text"]:
        return Node(TEXT, value=token[0][1:-1])
    if len(token[0]) > _MAX_NUMBER_LENGTH or abs(int(token["exponent"] or 0)) > _MAX_EXPONENT:
        raise ProblemError(f"the number `{excerpt(token[0])}` is too long, too large or too small")
    return Node(NUMBER, value=Fraction(token[0]))


def _convert(tree: ast.expr, leaves: dict[str, Node], depth: int) -> Node:
    if depth > MAX_DEPTH:
        raise ProblemError(f"this formula is nested more than {MAX_DEPTH} deep; split it into steps")

    def node(head: str, *arguments: ast.expr) -> Node:
        return Node(head, tuple(_convert(argument, leaves, depth + 1) for argument in arguments))

    match tree:
        case ast.Name(id=leaf):
            return leaves[leaf]
        case ast.UnaryOp(op=ast.UAdd(), operand=operand):
            return _convert(operand, leaves, depth + 1)
        case ast.UnaryOp(op=operator, operand=operand):
            return node(_OPERATORS[type(operator)], operand)
        case ast.BinOp(left=left, op=operator, right=right):
            return node(_OPERATORS[type(operator)], left, right)
        case ast.BoolOp(op=operator, values=values):
            return node(_OPERATORS[type(operator)], *values)
        case ast.Compare(left=left, ops=operators, comparators=others):
            pairs = zip(operators, [left, *others], others, strict=False)
            links = tuple(node(_OPERATORS[type(operator)], *sides) for operator, *sides in pairs)
            return links[0] if len(links) == 1 else Node("and", links)
        case ast.IfExp(test=test, body=body, orelse=otherwise):
            return node("if", test, body, otherwise)
        case ast.List(elts=[_, *_] as items):
            return node("[]", *items)
        case ast.Tuple(elts=[_, _, *_] as items):
            return node("()", *items)
        case ast.Subscript(value=array, slice=index):
            return node("x[]", array, *(index.elts if isinstance(index, ast.Tuple) else [index]))
        case ast.Call(
            func=ast.Name(id=leaf), args=[ast.Compare(left, [ast.Eq()], [right]), unknown], keywords=[]
        ) if leaves[leaf].value in ("solve", "roots"):
            return node("roots", ast.BinOp(left, ast.Sub(), right), unknown)
        case ast.Call(func=ast.Name(id=leaf), args=arguments, keywords=[]) if leaves[leaf].head == VARIABLE:
            return node(leaves[leaf].value, *arguments)
    raise SyntaxError


def _likely_cause(shape: str) -> str:
    if shape.count("(") != shape.count(")") or shape.count("[") != shape.count("]"):
        return "its brackets do not match"
    if re.search(r"(?:leaf\d+|[)\]]) (?:leaf|\()", shape):
        return "an operator may be missing; write products with `*`, as in `2 * (a + b)`"
    return "it is not a complete formula"
