from cardwright.problems.api import Answer, Generator


class Doubling(Generator):
    """Twice a number."""

    name = "doubling"
    answers = (Answer("twice", "Twice n"),)

    def draw(self, random):
        return {"n": random.integers(1, 999)}

    def solve(self, n):
        return {"twice": 2 * n}

    def check(self, n):
        return {"twice": len([None, None] * n)}
