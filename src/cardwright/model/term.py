"""A formula as a tree of plain data."""

from msgspec import Struct


class Call(Struct, frozen=True, array_like=True):
    """An operator or a function. `Call("name", ("x",))` is the value of a symbol or of an earlier part."""

    function: str
    arguments: tuple["Term", ...]


Term = float | str | Call
"""A string is the words of a worded answer."""
