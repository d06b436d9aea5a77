"""The options of a question, however they are labelled and marked."""

import re
from typing import NamedTuple

from cardwright.markup.spans import SpanKind, mask
from cardwright.read.labels import CORRECT
from cardwright.read.text import dedent, outdent

MAX_OPTIONS = 26
TICK, _CROSS = r"(?:[✅✔✓☑]\ufe0f?|:white_check_mark:|:heavy_check_mark:)", r"(?:[❌✗✘☐]|:x:)"
LETTER = "[a-zA-Zа-еА-Еα-εΑ-Εक-ङক-ঙａ-ｈＡ-Ｈ①-⑨]"
_FIRST_LABELS = tuple("a1аαकকａ①")
_LABEL = rf"""[(\[（]?(?P<label>{LETTER}|\d\d?)(?:\*\*)?
    (?:\\?[.)\]:](?:\)|\*\*)?(?:[ \t]++|$|(?=[^\x00-\x7f])) | [、．）] | (?<=[A-Za-z])\) | [ ]-[ ]
      | (?<=[①-⑨]) | (?<=[A-H])\.(?![A-Z]\.))"""
OPTION = rf"""(?mx) ^(?P<indent>[ \t]*+)
    (?P<bullet>(?:[-*+•○]|\w\w?[.)](?=[ \t]++\[[ xX]\]))[ \t]++|<li>)?
    (?:[\[(](?P<box>[ xX*✓]?)[\])][ \t]++)?
    (?P<sign>{TICK}[ ]?|{_CROSS}[ ]?|(?(bullet)(?!\*[^*\n]++(?<!\ )\*$))[*+](?![*\s]))?
    (?P<bold>\*\*|__|==|<b>|\*(?=\w))?
    (?:{_LABEL})? (?(label)|(?(bullet)|(?(box)|(?!))))"""
MARKED_OPTION = r"""(?mx) \[[ xX]\] | [✅✔✓☑] | _mark: | ^(?:[^\w\n]|li>|b>)*+
    (?: [bBбБβΒखখｂＢ]\\?[.):\]、．）*] | ② | [bB]\ -\  | .*(?:\*\*|orrect\W*+)$ )
    | ^[ \t]*+\+\  | ^[-\ ]*+[\[(][xX*✓][\])]"""
"""A quick look: options that are lettered or marked have one of these."""
_SAYS_RIGHT = rf"""(?ix) \s?(?: (?:[-–—←]\s|<-+\s?)?{TICK}(?:\s\(?\**correct(?:\ answer)?\**\)?)?
    | [*_]{{0,3}}+[(\[](?:{"|".join(CORRECT.split())})(?:\ answer)?[)\]][*_]{{0,3}}+
    | (?:←|<-+|\ [-–—])\s?[*_]{{0,3}}+correct(?:\ answer)?[*_]{{0,3}}+$ )"""
_BOLD = r"(?s)(\*\*\*?+|__|==|<(?:b|u|strong|mark|ins|font|span)\b[^<>]*+>)((?:(?!\1).)+)(?:\1|</\w++>)\.?"
KEY_IN_STEM = r"(?:（ *+|\( ++)(?=[A-H])A?B?C?D?E?F?G?H?(?: *+）| ++\))"
"""The letters that are written into a question's gap. Out of order, or with no room, they could be a name."""
_CONTINUATION = rf"(?:\n++(?:[ \t].*+|{SpanKind.FENCE}++))*+"


class Option(NamedTuple):
    label: str
    """A letter in lower case, a number, or nothing."""
    text: str
    why: str
    mark: str
    """`box` for a ticked box, `empty` for another, `tick` for any other sign, `cross`, `bold`, or nothing."""


class Options(NamedTuple):
    start: int
    end: int
    options: list[Option]

    @property
    def are_lettered(self) -> bool:
        return self.options[0].label not in ("", "1")

    @property
    def are_boxes(self) -> bool:
        return self.options[0].mark in ("box", "empty")

    def marked(self, *marks: str) -> list[int]:
        """The options with the first of these marks that some have and others lack."""
        for mark in marks:
            right = [at for at, option in enumerate(self.options) if option.mark == mark]
            # A plain list with several ticks and some crosses gives advantages and drawbacks.
            is_clear = (
                self.are_lettered or len(right) == 1 or all(other.mark != "cross" for other in self.options)
            )
            if mark == "bold" and any(option.text.startswith("**") for option in self.options):
                continue
            if is_clear and 0 < len(right) < len(self.options):
                return right
        return []


def find_options(text: str) -> list[Options]:
    """Each run of lettered, numbered or bulleted lines that could be the options of a question."""
    masked = mask(text)
    runs: list[list[re.Match[str]]] = []
    tail, end = re.compile(rf".*+{_CONTINUATION}"), 0
    for found in re.finditer(OPTION, masked):
        last = runs[-1][-1] if runs else None
        is_near = last and not masked[end : found.start()].strip()
        if (
            last
            and is_near
            and len(found["indent"].expandtabs(4)) > len(last["indent"].expandtabs(4)) + 1
            and not _opens_options(found, last)
        ):
            continue
        if (
            last
            and _follows(found, last)
            and (is_near or (found["label"] and "\n\n" not in masked[end : found.start()].rstrip()))
        ):
            runs[-1].append(found)
        else:
            runs.append([found])
        if found.end() > end:
            end = (tail.match(masked, found.end()) or found).end()
    found_runs = [
        _read_run(run, text, masked) for run in runs if 1 < len(run) <= MAX_OPTIONS and _is_first(run[0])
    ]
    return found_runs or _run_in_options(text, masked)


