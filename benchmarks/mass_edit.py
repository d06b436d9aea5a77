"""Times matching when every card changes at once, as after a find-and-replace."""

import gc
import time

from benchmarks.corpus import make_cards
from benchmarks.rehearsal import Rehearsal
from cardwright.model import Card, Kind, Location


def _cards(count: int, verb: str) -> list[Card]:
    files = (f"{at // 100}.md" for at in range(count))
    return [
        Card(Kind.BASIC, question.replace("depend on", verb), answer, "deck", Location(file), file, "qa")
        for file, (question, answer) in zip(files, make_cards(count), strict=True)
    ]


def main() -> None:
    # The command line, too, hardly ever collects.
    gc.disable()
    for count in (1_000, 10_000, 30_000):
        project, edited = Rehearsal(), _cards(count, "vary with")
        before = project.build(_cards(count, "depend on")).cards
        start = time.process_time()
        after = project.build(edited).cards
        seconds = time.process_time() - start
        kept = sum(old.id == new.id for old, new in zip(before, after, strict=True))
        print(f"{count:,} cards reworded: {kept:,} kept, in {seconds:.1f} s of processor time")


if __name__ == "__main__":
    main()
