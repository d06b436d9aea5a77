import argparse
import re
from textwrap import indent

from cardwright.actions.variants import (
    DEFAULT_COUNT,
    DEFAULT_SEED,
    VERIFY_COUNT,
    draw_variants,
    verify_variants,
)
from cardwright.cli import shared
from cardwright.markup.svg import without_plots
from cardwright.model import InputError, Location, Variant, error
from cardwright.problems import Generators
from cardwright.problems.errors import ProblemError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        nargs="?",
        metavar="NAME|FILE[:LINE]",
        help="a generator, or a problem in a file (default: list the generators)",
    )
    parser.add_argument(
        "--count", type=shared.positive, metavar="N", help=f"how many (default: {DEFAULT_COUNT})"
    )
    parser.add_argument("--seed", default=DEFAULT_SEED, metavar="S", help="another seed draws other numbers")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--set",
        nargs="+",
        action="extend",
        default=[],
        metavar="name=value",
        help="fix givens, such as n=10 p=1/3 A=[[1,0],[0,100]]",
    )
    mode.add_argument(
        "--verify",
        action="store_true",
        help=f"only verify {VERIFY_COUNT:,} variants; of every generator, if none is named",
    )
    shared.add_generators(parser)
    shared.add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    stray, *pairs = re.split(r"(?:^|[\s,;])(\w+)\s*=", " ".join(arguments.set))
    if arguments.set and (stray or not arguments.source):
        arguments.refuse("name the generator or file first, then --set name=value")
    if arguments.verify:
        return _verify(arguments)
    if not arguments.source:
        return _list(arguments)
    fixed = {name: value.strip(" ,;") for name, value in zip(pairs[::2], pairs[1::2], strict=True)}
    count = arguments.count or DEFAULT_COUNT
    with shared.progress_line() as progress:
        result = draw_variants(arguments.source, count, arguments.seed, fixed, arguments.generators, progress)
    shared.print_diagnostics(result.warnings)
    if arguments.json:
        shared.print_json(
            [{"given": v.given, "answers": v.answers, "verified": v.verified} for v in result.variants]
        )
    else:
        print("\n\n".join(_described(number, variant) for number, variant in enumerate(result.variants, 1)))
    return 0


def _described(number: int, variant: Variant) -> str:
    givens = ", ".join(f"{name} = {value}" for name, value in variant.given.items())
    lines = [f"Q: {variant.question}", f"A: {variant.answer}"] if variant.question else []
    for part in variant.parts:
        label = "" if part.label == part.name.replace("_", " ") else f"  ({part.label})"
        lines.append(f"{part.name}: {part.plain}{label}")
    lines.append("verified" if variant.verified else "computed, not verified")
    return f"{number}. {givens}\n" + indent(without_plots("\n".join(lines)), "   ")


def _list(arguments: argparse.Namespace) -> int:
    generators = Generators(arguments.generators)
    names = generators.names()
    if arguments.json:
        shared.print_json(names)
        return 0
    diagnostics = []
    for name in names:
        try:
            summary = (generators[name].__doc__ or "").strip().partition("\n")[0]
        except ProblemError as failure:
            diagnostics.append(error(Location(name), failure.message))
        else:
            print(f"{name:{max(map(len, names))}}  {summary}")
    if diagnostics:
        raise InputError(diagnostics)
    return 0


def _verify(arguments: argparse.Namespace) -> int:
    sources = [arguments.source] if arguments.source else []
    count = arguments.count or VERIFY_COUNT
    with shared.progress_line() as progress:
        results = verify_variants(sources, count, arguments.seed, arguments.generators, progress)
    diagnostics = [found for result in results for found in result.diagnostics]
    shared.print_diagnostics(diagnostics)
    if arguments.json:
        shared.print_json(
            [{"name": r.source, "verified": r.verified, "ok": not r.diagnostics} for r in results]
        )
    else:
        for source, verified, found in results:
            print(f"{source}: {'FAILED' if found else shared.counted(verified, 'variant') + ' verified'}")
    return 1 if diagnostics else 0
