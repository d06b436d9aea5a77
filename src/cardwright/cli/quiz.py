import argparse
from typing import get_args

from cardwright.cli import shared
from cardwright.exam.options import DEFAULT_QUESTIONS, Blanks, Format, KindName, Options, Paper, Problems


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add_paths(parser)
    shared.add_out(parser)
    parser.add_argument(
        "--format",
        choices=get_args(Format),
        help="pdf: quiz.pdf, key.pdf and answers.csv (default); html: a practice page; cards: cut-outs; "
        "moodle: moodle.xml; qti: qti.zip, for Canvas",
    )
    parser.add_argument("--saved", metavar="NAME", help="start from [quiz.NAME] in cardwright.toml")
    shared.add_generators(parser)
    shared.add_lock(parser)
    shared.add_anki(parser)

    add = parser.add_argument_group("which questions").add_argument
    add("--questions", type=shared.positive, metavar="N", help=f"default: up to {DEFAULT_QUESTIONS}")
    for name in ("deck", "tag", "section"):
        add(f"--{name}", action="append", metavar="NAME", help=f"only this {name}; may be repeated")
    add("--kind", action="append", choices=get_args(KindName), help="only this kind; may be repeated")
    add("--weakest", action="store_true", default=None, help="those that you are likeliest to have forgotten")
    add("--problems", choices=get_args(Problems), help="ask for the number, or offer choices (default: auto)")
    add("--blanks", choices=get_args(Blanks), help="open one number of a cloze (default), or all")

    add = parser.add_argument_group("versions").add_argument
    add("--versions", type=shared.positive, metavar="N", help="how many different sheets (default: 1)")
    add("--seed", metavar="S", help="make the quiz that shows this seed again (default: a new one)")
    add("--vary-questions", action="store_true", default=None, help="choose anew for each version")
    add("--keep-order", action="store_true", default=None, help="ask in the order of the notes in all")

    add = parser.add_argument_group("the sheet").add_argument
    for name in ("title", "course", "date", "instructions"):
        add(f"--{name}", metavar="TEXT")
    add("--points", action="append", type=_points, metavar="[KIND=]N", help="per question (default: 1)")
    add("--paper", choices=get_args(Paper), type=str.lower, help="default: a4")
    add("--two-sided", action="store_true", default=None, help="give each version an even number of pages")
    add("--bubbles", action="store_true", default=None, help="add answer sheets that `grade` can read")


def _points(text: str) -> tuple[str, float]:
    kind, _, number = text.rpartition("=")
    try:
        return kind, float(number)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not like 2 or problem=3") from None


def run(arguments: argparse.Namespace) -> int:
    from cardwright.actions.quiz import make_quiz

    options = {name: getattr(arguments, name) for name in Options.__struct_fields__}
    options["points"] = arguments.points and dict(arguments.points)
    with shared.progress_line() as progress:
        result = make_quiz(
            arguments.paths,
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
    print(f"{summary}, seed {result.seed}:", *result.files, sep="\n  ")
    return 0
