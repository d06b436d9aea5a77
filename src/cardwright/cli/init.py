import argparse

from cardwright.actions.init import init
from cardwright.files import shown


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", default=".", metavar="DIR", help="where to make it (default: here)"
    )


def run(arguments: argparse.Namespace) -> int:
    result = init(arguments.folder)
    for path in result.created:
        print(f"Created {shown(path)}")
    for path in result.kept:
        print(f"Kept {shown(path)} as it was")
    place = "" if arguments.folder == "." else f" in {arguments.folder}"
    print(f"Next, run `cardwright build`{place}, and import the package from build/ into Anki.")
    return 0
