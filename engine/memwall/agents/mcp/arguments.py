"""Reading a tool's arguments as a model meant them, where it has not kept to the schema."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any


def as_meant(given: Mapping[str, Any], schema: Mapping[str, Any]) -> dict[str, Any]:
    """What is left for the schema's own validation to judge. An empty value means that the argument was left out."""
    meant = {}
    for name, value in given.items():
        wanted = schema["properties"].get(name, {})
        if name in schema.get("required", ()) or not _is_empty(value, wanted):
            meant[name] = _converted(name, value, wanted)
    return meant


def _is_empty(value: object, wanted: Mapping[str, Any]) -> bool:
    if isinstance(value, str):
        is_free_text = wanted.get("type") == "string" and "enum" not in wanted
        return not value.strip() or (not is_free_text and value.strip().lower() in ("null", "none"))
    if value is False or value == 0:  # as in `"update": false` and `"limit": 0`
        return value is False or wanted.get("minimum", 0) > 0
    return value is None or value in ([], {})


def _converted(name: str, value: Any, wanted: Mapping[str, Any]) -> Any:
    if wanted.get("type") == "array":
        items = value if isinstance(value, list) else _split(name, value)
        return [_text(item) for item in items if item not in (None, "")]
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if "enum" in wanted and isinstance(value, str):
        word = value.strip().lower()
        return word if word in wanted["enum"] else word.removesuffix("s")
    return _text(value) if wanted.get("type") == "string" else value


def _split(name: str, value: object) -> list[Any]:
    """A list that came as JSON in a string, or as its items alone. A path or a glob may have a comma in it."""
    if not isinstance(value, str):
        return [value]
    with suppress(ValueError, RecursionError):
        if isinstance(parsed := json.loads(value), list):
            return parsed
    between = {"paths": r"\n|(?<=\.md)\s*,", "when": r"\n"}.get(name, r"[\n,，、]")
    return [item.strip() for item in re.split(between, value)]


def _text(value: object) -> object:
    return str(value) if type(value) in (int, float) else value
