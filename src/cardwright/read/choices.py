"""Makes a choice card of a question with options, once it is clear which of them are right."""

import re

from cardwright.markup.spans import mask
from cardwright.model import Choice
from cardwright.read.labels import Role
from cardwright.read.lines import split_lines
from cardwright.read.options import LETTER, OPTION, TICK, Option, Options, find_options

_NAME = rf"[*_(\[`]*+(?:(?i:option|choice)s?[ ])?[*_(]*+({LETTER}|\d\d?)(?![\w'])[*_)\]`]*+"
_BEFORE_OPTIONS = r"(?:(?<=[\w.?:*])\\|<[ou]l>|\n[-* ]*+(?i:options|choices)[:* ]*+)\n++\Z"
_AFTER_OPTIONS = r"\A\s*+</[ou]l>|\A\n++"
_BOXES = r"(?:\n[-*] \[[ xX]\] [^\s].*+){2,}+"
"""The plainest options, which need no further look."""


def lift_choices(question: str, answer: str, is_quiz: bool) -> tuple[str, str, tuple[Choice, ...]]:
    """The sides without their options. In a quiz, bold type or a bare number suffices to name one."""
    if not answer and (plain := re.fullmatch(rf"(.++)\n??({_BOXES})", question)):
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
            stem = re.sub(_BEFORE_OPTIONS, "\n", question[: run.start])
            return (stem + re.sub(_AFTER_OPTIONS, "", after)).strip(), *lifted
    if not runs and (bare := _bare_options(question)) and (lifted := _lift(bare, answer, False)):
        return question[: bare.start].strip(), *lifted
    return question, answer, ()


def _bare_options(question: str) -> Options | None:
    """The lines under the one that asks may be options with no sign at all, if the answer repeats one."""
    found = re.search(r"[?:…][*_]*+\n((?:\n*+[^\n?\x03]++){3,6}+)\Z", mask(question)[-2000:])
    if not found:
        return None
    start = len(question) - len(found[1])
    lines = [line.strip() for line in question[start:].split("\n") if line]
    return Options(start, len(question), [Option("", line, "", "") for line in lines])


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
    return re.sub(rf"[*`\s]|__|</?\w++>|{TICK}", "", text).rstrip(".")


def _named(run: Options, answer: str, is_quiz: bool) -> tuple[list[int], str]:
    """The options that the start of `answer` names, by label or by text, and what follows that."""
    for line in split_lines(answer.partition("\n")[0])[:1]:
        if line.role in (Role.ANSWER, Role.KEY):
            answer = (line.content + answer[len(line.text) :]).strip()
    first, _, below = re.sub(r"\A```\n(\w{1,5})\n```", r"\1", answer).partition("\n")
    first = re.sub(r"</?(?:p|b|u|su[bp]|span|strong|font|mark)\b[^<>]*+>|\\(?=[.)]|$)|^> ", "", first).strip()
    texts = [_bare(option.text) for option in run.options]
    same = [at for at, text in enumerate(texts) if text == _bare(first)] or [
        at for at, text in enumerate(texts) if text.lower() == _bare(first).lower()
    ]
    found = re.match(rf"(?:{TICK} ?)?{_NAME}(?:(?:,? and |,? & |, ?|\s*/\s*){_NAME})*+", first)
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
    # `Answer: 2, since …` may give a value rather than name the second option.
    is_quantity = names[0].isdigit() and not (
        is_quiz and re.match(r"[*_]*+[.)]", rest) and run.options[0].label
    )
    is_quantity = is_quantity or (
        names[0].isdigit() and any(re.fullmatch(r"[\W\d]*+", text) for text in texts)
    )
    if not is_apart or has_parts or _bare(said).strip("()") in texts or is_quantity:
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
