"""Reads typed words and numbers. A text has one reading, which never depends on the right answer.

`templates/marking-typed.js` is its twin.
"""

import math
import re
import unicodedata

_SUPERSCRIPT = re.compile("[⁻⁺]?[⁰¹²³⁴-⁹]+")
MIXED_NUMBER = re.compile(r"[0-9]\s*(?:[¼-¾⅐-⅞]|\\[dt]?frac(?:\s*(?:\{[0-9]+\}|[0-9])){2})")
_TEX_ARGUMENT = r" ?(?:([0-9])|\{((?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)\})"
_TEX_FRACTION = re.compile(rf"\\[dt]?frac{_TEX_ARGUMENT}{_TEX_ARGUMENT}")
_IN_BRACKETS = re.compile(r"^([-+]?)\(\(([^()]+)\)/\(([^()]+)\)\)(?=%?$)")
_GROUP_GAP = re.compile(r"(?<=[0-9])[ '’](?=[0-9]{3}(?![0-9]| ?/))")
_TIMES_TEN = re.compile(r"(?:^([-+]?)|[x*])10\^[({]?([-+]?[0-9]+)[)}]?(?=%?$)")
_EITHER_COMMA = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
_COMMA_GROUPS = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3}(\.[0-9]*)?")
_POINT_GROUPS = re.compile(r"[-+]?[1-9][0-9]{0,2}((\.[0-9]{3})+,[0-9]*|(\.[0-9]{3}){2,})")
_DECIMAL = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[-+]?[0-9]+)?")

_NAME = r"[^\W\d_][\w'’′()/^*\u0300-\u036f -]{0,19}|\(x, ?y(?:, ?z)?\) ?"
_NAMING = re.compile(rf"^(?:{_NAME})?[=≈] ?|^~ ?|^about |^approx\.? ")
_OF_THE_NULL = re.compile(r"(?<=reject|retain) (?:h_?[0o]|the null(?: hypothesis)?)$")
_TRUTHS = dict.fromkeys(("true", "t", "yes", "y"), True) | dict.fromkeys(("false", "f", "no", "n"), False)


def tidied(text: str) -> str:
    """With one spelling for each sign, single spaces, and TeX's fractions in brackets."""
    text = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(r"^(\g<0>)", text)).replace("**", "^")
    text = re.sub(r"\\(?:cdot|times)", "*", re.sub(r"\\(?:left|right)", "", text))
    text = " ".join(text.translate(str.maketrans("−–×·⋅∙⁄÷", "--****//")).split())
    while _TEX_FRACTION.search(text):
        text = _TEX_FRACTION.sub(r"((\1\2)/(\3\4))", text)
    return text


def without_name(text: str) -> str:
    """What follows `x =` or `f'(x) =`, without TeX's dollar signs around it."""
    return _NAMING.sub("", re.sub(r"^\$([^$]+)\$$", r"\1", text.strip()).strip())


def read_words(text: str) -> str:
    """The text in a form that is the same however it is capitalised, spaced or ended."""
    words = re.sub(r"∞|\binfinity\b|\binfty\b|\boo\b", "inf", tidied(text).lower())
    words = re.sub("[.!]$", "", re.sub("n['’]t ", " not ", words))
    words = _OF_THE_NULL.sub("", words.replace("fail to reject", "do not reject"))
    return re.sub(r" ?([-+*/^=<>(),]) ?", r"\1", words).strip().removeprefix("+")


def read_truth(text: str) -> bool | None:
    return _TRUTHS.get(read_words(text))


def read_number(text: str, percent: bool = False, decimal_comma: bool = False) -> float | None:
    """Reads 0.35, 0,35, 7/20, 3.5e-1, 35%, 12 500 and 5.4×10⁻⁶³.

    `%` means hundredths unless a percentage is asked for. `decimal_comma` settles only what could be
    two numbers, as 16,000 can. A single point is always a decimal point, since keys are printed so.
    """
    plain = _GROUP_GAP.sub("", tidied(text).lower())
    if re.search("[0-9] [0-9]", plain) or MIXED_NUMBER.search(text):
        return None
    plain = _TIMES_TEN.sub(
        lambda found: f"e{found[2]}" if found[1] is None else f"{found[1]}1e{found[2]}",
        _IN_BRACKETS.sub(r"\1\2/\3", plain.replace(" ", "")),
    )
    top, slash, bottom = plain.removesuffix("%").partition("/")
    try:
        value = read_decimal(top, decimal_comma) / (read_decimal(bottom, decimal_comma) if slash else 1)
    except (ValueError, ZeroDivisionError):
        return None
    value /= 100 if plain.endswith("%") and not percent else 1
    return value if math.isfinite(value) else None


def read_decimal(text: str, decimal_comma: bool) -> float:
    """Raises `ValueError` if the text is not one."""
    if _COMMA_GROUPS.fullmatch(text) and not (decimal_comma and _EITHER_COMMA.fullmatch(text)):
        text = text.replace(",", "")
    elif _POINT_GROUPS.fullmatch(text):
        text = text.replace(".", "")
    if not _DECIMAL.fullmatch(text := text.replace(",", ".")):
        raise ValueError(text)
    return float(text)


def digits_in(text: str) -> int:
    """Of a decimal such as 0.198, 19.8% or 2.0e-1. A lone digit has none, as it may be a mere guess."""
    decimal = re.fullmatch(r"(?i)[-+]?([0-9.,]{2,})(?:e[-+]?[0-9]+| ?[x*] ?10\^\S+)? ?%?", tidied(text))
    return len(re.sub("[.,]", "", decimal[1]).lstrip("0")) if decimal else 0


def rounding_of(text: str) -> float:
    """Half a unit of the last digit of a decimal such as 0.447, or else 0."""
    decimal = re.fullmatch(r"[-+]?[0-9]*[.,]([0-9]+)", tidied(text))
    return 0.5 * 0.1 ** len(decimal[1]) if decimal else 0.0
