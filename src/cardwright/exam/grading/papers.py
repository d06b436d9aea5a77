"""Sorts pages and rows into papers: all that one student handed in."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from cardwright.exam.grading.decisions import Decision
from cardwright.exam.grading.doubts import Ledger
from cardwright.exam.grading.sheets import DoubtKind, Sheet, Unsure
from cardwright.exam.grading.students import Students, full_name
from cardwright.exam.record import Exam, Student, Version
from cardwright.model import error, raise_on_error

IGNORE = "ignore"
ABSENT = "absent"
_MOST_OFFERED = 20


@dataclass
class Paper:
    version: Version | None
    """None for a missing student whose version went to another."""
    student: Student | None
    sheets: list[Sheet] = field(default_factory=list)
    in_doubt: bool = False
    held: set[str] = field(default_factory=set)
    """The labels that cannot be marked until a doubt on the whole paper is settled."""

    @property
    def number(self) -> int:
        return self.version.number if self.version else 0

    @property
    def title(self) -> str:
        return full_name(self.student) if self.student else f"version {self.number}"

    @property
    def place(self) -> tuple[int, str]:
        """A printed sheet is known by its version alone, but many rows may have one version."""
        is_typed = all(sheet.is_row for sheet in self.sheets) and not (self.version and self.version.student)
        return self.number, self.title.casefold() if is_typed else ""

    @property
    def is_blank(self) -> bool:
        return not any(sheet.marks for sheet in self.sheets)


class Sorter:
    def __init__(self, exam: Exam, decisions: Iterable[Decision], ledger: Ledger) -> None:
        self._ledger, self._exam = ledger, exam
        self._versions = {version.number: version for version in (*exam.earlier, *exam.versions)}
        self._holders = {number: each.student for number, each in self._versions.items() if each.student}
        self._students = Students(self._holders.values())
        self._piles: dict[tuple[Student, int], list[Sheet]] = defaultdict(list)
        self._given: set[int] = set()
        for decision in decisions:
            if decision.verb == "give":
                self._give(decision)

    def papers(self, sheets: Sequence[Sheet]) -> list[Paper]:
        """In the order of the roster, with a paper that has no sheets for each missing student."""
        unnamed: dict[int, list[Sheet]] = defaultdict(list)
        # Rows with both a student and a version come first, and those that rely on them come last.
        for sheet in sheets:
            if sheet.unsure:
                self._ledger.ask("page", "a page", replace(sheet.unsure, candidates=(IGNORE,)), [sheet])
            elif sheet.version and sheet.names:
                self._place_row(sheet)
            elif sheet.version:
                unnamed[sheet.version].append(sheet)
        used = {sheet.version for sheet in sheets if sheet.marks}
        idle = [who for number, who in self._holders.items() if number not in used]
        nameless = [each for number, pile in unnamed.items() for each in self._place_pile(number, pile, idle)]
        for row in sheets:
            if not (row.version or row.unsure):
                self._place_row(row)
        named = [Paper(self._versions[number], who, pile) for (who, number), pile in self._piles.items()]
        papers = self._one_each(named) + nameless
        for paper in papers:
            self._choose_copies(paper)
            self._check_labels(paper)
        order = {version.student or version.number: at for at, version in enumerate(self._exam.versions)}
        return sorted(
            papers + self._missing(papers),
            key=lambda paper: (
                order.get(paper.student or 0, order.get(paper.number, len(order))),
                paper.title,
            ),
        )

    def _give(self, decision: Decision) -> None:
        number = int(decision.subject) if re.fullmatch(r"\d{1,9}", decision.subject) else 0
        if number not in self._versions:
            raise_on_error([error(decision.where, f"there is no version `{decision.subject}`")])
        if self._is_ambiguous(decision.value):
            raise_on_error(
                [error(decision.where, f"several students are called {decision.value}; give the id")]
            )
        student = self._students.find_or_add([decision.value])
        self._given.add(number)
        self._holders = {at: who for at, who in self._holders.items() if who != student or at in self._given}
        self._holders[number] = student

    def _is_ambiguous(self, name: str) -> bool:
        return bool(self._students.fitting([name])) and not self._students.find([name])

    def _version_of(self, student: Student | None) -> int:
        """0 unless the student has just one."""
        piles = self._piles.items()
        written = {at for (who, at), pile in piles if who == student and any(sheet.marks for sheet in pile)}
        held = written or {number for number, who in self._holders.items() if who == student}
        held = held or (set(self._versions) if len(self._versions) == 1 else held)
        return held.pop() if len(held) == 1 else 0

    def _place_row(self, row: Sheet) -> None:
        students, holder, named = self._students, self._holders.get(row.version), ", ".join(row.names)
        is_new = row.names and not students.has_roster and (row.version or not students.fitting(row.names))
        student = students.find_or_add(row.names) if is_new else students.find(row.names, holder)
        number = row.version or self._version_of(student)
        if student and number and holder in (None, student):
            self._piles[student, number].append(row)
            return
        own = self._version_of(student) if student else 0
        kind, candidates = DoubtKind.UNKNOWN_STUDENT, students.near(row.names)
        if not student:
            message = f"“{named}” is not just one student of the class." if named else "This row has no name."
            message += " Say whose it is."
            candidates += [full_name(holder)] if holder else row.names[:1] if row.version else []
        elif holder:
            kind, message = DoubtKind.DISAGREEMENT, f"Version {number} is for {full_name(holder)}."
            message += " Say who wrote it, or which version these answers are for."
            candidates = [full_name(student), full_name(holder), *([f"version {own}"] if own else [])]
        else:
            message, candidates = "Say which version this student wrote, as in “version 3”.", []

        def meant(answer: str) -> tuple[Student, int] | None:
            if found := re.fullmatch(r"(?i)version (\d{1,9})", answer):
                who, at = student or self._holders.get(int(found[1])), int(found[1])
            elif row.version and not self._is_ambiguous(answer):
                who, at = students.find_or_add([answer]), row.version
            else:
                at = self._version_of(who := students.find([answer]))
            return (who, at) if who and at in self._versions else None

        # A misspelt name is settled once, whatever is typed beside it. Other rows go by their answers too.
        is_misspelt = row.names and not students.fitting(row.names)
        seen = repr((row.version, row.names, is_misspelt or row.marks))
        unsure = Unsure(kind, message, seen, (*dict.fromkeys(candidates), IGNORE))
        answer = self._ledger.ask(
            "row", named or "a row", unsure, [row], lambda text: text == IGNORE or meant(text)
        )
        if answer and answer != IGNORE and (key := meant(answer)):
            self._piles[key].append(row)

    def _place_pile(self, number: int, pile: list[Sheet], idle: list[Student]) -> list[Paper]:
        """Places sheets that bear only a version. Gives their paper if it is nobody's.

        The `idle` have not used their own version, and so are the likeliest to have written a spare.
        """
        paper = Paper(self._versions[number], None, pile)
        claims = [who for who, at in self._piles if at == number]
        student = claims[0] if len(claims) == 1 else None if claims else self._holders.get(number)
        if not student and (claims or self._students.has_roster):
            if paper.is_blank:
                return []
            seen = sorted(sheet.marks for sheet in [each for each in pile if not each.is_row] or pile)
            candidates = (*map(full_name, claims or idle[:_MOST_OFFERED]), IGNORE)
            unsure = Unsure(DoubtKind.UNKNOWN_STUDENT, "Say who wrote this copy.", repr(seen), candidates)
            answer = self._ledger.ask(
                ("copy", number), paper.title, unsure, pile, lambda text: not self._is_ambiguous(text)
            )
            if answer == IGNORE:
                return []
            student, paper.in_doubt = self._students.find_or_add([answer]) if answer else None, not answer
        if student:
            self._piles[student, number] += pile
        return [] if student else [paper]

    def _one_each(self, papers: list[Paper]) -> list[Paper]:
        """A student who took a spare may hand in their own sheet too, blank or not."""
        by_student, kept = defaultdict(list), []
        for paper in papers:
            by_student[paper.student].append(paper)
        for group in by_student.values():
            own = {f"version {each.number}": each for each in group if not each.is_blank} or {"": group[0]}
            answer: str | None = next(iter(own))
            if len(own) > 1:
                names, sheets = tuple(sorted(own)), [sheet for each in own.values() for sheet in each.sheets]
                message = "Which of this student's papers counts? If they are by namesakes, give each an id."
                unsure = Unsure(DoubtKind.TWICE, message, repr(names), names)
                answer = self._ledger.ask(("papers", group[0].title), group[0].title, unsure, sheets)
            for paper in own.values() if answer is None else [own[answer]]:
                paper.in_doubt |= answer is None
                kept.append(paper)
        return kept

    def _choose_copies(self, paper: Paper) -> None:
        groups: dict[int | str, list[Sheet]] = defaultdict(list)
        for sheet in paper.sheets:
            groups[sheet.page or sheet.file].append(sheet)
        for first, *others in groups.values():
            if not others:
                continue
            copies = sorted([first, *others], key=lambda sheet: sheet.marks)
            differ = sorted({label for sheet in others for label, _ in set(sheet.marks) ^ set(first.marks)})
            names = [f"copy {at}" for at in range(1, len(copies) + 1 if differ else 2)]
            message = f"{f'Page {first.page}' if first.page else 'This row'} is given {len(copies)} times"
            message += ". Which counts?" if differ else ", with the same marks."
            for name, sheet in zip(names, copies if differ else (), strict=False):
                marks = (f"{label}: {dict(sheet.marks).get(label, 'blank')}" for label in differ[:5])
                message += f" {name.capitalize()} ({sheet.where}) has {'; '.join(marks)}."
            unsure = Unsure(DoubtKind.TWICE, message, repr([each.marks for each in copies]), tuple(names))
            answer = self._ledger.ask((paper.place, first.page), paper.title, unsure, copies)
            chosen = copies[names.index(answer) if answer else 0]
            paper.sheets = [each for each in paper.sheets if each is chosen or each not in copies]
            if not answer:
                paper.in_doubt = True
                paper.held.update(differ)

    def _check_labels(self, paper: Paper) -> None:
        """An answer to a part that the version lacks is a sign of a row that was typed from another."""
        labels = {each.label for each in self._versions[paper.number].markables()}
        if stray := sorted(mark for sheet in paper.sheets for mark in sheet.marks if mark[0] not in labels):
            message = (
                f"Version {paper.number} has no part {stray[0][0]}, yet it is answered. Check the version."
            )
            unsure = Unsure(DoubtKind.DISAGREEMENT, message, repr(stray), (IGNORE,))
            paper.in_doubt |= not self._ledger.ask((paper.place, "stray"), paper.title, unsure, paper.sheets)

    def _missing(self, papers: list[Paper]) -> list[Paper]:
        present = {paper.student for paper in papers}
        expected = [version.student for version in self._exam.versions]
        expected += [self._holders[number] for number in sorted(self._given)]
        missing = []
        for student in dict.fromkeys(each for each in expected if each and each not in present):
            paper = Paper(self._versions.get(self._version_of(student)), student)
            unsure = Unsure(DoubtKind.MISSING_STUDENT, "Nothing was handed in.", candidates=(ABSENT,))
            paper.in_doubt = not self._ledger.ask(("missing", paper.title), paper.title, unsure)
            missing.append(paper)
        return missing
