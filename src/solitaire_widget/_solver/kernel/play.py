"""Making a move on a state, and then the forced ones."""

import numpy as np

from ..memory_layout import (
    AT_HOME,
    DRAWN,
    GAME_ALL,
    HELD,
    HOMES,
    IN_TALON,
    LEFT,
    LOG_FIELDS,
    MAX_DECKS,
    NOWHERE,
    OWN_SAFE,
    PASS,
    PASS_MASK,
    PASS_SHIFT,
    PLACE_MASK,
    SIZES,
    TALON,
    TALON_SIZE,
    TARGET_SHIFT,
    THEN_HOME,
    WHERE_MASK,
    WHERE_SHIFT,
)
from .compiling import Array, Bytes, Struct, compiled


@compiled
def wanted_cards(rules: Struct, state: Bytes) -> int:
    cards = 0
    for suit in range(4):
        for deck in range(rules.decks):
            cards |= 2 << (suit * 16 + state[HOMES + suit * MAX_DECKS + deck])
    return cards


@compiled
def run_lead(rules: Struct, state: Bytes, base: int, top: int) -> int:
    """Where the run that ends at `top` begins, in the pile at `base`."""
    while top and state[base + top - 1] < 64:
        if not rules.carries[state[base + top - 1]] >> state[base + top] & 1:
            break
        top -= 1
    return top


@compiled
def forced_cards(rules: Struct, state: Bytes) -> int:
    if rules.forced == GAME_ALL:
        return wanted_cards(rules, state)
    cards = 0
    lowest = HOMES + rules.decks - 1
    for suit in range(4):
        card = suit * 16 + state[lowest + suit * MAX_DECKS] + 1
        safe = 1
        for other in range(4):
            safe &= state[lowest + other * MAX_DECKS] >= rules.safe_height[card, other]
        cards |= safe << card
    return cards


@compiled
def _note(log: Array, card: int, source: int, target: int, drawn: int, this_pass: int) -> None:
    if len(log):
        at = 1 + log[0] * LOG_FIELDS
        log[at], log[at + 1], log[at + 2] = card, source, target
        log[at + 3], log[at + 4], log[at + 5] = drawn, this_pass, 1
        log[0] += 1


@compiled
def _shift(rules: Struct, state: Bytes, source: int, where: int, target: int, log: Array) -> int:
    """Move one card or run, and return the places changed as a mask."""
    start, count = 0, 1
    if source == IN_TALON:
        card = state[TALON + where]
        state[TALON_SIZE] -= 1
        for i in range(where, state[TALON_SIZE]):
            state[TALON + i] = state[TALON + i + 1]
        state[DRAWN] -= where < state[DRAWN]
    elif source == AT_HOME:
        card = where
        slot = HOMES + (card >> 4) * MAX_DECKS + rules.decks - 1
        while state[slot] != card & 15:
            slot -= 1
        state[slot] -= 1
        state[LEFT] += 1
    else:
        start = rules.first_pile + source * rules.stride + where
        card, count = state[start], state[SIZES + source] - where
        state[SIZES + source] = where
        if where:
            state[start - 1] &= 63

    if target == AT_HOME:
        slot = HOMES + (card >> 4) * MAX_DECKS
        while state[slot] != (card & 15) - 1:
            slot += 1
        state[slot] += 1
        state[LEFT] -= 1
    else:
        end = rules.first_pile + target * rules.stride + state[SIZES + target]
        state[end] = card
        for i in range(1, count):
            state[end + i] = state[start + i]
        state[SIZES + target] += count

    _note(log, card, source, target, where + 1, state[PASS] + 0)
    return 1 << source | 1 << target


@compiled
def _next_forced(rules: Struct, state: Bytes, held: int, search_talon: bool) -> tuple[int, int]:
    cards = forced_cards(rules, state)
    for pile in range(rules.piles):
        top = state[SIZES + pile] - 1
        base = rules.first_pile + pile * rules.stride
        if top >= 0 and cards >> state[base + top] & 1 and not held >> pile & 1:
            return pile, top
    top = state[DRAWN] - 1
    if rules.unordered:
        for i in range(state[TALON_SIZE] if search_talon else 0):
            if cards >> state[TALON + i] & 1:
                return IN_TALON, i
    elif top >= 0 and rules.waste_is_safe[state[PASS]] and cards >> state[TALON + top] & 1:
        return IN_TALON, top
    return NOWHERE, 0


@compiled
def play(rules: Struct, state: Bytes, move: int, log: Array) -> int:
    """Return the places changed, as a mask. An empty log records nothing."""
    source, target = move & PLACE_MASK, move >> TARGET_SHIFT & PLACE_MASK
    where = move >> WHERE_SHIFT & WHERE_MASK
    home = int(np.int64(AT_HOME))  # a bare constant would compile a second _shift
    changed = 1 << AT_HOME if source == NOWHERE else 0
    if source == IN_TALON:
        state[DRAWN], state[PASS] = where, move >> PASS_SHIFT & PASS_MASK
        where -= 1
    if target != NOWHERE:
        changed = _shift(rules, state, source, where, target, log)
    elif source == IN_TALON:  # only draws
        changed = 1 << IN_TALON
        _note(log, int(np.int64(0)), source, target, where + 1, state[PASS] + 0)
    if len(log) and source != NOWHERE:
        log[log[0] * LOG_FIELDS] = 0  # not forced
    if move & THEN_HOME:
        changed |= _shift(rules, state, source, where - 1, home, log)

    held = 0
    if rules.forced != OWN_SAFE:
        held = (state[HELD] | state[HELD + 1] << 8) & ~changed
        if source == AT_HOME:
            held |= 1 << target
        state[HELD], state[HELD + 1] = held & 255, held >> 8
    while True:
        source, where = _next_forced(rules, state, held, changed >> AT_HOME != 0)
        if source == NOWHERE:
            return changed
        changed |= _shift(rules, state, source, where, home, log)
