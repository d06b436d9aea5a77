"""Moodle 4 sets formulas with MathJax 2.7, which knows fewer commands than the MathJax of cards and paper."""

import re

from cardwright.markup.macros import expand

_EXTENSIONS = {
    "cancel": "[bx]?cancel|cancelto",
    "color": "(?:text)?color|f?colorbox",
    "enclose": "enclose",
    "extpfeil": "xtwohead(?:left|right)arrow|xmapsto|xlongequal|xtofrom",
    "mhchem": "ce|pu",
}
_NEEDS_EXTENSION = re.compile(
    rf"\\(?:{'|'.join(f'(?P<{name}>{commands})' for name, commands in _EXTENSIONS.items())})(?![a-zA-Z])"
)
_STAND_INS = r"""
\def\textnormal{\textrm} \def\textup{\textrm} \def\coloneqq{\mathrel{:=}} \def\eqqcolon{\mathrel{=:}}
\def\bra#1{\langle{#1}\vert} \def\ket#1{\vert{#1}\rangle} \def\braket#1{\langle{#1}\rangle}
\def\degree{{}^\circ}
"""
_HAS_STAND_IN = re.compile(r"\\(?:textnormal|textup|coloneqq|eqqcolon|bra|ket|braket|degree)(?![a-zA-Z])")
_UNKNOWN = re.compile(
    r"""(?x) \\begin\{(?:CD|[dr]+cases\*?|(?:sub)?numcases|\w*(?:matrix|cases)\*|[pbBvV]smallmatrix
        |flalign\*?|x+alignat\*?|multlined|[lr]gathered|spreadlines|prooftree|empheq)\}
    | \\(?:sym[a-z]+|math(?:up|normal|bf[a-z]+|sf[a-z]+|[lrc]lap|mbox|makebox)
        |[Uu]p(?!(?:down)?arrow|lus|harp|silon|uparrow|root)[a-z]+
        |text(?!(?:rm|it|bf|sf|tt|style|color)(?![a-z]))[a-z]+
        |x(?:Left|Right|hook|leftright|(?:left|right)[a-z]*harp)[a-z]*|[Cc]olon[a-z]+|[a-zA-Z]+colon
        |Bra|Ket|Braket|[Kk]etbra|[Ss]et|ohm|celsius|micro|perthousand|centernot|(?:cell|row|column)color
        |framebox|(?:over|under)bracket|overunderset|splitd?frac|prescript|Aboxed|bigtimes|cramped[a-z]*
        |[lr]paren|clap|adjustlimits|(?:short)?vdotswithin)(?![a-zA-Z])"""
)


def for_older_mathjax(tex: str) -> tuple[str, list[str]]:
    """TeX that means the same to both, and the commands in it that the older one would show in red."""
    if _HAS_STAND_IN.search(tex):
        tex = expand(tex, _STAND_INS)
    needed = dict.fromkeys(found.lastgroup for found in _NEEDS_EXTENSION.finditer(tex))
    return "".join(rf"\require{{{name}}}" for name in needed) + tex, _UNKNOWN.findall(tex)
