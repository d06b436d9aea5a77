"""A model of how Moodle imports and grades a question bank, held to what a real Moodle did."""

import html
import re
from xml.etree import ElementTree

from cardwright.model.answer import (
    ArrayAnswer,
    ChoiceAnswer,
    ComplexAnswer,
    ExpressionAnswer,
    TextAnswer,
    TruthAnswer,
)
from cardwright.model.marking import credit_for_picks

FRACTIONS = {0, 0.05, *(top / bottom for bottom in (1, 3, 4, 6, 10) for top in range(1, bottom + 1))}
FRACTIONS |= {1 / 7, 1 / 8, 1 / 9}
GAP_TYPES = {"NUMERICAL": "numerical", "NM": "numerical", "SHORTANSWER": "shortanswer", "SA": "shortanswer"}
GAP = re.compile(r"(?s)\{(\d*):(NUMERICAL|NM|SHORTANSWER|SA|MCV?S?|MRS?):(.+?)(?<!\\)\}")
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"


class Refused(Exception):
    """Moodle would import nothing from the file."""


def import_bank(data):
    try:
        elements = ElementTree.fromstring(data)
    except ElementTree.ParseError as failure:
        raise Refused from failure
    questions, category = [], ["top", "Default"]
    for element in elements:
        if element.get("type") == "category":
            names = re.split("(?<!/)/(?!/)", element.findtext("category/text"))[1:]
            category = [name.replace("//", "/").strip() for name in names]
        else:
            questions.append(_question(element) | {"category": category})
    return questions


def _question(element):
    question = {
        "name": element.findtext("name/text"),
        "text": element.findtext("questiontext/text"),
        "files": [file.get("name") for file in element.iterfind("questiontext/file")],
        "type": element.get("type"),
        "points": float(element.findtext("defaultgrade", "1")),
        "single": element.findtext("single", "true") == "true",
        "shuffles": element.findtext("shuffleanswers") == "1",
        "solution": element.findtext("generalfeedback/text"),
        "key": element.findtext("graderinfo/text"),
    }
    if question["type"] == "cloze":
        parts = []
        text = GAP.sub(
            lambda gap: parts.append(_gap(*gap.groups())) or f"{{#{len(parts)}}}", question["text"]
        )
        points = sum(part["points"] for part in parts)
        return question | {"type": "multianswer", "text": text, "parts": parts, "points": points}
    question["answers"] = [
        {
            "text": answer.findtext("text"),
            "fraction": float(answer.get("fraction")) / 100,
            "feedback": answer.findtext("feedback/text"),
            "tolerance": float(answer.findtext("tolerance", "0")),
        }
        for answer in element.iterfind("answer")
    ]
    if any(min(abs(abs(x["fraction"]) - y) for y in FRACTIONS) > 1e-5 for x in question["answers"]):
        raise Refused
    return _with_enough_choices(question)


def _gap(weight, kind, body):
    answers = []
    for written in re.split(r"(?<![\\&])~", body):
        sign, text, why = re.fullmatch(r"(?s)(=|%-?[\d.]+%|)(.+?)(?:(?<![\\&])#(.*))?", written).groups("")
        text, why = (html.unescape(each).replace(r"\}", "}").replace(r"\#", "#") for each in (text, why))
        text, _, tolerance = text.partition(":") if kind[0] == "N" else (text.strip(), "", "")
        fraction = 1 if sign == "=" else float(sign.strip("%") or 0) / 100
        answers.append(
            {"text": text, "fraction": fraction, "feedback": why, "tolerance": float(tolerance or 0)}
        )
    if kind.startswith("MR"):
        right = [answer for answer in answers if answer["fraction"] > 0]
        for answer in right:
            answer["fraction"] /= len(right)
    gap = {"type": GAP_TYPES.get(kind, "multichoice"), "points": int(weight or 1), "answers": answers}
    return _with_enough_choices(gap | {"single": not kind.startswith("MR"), "kind": kind})


def _with_enough_choices(question):
    if question["type"] == "multichoice" and len(question["answers"]) < 2:
        raise Refused
    return question


def grade(question, responses):
    """The share of the points. Each box has a response: a text, a place among choices, or several."""
    parts = question.get("parts", [question])
    shares = [
        min(max(sum(answer["fraction"] for answer in matched(part, response)), 0), 1)
        for part, response in zip(parts, responses, strict=True)
    ]
    weights = [part["points"] for part in parts] if len(parts) > 1 else [1]
    return sum(share * weight for share, weight in zip(shares, weights, strict=True)) / sum(weights)


def matched(question, response):
    answers = question["answers"]
    if question["type"] == "multichoice":
        return [answers[at] for at in ([response] if question["single"] else response)]
    fits = _is_near if question["type"] == "numerical" else _fits_pattern
    return [answer for answer in answers if fits(answer, response)][:1]


def _is_near(answer, typed):
    number = re.match(NUMBER, re.sub("[ ,]", "", typed))
    if not number or answer["text"] == "*":
        return bool(number)
    key = float(answer["text"])
    return abs(float(number[0]) - key) <= answer["tolerance"] + 1e-14 * max(abs(key), answer["tolerance"])


def _fits_pattern(answer, typed):
    pieces = [re.escape(piece.replace(r"\*", "*")) for piece in re.split(r"(?<!\\)\*", answer["text"])]
    return re.fullmatch(".*".join(pieces), typed.strip(), re.IGNORECASE)


def entered(answer, right=None):
    """What a student who has `answer` enters in each box. `right` is the key, if `answer` is a mistake."""
    right = right or answer
    match answer:
        case ChoiceAnswer(choices=choices):
            places = [at for at, choice in enumerate(choices) if choice.correct] or [len(choices)]
            return [places if answer.several else places[0]]
        case TruthAnswer():
            return [0 if answer.value else 1]
        case TextAnswer() if isinstance(right, TextAnswer) and answer.plain in right.options:
            return [right.options.index(answer.plain)]
        case ComplexAnswer():
            return entered(answer.real) + entered(answer.imaginary)
        case ArrayAnswer(entries=entries, brackets=brackets):
            entries = sorted(entries, key=lambda entry: entry.value) if answer.any_order else entries
            cells = [cell for entry in entries for cell in entered(entry)]
            asks_for_brackets = brackets and not right.any_brackets
            return ["([".index(brackets[0]), *cells, ")]".index(brackets[1])] if asks_for_brackets else cells
        case ExpressionAnswer():
            return [f"{answer.value:.4g}"]
    return [answer.plain]


def attempts(question):
    """Responses, each with the share that we give it, or None for a mistake, which must only lose some."""
    keys = [entered(part.answer) for part in question.parts] or [list(question.hidden)]
    yield [box for key in keys for box in key], 1
    for at, (part, share) in enumerate(zip(question.parts, question.shares(), strict=True)):
        if isinstance(answer := part.answer, ChoiceAnswer):
            places = range(len(answer.choices))
            picks = [*({place} for place in places), *([set(places)] if answer.several else [])]
            wrong = [
                (
                    [sorted(pick) if answer.several else min(pick)],
                    1 - share * (1 - credit_for_picks(answer, pick)),
                )
                for pick in picks
            ]
        else:
            wrong = [(entered(mistake.answer, answer), None) for mistake in answer.mistakes]
        for boxes, credit in wrong:
            if len(boxes) == len(keys[at]):
                yield [box for key in (*keys[:at], boxes, *keys[at + 1 :]) for box in key], credit
