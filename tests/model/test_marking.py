"""One table of cases for the marking in Python and in the browser."""

from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardwright.model import (
    Answer,
    ArrayAnswer,
    Choice,
    ChoiceAnswer,
    ExpressionAnswer,
    KnownMistake,
    NumberAnswer,
    TextAnswer,
)
from cardwright.model.marking import mark

SCRIPT = Path(__file__).parents[2] / "templates/card-typed.js"
RIGHT, WRONG, UNREADABLE = "right", "wrong", "unreadable"


def number(value, tolerance=0.0, **more):
    return NumberAnswer("", "", float(value), tolerance, **more)


def array(*values, **more):
    entries = (TextAnswer(value, value) if isinstance(value, str) else number(value) for value in values)
    return ArrayAnswer("", "", tuple(entries), **more)


def choices(*correct):
    return ChoiceAnswer(
        tuple(Choice("", flag, "" if flag else f"not {at}") for at, flag in enumerate(correct))
    )


# An answer, and the responses that get each outcome. Any other outcome is the explanation of a mistake.
# A case with a third item holds only where the comma is, or is not, the decimal sign.
CASES = [
    (
        number(0.35, 0.005),
        {
            RIGHT: [
                "0.35",
                " .35 ",
                "0,35",
                "7/20",
                "7 / 20",
                "3.5e-1",
                "3.5E-1",
                "35%",
                "35 %",
                "+0.35",
                "０.３５",
            ],
            WRONG: ["35", "0.35%", "0.356", "-0.35", "0,035"],
            UNREADABLE: [
                "",
                " ",
                "many",
                "0.3.5",
                "1/0",
                "1/2/3",
                "0.35 m",
                "%",
                "1 1/2",
                "1½",
                "1e999",
                "sqrt(4)",
            ],
        },
    ),
    (number(35, 0.5, percent=True), {RIGHT: ["35", "35%", "35.2 %", "3.5×10^1%"], WRONG: ["0.35", "3500%"]}),
    (number(0.36, 0.005, percent=True), {RIGHT: ["0.36%"], WRONG: ["36%"]}),
    (number(-2), {RIGHT: ["−2", "–2", "-2.0", "-4/2"], WRONG: ["2", "-2.0001"]}),
    (number(0.5), {RIGHT: ["½", "1/2"]}),
    (number(1 / 3), {RIGHT: ["1/3", "2/6"], WRONG: ["0.3333"]}),
    (number(0), {RIGHT: ["0", "-0", "0%"], WRONG: ["1e-30"]}),
    (
        number(5.4e-63, 5e-65),
        {RIGHT: ["5.4×10^-63", "5.4×10⁻⁶³", "5.4 x 10^(-63)", "5,4*10**-63"], WRONG: ["0"]},
    ),
    (number(-1e-5, 5e-9), {RIGHT: ["-10^-5", "-10⁻⁵", "-10^{-5}"]}),
    (number(16000), {RIGHT: ["16,000", "16 000", "16\u202f000", "16'000"], WRONG: ["16.000"]}, False),
    (number(16), {RIGHT: ["16.000"], WRONG: ["16,000"]}, False),
    (number(16000), {RIGHT: ["16 000", "16.000,0", "16,000.0"], WRONG: ["16,000", "16.000"]}, True),
    (number(16), {RIGHT: ["16,000", "16.000", "32,000/2"]}, True),
    (number(0.125), {RIGHT: ["0,125"]}),
    (
        number(1250000),
        {RIGHT: ["1,250,000", "1.250.000", "12,50,000", "1 250 000,0"], UNREADABLE: ["1,25,0"]},
    ),
    # The key is 0.1204. A number that rounds to it is right, and so is one as near to the value.
    (
        number(0.120364, 5e-5),
        {RIGHT: ["0.1204", "0.12044", "0.12036", "0.12032"], WRONG: ["0.12046", "0.1203"]},
    ),
    (number(-0.120364, 5e-5), {RIGHT: ["-0.12044", "-0.12032"], WRONG: ["-0.12046", "-0.1203"]}),
    (number(2.675, 0.005), {RIGHT: ["2.68", "2.684", "2.67"], WRONG: ["2.666", "2.69"]}),
    (number(1.005, 0.005), {RIGHT: ["1.014"], WRONG: ["0.996"]}),
    (number(9.99996, 0.005), {RIGHT: ["10.004"], WRONG: ["10.01", "9.99"]}),
    (number(123456.7, 50), {RIGHT: ["123500", "123549", "123410"], WRONG: ["123400", "123600"]}),
    (number(1e300, 5e-13), {RIGHT: ["1e300"], WRONG: ["1.1e300"]}),
    (
        number(2.5, 0.05, mistakes=(KnownMistake(number(0.4, 0.005), "inverted"),)),
        {RIGHT: ["2.5"], "inverted": ["0.4", "2/5"], WRONG: ["0.41"]},
    ),
    (
        ExpressionAnswer("", "2*sqrt(2)", 8**0.5, 5e-4),
        {
            RIGHT: [
                "2*sqrt(2)",
                "2√2",
                "sqrt 8",
                "2^(3/2)",
                "4/√2",
                "2.828",
                "e^(1.5 ln 2)",
                "4cos(π/4)",
                "√(3²-1)",
            ],
            WRONG: ["sqrt(2)", "-2√2", "2.83", "-2^2+3"],
            UNREADABLE: [
                "2*",
                "sqrt(8",
                "√8)",
                "x",
                "2 2",
                "sqrt(-8)",
                "1/(2-2)",
                "9^9^9",
                "(" * 999,
                "alert(1)",
            ],
        },
    ),
    (ExpressionAnswer("", "gamma(1/3)", 2.678939, 5e-4), {RIGHT: ["Gamma( 1/3 )", "2.679"]}),
    (
        TextAnswer("", "Do not reject", (KnownMistake(TextAnswer("", "reject"), "p is large"),)),
        {
            RIGHT: ["do  not REJECT.", " Do not reject"],
            "p is large": ["Reject"],
            WRONG: ["do not"],
            UNREADABLE: [""],
        },
    ),
    (TextAnswer("", "inf"), {RIGHT: ["∞", "+Infinity"], WRONG: ["-inf"]}),
    (
        array(1, -2.5),
        {
            RIGHT: ["[1, -2.5]", "(1,-5/2)", "1 -2.5", "1; -2.5", "[[1], [-2.5]]"],
            WRONG: ["[-2.5, 1]"],
            UNREADABLE: ["1", "[1, 2, 3]", "[1, x]", "[]"],
        },
    ),
    (array(1.5, 2), {RIGHT: ["(1,5; 2)", "1,5 2", "[1,5, 2]"], UNREADABLE: ["1,5,2"]}, True),
    (
        array(1, 2, 3, 4, columns=2),
        {
            RIGHT: ["[[1, 2], [3, 4]]", "[1 2; 3 4]", "1, 2; 3, 4", "[1, 2], [3, 4]"],
            WRONG: ["[1 3; 2 4]"],
            UNREADABLE: ["1, 2, 3, 4", "1; 2 3 4"],
        },
    ),
    (
        ArrayAnswer("", "", (number(1234.4, 0.5), number(0.012344, 5e-6))),
        {RIGHT: ["[1234, 0.01234]"], WRONG: ["[1234, 0.0123]"]},
    ),
    (
        array("-inf", 2, brackets="(]"),
        {RIGHT: ["(-inf, 2]", "(−∞; 2]"], WRONG: ["(-inf, 2)", "-inf, 2", "(0, 2]"]},
    ),
    (choices(False, True, False), {RIGHT: [[1]], "not 0": [[0], [2, 0, 1]], UNREADABLE: [[], [3], "B"]}),
    (choices(True, True, False), {RIGHT: [[1, 0]], WRONG: [[0]], "not 2": [[0, 1, 2]]}),
    (ChoiceAnswer(choices(True, False).choices, number(4)), {RIGHT: [[0], "4"], WRONG: ["5"]}),
    (number(1), {UNREADABLE: [[1]]}),
]
ROWS = [
    (answer, response, decimal_comma, outcome)
    for answer, outcomes, *only in CASES
    for decimal_comma in only or (False, True)
    for outcome, responses in outcomes.items()
    for response in responses
]


