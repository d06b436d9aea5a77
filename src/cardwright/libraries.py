"""The libraries that pip leaves out on a computer for which they have no ready-made build."""

from functools import cache
from importlib.util import find_spec

from cardwright.model import InputError

_PACKAGES = {"quickjs": ("quickjs-ng", "a C compiler"), "typst": ("typst", "a Rust compiler")}


@cache
def why_missing(module: str, purpose: str) -> str:
    """The cause and the remedy; empty if the library is installed."""
    package, tool = _PACKAGES[module]
    remedy = f"install {tool}, then run `pip install {package}` or `pipx inject cardwright {package}`"
    return "" if find_spec(module) else f"{purpose} needs the {package} library, which is missing; {remedy}"


def require(module: str, purpose: str) -> None:
    if message := why_missing(module, purpose):
        raise InputError.at("cardwright", message)
