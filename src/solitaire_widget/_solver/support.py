"""Which rules each kernel can search. Their memory is unchecked, so nothing is assumed."""

from collections.abc import Container, Mapping
from dataclasses import asdict
from functools import lru_cache
from typing import NamedTuple

from .._engine.errors import SolitaireError
from .._engine.policies import Autoplay, deals_rows, moves_groups
from .._engine.rules import Rules


class Solver(NamedTuple):
    entry: str
    """Its module in kernel/."""
    values: Mapping[str, Container[object]]
    """For each field of `Rules` that matters, the values that it is known to be sound for."""

    def supports(self, rules: Rules) -> bool:
        fields = asdict(rules).items()
        return all(key in ANY_VALUE or value in self.values.get(key, ()) for key, value in fields)


# The last four shape only the deal or a game's start; a search is given a position and a mode.
ANY_VALUE = {"name", "piles", "draws", "face_down", "dealing", "filled_cells", "autoplay"}
_BUILDS = ["same-suit", "alternate-colours", "any-suit", "same-colour", "other-suit"]
_RUNS = [*_BUILDS, "single-cards"]

# Before adding a value, check the shortcuts in docs/internals/solver.md and relaxation.py.
PRUNED = Solver(
    "entry",
    {
        "decks": range(1, 5),
        "ranks": range(1, 14),
        "suits": range(1, 5),
        "build": _BUILDS,
        "runs": _RUNS,
        "empty": ["anything", "king", "nothing"],
        "unlimited_passes": [False, True],
        "from_foundation": [False, True],
        "cells": [0],
        "stock": ["to-waste"],
        "home": ["cards"],
    },
)
PLAIN = Solver("plain_entry", {**PRUNED.values, "cells": range(9)})
ROWS = Solver(
    "row_entry",
    {
        **PLAIN.values,
        "decks": range(1, 9),
        "runs": [*_RUNS, "any-group"],
        "stock": ["to-waste", "to-piles", "to-filled-piles"],
        "home": ["cards", "whole-suits"],
    },
)


@lru_cache(maxsize=256)
def solver_for(rules: Rules) -> Solver:
    for solver in PRUNED, PLAIN, ROWS:
        if solver.supports(rules):
            return solver
    raise SolitaireError(f"the solver can't search under the rules of {rules.name}")


def has_blind_search(rules: Rules) -> bool:
    return rules.unlimited_passes and solver_for(rules) is PRUNED


def has_blind_rows(rules: Rules) -> bool:
    """Whether the row beam plays for the planner. It has no blind weights for groups."""
    return deals_rows(rules) and not moves_groups(rules)


def is_unordered(rules: Rules, mode: Autoplay) -> bool:
    """Whether a search may take every card of the stock as always in reach."""
    return mode == "off" and rules.draws[0] == 1 and has_blind_search(rules)