def outcome_of(right, readable, why):
    return RIGHT if right else why or (WRONG if readable else UNREADABLE)


def in_python(answer, response, decimal_comma):
    return outcome_of(*mark(answer, response if isinstance(response, str) else set(response), decimal_comma))


@pytest.fixture(scope="module")
def in_browser(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_script_tag(path=SCRIPT)

        def in_browser(*arguments):
            saved = msgspec.json.encode(arguments).decode()
            return outcome_of(**page.evaluate("(saved) => markResponse(...JSON.parse(saved))", saved))

        yield in_browser


def misses(marker):
    return [(*row, found) for row in ROWS if (found := marker(*row[:3])) != row[3]]


def test_the_table_in_python():
    assert misses(in_python) == []


def test_the_table_in_the_browser(in_browser):
    assert misses(in_browser) == []


PIECES = [*"0125,.; /-+*^()[]%e²√", "000", "10^", "pi", "ln", "inf"]


@given(text=st.lists(st.sampled_from(PIECES), max_size=7).map("".join), decimal_comma=st.booleans())
def test_both_agree_on_any_text(in_browser, text, decimal_comma):
    for answer in (ExpressionAnswer("", "", 1.0, 0.5), array(1, 2)):
        assert in_python(answer, text, decimal_comma) == in_browser(answer, text, decimal_comma)


def test_every_answer_survives_json():
    answers = [answer for answer, *_ in CASES]
    assert msgspec.json.decode(msgspec.json.encode(answers), type=list[Answer]) == answers
