"""From the bytes of one file to its cards."""

from collections.abc import Sequence
from typing import NamedTuple

import webencodings

from cardwright.markup.unsupported import may_hold_unsupported_markup, unsupported_markup
from cardwright.model import Card, Diagnostic, Location, Severity, error, in_order, warning
from cardwright.read.cards import finish
from cardwright.read.steps import read_document
from cardwright.read.text import DATA_SUFFIXES, Source, clean
from cardwright.settings import Settings

MAX_WARNINGS = 100


class Reading(NamedTuple):
    cards: tuple[Card, ...]
    diagnostics: tuple[Diagnostic, ...]
    guesses: tuple[str, ...] = ()
    """Words that name what was guessed. Given back as `recorded`, they make an edited file read alike."""


def read_source(source: Source, data: bytes, settings: Settings, recorded: Sequence[str] = ()) -> Reading:
    """Depends on nothing but its arguments, and never raises."""
    whole_file = Location(source.shown)
    try:
        text = webencodings.decode(data, settings.encoding, errors="strict")[0]
    except UnicodeError:
        return Reading((), (_undecodable(source, data, settings),))
    except LookupError:
        return Reading((), (error(whole_file, f"unknown encoding `{settings.encoding}`"),))
    if "\0" in text:
        return Reading((), (_binary(source),))
    if not text or text.isspace():
        return Reading((), (warning(whole_file, "this file is empty, so it gives no cards"),))
    reading = _read_text(source, text, settings, recorded)
    if source.named and not any(reading):
        remedy = "write `Q:` and `A:` lines or a `> [!question]` callout, or head a table with `Front,Back`"
        return Reading((), (warning(whole_file, f"no cards found in this file; {remedy}"),))
    return reading


def _read_text(source: Source, text: str, settings: Settings, recorded: Sequence[str] = ()) -> Reading:
    doc = read_document(clean(text), source, settings, recorded)
    cards = finish(doc)
    if source.has_suffix(DATA_SUFFIXES) or may_hold_unsupported_markup(doc.text, doc.scanned):
        doc.diagnostics += (found for card in cards for found in unsupported_markup(card))
    errors = [found for found in doc.diagnostics if found.severity is Severity.ERROR]
    warnings = in_order(found for found in doc.diagnostics if found.severity is Severity.WARNING)
    if len(warnings) > MAX_WARNINGS:
        rest = f"{len(warnings) - MAX_WARNINGS:,} more warnings from here on; mend those above to see them"
        warnings = (*warnings[:MAX_WARNINGS], warning(warnings[MAX_WARNINGS].location, rest))
    return Reading(tuple(cards), in_order([*errors, *warnings]), tuple(sorted(doc.guesses)))


def _binary(source: Source) -> Diagnostic:
    cause = "this is a binary file, or text in an encoding such as UTF-16 with no byte-order mark"
    remedy = "save it as UTF-8 text, or set `encoding` or `exclude` in cardwright.toml"
    return error(Location(source.shown), f"{cause}; {remedy}")


def _undecodable(source: Source, data: bytes, settings: Settings) -> Diagnostic:
    legible, encoding = webencodings.decode(data, settings.encoding, errors="replace")
    if "\0" in legible:
        return _binary(source)
    line = legible.count("\n", 0, legible.find("\ufffd")) + 1
    remedy = 'save it as UTF-8, or name its encoding in cardwright.toml, as in `encoding = "windows-1252"`'
    message = f"this file is not in the {encoding.name.upper()} encoding; {remedy}"
    # A log or a data set with no cards in it must not stop the build.
    if (
        source.has_suffix(DATA_SUFFIXES)
        and not source.named
        and not any(_read_text(source, legible, settings))
    ):
        return warning(Location(source.shown), message)
    return error(Location(source.shown, line), message)
