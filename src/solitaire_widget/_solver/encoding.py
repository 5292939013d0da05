"""A position and its rules, in the kernel's terms."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._engine.autoplay import is_safe_before_a_row, safe_height, waste_is_safe
from .._engine.cards import is_red, rank_of, suit_of
from .._engine.foundations import suit_heights
from .._engine.policies import Autoplay, deals_rows, follows, gathers_suits, longest_run
from .._engine.rules import Rules
from .._engine.situation import Situation
from . import memory_layout as layout
from .support import PRUNED, Solver, is_unordered, solver_for

Weights = dict[str, float]
_FORCED = {"off": layout.OWN_SAFE, "safe": layout.GAME_SAFE, "all": layout.GAME_ALL}


class Encoded(NamedTuple):
    rules: NDArray[Any]
    state: NDArray[np.uint8]
    most_moves: int
    solver: Solver = PRUNED

    def switched(self, **switches: bool) -> "Encoded":
        rules = self.rules.copy()
        for name, value in switches.items():
            rules[name] = value
        return self._replace(rules=rules)


def mask_of(codes: Iterable[int]) -> int:
    return sum(1 << code for code in codes)


def sooner_height(rules: Rules, code: int, suit: int) -> int:
    """With one deck in alternate colours, whatever could go on a card may go home instead.

    That makes cards safe one rank sooner. Solvitaire uses the same rule.
    """
    if suit == suit_of(code):
        return rank_of(code) - 1
    return rank_of(code) - (3 if is_red(suit * 16) == is_red(code) else 2)


def solver_safe_height(rules: Rules, code: int, suit: int) -> int:
    like_klondike = rules.build == rules.runs == "alternate-colours" and rules.from_foundation
    return (sooner_height if like_klondike and rules.decks == 1 else safe_height)(rules, code, suit)


def _splits_are_idle(rules: Rules) -> bool:
    """Any card that a tail could move to takes the same cards as the one that it lies on."""
    return rules.runs == rules.build != "other-suit"


def _runs_are_alike(rules: Rules) -> bool:
    """A tail can always cross to a free twin of the card that it lies on.

    A tail that can move to an empty pile makes its suit matter, unless building is by suit.
    """
    return _splits_are_idle(rules) and (rules.build == "same-suit" or rules.empty != "anything")


@lru_cache(maxsize=64)
def encode_rules(rules: Rules, mode: Autoplay) -> NDArray[Any]:
    encoded = np.zeros(1, layout.RULES)
    record, passes = encoded[0], len(rules.draws)
    for field, value in {
        "piles": len(rules.piles),
        "decks": rules.decks,
        "ranks": rules.ranks,
        "suits": rules.suits,
        "passes": passes,
        "unlimited": rules.unlimited_passes,
        "even_draws": len(set(rules.draws)) == 1,
        "unordered": is_unordered(rules, mode),
        "from_foundation": rules.from_foundation,
        "whole_runs": _splits_are_idle(rules),
        "runs_are_alike": mode == "off" and _runs_are_alike(rules),
        "forced": _FORCED[mode],
        "cells": rules.cells,
        "deals_rows": deals_rows(rules),
        "needs_filled_piles": rules.stock == "to-filled-piles",
        "safe_before_a_row": mode == "all" or not deals_rows(rules) or is_safe_before_a_row(rules),
        "whole_suits": gathers_suits(rules),
        "longest_run": longest_run(rules),
        "starters": mask_of(rules._starters),
    }.items():
        record[field] = value
    record["draws"][:passes] = rules.draws
    record["waste_is_safe"] = [
        mode == "all" or waste_is_safe(rules, n + 1) for n in range(layout.MAX_PASSES)
    ]
    height = solver_safe_height if mode == "off" else safe_height
    for code in rules._deck:
        record["takes"][code] = mask_of(rules._takes[code])
        record["goes_on"][code] = mask_of(up for up in rules._deck if code in rules._takes[up])
        record["carries"][code] = mask_of(c for c in rules._deck if follows(code, c, rules.runs))
        joins = record["takes"][code] & (record["carries"][code] or -1)
        record["joins"][code] = joins & (1 << code - 1 if gathers_suits(rules) else -1)
        for suit in rules._suits:
            record["safe_height"][code, suit] = height(rules, code, suit)
    return encoded


def encode(now: Situation, weights: Weights) -> Encoded:
    position, mode, held = now
    rules, piles, talon = position._rules, position._piles, position._talon
    if solver_for(rules) is not PRUNED:
        raise ValueError("the pruned kernel has no room for these rules")
    first_pile = layout.TALON + len(talon)
    stride = max(map(len, piles)) + rules.ranks  # whatever is built on a card descends from it
    state = bytearray(-(-(first_pile + stride * len(piles)) // 16) * 16)
    state[layout.TALON : first_pile] = talon
    for index, pile in enumerate(piles):
        state[layout.SIZES + index] = len(pile)
        start = first_pile + index * stride
        state[start : start + len(pile)] = pile
    for suit in range(4):
        start = layout.HOMES + layout.MAX_DECKS * suit
        state[start : start + rules.decks] = suit_heights(position._homes, suit)
    state[layout.TALON_SIZE] = len(talon)
    state[layout.DRAWN] = position._drawn
    state[layout.PASS] = 0 if rules.unlimited_passes else position._pass - 1
    state[layout.LEFT] = len(talon) + sum(map(len, piles))
    state[layout.HELD : layout.HELD + 2] = mask_of(held).to_bytes(2, "little")

    encoded = encode_rules(rules, mode).copy()
    record = encoded[0]
    record["first_pile"], record["stride"], record["row"] = first_pile, stride, len(state)
    record["talon_at_start"] = max(rules.cards - sum(rules.piles), 1)
    record["weights"] = tuple(weights.get(name, 0) for name in layout.WEIGHTS.names or ())
    from_talon = (len(rules.draws) + 1) * len(talon) + 1
    sources = len(piles) * rules.ranks + from_talon + layout.HOME_SLOTS
    return Encoded(encoded, np.frombuffer(state, np.uint8), sources * (len(piles) + 1))
