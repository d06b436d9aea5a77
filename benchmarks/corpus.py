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


def make_cards(count: int, seed: int = 0) -> list[Sides]:
    """Five or six formulas to a card. About half the sides also hold bold, italics or a list."""
    rng = random.Random(seed)

    def formula() -> str:
        return (
            rng.choice(_FORMULAS)
            .replace("A", str(rng.randrange(2, 999)))
            .replace("B", str(rng.randrange(2, 99)))
        )

    def phrase(mark: str = "") -> str:
        return f"the {mark}{rng.choice(_ADJECTIVES)} {rng.choice(_NOUNS)}{mark}"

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
