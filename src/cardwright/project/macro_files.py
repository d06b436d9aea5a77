"""A `macros.tex` holds for the notes in its folder and below it, as in hashcards."""

import re
from contextlib import suppress
from functools import cache

from cardwright.files import path_in, read_file
from cardwright.project.root import Project
from cardwright.read.macros import definition, definitions_in
from cardwright.read.text import text_of

_MAX_BYTES = 100_000


class MacroFiles:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.in_force = cache(self._collect)

    def _collect(self, folder: str) -> str:
        """As `\\newcommand` lines, the outermost folder's first."""
        lines = [self.in_force(folder.rpartition("/")[0])] if folder else []
        root = self._project.root
        with suppress(OSError):
            data = read_file(path_in(root, folder) / "macros.tex", root, _MAX_BYTES)
            tex = re.sub(r"(?<!\\)%.*+", "", text_of(data, self._project.settings.encoding))
            # Hashcards writes a name and its meaning on each line, with no command around them.
            bare = re.findall(r"(?m)^(\\[a-zA-Z]++)[ \t]++(\S.*+)", tex)
            lines += [tex[start:end] for start, end in definitions_in(tex)] or [
                definition(*pair) for pair in bare
            ]
        return "\n".join(lines).strip()
