"""The options of a question, however they are labelled, and which of them are right."""

import re
from typing import NamedTuple

from cardwright.markup.spans import SpanKind, mask
from cardwright.model import Choice
from cardwright.read.labels import CORRECT, Role
from cardwright.read.lines import split_lines
from cardwright.read.text import dedent, outdent

MAX_OPTIONS = 26
_TICK, _CROSS = r"(?:[✅✔✓☑]\ufe0f?|:white_check_mark:|:heavy_check_mark:)", r"(?:[❌✗✘☐]|:x:)"
_LABEL = r"""[(\[]?(?P<label>[a-zA-Zа-еА-Е]|\d\d?)(?:\*\*)?
    (?:\\?[.)\]:](?:\)|\*\*)?(?:[ \t]++|$|(?=[^\x00-\x7f])) | [、．）] | (?<=[A-Za-z])\) | [ ]-[ ])"""
OPTION = rf"""(?mx) ^(?P<indent>[ \t]*+) (?P<bullet>(?:[-*+•○]|\d\d?[.)](?=[ \t]++\[[ xX]\]))[ \t]++)?
    (?:\[(?P<box>[ xX*✓]?)\][ \t]++)? (?P<sign>{_TICK}[ ]?|{_CROSS}[ ]?|\*(?![*\s]))?
    (?P<bold>\*\*|__|==|<b>)?
    (?:{_LABEL})? (?(label)|(?(bullet)|(?(box)|(?!))))"""
MARKED_OPTION = (
    r"(?m)^[^\w\n]*+(?:[bBб][.):\]、．）*]|[bB] - |.*(?:\*\*|orrect\W*+)$)|\[[xX*✓]\]|[✅✔✓☑]|_mark:"
)
"""A quick look: options that are lettered or marked have one of these."""
BOXES = r"(?:\n[-*] \[[ xX]\] [^\s].*+){2,}+"
"""The plainest options, which need no further look."""
_SAYS_RIGHT = rf"""(?ix) \s?(?: (?:[-–—←]\s|<-+\s?)?{_TICK}(?:\s\(?\**correct(?:\ answer)?\**\)?)?
    | [*_]*+[(\[](?:{"|".join(CORRECT.split())})(?:\ answer)?[)\]][*_]*+
    | (?:←|<-+)\s?correct(?:\ answer)?$ )"""
_BOLD = r"(?s)(\*\*|__|==|<b>)((?:(?!\1).)+)(?:\1|</b>)\.?"
_CONTINUATION = rf"(?:\n++(?:[ \t].*+|{SpanKind.FENCE}++))*+"
_NAME = r"[*_(\[`]*+(?:(?i:option|choice)s?[ ])?[*_(]*+([a-zA-Zа-еА-Е]|\d\d?)(?![\w'])[*_)\]`]*+"


class Option(NamedTuple):
    label: str
    """A letter in lower case, a number, or nothing."""
    text: str
    why: str
    mark: str
    """`box` for a ticked box, `empty` for another, `tick` for any other sign, `bold`, or nothing."""


class Options(NamedTuple):
    start: int
    end: int
    options: list[Option]

    @property
    def are_lettered(self) -> bool:
        return self.options[0].label.isalpha()

    @property
    def are_boxes(self) -> bool:
        return self.options[0].mark in ("box", "empty")

    def marked(self, *marks: str) -> list[int]:
        """The options with the first of these marks that some have and others lack."""
        for mark in marks:
            right = [at for at, option in enumerate(self.options) if option.mark == mark]
            # A plain list ticks advantages and stresses terms, so there only a single mark counts.
            is_clear = mark == "box" or self.are_lettered or len(right) == 1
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
            and len(found["indent"]) > len(last["indent"]) + 1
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
    return found["box"] is not None or (found["label"] or "a").lower() in ("a", "1", "а")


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
    is_labelled = labels[0] in ("a", "1", "а") and len(set(labels)) == len(run) and all(labels)
    options = []
    for found, label, end in zip(run, labels, ends, strict=True):
        start = (
            found.end()
            if is_labelled
            else found.end("box") + 1
            if found["box"] is not None
            else found.end("bullet")
        )
        written = text[start:end].strip().removesuffix("\\")
        if is_labelled and found["bold"] and "**" not in found[0].replace("**", "", 1):
            written = found["bold"] + written
        options.append(_option(label if is_labelled else "", written, found))
    return Options(run[0].start(), ends[-1], options)


