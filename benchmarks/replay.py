"""Replays a vault's git history, and counts the edited cards that keep their notes.

Obsidian_to_Anki and Logseq write an id under a card, so such a history is real edits with known answers. The
ids are taken off the cards before they are identified. Each commit counts as one build.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from benchmarks.git_history import Commit, read_history
from benchmarks.rehearsal import Rehearsal
from cardwright.identity.lock import Entry
from cardwright.identity.pictures import picture_names
from cardwright.identity.wording import Wording
from cardwright.model import Card
from cardwright.settings import Settings, load_settings


class Tally:
    """Holds each build's ids against the vault's own."""

    def __init__(self, verbose: bool) -> None:
        self.counts: Counter[str] = Counter()
        self._verbose = verbose
        self._previous: dict[str, Entry] = {}
        self._owners: dict[str, str] = {}
        """The vault's id for the card that last had each of our ids."""
        self._seen: set[str] = set()

    def add(self, entries: list[Entry], known_ids: list[str], locked: dict[str, Entry]) -> None:
        uses, present = Counter(known_ids), {}
        for entry, known in zip(entries, known_ids, strict=True):
            # A card with no id yet, or with one that was copied, has no known answer.
            if not known or uses[known] > 1:
                self._owners.pop(entry.id, None)
                continue
            if self._previous.get(known) is not entry:
                self._count(entry, known, locked.get(entry.id))
            present[known], self._owners[entry.id] = entry, known
        self._previous = present
        self._seen.update(present)

    def _count(self, entry: Entry, known: str, taken: Entry | None) -> None:
        before, text = self._previous.get(known), entry.wording.text
        # Where a note keeps its very text, it is the vault's ids that moved, and nothing was edited.
        if taken and taken.wording.text == text:
            return
        is_anothers = self._owners.get(entry.id, known) != known
        if known not in self._seen:
            self.counts.update(new=1, inherited=is_anothers)
        elif before:
            kept, reworded = before.id == entry.id, before.wording.question != entry.wording.question
            self.counts.update(
                edited=1,
                kept=kept,
                reworded=reworded,
                reworded_kept=reworded and kept,
                offered=not kept and entry.resembles == before.id,
                crossed=is_anothers,
            )
            if self._verbose and not kept:
                print("CROSSED" if is_anothers else "lost", before.wording.text[:2], "->", text[:2])
                if is_anothers:
                    print("  took the note of", taken.wording.text[:2], "(removed)" * taken.removed)


def replay(history: Iterable[Commit], verbose: bool = False) -> Counter[str]:
    cards: dict[str, list[Card]] = {}
    known_ids: dict[tuple[str, int], str] = {}
    pictures: dict[str, dict[str, str]] = defaultdict(dict)

    def digests(card: Wording) -> tuple[str, ...]:
        """Pictures are found by name, as Obsidian does; a name that several have counts as missing."""
        found = (set(pictures[PurePosixPath(name).name].values()) - {""} for name in picture_names(card))
        return tuple(blobs.pop() if len(blobs) == 1 else "" for blobs in found)

    project, tally = Rehearsal(digests), Tally(verbose)
    for commit in history:
        for file, blob in commit.pictures.items():
            pictures[PurePosixPath(file).name][file] = blob
        changed = {file: read for file, read in commit.cards.items() if read or cards.get(file)}
        for file, read in changed.items():
            known_ids |= {card.location: card.pin for card in read}
            cards[file] = [card._replace(pin="") for card in read]
        if changed:
            locked = dict(project.entries)
            built = project.build([card for file in cards.values() for card in file])
            tally.add(built.entries, [known_ids[card.location] for card in built.cards], locked)
    return tally.counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help="a git repository, which may be bare")
    parser.add_argument("--settings", type=Path, help="a folder with a cardwright.toml for the vault")
    parser.add_argument("--verbose", action="store_true", help="show each card that was lost or crossed")
    arguments = parser.parse_args()
    settings = load_settings(arguments.settings.resolve()) if arguments.settings else Settings()
    counts = replay(read_history(arguments.repository, settings), arguments.verbose)
    for label, part, whole in (
        ("Edited cards kept", "kept", "edited"),
        ("Kept where the question changed", "reworded_kept", "reworded"),
        ("Not kept, but offered as doubts", "offered", "edited"),
        ("Given another card's history", "crossed", "edited"),
        ("New cards that inherited a history", "inherited", "new"),
    ):
        share = counts[part] / max(counts[whole], 1)
        print(f"{label:<36}{share:>8.2%}  ({counts[part]:,} of {counts[whole]:,})")


if __name__ == "__main__":
    main()
