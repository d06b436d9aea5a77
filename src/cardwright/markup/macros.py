r"""Expands the author's TeX macros in place.

Anki keeps one MathJax for a whole review session, so a `\newcommand` sent with one card would change
the next. Expanded formulas depend on nothing.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from cardwright.markup.errors import MarkupError
from cardwright.markup.spans import splice

MAX_EXPANSIONS = 2_000
MAX_GROWTH = 100_000

DEFINERS = "(?:re)?newcommand|providecommand|g?def|DeclareMathOperator"
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|#\d|.", re.DOTALL)
_DEFINITION = re.compile(
    rf"\\(?P<how>{DEFINERS})(?P<star>\*?)\s*"
    r"\{?\s*(?P<name>\\[a-zA-Z]+|\\.)\s*\}?\s*"
    r"(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\[\]]*)\])?|(?P<pattern>(?:#\d)*))\s*"
)
_BRACE = re.compile(r"\\.|[{}]")
# Settings can spell characters that no note can hold. Anki drops control characters, which could join the
# text on both sides into a command, and noncharacters are our own marks.
_FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f\ufdd0-\ufdef]")
_WORD = re.compile(r"\\[a-zA-Z]+")


class _Macro(NamedTuple):
    body: list[str]
    arguments: int
    default: list[str] | None


class CardMacros:
    """Expands the formulas of one card. A definition in one of them is taken out, and holds for the rest."""

    def __init__(self, definitions: str) -> None:
        self.definitions = definitions

    def expand(self, tex: str) -> str:
        if "command" in tex or "def" in tex or "Declare" in tex:
            found = list(find_definitions(tex))
            for start, end in found:
                self.definitions = f"{self.definitions.replace(tex[start:end], '')}{tex[start:end]}"
            tex = splice(tex, ((start, end, " ") for start, end in found))
        return expand(tex, self.definitions) if self.definitions else tex


def find_definitions(tex: str, heads: str = _DEFINITION.pattern) -> Iterator[tuple[int, int]]:
    """The start and end of each whole definition. `heads` matches all of one that comes before its body."""
    done = 0
    for head in re.finditer(heads, tex):
        if head.start() < done or not tex.startswith("{", head.end()):
            continue
        depth, done = 0, len(tex)
        for brace in _BRACE.finditer(tex, head.end()):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if not depth:
                done = brace.end()
                yield head.start(), done
                break


def expand(tex: str, macros: str) -> str:
    """`tex` with the definitions in `macros` applied; exactly `tex` if it uses none."""
    if not macros or "\\" not in tex:
        return tex
    known = _parse(macros)
    pending = _TOKEN.findall(tex)[::-1]
    if known.keys().isdisjoint(pending):
        return tex
    done: list[str] = []
    expansions = growth = 0
    while pending:
        token = pending.pop()
        macro = known.get(token)
        if macro is None:
            if token.isalpha() and done and _WORD.fullmatch(done[-1]):
                done.append(" ")
            done.append(token)
            continue
        arguments = {f"#{n}": value for n, value in enumerate(_take_arguments(token, macro, pending), 1)}
        for piece in reversed(macro.body):
            replacement = arguments.get(piece, [piece])
            pending += reversed(replacement)
            growth += len(replacement)
            if expansions > MAX_EXPANSIONS or growth > MAX_GROWTH:
                raise MarkupError(
                    f"the macro `{token}` expands without end; do not define it by itself", token
                )
        expansions += 1
    return "".join(done)


def _take_arguments(name: str, macro: _Macro, pending: list[str]) -> list[list[str]]:
    arguments = []
    if macro.default is not None:
        arguments.append(_take_group(name, pending, "]") if pending[-1:] == ["["] else macro.default)
    while len(arguments) < macro.arguments:
        while pending and pending[-1].isspace():
            pending.pop()
        if not pending or pending[-1] == "}":
            raise MarkupError(f"the macro `{name}` lacks an argument; it takes {macro.arguments}", name)
        arguments.append(_take_group(name, pending, "}") if pending[-1] == "{" else [pending.pop()])
    return arguments


def _take_group(name: str, pending: list[str], closer: str) -> list[str]:
    pending.pop()
    group: list[str] = []
    depth = 0
    while pending:
        token = pending.pop()
        if token == closer and not depth:
            return group
        depth += (token == "{") - (token == "}")
        group.append(token)
    raise MarkupError(f"a `{closer}` is missing after the macro `{name}`; close the bracket", name)


@lru_cache(maxsize=64)
def _parse(macros: str) -> dict[str, _Macro]:
    known: dict[str, _Macro] = {}
    macros = _FORBIDDEN.sub("", macros)
    definitions = list(_DEFINITION.finditer(macros))
    ends = [definition.start() for definition in definitions[1:]] + [len(macros)]
    for definition, end in zip(definitions, ends, strict=False):
        name, default = definition["name"], definition["default"]
        rest = _TOKEN.findall(macros, definition.end(), end)[::-1]
        try:
            (body,) = _take_arguments(name, _Macro([], 1, None), rest)
        except MarkupError:
            raise MarkupError(
                f"the definition of the macro `{name}` is incomplete; close its braces"
            ) from None
        if definition["how"] == "DeclareMathOperator":
            body = ["\\operatorname", *definition["star"], "{", *body, "}"]
        if definition["how"] != "providecommand" or name not in known:
            count = int(definition["count"] or 0) or len(definition["pattern"] or "") // 2
            known[name] = _Macro(body, count, None if default is None else _TOKEN.findall(default))
    return known
