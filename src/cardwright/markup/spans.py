r"""Finds the stretches of text in which nothing is a marker or Markdown: code, math and comments.

Readers and writers share this one scan, so they cannot disagree about where a formula ends. It is a
single regular expression because it runs over every character of every build. Each body stops at the
next opener of its own kind, which keeps the scan linear when openers are never closed.
"""

import re
from collections.abc import Iterable
from enum import StrEnum


class SpanKind(StrEnum):
    """The value is the character that stands for such a span in `mask`."""

    MATH = "\x01"
    CODE = "\x02"
    FENCE = "\x03"
    COMMENT = "\x04"
    URL = "\x05"


# Inline code and math may wrap, but not onto a line that starts a new block or a card's next side.
_WRAP = r"\n(?![ \t>]*+(?:$|[^\W\d]\w{0,20}:\s|\?\??[ \t]*$|\#{1,6}\ |[-*+]\ |```|\[!|END\b|START))"
# Display math may hold blank lines, but the start of another card means that it was left open.
_BREAK = (
    r"\n(?![ \t>]*+(?:\n[ \t>]*+(?:[QqCc]:\ |\#{1,6}\ |```)"
    r"|Q:.*+\nA:|\?\??$|END$|Back:|<!--|\[!))"
)
_COMMAND = r"\\(?:(?:text[a-z]{0,6}|[mhf]box|tag|ce)\{[^{}\n]{0,400}+\}|.)"
_INLINE = rf"(?:[^$\\\n`]++|{_COMMAND}|{_WRAP})++"
_ENVIRONMENT = r"(?:equation|align|alignat|gather|multline|eqnarray|flalign)\*?"

_SPAN = re.compile(
    rf"""(
      \$(?<!\\\$)(?:
          \$(?:[^$\\\n]++|\\.|\$(?!\$)|\\(?=\n)|{_BREAK})++\$\$
        | (?=[\\^_]){_INLINE}(?<!\s)\$
        | (?![\s$])(?!(?<=\d\$)[,.;:?!)/])                    # not "5$, "
          (?!\d[\d.,]*+[kKM]?[,;]?\ [^$\\^_=\n]*+(?<=[(/"'*-])\$)   # not "$5 or so ($x$)"
          (?!\w++[-+*/:,]\$[A-Z{{])                            # not "$HOME/$USER" or "$A$1+$B$2"
          {_INLINE}(?<!\s)\$(?!\d)
        | (?<!\d\$)(?!\d[\d.,]*+\ [a-zA-Z]{{2}})               # padded, but plainly math
          (?= [^$\\^\n]*+[\\^] | \ [^$=_\n]*+[=_][^$\n]*+(?<=\ )\$ | \ [a-zA-Z]\ \$
            | (?![\d$]|[^$\n]*?[a-zA-Z]{{3}})[^$=+<>_\n]*+[=+<>_] )
          {_INLINE}\$(?![\w\\$])
      )
    | \\(?<!\\\\)(?:
          \((?:[^\\\n]++|\\[^()\n]|{_WRAP})++\\\)
        | \[(?!(?:\d+|[^\W\d_]{{2}}[\w ,.'-]*+)\\\])           # not an escaped "[1]" or "[see note]"
          (?:[^\\\n]++|\\[^\[\]]|{_BREAK})++\\\]
        | \\\((?:[^\\\n]++|\\(?!\\[()])|{_WRAP})++\\\\\)        # doubled for Markdown's sake
        | \\\[(?:[^\\\n]++|\\\\\[\d|\\(?!\\[\[\]])|{_BREAK})++\\\\\]
        | begin\{{{_ENVIRONMENT}\}}
          (?:[^\\\n]++|\\(?!(?:begin|end)\{{{_ENVIRONMENT}\}})|{_BREAK})++\\end\{{{_ENVIRONMENT}\}}
      )
    | `(?<![`\\]`)(?:
          (?:(?<![^\n>\t]`)|(?<=[\s>:.*+-]\ `)|(?<=\A\ `))(``++)[^`\n]*+$
          (?:\n(?![ \t>]*+`\2`*+[ \t]*+$).*+)*+(?:\n.*+)?
        | (`{{0,7}}+)(?!`)(?:[^`\n]++|(?!`\3(?!`))`++|{_WRAP})++`\3
      )
    | ~(?:(?<![^\n>\t]~)|(?<=[\s>]\ ~))(~~++)[^~\n]*+$(?:\n(?![ \t>]*+~\4~*+[ \t]*+$).*+)*+(?:\n.*+)?
    | <!--(?:[^<-]++|<(?!!--)|-(?!->))*+-->
    | %(?:(?<![^\n]%)%(?:[^%]++|%(?!%))*+%%|(?<=[\s.?!>]%)(?<!\d\ %)%(?:[^%\n]++|%(?!%))++%%)
    | ://[^\s$:)>\]]*+\$[^\s)>\]]*+
    )""",
    re.VERBOSE | re.MULTILINE,
)
_STRIDE = _SPAN.groups + 1
_KINDS = {
    "$": SpanKind.MATH,
    "\\": SpanKind.MATH,
    "<": SpanKind.COMMENT,
    "%": SpanKind.COMMENT,
    ":": SpanKind.URL,
}
_FENCE_START = re.compile(r"(?:```+[^`\n]*|~~~.*)$", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"\n(?:[ \t]*>)+")


def split(text: str) -> tuple[list[str], list[str]]:
    """The prose and the spans; they alternate, and prose (perhaps empty) comes first and last."""
    pieces = _SPAN.split(text)
    return pieces[::_STRIDE], pieces[1::_STRIDE]


def join(prose: list[str], spans: list[str]) -> str:
    """The inverse of `split`."""
    pieces = prose + spans
    pieces[::2], pieces[1::2] = prose, spans
    return "".join(pieces)


def splice(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Replaces each stretch, given in order by its start and end."""
    pieces: list[str] = []
    done = 0
    for start, end, replacement in edits:
        pieces += (text[done:start], replacement)
        done = end
    return "".join(pieces) + text[done:]


def kind_of(span: str) -> SpanKind:
    """A fence that is never closed runs to the end of the text, as in Markdown."""
    return _KINDS.get(span[0]) or (SpanKind.FENCE if _FENCE_START.match(span) else SpanKind.CODE)


def mask(text: str) -> str:
    """`text` with every character of each span, line breaks included, replaced by the span's kind."""
    prose, spans = split(text)
    return join(prose, [(_KINDS.get(span[0]) or kind_of(span)) * len(span) for span in spans])


def read_math(span: str) -> tuple[str, bool]:
    """The TeX in a math span, and whether it is displayed."""
    if span[0] == "$" and span[1] != "$":
        tex, display = span[1:-1], False
    elif span[1] == "b":
        tex, display = span, True
    else:
        width = 3 if span[1] == "\\" else 2
        tex, display = span[width:-width], span[-1] != ")"
    if "\n" in tex and tex.count("\n") == len(_QUOTE_MARKS.findall(tex)):
        tex = _QUOTE_MARKS.sub("\n", tex)
    return tex, display


def formulas(text: str) -> list[tuple[str, bool]]:
    return [read_math(span) for span in split(text)[1] if kind_of(span) is SpanKind.MATH]
