"""An exam's texts as Typst content. The functions that it calls are defined in `quiz-text.typ`."""

from functools import cache
from html import unescape

from cardwright.exam.options import OPTIONS
from cardwright.exam.record import Exam, Origin
from cardwright.export.layout_values import LayoutValues
from cardwright.export.rendering import Renderer
from cardwright.export.typst_runner import TypstError, TypstRunner
from cardwright.markup.mathjax import Drawing, Formula
from cardwright.markup.media import MediaReference, is_audio
from cardwright.markup.svg import is_plot
from cardwright.markup.typst import SLOT_MARKS, Code, literal, to_typst
from cardwright.markup.typst_math import FONTS, formula_to_typst
from cardwright.model import Location, error, excerpt

_MAX_NAMED = 5


class TypstRenderer(Renderer):
    def __init__(self, exam: Exam, typst: TypstRunner) -> None:
        super().__init__(exam, typst)
        self._why_unprintable = cache(self._try_picture)
        for name, data in exam.media.items():
            (typst.folder / name).write_bytes(data)

    def heading(self) -> LayoutValues:
        heading = super().heading()
        words = [heading[key] for key in ("title", "course", "date", "seed")]
        words += [section.title for section in self._exam.sections]
        words += [each.student.name + each.student.key for each in self._exam.versions if each.student]
        self._check_glyphs("".join(words), OPTIONS)
        return heading | {"fonts": FONTS}

    def _text(self, html: str, where: Location) -> str:
        self._check_glyphs(html, where)
        return to_typst(html)

    def _trusted(self, text: str) -> str:
        return Code(text)

    def _formula(self, drawing: Drawing, formula: Formula, where: Location) -> str:
        self._check_glyphs(drawing.shapes, where)
        return formula_to_typst(drawing, display=formula[1])

    def _medium(self, reference: MediaReference, origin: Origin) -> str:
        if is_audio(reference.name):
            return "card-sound()"
        name = origin.media[reference.name]
        if is_plot(reference.svg):
            self._check_glyphs(unescape(reference.svg), origin.location)
        elif cause := self._why_unprintable(name):
            message = f"`{excerpt(reference.name)}` cannot be printed ({cause}); save it again as PNG"
            self.diagnostics.append(error(origin.location, message))
        return f"card-picture({literal(name)}, {literal(reference.width)})"

    def _gap(self) -> str:
        return "card-blank()"

    def _try_picture(self, name: str) -> str:
        """Printed by itself, a picture that Typst rejects can be blamed on its card."""
        try:
            self._typst.pdf(f"#image({literal(name)})")
        except TypstError as failure:
            return str(failure)
        return ""

    def _check_glyphs(self, text: str, where: Location) -> None:
        if text.isascii() and text.isprintable():
            return
        if missing := self._typst.unprintable(SLOT_MARKS.sub("", text)):
            named = ", ".join(
                f"{ascii(c)[1:-1] if c < ' ' else c} (U+{ord(c):04X})" for c in missing[:_MAX_NAMED]
            )
            message = f"no font on this computer has a glyph for {named}; install one that does, or reword"
            self.diagnostics.append(error(where, message))
