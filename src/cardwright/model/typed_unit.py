"""Takes the expected unit, and no other, off a typed answer. `templates/marking-unit.js` is its twin."""

import re

from cardwright.model.typed import tidied

_LONGEST = 40
_WORDS = {
    "meter": "m",
    "metre": "m",
    "second": "s",
    "sec": "s",
    "minute": "min",
    "hour": "h",
    "hr": "h",
    "gram": "g",
    "liter": "L",
    "litre": "L",
    "mole": "mol",
    "kelvin": "K",
    "newton": "N",
    "joule": "J",
    "watt": "W",
    "pascal": "Pa",
    "volt": "V",
    "amp": "A",
    "ohm": "Ω",
    "degree": "°",
    "deg": "°",
    "radian": "rad",
    "percent": "%",
    "dollar": "$",
    "euro": "€",
}
_PREFIXES = {"": "", "mega": "M", "kilo": "k", "centi": "c", "milli": "m"}
_NAMES = {prefix + word: short + unit for prefix, short in _PREFIXES.items() for word, unit in _WORDS.items()}
_FACTOR = r"((?:[^\W\d_]|[°%$€£])+)(?:\^?\(?(-?[0-9])\)?)?"


def without_unit(text: str, unit: str) -> str:
    """For `m/s²`, takes off `m/s^2`, `m s^-2` or `m/s/s`. Any other unit stays, and cannot be read."""
    if not unit:
        return text
    spelled = _spelled(unit)
    # Small letters are forgiven, unless they would make milli of mega or pico of peta.
    spellings = {
        spelled,
        re.sub("^k", "K", spelled),
        spelled if re.search("M|P[A-Z]", spelled) else spelled.lower(),
    }
    for at in range(max(len(text) - _LONGEST, 1), len(text)):
        splits_a_word = text[at - 1 : at + 1].isalpha() or text[at - 1 : at + 1].isdigit()
        if not splits_a_word and (text[at:] == unit or (spelled and _spelled(text[at:]) in spellings)):
            return text[:at].strip()
    return text.replace(unit, "", 1) if unit in "$€£" and text.lstrip("-").startswith(unit) else text


def _spelled(unit: str) -> str:
    """The same for all ways to write a unit, such as `ms-2`; empty if it is none."""
    plain = tidied(unit).replace(" per ", "/").replace(" squared", "^2").replace("μ", "u")
    is_balanced = plain.count("(") == plain.count(")")
    if not is_balanced or not re.fullmatch(rf"\(?(?:1?/)?{_FACTOR}(?:[ */.()]+{_FACTOR})*\)?", plain):
        return ""
    powers: dict[str, int] = {}
    for below, side in enumerate(plain.split("/")):
        for name, power in re.findall(_FACTOR, side):
            name = _NAMES.get(name.lower().removesuffix("s"), name)
            powers[name] = powers.get(name, 0) + int(power or 1) * (-1 if below else 1)
    return "".join(name + (str(power) if power != 1 else "") for name, power in powers.items())
