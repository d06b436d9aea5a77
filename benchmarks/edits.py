"""How often an edited card keeps its note, and whether any card ever gets another's.

Each round makes several edits at once in a project full of look-alike cards, then builds it.
"""

import argparse
import random
import re
import shutil
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import cardwright
from benchmarks.look_alikes import FACTS, Fact

SYNTAXES = {
    "qa": "Q: {}\nA: {}",
    "callout": "> [!question]- {}\n> {}",
    "separator": "{}\n?\n{}",
    "block": "START\nBasic\n{}\nBack: {}\nEND",
}
NEW_CARD_EDITS = ("replaced by a look-alike", "deleted")


@dataclass
class Written:
    fact: Fact
    question: str
    answer: str
    file: str
    section: str
    syntax: str = "qa"


class Course:
    """A folder of notes that knows which fact each card is about."""

    def __init__(self, folder: Path, rng: random.Random, facts: list[Fact] = FACTS) -> None:
        self.folder, self.rng = folder, rng
        shuffled = rng.sample(facts, len(facts))
        self.unused = shuffled[::3]
        self.cards = [self._write_up(fact) for at, fact in enumerate(shuffled) if at % 3]
        self.deleted: list[Written] = []
        self.edits = {
            "answer rewritten": lambda card: self._rewrite(card, "answer", card.fact.answers),
            "question rewritten": lambda card: self._rewrite(card, "question", card.fact.questions),
            "both corrected": self._correct,
            "reordered": lambda card: self.cards.insert(rng.randrange(len(self.cards)), self._take(card)),
            "moved to a section": lambda card: setattr(card, "section", f"Review {rng.randrange(1000)}"),
            "moved to a file and deck": lambda card: setattr(card, "file", f"exam/part {rng.randrange(3)}"),
            "file renamed": self._rename,
            "retyped": lambda card: setattr(
                card, "syntax", rng.choice(sorted(set(SYNTAXES) - {card.syntax}))
            ),
            "deleted": lambda card: self.deleted.append(self._take(card)),
            "replaced by a look-alike": self._replace,
        }

    def edit(self, count: int) -> dict[Fact, str]:
        """Edit `count` cards, and restore the one deleted longest ago. Says what was done to which."""
        restored = self.deleted[:1]
        del self.deleted[:1]
        done = {card.fact: "restored" for card in restored}
        for card in self.rng.sample(self.cards, count):
            done[card.fact] = name = self.rng.choice(list(self.edits))
            self.edits[name](card)
        self.cards += restored
        return done

    def save(self) -> dict[tuple[str, int], Fact]:
        """Write the files, and say which fact starts on which line."""
        for old in self.folder.rglob("*.md"):
            old.unlink()
        places, texts = {}, {}
        for file, section in dict.fromkeys((card.file, card.section) for card in self.cards):
            text = texts.get(file, "") + f"## {section}\n\n"
            for card in self.cards:
                if (card.file, card.section) == (file, section):
                    typed = SYNTAXES[card.syntax].format(card.question, card.answer)
                    for line in range(typed.count("\n") + 1):
                        places[f"{file}.md", text.count("\n") + 1 + line] = card.fact
                    text += f"{typed}\n\n---\n\n"
            texts[file] = text
        for file, text in texts.items():
            path = self.folder / f"{file}.md"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return places

    def _write_up(self, fact: Fact) -> Written:
        # People write a family of cards alike, which is what makes them look alike.
        return Written(fact, fact.questions[0], fact.answers[0], f"notes/{fact.family}", fact.family)

    def _take(self, card: Written) -> Written:
        self.cards.remove(card)
        return card

    def _rewrite(self, card: Written, side: str, ways: tuple[str, ...]) -> None:
        setattr(card, side, self.rng.choice([way for way in ways if way != getattr(card, side)]))

    def _correct(self, card: Written) -> None:
        card.question, card.answer = (self._slip(text) for text in (card.question, card.answer))

    def _slip(self, text: str) -> str:
        """A typing slip in one word, which reads the same backwards as its correction; else a full stop."""
        prose = re.sub(r"\$[^$]*\$", lambda math: " " * len(math[0]), text)
        words = list(re.finditer(r"\b[A-Za-z][a-z]{4,}\b", prose))
        if not words:
            return text.removesuffix(".") if text.endswith(".") else f"{text}."
        word = self.rng.choice(words)
        at = self.rng.randrange(word.start() + 1, word.end() - 1)
        slips = [
            text[at + 1] + text[at],
            text[at] * 2 + text[at + 1],
            text[at + 1],
            self.rng.choice("aeist") + text[at + 1],
        ]
        return text[:at] + self.rng.choice(slips) + text[at + 2 :]

    def _rename(self, card: Written) -> None:
        old, new = card.file, f"notes/week {self.rng.randrange(10**6)}"
        for other in self.cards:
            other.file = new if other.file == old else other.file

    def _replace(self, card: Written) -> None:
        at = self.cards.index(card)
        self.deleted.append(self.cards.pop(at))
        if twin := next((fact for fact in self.unused if fact.family == card.fact.family), None):
            self.unused.remove(twin)
            self.cards.insert(at, replace(self._write_up(twin), file=card.file, section=card.section))


def build_ids(course: Course) -> dict[Fact, str]:
    places = course.save()
    cardwright.build(course.folder, course.folder.parent / "build" / "all.apkg")
    cards = cardwright.list_cards(course.folder).cards
    assert len(cards) == len(course.cards)
    return {places[card.source, card.location.line]: card.id for card in cards}


def measure(
    seeds: range, rounds: int, per_round: int, verbose: bool = False
) -> tuple[Counter[str], Counter[str], int]:
    """Edits made and cards lost, by kind of edit, and how many cards were given another's note."""
    made: Counter[str] = Counter()
    lost: Counter[str] = Counter()
    wrong = 0
    for seed in seeds:
        folder = Path(tempfile.mkdtemp())
        course = Course(folder / "decks", random.Random(seed))
        ids = build_ids(course)
        owners = {key: fact for fact, key in ids.items()}
        for _ in range(rounds):
            before = {card.fact: replace(card) for card in course.cards + course.deleted}
            done = course.edit(per_round)
            made.update(done.values())
            for fact, key in build_ids(course).items():
                owner = owners.setdefault(key, fact)
                wrong += owner != fact
                if owner != fact or ids.get(fact, key) != key:
                    lost[done.get(fact, "untouched")] += fact in ids
                    if verbose:
                        old, new = before[owner], next(card for card in course.cards if card.fact == fact)
                        print(
                            "WRONG" if owner != fact else "lost ",
                            f"{old.question} / {old.answer}  ->  {new.question} / {new.answer}",
                        )
                ids[fact], owners[key] = key, fact
        shutil.rmtree(folder)
    return made, lost, wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--projects", type=int, default=40)
    parser.add_argument("--verbose", action="store_true", help="show each card that was lost or confused")
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.projects)
    made, lost, wrong = measure(seeds, rounds=8, per_round=12, verbose=arguments.verbose)
    print("| Edit | Made | Lost their note |\n|---|--:|--:|")
    for name in sorted(made | lost):
        print(f"| {name} | {made[name]} | {lost[name]} |")
    edited = sum(count for name, count in made.items() if name not in NEW_CARD_EDITS)
    print(
        f"\n{edited} edited cards, {1 - lost.total() / edited:.2%} kept; {wrong} given another card's history"
    )


if __name__ == "__main__":
    main()
