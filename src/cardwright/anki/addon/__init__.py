"""Cardwright's Anki add-on. It makes the open collection match what `cardwright sync` sends.

This folder is copied into Anki and runs on Anki's own Python, which may be 3.9, so it imports nothing from
the rest of Cardwright. The command imports `protocol` and `field_text`. Only `window` needs Anki's
interface.
"""

import sys

if "." not in __name__ and getattr(sys.modules.get("aqt"), "mw", None):
    from .window import start

    start()
