"""Our two note types.

Their ids, fields and templates are in learners' collections, and Anki refuses to update a note whose
type has gained either. Never change them; `Spare` is the learner's own.
Every kind but the cloze shares one type, so that a card can change its kind and keep its history.
"""

import json
import sqlite3
from contextlib import closing
from typing import Any, NamedTuple

from cardwright.layouts import Layouts
from cardwright.project.cache import Cache, Slot
from cardwright.project.root import Project

STANDARD_ID = 1798900000001
CLOZE_ID = 1798900000002
ID_FIELD = "CardwrightID"
STANDARD_FIELDS = (
    "Question",
    "Answer",
    "Context",
    "Reverse",
    "Interactive",
    "MoreQuestions",
    "MoreAnswers",
    ID_FIELD,
    "Spare",
)
CLOZE_FIELDS = ("Text", "Extra", "Context", ID_FIELD, "Spare")


class NoteTypes(NamedTuple):
    """The note types, and the rest that genanki makes of a package with no notes, as plain data."""

    tables: str
    models: str
    deck: dict[str, Any]


def note_types_of(project: Project, cache: Cache) -> NoteTypes:
    # Anki's own templates use the braces.
    layouts = Layouts(
        project.root,
        variable_start_string="[[",
        variable_end_string="]]",
        comment_start_string="[#",
        comment_end_string="#]",
    )
    slot, key = Slot("", "note types"), cache.key(layouts.state())
    made = cache.get(slot, key, NoteTypes)
    if made is None:
        cache.put(slot, key, made := _make(layouts))
    return made


def _make(layouts: Layouts) -> NoteTypes:
    import genanki

    style = layouts.render("card.css")

    def model(key: int, name: str, fields: tuple[str, ...], layout: str, cards: tuple[str, ...]) -> Any:
        templates = [
            {
                "id": key * 100 + 50 + at,
                "name": card,
                "qfmt": layouts.render(layout, side="front", reverse=at > 0),
                "afmt": layouts.render(layout, side="back", reverse=at > 0),
            }
            for at, card in enumerate(cards)
        ]
        named = [
            {"id": key * 100 + at, "name": field, "collapsed": at > 1} for at, field in enumerate(fields)
        ]
        named[-1] |= {"collapsed": False, "description": "Your own notes, shown on the back"}
        return genanki.Model(key, name, named, templates, style, model_type=int(key == CLOZE_ID))

    deck = genanki.Deck(1, "Default")
    deck.add_model(model(STANDARD_ID, "Cardwright", STANDARD_FIELDS, "card.html", ("Card", "Reverse")))
    deck.add_model(model(CLOZE_ID, "Cardwright Cloze", CLOZE_FIELDS, "card-cloze.html", ("Cloze",)))
    with closing(sqlite3.connect(":memory:")) as database:
        genanki.Package(deck).write_to_db(database.cursor(), 0, iter(()))
        (models,) = database.execute("SELECT models FROM col").fetchone()
        database.execute("UPDATE col SET models = ?", (json.dumps({}),))
        tables = "".join(line for line in database.iterdump() if line.startswith(("CREATE TABLE", "INSERT")))
    return NoteTypes(tables, models, deck.to_json())
