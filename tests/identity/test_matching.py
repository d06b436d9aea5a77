"""Which edits leave a card the same card."""

import pytest

# ruff: noqa: E501 (a card to a line)
from cardwright import build, list_cards


@pytest.fixture
def ids(write):
    def ids(text):
        write("decks/cards.md", text)
        build()
        return [card.id for card in list_cards().cards]

    return ids


def card(pair):
    return "Q: {}\nA: {}\n\n".format(*pair.split(" // ")) if " // " in pair else f"C: {pair}\n\n"


SAME = [
    ("Derivative of cos x? // sin x", "Derivative of cos x? // -sin x"),
    ("What is the derivitive of cos x? // sin x", "What is the derivative of cos x? // -sin x"),
    ("What is teh unit of force? // The newtno.", "What is the unit of force? // The newton."),
    ("Is the matirx invertible? // Yes", "Is the matrix invertible? // Yes."),
    ("Derivative of sin x? // cos x", "What do you get when you differentiate $\\sin x$? // cos(x)"),
    ("What is the capital of France? // Paris", "Which city is France's capital? // Paris"),
    ("Sides of a hexagon? // six", "How many sides does a hexagon have? // six"),
    ("What do we minimise? // The regularised loss", "What do we minimize? // The regularized loss"),
    ("Slope of ${x}^{2}$? // ${2}x$", "Slope of \\(x^2\\)? // \\(2 x\\)"),
    (
        "Was ist ein Eigenwert? // Der Faktor, um den eine Matrix einen Vektor streckt.",
        "Erkläre den Begriff. // Der Faktor, um den eine Matrix einen Vektor streckt.",
    ),
    (
        "Why does gradient descent zig-zag in a narrow valley? // The gradient points across the valley, not along it.",
        "Why does plain gradient descent zig-zag in a narrow valley? // The gradient points mostly across the valley, not along it.",
    ),
    ("¿Cual es la capital de Peru? // Lima", "¿Cuál es la capital de Perú? // Lima."),
    ("Formula of sodium sulfate? // Na2SO4", "Formula of sodium sulphate? // Na<sub>2</sub>SO<sub>4</sub>"),
    ("What is 7 × 8? // 56", "What is $7 \\times 8$? // $56$"),
    ("el perro // the dog", "el perro (m) // dog"),
    (
        "What is the powerhouse of the cell? // Mitochondria",
        "Which organelle makes a cell's ATP? // Mitochondria",
    ),
    (
        "Why scale the inputs? // It makes the contours rounder.",
        "Why exactly scale the inputs? // It makes the contours rounder. See slide 4.",
    ),
    ("Base of H2SO4? // HSO4-", "Base of $\\mathrm{H_2SO_4}$? // $\\mathrm{HSO_4^-}$"),
    ("What is e^(iπ)? // -1", "What is $e^{i\\pi}$? // $-1$"),
    ("Solve $T(n)=2T(n/2)-n$. // $O(n\\log n)$", "Solve $T(n)=2T(n/2)+n$. // $O(n\\log n)$"),
    ("The capital of France is [Lyon].", "The capital of France is [Paris]."),
    ("[Paris] is the captial of [France].", "[Paris] is the capital of [France]."),
    ("Water boils at [100] degrees.", "Water boils at [100] degrees, or [373] kelvin."),
    ("Water boils at [100] degrees.", "[Water] boils at 100 degrees."),
]
DIFFERENT = [
    ("Derivative of sin x? // cos x", "Derivative of tan x? // sec² x"),
    ("Derivative of sin x? // cos x", "Derivative of sinh x? // cosh x"),
    ("Derivative of $x^2$? // $2x$", "Derivative of $x^3$? // $3x^2$"),
    ("Derivative of $e^x$? // $e^x$", "Second derivative of $e^x$? // $e^x$"),
    ("Derivative of $e^{x}+1$? // $e^x$", "Derivative of $e^{x+1}$? // $e^{x+1}$"),
    ("What is (2+3)×4? // 20", "What is 2+3×4? // 14"),
    ("What is 5!? // 120", "What is 5? // 5"),
    ("Is 7 prime? // Yes.", "Is 11 prime? // Yes."),
    ("Is 7 prime? // Yes.", "Is the sky blue? // Yes."),
    ("Is f continuous? // Yes.", "Is f Lipschitz continuous? // Yes."),
    (
        "Is merge sort stable? // Yes, equal keys keep their order.",
        "Is insertion sort stable? // Yes, equal keys keep their order.",
    ),
    ("Unit of work? // joule", "Unit of heat? // joule"),
    ("Charge of nitrate? // -1", "Charge of nitrite? // -1"),
    ("Formula of ethane? // C2H6", "Formula of ethene? // C2H4"),
    ("Capital of Austria? // Vienna", "Capital of Australia? // Canberra"),
    ("Name CO. // Carbon monoxide", "Name Co. // Cobalt"),
    ("Lack of vitamin A? // Night blindness", "Lack of vitamin C? // Scurvy"),
    ("Convert metres to miles. // Divide by 1609", "Convert miles to metres. // Multiply by 1609"),
    ("When did it erupt? // 79 AD", "Where did it erupt? // Campania"),
    (
        "Define convex. // Every chord lies above the graph of the function.",
        "Define strictly convex. // Every chord lies strictly above the graph of the function.",
    ),
    (
        "What is a group? // A set with an associative operation, identity and inverses.",
        "What is an abelian group? // A set with an associative commutative operation, identity and inverses.",
    ),
    ("What is C? // A systems language", "What is C#? // A managed language"),
    ("el hermano // the brother", "los hermanos // the brothers"),
    ("el lobo // wolf", "el lobo marino // sea wolf"),
    (
        "Define molarity. // Moles per litre of solution.",
        "Define molality. // Moles per kilogram of solvent.",
    ),
    ("Derivative of $\\ln x$? // $1/x$", "Derivative of $\\ln 2x$? // $1/x$"),
    ("sie // she", "Sie // you"),
    ("What is $\\mathbb{N}$? // The naturals", "What is $\\mathcal{N}$? // A Gaussian"),
    (
        "Mechanism of lisinopril? // It inhibits angiotensin-converting enzyme, lowering aldosterone.",
        "Mechanism of ramipril? // It inhibits angiotensin-converting enzyme, lowering aldosterone.",
    ),
    ("The capital of [France] is [Paris].", "The capital of [Spain] is [Madrid]."),
    ("The capital of France is [Paris].", "The capital of Spain is [Madrid]."),
    ("Work is measured in [joules].", "Heat is measured in [joules]."),
]


