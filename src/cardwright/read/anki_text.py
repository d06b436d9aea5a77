"""The fields of an Anki export as our Markdown."""

import re
from html import unescape

from cardwright.read.sides import replace_in_prose

_SOUND = r"\[sound:(?P<sound>[^\[\]\x01-\x05]++)\]"
_PIECE = rf"""(?sx) \\\((?P<inline>(?:(?!\\[()]).)*+)\\\) | \\\[(?P<display>(?:\\\\\[\d|(?!\\[\[\]]).)*+)\\\]
    | \[\$\](?P<latex>(?:(?!\[/?\$).)*+)\[/\$\] | \[\$\$\](?P<latex_display>(?:(?!\[/?\$).)*+)\[/\$\$\]
    | <anki-mathjax(?P<block>\ block="true")?>(?P<element>[^<]*+)</anki-mathjax>
    | {_SOUND} | (?P<tag></?[a-zA-Z][^<>]*+>) | (?P<space>\s*\n\s*+|&nbsp;)
    | (?P<sign>[*_`~$\\\[\]|] | =(?==) | %(?=%) | ^[-+#>] | (?<=^\d)[.)] | (?<=^\d\d)[.)])"""


def from_anki_text(field: str) -> str:
    return replace_in_prose(_SOUND, r"![[\g<sound>]]", field) if "[sound:" in field else field


def from_anki_html(field: str) -> str:
    """Tags stay. Signs that Markdown would act on become entities, which also work inside HTML blocks."""
    in_pre = False

    def convert(piece: re.Match[str]) -> str:
        nonlocal in_pre
        match piece.lastgroup:
            case "sign":
                return f"&#{ord(piece[0])};"
            case "space":
                return piece[0].replace("\n", "<br>") if in_pre else " "
            case "tag":
                in_pre = piece[0].startswith("<pre") or (in_pre and piece[0] != "</pre>")
                return piece[0].replace("\n", " ")
            case "sound":
                return f"![[{unescape(piece['sound'])}]]"
        tex = " ".join(unescape(re.sub(r"<[^<>]*+>", " ", piece[piece.lastgroup or 0])).split())
        is_displayed = piece["block"] or "display" in (piece.lastgroup or "")
        return f"$${tex}$$" if is_displayed else rf"\({tex}\)"

    return re.sub(_PIECE, convert, field).strip()
