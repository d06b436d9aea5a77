import argparse

from cardwright.actions.suggest import suggest
from cardwright.cli.shared import add_json, add_lock, add_paths, counted, print_json
from cardwright.files import shown
from cardwright.model import excerpt


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    add_lock(parser)
    add_json(parser)
    parser.add_argument("--write", metavar="FILE", help="put the problems, as ready cards, in this new file")


def run(arguments: argparse.Namespace) -> int:
    found, written = suggest(arguments.paths, arguments.write, arguments.lock)
    if arguments.json:
        print_json(
            [{"name": name, "source": file, "line": line, "text": text} for name, (file, line), text in found]
        )
        return 0
    for name, location, text in found:
        print(f"{name:{max(len(each.name) for each in found)}}  {location}  {excerpt(text)}")
    if written:
        print(f"Wrote {counted(len(found), 'problem')} to {shown(written)}. Build it with your notes.")
    elif found:
        print(
            "`cardwright variants NAME` shows a problem's numbers, and `--write FILE.md` saves all as cards."
        )
    else:
        print("No further built-in problem fits these notes.")
    return 0
