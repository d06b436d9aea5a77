"""The errors that rendering raises. Callers turn them into diagnostics."""

import re

from cardwright.model import excerpt


class MarkupError(Exception):
    """A card cannot be shown as written. The text gives the cause, then the remedy."""

    def __init__(self, message: str, *near: str) -> None:
        super().__init__(message)
        self.near = near
        """Text that the source may hold on the line to point at, the most telling first."""


def formula_error(tex: str, cause: str, *suspects: str) -> MarkupError:
    """Points at the line of the formula that holds a command which `cause` names, or else a suspect."""
    lines = [line.strip() for line in tex.strip().split("\n")]
    culprits = [name for name in (*re.findall(r"\\[a-zA-Z]+|%", cause), *suspects) if name in tex]
    guilty = [line for line in lines if culprits and culprits[0] in line]
    opened = [f"{opener}{tex}" for opener in ("$", r"\(", r"\[") if len(lines) == 1]
    message = f"in the formula `{excerpt(tex, 40)}`: {cause}"
    # The source spells a filled placeholder or a renumbered blank differently, so less must do.
    start = re.split(r"\d|\{\{c", lines[0])[0]
    return MarkupError(message, *opened, *guilty[:1], lines[0], *culprits[:1], start)


class MediaError(Exception):
    """A picture or a sound cannot be used, though its card can. The text says why."""
