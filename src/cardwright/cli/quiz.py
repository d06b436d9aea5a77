import argparse
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from os.path import exists  # Unlike Path's, it never raises.
from typing import get_args

from cardwright.cli import shared
from cardwright.exam.correcting import Change
from cardwright.exam.options import DEFAULT_QUESTIONS, Blanks, Format, KindName, Options, Paper, Problems
from cardwright.exam.selection import AT_LINE
from cardwright.model import Location, excerpt
from cardwright.project.root import DEFAULT_SOURCES

_NO_PATH = re.compile(rf"{AT_LINE.pattern}|[^./\\]+")


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add_paths(parser, "files or folders, or cards to ask by id or FILE:LINE")
    shared.add_out(parser)
    parser.add_argument(
        "--format",
        choices=get_args(Format),
        help="pdf: papers, key and record (default); html: a practice page; cards: cut-outs; "
        "moodle: moodle.xml; qti: qti.zip, for Canvas",
    )
    parser.add_argument("--saved", metavar="NAME", help="start from [quiz.NAME] in cardwright.toml")
    shared.add_generators(parser)
    shared.add_lock(parser)
    shared.add_anki(parser)

    add = parser.add_argument_group("which questions").add_argument
    add("--ask", action="append", metavar="CARD", help="this card, by its id or FILE:LINE; may be repeated")
    add("--questions", type=shared.positive, metavar="N", help=f"default: up to {DEFAULT_QUESTIONS}")
    for name in ("deck", "tag", "section"):
        add(f"--{name}", action="append", metavar="NAME", help=f"only this {name}; may be repeated")
    add("--kind", action="append", choices=get_args(KindName), help="only this kind; may be repeated")
    add("--weakest", action="store_true", default=None, help="those that you are likeliest to have forgotten")
    add("--problems", choices=get_args(Problems), help="ask for the number, or offer choices (default: auto)")
    add("--blanks", choices=get_args(Blanks), help="in a cloze, hide one blank (default) or all of them")

    add = parser.add_argument_group("versions").add_argument
    meaning = "different papers (default: 1), or variants of each problem (html: 10; moodle and qti: 20)"
    add("--versions", type=shared.positive, metavar="N", help=meaning)
    add("--roster", metavar="FILE", help="a class list as CSV; each student gets a version of their own")
    add("--spares", type=int, metavar="N", help="unnamed copies besides those of the roster (default: 0)")
    add_solutions(add, None)
    add("--seed", metavar="S", help="make the quiz that had this seed again (default: a new one)")
    add("--vary-questions", action="store_true", default=None, help="choose other cards for each version")
    add("--keep-order", action="store_true", default=None, help="do not shuffle the questions")

    add = parser.add_argument_group("the sheet").add_argument
    for name in ("title", "course", "date"):
        add(f"--{name}", metavar="TEXT", help=f"the {name} in the heading")
    add("--instructions", metavar="TEXT", help="Markdown, above the first question")
    add("--two-way-prompt", metavar="TEXT", help="the instruction above a two-way card's term")
    add("--points", action="append", type=_points, metavar="[KIND=]N", help="per question (default: 1)")
    add("--paper", choices=get_args(Paper), type=str.lower, help="default: a4")
    add("--two-sided", action="store_true", default=None, help="give each version an even number of pages")
    add("--bubbles", action="store_true", default=None, help="add answer sheets that `grade` can read")


def add_exam(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("exam", metavar="EXAM", help="the code on the sheets, or the path of an exam.json")


def add_solutions(add: Callable[..., object], default: bool | None) -> None:
    meaning = "leave out solutions.pdf, which saves about a third of the time"
    add("--no-solutions", dest="solutions", action="store_false", default=default, help=meaning)


def print_changes(changes: Iterable[Change]) -> None:
    by_card: dict[tuple[Location, str], list[Change]] = defaultdict(list)
    for change in changes:
        by_card[change.location, change.card].append(change)
    for (where, card), found in sorted(by_card.items()):
        answers = [each for each in found if each.old != each.new]
        versions = shared.counted(len({each.version for each in answers or found}), "version")
        print(
            f"{where}: `{card}` has {'a new answer' if answers else 'a new solution or rule'} in {versions}"
        )
        lines = [f"  version {x.version}, {x.label}: {excerpt(x.old)} → {excerpt(x.new)}" for x in answers]
        for line in shared.shortened(lines):
            print(line)


def _points(text: str) -> tuple[str, float]:
    kind, _, number = text.rpartition("=")
    try:
        return kind, float(number)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not like 2 or problem=3") from None


def run(arguments: argparse.Namespace) -> int:
    from cardwright.actions.quiz import make_quiz

    options = {name: getattr(arguments, name, None) for name in Options.__struct_fields__}
    paths, cards = _paths_and_cards(arguments.paths)
    options["ask"] = cards + (arguments.ask or []) or None
    options["points"] = arguments.points and dict(arguments.points)
    with shared.progress_line() as progress:
        result = make_quiz(
            paths,
            arguments.out,
            saved=arguments.saved,
            lock=arguments.lock,
            generators=arguments.generators,
            anki=arguments.anki,
            profile=arguments.profile,
            progress=progress,
            **options,
        )
    shared.print_diagnostics(result.warnings)
    summary = shared.counted(result.questions, "question")
    if result.questions < result.available:
        summary += f" out of {result.available:,}"
    if result.versions > 1:
        summary += f" in {result.versions:,} versions"
    print_changes(result.changes)
    print(f"{summary}, seed {result.seed}:", *result.files, sep="\n  ")
    if result.code:
        print(f"The papers show the code {result.code}.")
    if result.replaced:
        print(f"Exam {result.replaced}, which was here, is kept for `reprint`, `correct` and `grade`.")
    return 0


def _paths_and_cards(words: list[str]) -> tuple[list[str], list[str]]:
    """A word that is no path names a card, unless it looks like a mistyped path."""
    found = set(filter(exists, words))
    is_name = _NO_PATH.fullmatch if found or DEFAULT_SOURCES.is_dir() else AT_LINE.fullmatch
    cards = [word for word in words if word not in found and is_name(word)]
    paths = [word for word in words if word not in cards]
    files = list(filter(exists, (at[1] for word in cards if (at := AT_LINE.fullmatch(word)))))
    # A card that is named by its id may stand anywhere in the default folder.
    return paths + files if paths or len(files) == len(cards) else [], cards
