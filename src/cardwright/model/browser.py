"""A part as JSON for the marking in `templates/card-typed.js`, without the texts that it does not read."""

from typing import Any

import msgspec

from cardwright.model.answer import Part

_DECIDE_READING = {"type", "percent", "symbols", "up_to_constant"}
_SHOWN_ONLY = {"text", "why", "label", "own_label", "prompt", "fixed", "source"}


def for_marking(part: Part) -> str:
    return msgspec.json.encode(_pruned(msgspec.to_builtins(part))).decode()


def for_reading(part: Part) -> str:
    """Only what decides how a text is read, for the front of a card."""
    answer = _kept(msgspec.to_builtins(part.written))
    return msgspec.json.encode({"unit": part.unit, "answer": answer}).decode()


def _pruned(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _pruned(value) for key, value in data.items() if key not in _SHOWN_ONLY}
    return [_pruned(each) for each in data] if isinstance(data, list | tuple) else data


def _kept(answer: dict[str, Any]) -> dict[str, Any]:
    kept = {key: value for key, value in answer.items() if key in _DECIDE_READING}
    if "entries" in answer:
        kept |= {"entries": [_kept(answer["entries"][0])], "any_order": "any_order" in answer}
        kept |= {"brackets": "brackets" in answer}
    return kept
