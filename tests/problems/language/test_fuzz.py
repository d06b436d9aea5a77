"""Any block and any wording give variants or messages: no traceback, and no endless work."""

import json
import random

import pytest

from cardwright.problems.language import numeric
from cardwright.problems.language.evaluation import USAGES

LEAVES = ["a", "b", "a", "b", "v", "A", "x", "0", "1", "2", "-1", "0.5", "1/3", "pi", "e", "inf", '"w"']
LEAVES += ["999", "1e-300", "1e300", "9^99", "sqrt(2)", "log(3)", "0.123456789", "[1, 2]", "i", "s", "s"]
SIGNS = ["+", "-", "*", "/", "^"] * 4 + ["//", "%", "<", "==", "and", "or"]
SCRAPS = [
    *"()[]{},.=~#@$^\\'\"\n :_!²∞\0",
    "answer ",
    "use ",
    "check ",
    "lambda",
    " if ",
    " to 2 places",
    "1e9",
]
SCRAPS += ["@a", "@z", "@v", "@{b:exact}", r"\frac", r"\text{", "{{c1::", "}}", r"\(", r"\)", "$$", "`", "@@"]


def formula(rng, depth):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(LEAVES[:4] if rng.random() < 0.4 else LEAVES)
    if rng.random() < 0.5:
        return f"({formula(rng, depth - 1)} {rng.choice(SIGNS)} {formula(rng, depth - 1)})"
    name, _, parameters = rng.choice(sorted(USAGES)).partition("(")
    arguments = [formula(rng, depth - 1) for _ in parameters.split(",")]
    if parameters.startswith("f,"):
        arguments[1] = rng.choice("xxs")
    return f"{name}({', '.join(arguments)})"


def problem(seed):
    rng = random.Random(seed)
    lines = [
        "a ~ integers(-2, 5)\nb ~ decimals(0, 1, 2)\nv ~ vector(2, integers(0, 3))",
        "A ~ matrix(2, 2, choice(1, a))\nsymbols s",
        f"answer z = {formula(rng, rng.randint(0, 3))}{rng.choice(['', '', ' exactly', ' to 1 place'])}",
        rng.choice(["mistake z = ", "check z == ", "check z + 1 == ", "require 0 < ", "y ~ "])
        + formula(rng, rng.randint(0, 2)),
    ]
    block = "\n".join(lines)
    while rng.random() < 0.2:
        at = rng.randrange(len(block))
        block = block[:at] + rng.choice(SCRAPS) + block[at + rng.randrange(3) :]
    return block, "$" + "".join(rng.choices(SCRAPS, k=rng.randrange(12))) + "$"


@pytest.mark.parametrize("batch", range(4))
def test_anything_gives_variants_or_messages(drawn, monkeypatch, batch):
    monkeypatch.setattr(numeric, "_FIRST_STEPS", 20_000)
    succeeded = 0
    for seed in range(300 * batch, 300 * (batch + 1)):
        block, wording = problem(seed)
        variants, diagnostics = drawn(block, answer=wording, count=2)
        assert bool(variants) != any(diagnostic.severity == "error" for diagnostic in diagnostics), block
        assert not any("the generator fails" in diagnostic.message for diagnostic in diagnostics), block
        json.dumps([variant.answers for variant in variants], allow_nan=False)
        succeeded += bool(variants)
    assert succeeded > 15
