"""The ``variant:`` line, and the ``rules:`` line that spells out custom rules."""

import json
import re
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from ..._migrations.fields import dealing_by_name
from ..errors import FormatError, UnknownVariantError, quoted
from ..rules import Rules
from ..variants import find_rules, is_built_in
from .fields import Fields, at_line

_PLAIN_NAME = re.compile(r"[A-Za-z0-9]+([ _-][A-Za-z0-9]+)*")
_SETTING = re.compile(r"(\w+)\s*=\s*([0-9]+(?:[ \t,]+[0-9]+)*|[\w-]+)[\s,;]*")
_MAX_LENGTH = 2000
# What every release writes.
_FIRST_FIELDS = {"decks", "piles", "face_down", "build", "runs", "empty", "draws", "ranks", "suits"}
_FIRST_FIELDS |= {"unlimited_passes", "from_foundation", "autoplay"}
_LATER_FIELDS = {"cells": 0, "stock": "to-waste", "home": "cards", "filled_cells": 0}


def _value_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def rules_lines(rules: Rules) -> list[str]:
    if is_built_in(rules):
        return [f"variant: {rules.name}"]
    settings = asdict(rules)
    name = settings.pop("name")
    # Rules are known by their text, so a later field is written only where it makes a difference.
    for key, implied in (_LATER_FIELDS | {"dealing": dealing_by_name(name, rules.cells)}).items():
        if settings[key] == implied:
            del settings[key]
    if not _PLAIN_NAME.fullmatch(name):
        name = json.dumps(name, ensure_ascii=False)
    spelled = " ".join(f"{key}={_value_text(value)}" for key, value in settings.items())
    return [f"variant: {name}", f"rules: {spelled}"]


def _read_value(key: str, text: str) -> Any:
    if re.fullmatch(r"[0-9, \t]+", text):
        numbers = [int(number) for number in re.findall("[0-9]+", text)]
        return numbers if key in ("piles", "draws", "face_down") or len(numbers) > 1 else numbers[0]
    return {"yes": True, "true": True, "no": False, "false": False}.get(text, text)


def _read_settings(text: str) -> dict[str, Any]:
    if len(text) > _MAX_LENGTH:
        raise FormatError(f"rules is longer than {_MAX_LENGTH:,} characters")
    if rest := _SETTING.sub("", text).strip():
        raise FormatError(f"rules are written as key=value, not {quoted(rest)}")
    return {key: _read_value(key, value) for key, value in _SETTING.findall(text)}


def _read_name(text: str) -> str:
    try:
        return str(json.loads(text)) if text.startswith('"') else text
    except ValueError:
        raise FormatError(f"the name {quoted(text)} has a broken quote") from None


def _changed(defaults: Rules, settings: dict[str, Any]) -> Rules:
    """A few settings under a variant's name change that variant. A full set stands alone."""
    if not settings.keys() >= _FIRST_FIELDS:
        with suppress(UnknownVariantError):
            return find_rules(defaults.name).replace(**settings)
    dealing = dealing_by_name(defaults.name, settings.get("cells", 0))
    return defaults.replace(**{"dealing": dealing} | settings)


def read_rules(fields: Fields) -> Rules:
    if "variant" not in fields:
        raise FormatError("there is no 'variant:' line, so this is not a game or a position")
    with at_line(fields["variant"].line):
        name = _read_name(fields["variant"].text)
        if "rules" not in fields:
            return find_rules(name)
        defaults = Rules(name)
    with at_line(fields["rules"].line):
        return _changed(defaults, _read_settings(fields["rules"].text.lower()))
