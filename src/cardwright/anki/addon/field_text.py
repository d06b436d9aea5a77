"""The signs in a note's stored text that both a build and the add-on must know."""

SEPARATOR = "\x1f"
"""Anki puts it between the fields."""
SEAM = "<wbr/>"
"""It shows as nothing, and parts signs that together would be Anki's syntax. MathJax reads across it."""
