"""Distinct math-heavy cards, written out for Cardwright and for ankdown."""

import random
from collections.abc import Callable
from pathlib import Path

Sides = tuple[str, str]

_NOUN_LIST = """gradient estimator kernel margin residual likelihood posterior eigenvalue variance entropy
operator projection sequence integral boundary spectrum manifold sample weight curvature moment lattice"""
_ADJECTIVE_LIST = "bounded convex sparse smooth dual robust latent stable linear compact scaled biased local"
_NOUNS, _ADJECTIVES = _NOUN_LIST.split(), _ADJECTIVE_LIST.split()
_CLASS_SET_PROBLEM = r"""
Q: Recall that $\Pr(X=1)=p$ and $\mathbb{E}[X]=p$. A node samples $H=@a$ neighbours with spread $\sigma_N=@b$.
Find the variance of the estimate.
A: Answer $@z$ since $$\operatorname{Var}(\hat m_N)=\frac{\sigma^2}{H}=\frac{@b^2}{@a}\approx @z$$
```numbers
a ~ integers(2, 99)
b ~ decimals(1.01, 9.99, 2)
answer z = b**2 / a
```
"""
_FORMULAS = [
    r"\sum_{i=1}^{N} (y_i - Aw^\top x_i)^2",
    r"\frac{\partial E}{\partial w_{A}} = B\,\sigma(z)(1-\sigma(z))",
    r"\int_0^{A} e^{-Bx^2}\,\mathrm{d}x",
    r"\mathbb{E}[X_{A}] \le \sqrt{B/n}",
    r"\|\mathbf{w}\|_2^2 < A \cdot \lambda_{B}",
    r"\begin{pmatrix} A & 1 \\ 0 & B \end{pmatrix}",
    r"p(y \mid x) = \prod_{k=1}^{A} \theta_k^{B}",
]
_SIGNS = [r"\eta", "p_1", r"\mathbf{w}", r"\lambda > 0", "y=1", r"\nabla E", r"\log", "k", r"\sigma^2"]
_SENTENCES = [
    "{subject} shrinks as {sign} grows — slowly at first, then fast.",
    "when {sign} is small, {subject} tends to {formula}.",
    "treat {subject} as fixed; only {other} varies (up to a factor of {number}).",
    "{subject} can't exceed {other}, so {formula} holds at every step.",
    "after {number} rounds {subject} is within 5% of {other}.",
    "{formula}, where {sign} measures {subject}.",
    'we call {subject} "well-behaved" if {sign} stays finite.',
    "too large a {sign} makes {subject} diverge: {other} never settles.",
]


class _Writer(random.Random):
    def formula(self) -> str:
        tex = self.choice(_FORMULAS).replace("A", str(self.randrange(2, 999)))
        return tex.replace("B", str(self.randrange(2, 99)))

    def phrase(self, mark: str = "") -> str:
        return f"the {mark}{self.choice(_ADJECTIVES)} {self.choice(_NOUNS)}{mark}"

    def sentence(self) -> str:
        mark = self.choice(["", "", "", "", "**", "*"])
        text = self.choice(_SENTENCES).format(
            subject=self.phrase(mark),
            other=self.phrase(),
            formula=f"${self.formula()}$",
            sign=f"${self.choice(_SIGNS)}$",
            number=self.randrange(2, 999),
        )
        return text[0].upper() + text[1:]

    def paragraph(self) -> str:
        return " ".join(self.sentence() for _ in range(self.randint(1, 2)))


def make_cards(count: int, seed: int = 0) -> list[Sides]:
    """Five or six formulas to a card. About half the sides also hold bold, italics or a list."""
    rng = _Writer(seed)
    formula, phrase = rng.formula, rng.phrase
    cards = []
    for number in range(count):
        question = (
            f"In model {number}, how does {phrase(rng.choice(['', '**']))} \\({formula()}\\) "
            f"depend on {phrase()} when \\({formula()}\\)?"
        )
        answer = f"Through {phrase()} \\({formula()}\\), since\n\\[{formula()}\\]\n"
        if rng.random() < 0.25:
            answer += f"\n- {phrase('**')} gives \\({formula()}\\);\n- {phrase()} gives \\({formula()}\\)."
        else:
            answer += f"and {phrase(rng.choice(['', '', '*']))} satisfies \\({formula()}\\)."
        cards.append((question, answer))
    return cards


def make_long_cards(count: int, seed: int = 0) -> list[Sides]:
    """As lecture notes have them: paragraphs and a list in any order, so that few answers share a shape."""
    rng = _Writer(seed)
    cards = []
    for number in range(count):
        items = (f"- {rng.choice(['', '**Note:** '])}{rng.sentence()}" for _ in range(rng.randint(2, 3)))
        blocks = [rng.paragraph(), "\n".join(items), *[f"$${rng.formula()}$$"] * rng.randint(0, 1)]
        rng.shuffle(blocks)
        question = f"In case {number}, what does ${rng.choice(_SIGNS)}$ do to {rng.phrase()}, and why?"
        cards.append((question, "\n\n".join([rng.sentence(), *blocks])))
    return cards


def as_short_form(cards: list[Sides]) -> str:
    return "TARGET DECK: Benchmark\n\n" + "".join(
        f"Q: {question}\nA: {answer}\n\n" for question, answer in cards
    )


def as_ankdown(cards: list[Sides]) -> str:
    return "\n---\n".join(f"{question}\n%\n{answer}" for question, answer in cards) + "\n"


def write_files(
    folder: Path, cards: list[Sides], spell: Callable[[list[Sides]], str], per_file: int = 100
) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for start in range(0, len(cards), per_file):
        (folder / f"{start // per_file:05}.md").write_text(
            spell(cards[start : start + per_file]), encoding="utf-8"
        )
    return folder


def class_set() -> str:
    return "".join(_CLASS_SET_PROBLEM.replace("_N", f"_{number}") for number in range(10))
