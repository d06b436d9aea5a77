"""The result of drawing a problem. It stands apart so that naming it loads no sympy."""

from typing import NamedTuple

from cardwright.model import Diagnostic, Variant


class Drawn(NamedTuple):
    variants: tuple[Variant, ...]
    diagnostics: tuple[Diagnostic, ...]