@pytest.mark.parametrize(("before", "after"), SAME)
def test_the_same_card(ids, before, after):
    assert ids(card(before)) == ids(card(after))


@pytest.mark.parametrize(("before", "after"), DIFFERENT)
def test_another_card(ids, before, after):
    assert ids(card(before)) != ids(card(after))


def test_a_question_that_leans_on_its_heading_is_another_under_another(ids):
    assert ids("## Merge sort\nQ: Running time?\nA: $n \\log n$") != ids(
        "## Bubble sort\nQ: Running time?\nA: $n^2$"
    )


def test_a_renamed_heading_and_a_new_answer_at_once(ids):
    rest = "\n\nQ: Is it stable?\nA: Yes"
    assert ids(f"## Merge\nQ: Running time?\nA: Fast{rest}") == ids(
        f"## Merge sort\nQ: Running time?\nA: $n \\log n${rest}"
    )


def test_equal_questions_keep_to_their_own_answers(ids):
    first, second = ids(card("Example? // The sine function") + card("Example? // Any polynomial"))
    assert first != second
    assert ids(card("Example? // Any cubic polynomial") + card("Example? // The sine")) == [second, first]


def test_equal_cards_in_two_decks_keep_to_their_decks(ids):
    one, two = (f"TARGET DECK: {deck}\n\n{card('Unit of mass? // kg')}" for deck in ("One", "Two"))
    first, second = ids(one + two)
    assert first != second
    assert ids(two.replace("kg", "kilogram") + one.replace("kg", "the kilogram")) == [second, first]


def test_swapped_answers_follow_their_questions(ids):
    assert ids(card("Lead? // Sn") + card("Tin? // Pb")) == ids(card("Lead? // Pb") + card("Tin? // Sn"))


def test_a_toss_up_gives_history_to_neither(ids):
    (old,) = ids(card("Name a metal. // zinc"))
    assert old not in ids(card("Name a metal. // gold") + card("Name a metal. // lead"))