def _option(label: str, written: str, found: re.Match[str] | None = None) -> Option:
    """A bullet or quote nested under an option says why it is right or wrong."""
    text, *why = re.split(r"\n[ \t]++(?:[-*+>]|\.\.\.) ", written, maxsplit=1)
    text, reason = outdent(text, 2 + len(found["indent"] if found else "")), dedent("".join(why))
    if found and found["box"] is not None and not label:
        return Option(label, text, reason, "box" if found["box"].strip() else "empty")
    text, ticks = re.subn(_SAYS_RIGHT, "", text)
    text = re.sub(rf"^{_CROSS} ?| ?{_CROSS}$", "", text).strip()
    bold = None if text.endswith(":**") else re.fullmatch(_BOLD, text)
    is_ticked = ticks or (found and found["sign"] and not re.match(_CROSS, found["sign"]))
    mark = (
        "box" if found and (found["box"] or "").strip() else "tick" if is_ticked else "bold" if bold else ""
    )
    mark = mark or ("empty" if found and found["box"] is not None else "")
    return Option(label, bold[2].strip() if bold else text, reason, mark)


def _run_in_options(text: str, masked: str) -> list[Options]:
    """`(a) 1 (b) 2 (c) 3`, which runs to the end of the text."""
    run: list[re.Match[str]] = []
    for found in re.finditer(r"(?<!\S)\(?([a-hA-H])(?:\)|(?<=[A-H])\.) ", masked):
        if ord(found[1].lower()) == ord("a") + len(run):
            run.append(found)
    if len(run) < 3 or "\n\n" in masked[run[0].start() :]:
        return []
    ends = [found.start() for found in run[1:]] + [len(text)]
    texts = [text[found.end() : end].strip(" \t\n,;") for found, end in zip(run, ends, strict=True)]
    return [
        Options(run[0].start(), len(text), [_option(*pair) for pair in zip("abcdefgh", texts, strict=False)])
    ]


def lift_choices(question: str, answer: str, is_quiz: bool) -> tuple[str, str, tuple[Choice, ...]]:
    """The sides without their options. In a quiz, bold type or a bare number suffices to name one."""
    if not answer and (plain := re.fullmatch(rf"(.++)\n??({BOXES})", question)):
        choices = tuple([Choice(line[6:], line[3] != " ") for line in plain[2][1:].split("\n")])
        if len({choice.correct for choice in choices}) == 2 and not re.match(
            r"[-*] \[|.*\] [aA1][.)]", plain[1] + plain[2][1:9]
        ):
            return plain[1], "", choices
    runs = find_options(question)
    if not any(run.marked("box") for run in runs) and re.match(OPTION, answer):
        for run in find_options(answer)[:1]:
            rest = answer[run.end :].strip()
            is_labelled = any(line.role is Role.ANSWER for line in split_lines(rest[:200])[:1])
            if not run.start and (
                run.marked("box") or (run.are_lettered and run.marked("tick")) or is_labelled
            ):
                lifted = _lift(run, rest, is_quiz)
                return (question, *lifted) if lifted else (question, answer, ())
    for run in [run for run in runs if run.marked("box")][:1] or runs[::-1][:3]:
        after = question[run.end :]
        if (run.marked("box") or run.are_lettered or not after.strip()) and (
            lifted := _lift(run, answer, is_quiz)
        ):
            stem = re.sub(r"(?<=[\w.?:*])\\\n\Z", "\n", question[: run.start])
            return (stem + after.lstrip("\n")).strip(), *lifted
    return question, answer, ()


