"""How a table looks and moves. The library remembers the player's choices."""

from collections.abc import Mapping
from typing import Any

from ..._engine.errors import one_of

# The first of each is the default.
CHOICES: dict[str, tuple[str, ...]] = {
    "felt": ("green", "blue", "wine", "slate"),
    "back": ("blue", "red", "teal", "black"),
    "animation": ("normal", "slow", "fast", "off"),
}
SWITCHES = {"mark_related": True, "left_handed": False}


class Settings:
    def __init__(self) -> None:
        self.values: dict[str, Any] = {name: CHOICES[name][0] for name in CHOICES} | SWITCHES
        self._chosen_here: set[str] = set()

    def choose(self, name: str, value: Any) -> None:
        if name in CHOICES:
            one_of(name, value, CHOICES[name])
        self.values[name] = value
        self._chosen_here.add(name)

    def restore(self, kept: Mapping[str, Any]) -> None:
        """A choice that this version doesn't know is left out."""
        for name in (self.values.keys() & kept.keys()) - self._chosen_here:
            if kept[name] in CHOICES.get(name, (True, False)):
                self.values[name] = kept[name]
