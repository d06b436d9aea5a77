"""Families of cards that differ in a word or a number, each with several ways to ask and to answer."""
# ruff: noqa: E501 (a row of a table to a line)

from typing import NamedTuple


class Fact(NamedTuple):
    family: str
    questions: tuple[str, ...]
    answers: tuple[str, ...]


def _family(
    name: str, questions: list[str], answers: list[str], rows: list[tuple[object, ...]]
) -> list[Fact]:
    def fill(templates: list[str], row: tuple[object, ...]) -> tuple[str, ...]:
        for at, value in enumerate(row):
            templates = [template.replace(f"<{at}>", str(value)) for template in templates]
        return tuple(templates)

    return [Fact(name, fill(questions, row), fill(answers, row)) for row in rows]


def _rows(table: str) -> list[tuple[object, ...]]:
    return [
        tuple(cell.strip() for cell in row.split("|"))
        for row in table.strip().replace("\n", ";;").split(";;")
    ]


FACTS = [
    *_family(
        "Derivatives",
        ["What is the derivative of $<0>$?", "Derivative of $<0>$?", "Differentiate $<0>$."],
        ["$<1>$", "It is $<1>$.", "The slope at $x$ equals $<1>$, wherever the function is defined."],
        _rows(r"""\sin x|\cos x ;; \cos x|-\sin x ;; \tan x|\sec^2 x ;; \sinh x|\cosh x ;; \cosh x|\sinh x
            \ln x|1/x ;; \ln 2x|1/x ;; e^x|e^x ;; e^{2x}|2e^{2x} ;; e^{x+1}|e^{x+1} ;; e^{x}+1|e^x ;; \sin 2x|2\cos 2x""")
        + [(f"x^{{{n}}}", f"{n}x^{{{n - 1}}}") for n in range(3, 19)],
    ),
    *_family(
        "Products",
        [
            r"What is $<0> \times <1>$?",
            r"Work out $<0> \times <1>$.",
            r"Calculate the product $<0> \times <1>$.",
        ],
        ["<2>", "$<2>$", "The product is <2>."],
        [(a, b, a * b) for a in (6, 8, 12, 16, 24) for b in (3, 4, 6, 9, 12)],
    ),
    *_family(
        "Primes",
        ["Is <0> a prime number?", "Is the number <0> prime?", "Is <0> prime?"],
        ["<1>.", "<1>, <2>.", "<1>: trial division settles it."],
        [
            (n, "Yes", "it has no smaller factor")
            if all(n % d for d in range(2, n))
            else (n, "No", "it has a factor")
            for n in range(51, 101, 2)
        ],
    ),
    *_family(
        "Units",
        ["What is the SI unit of <0>?", "Name the SI unit of <0>.", "In which SI unit is <0> measured?"],
        ["The <1>.", "<1>", "It is measured in the derived or base unit called the <1>."],
        _rows("""force|newton ;; weight|newton ;; energy|joule ;; work|joule ;; heat|joule ;; power|watt
            pressure|pascal ;; stress|pascal ;; electric charge|coulomb ;; electric current|ampere ;; resistance|ohm
            reactance|ohm ;; inductance|henry ;; capacitance|farad ;; conductance|siemens ;; frequency|hertz
            magnetic flux|weber ;; magnetic flux density|tesla ;; luminous flux|lumen ;; luminous intensity|candela"""),
    ),
    *_family(
        "Formulae",
        [
            "What is the chemical formula of <0>?",
            "Write the formula for <0>.",
            "Which formula does <0> have?",
        ],
        ["<1>", r"$\ce{<1>}$", "Written with element symbols, it is <1>."],
        _rows("""methane|CH4 ;; ethane|C2H6 ;; ethene|C2H4 ;; ethyne|C2H2 ;; propane|C3H8 ;; propene|C3H6
            cyclopropane|C3H6 ;; methanol|CH3OH ;; ethanol|C2H5OH ;; ethanal|CH3CHO ;; sodium nitrate|NaNO3
            sodium nitrite|NaNO2 ;; sodium sulfate|Na2SO4 ;; sodium sulfite|Na2SO3 ;; sodium sulfide|Na2S
            sodium chloride|NaCl ;; sodium chlorite|NaClO2 ;; sodium chlorate|NaClO3"""),
    ),
    *_family(
        "Algorithms",
        [
            "What is the <1> running time of <0>?",
            "Give the <1> running time for <0> on a list.",
            "How does the <1> running time of <0> grow?",
        ],
        ["$O(<2>)$", "It takes $O(<2>)$ steps.", "The number of comparisons grows like $<2>$."],
        [
            (name, case, cost)
            for name, *costs in _rows(r"""merge sort|n\log n|n\log n ;; heap sort|n\log n|n\log n
                quicksort|n^2|n\log n ;; insertion sort|n^2|n^2 ;; selection sort|n^2|n^2 ;; bubble sort|n^2|n^2
                linear search|n|n ;; binary search|\log n|\log n""")
            for case, cost in zip(("worst-case", "average-case"), costs, strict=True)
        ],
    ),
    *_family(
        "Distributions",
        [
            "What is the <1> of a <0> variable?",
            "State the <1> of a <0> variable.",
            "A variable is <0>. Find its <1>.",
        ],
        ["$<2>$", "The <1> is $<2>$.", "Summing or integrating against the distribution gives $<2>$."],
        [
            (name, moment, value)
            for name, *values in _rows(r"""Bernoulli|p|p(1-p) ;; binomial|np|np(1-p) ;; Poisson|\lambda|\lambda
                geometric|1/p|(1-p)/p^2 ;; exponential|1/\lambda|1/\lambda^2 ;; normal|\mu|\sigma^2
                standard normal|0|1 ;; chi-squared|k|2k""")
            for moment, value in zip(("mean", "variance"), values, strict=True)
        ],
    ),
    *_family(
        "Matrices",
        [
            "When is a matrix <0>?",
            "Define what it means for a matrix to be <0>.",
            "Which property makes a matrix <0>?",
        ],
        [
            "When it <1>.",
            "A square matrix that <1>.",
            "Check directly that it <1>; nothing else is required.",
        ],
        _rows("""symmetric|equals its own transpose, entry for entry
            antisymmetric|equals the negative of its own transpose, entry for entry
            positive definite|is symmetric and has only positive eigenvalues
            negative definite|is symmetric and has only negative eigenvalues
            positive semidefinite|is symmetric and has no negative eigenvalues
            upper triangular|has only zeros below the main diagonal
            lower triangular|has only zeros above the main diagonal
            diagonal|has only zeros above and below the main diagonal
            singular|has a determinant equal to zero, so that no inverse exists
            nonsingular|has a determinant different from zero, so that an inverse exists
            idempotent|stays the same when multiplied by itself
            nilpotent|becomes zero when multiplied by itself often enough"""),
    ),
    *_family(
        "Training",
        ["What is <0>?", "Explain <0> in one sentence.", "<2>"],
        ["<1>", "In short: <1>", "<3>"],
        _rows("""overfitting|The model fits noise in the training set and does badly on new data.|Which failure shows as a low training error with a high test error?|Memorising instead of generalising.
            underfitting|The model misses structure in the training set and does badly on new data.|Which failure shows as high error everywhere?|Too little capacity for the pattern.
            precision|The share of predicted positives that are truly positive.|Which metric do false alarms lower?|TP / (TP + FP)
            recall|The share of true positives that are predicted positive.|Which metric do missed cases lower?|TP / (TP + FN)
            lasso regression|Least squares with a penalty on the absolute weights.|Which regulariser gives sparse solutions?|An L1 penalty added to the squared error.
            ridge regression|Least squares with a penalty on the squared weights.|Which regulariser shrinks without zeroing?|An L2 penalty added to the squared error.
            bagging|Averaging models that were trained on resampled copies of the data.|How do random forests cut variance?|Bootstrap, fit, then vote.
            boosting|Adding models that were trained on the errors of the earlier ones.|How does an ensemble cut bias step by step?|Sequential fitting of residuals.
            batch normalization|Standardising each feature across the examples of a batch.|Which layer behaves differently at test time?|Centre and scale by batch statistics.
            layer normalization|Standardising each example across the features of a layer.|Which layer do transformers use to keep activations steady?|Centre and scale per token."""),
    ),
]