def _lift(run: Options, answer: str, is_quiz: bool) -> tuple[str, tuple[Choice, ...]] | None:
    named, explanation = _named(run, answer, is_quiz)
    marked = run.marked("box", "tick") or (run.marked("bold") if is_quiz and not named else [])
    if not (marked or named) or not all(option.text for option in run.options):
        return None
    if marked and (named != marked or not run.options[0].label):
        if named and run.are_lettered:
            return None  # The marks and the answer disagree, so both stay as written.
        explanation = answer
    right = marked or named
    choices = (Choice(option.text, at in right, option.why) for at, option in enumerate(run.options))
    return explanation, tuple(choices)


def _bare(text: str) -> str:
    return re.sub(rf"[*`\s]|__|</?\w++>|{_TICK}", "", text).rstrip(".")


def _named(run: Options, answer: str, is_quiz: bool) -> tuple[list[int], str]:
    """The options that the start of `answer` names, by label or by text, and what follows that."""
    for line in split_lines(answer.partition("\n")[0])[:1]:
        if line.role in (Role.ANSWER, Role.KEY):
            answer = (line.content + answer[len(line.text) :]).strip()
    first, _, below = re.sub(r"\A```\n(\w{1,5})\n```", r"\1", answer).partition("\n")
    first = first.removesuffix("\\")
    texts = [_bare(option.text) for option in run.options]
    same = [at for at, text in enumerate(texts) if text == _bare(first)] or [
        at for at, text in enumerate(texts) if text.lower() == _bare(first).lower()
    ]
    found = re.match(rf"(?:{_TICK} ?)?{_NAME}(?:(?:,? and |,? & |, ?|\s*/\s*){_NAME})*+", first)
    names = re.findall(rf"(?<!\w){_NAME}", found[0].replace(" and ", ",")) if found else []
    if run.are_lettered and not names and re.fullmatch(r"[A-H]{2,5}", _bare(first)) and not same:
        found, names = re.match(".*", first), list(_bare(first))
    places = [_place(run, name.lower(), is_quiz) for name in names]
    if not found or -1 in places:
        return (same, below.strip()) if len(same) == 1 else ([], answer)
    rest = first[found.end() :]
    said = re.sub(r"^[\s.:;)*_–—]*+(?:- )?", "", rest)
    if same and same != places:
        return (same, below.strip()) if len(same) == 1 and rest.startswith(" ") else ([], answer)
    repeated = _after(said, texts[places[0]])
    if not _bare(said) or repeated is not None:
        more = re.match(r"\W*+([a-hA-H])[.)] (.*+)", below)
        if more and _bare(more[2]) in texts:  # Each right option has a line of its own.
            others, below = _named(run, below.strip(), is_quiz)
            places += others
        return sorted(set(places)), f"{repeated or ''}\n{below}".strip()
    is_apart = re.match(r"[*_]*+(?:[.:,;)]| ?[-–—(]| (?:is|are|because)\b)", rest) or found[0][-1] in ")*"
    has_parts = re.search(r"(?<![^\s*])\(?[bB]\)" if places == [0] else r"(?!)", mask(answer))
    if not is_apart or has_parts or _bare(said).strip("()") in texts or names[0].isdigit():
        return [], answer
    return sorted(set(places)), answer


def _place(run: Options, name: str, is_quiz: bool) -> int:
    """Where the option with this label is, or -1. Options that have no labels are counted in a quiz only."""
    labels = [option.label for option in run.options]
    if name in labels:
        return labels.index(name)
    place = int(name) - 1 if name.isdigit() else ord(name) - ord("a")
    return place if is_quiz and not labels[0] and 0 <= place < len(labels) else -1


def _after(said: str, option: str) -> str | None:
    """What `said` adds to the text of an option, or None if it does not open with that text."""
    cuts = [
        found.start() for found in re.finditer(r"\.[*_]*+ |[*_]*+ [-–—] |$", said[: 3 * len(option) + 20])
    ]
    for cut in cuts[:20]:
        if _bare(said[:cut]).strip("()").lower() == option.strip("()").lower():
            return re.sub(r"^[\s.*_–—-]++", "", said[cut:])
    return None
