"""The fields of an Anki export as our Markdown."""

import re
from html import unescape

from cardwright.read.sides import replace_in_prose

_SOUND = r"\[sound:(?P<sound>[^\[\]\x01-\x05]++)\]"
_LIST_ITEM = r"(?s)<li\b[^<>]*+>((?:(?!</?li\b).)*+)</li>"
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


def is_own_note(cells: list[str]) -> bool:
    """Whether an exported row is of one of our two note types, which hold our id in a fixed field."""
    return any(re.fullmatch(r"cw[\da-f]{14}", cell) for cell in cells[3:4] + cells[7:8])


def own_sides(cells: list[str]) -> tuple[str, str]:
    """The sides of a note of ours. A problem gives its first variant, and a choice card its choices."""
    question, answer = cells[:2]
    right = re.search(r'<div class="cw-key"[^<>]*? data-right="([\d,]*+)"', answer)
    question, _, options = question.partition('<div class="cw-part"')
    key, _, explanation = answer.partition("</template></div>") if right else ("", "", answer)
    reasons = re.findall(_LIST_ITEM, key.partition("<template>")[2])
    lines = [from_anki_html(_without_templates(question)), ""]
    for index, text in enumerate(re.findall(_LIST_ITEM, options) if right else ()):
        lines.append(
            f"- [{'x' if right and str(index) in right[1].split(',') else ' '}] {from_anki_html(text)}"
        )
        lines += [f"  - {from_anki_html(why)}" for why in reasons[index : index + 1] if why]
    shown = _without_templates(explanation) or ", ".join(re.findall("<span>(.*?)</span>", explanation[:2000]))
    return "\n".join(lines).strip(), from_anki_html(shown)


def _without_templates(field: str) -> str:
    return re.sub(r"(?s)<template\b(?:(?!</?template).)*+</template>", "", field)