def _opens_options(found: re.Match[str], above: re.Match[str]) -> bool:
    return (
        above["box"] is None
        and not (above["label"] or "").isalpha()
        and (found["box"] is not None or (found["label"] or "").isalpha())
    )


def _is_first(found: re.Match[str]) -> bool:
    return found["box"] is not None or (found["label"] or "a").lower() in _FIRST_LABELS


def _follows(found: re.Match[str], above: re.Match[str]) -> bool:
    if found["box"] is not None or above["box"] is not None:
        return found["box"] is not None and above["box"] is not None
    label, before = (found["label"] or "").lower(), (above["label"] or "").lower()
    return ord(label) == ord(before) + 1 if len(label) == len(before) == 1 else not label and not before


def _read_run(run: list[re.Match[str]], text: str, masked: str) -> Options:
    margin = len(run[0]["indent"])
    last = re.compile(
        rf".*+(?:\n{'+' * bool(run[0]['box'] is None)}(?:[ \t]{{{margin + 1},}}+\S.*+|{SpanKind.FENCE}++))*+"
    )
    ends = [found.start() for found in run[1:]] + [(last.match(masked, run[-1].end()) or run[-1]).end()]
    labels = [(found["label"] or "").lower() for found in run]
    is_labelled = labels[0] in _FIRST_LABELS and len(set(labels)) == len(run) and all(labels)
    options = []
    for found, label, end in zip(run, labels, ends, strict=True):
        start = (
            found.end()
            if is_labelled
            else found.end("box") + 1
            if found["box"] is not None
            else found.end("bullet")
        )
        written = text[start:end].strip().removesuffix("\\").removesuffix("</li>")
        if is_labelled and found["bold"] and "**" not in found[0].replace("**", "", 1):
            written = f"**{written}*" if found["bold"] == "*" else found["bold"] + written
        options.append(_option(label if is_labelled else "", written, found))
    keys = re.findall(KEY_IN_STEM, masked[max(run[0].start() - 500, 0) : run[0].start()])
    right = [label for label in labels if len(keys) == 1 and label and label.upper() in keys[0]]
    signs = [(found["bullet"] or "")[:1] for found in run]
    # Several plus signs may list advantages, so they are as weak a mark as bold type.
    plus = "tick" if signs.count("+") == 1 < len(run) - 1 else "bold"
    is_signed = set(signs) in ({"+", "-"}, {"+", "*"})
    options = [
        option._replace(mark="tick" if label in right else plus if is_signed and sign == "+" else option.mark)
        for option, label, sign in zip(options, labels, signs, strict=True)
    ]
    return Options(run[0].start(), ends[-1], options)


def _option(label: str, written: str, found: re.Match[str] | None = None) -> Option:
    """A bullet or quote nested under an option says why it is right or wrong."""
    text, *why = re.split(r"\n[ \t]++(?:[-*+>]|\.\.\.) ", written, maxsplit=1)
    text, reason = outdent(text, 2 + len(found["indent"] if found else "")), dedent("".join(why))
    if found and found["box"] is not None and not label:
        return Option(label, text, reason, "box" if found["box"].strip() else "empty")
    # Beside a cross, a tick is what the option speaks of.
    text, ticks = (text, 0) if re.search(_CROSS, text) else re.subn(_SAYS_RIGHT, "", text)
    if label and text.endswith(" *") and text.count("*") == 1:
        text, ticks = text[:-2], 1
    text, crosses = re.subn(rf"^{_CROSS} ?| ?{_CROSS}$", "", text.strip())
    bold = None if text.endswith(":**") or re.fullmatch("__[a-z]++__", text) else re.fullmatch(_BOLD, text)
    is_ticked = ticks or (found and found["sign"] and not re.match(_CROSS, found["sign"]))
    mark = (
        "box" if found and (found["box"] or "").strip() else "tick" if is_ticked else "bold" if bold else ""
    )
    mark = mark or ("cross" if crosses or (found and found["sign"]) else "")
    mark = mark or ("empty" if found and found["box"] is not None else "")
    return Option(label, re.sub(r"^([_*])(.+)\1$", r"\2", bold[2].strip()) if bold else text, reason, mark)


def _run_in_options(text: str, masked: str) -> list[Options]:
    """`(a) 1 (b) 2 (c) 3`, which runs to the end of the text."""
    run: list[re.Match[str]] = []
    for found in re.finditer(r"(?<![^\s>])\(?([a-hA-H])(?:\) |(?<=[A-H])[.)、](?![A-Z]\.))", masked):
        if ord(found[1].lower()) == ord("a") + len(run):
            run.append(found)
    if len(run) < 3 or "\n\n" in masked[run[0].start() :]:
        return []
    ends = [found.start() for found in run[1:]] + [len(text)]
    texts = [text[found.end() : end].strip(" \t\n,;") for found, end in zip(run, ends, strict=True)]
    texts = [re.sub(r" ?<br ?/?>$", "", text) for text in texts]
    return [
        Options(run[0].start(), len(text), [_option(*pair) for pair in zip("abcdefgh", texts, strict=False)])
    ]
