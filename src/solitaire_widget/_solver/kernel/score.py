"""A state's key, for spotting repeats, and its score. Both are sums over its piles."""

import math

import numpy as np

from ..memory_layout import (
    DRAWN,
    HELD,
    HOME_SLOTS,
    HOMES,
    IN_TALON,
    LEFT,
    OWN_SAFE,
    PASS,
    PASS_BITS,
    SIZES,
    TALON,
    TALON_SIZE,
)
from .blind_score import blind_pile_score, prospects, shows_a_blank
from .compiling import Array, Bytes, Struct, compiled, copy
from .play import play, run_lead

WINNING_SCORE = -1e9


@compiled
def _mixed(value: np.uint64) -> np.uint64:
    """Scramble all 64 bits. Zero stays zero."""
    value = (value ^ value >> np.uint64(31)) * np.uint64(0x9E6C63D0676A9A99)
    value = (value ^ value >> np.uint64(29)) * np.uint64(0xD1B54A32D192ED03)
    return value ^ value >> np.uint64(32)


# A random number for each card at each depth. The legacy generator's stream never changes.
_CARD_KEYS = np.random.RandomState(1).randint(0, 2**64, (256, 128), np.uint64)


@compiled
def _rate_pile(rules: Struct, state: Bytes, pile: int) -> tuple[np.uint64, float]:
    weights, size = rules.weights, state[SIZES + pile]
    key = np.uint64(0)
    if not size:
        return key, weights.empty_pile + 0.0
    base = rules.first_pile + pile * rules.stride
    below_king = rules.ranks - (state[base] & 15)
    score = weights.base_rank * below_king + weights.base_not_king * (below_king > 0)
    # What follows the top run's lead stays out of the key.
    lead = run_lead(rules, state, base, size - 1) if rules.runs_are_alike else size - 1
    beneath = lowness = runs = face_down = over_suit = 0
    lowest, builds = 15, -1
    for i in range(size):
        code = state[base + i]
        if i <= lead:
            key += _CARD_KEYS[np.uint64(i), code]
        card, rank = code & 63, code & 15
        covers_suit = beneath >> (card & 48) & ((1 << rank) - 1) != 0
        if not builds >> card & 1:
            runs += 1
            score += (
                weights.run
                + weights.run_over_suit * covers_suit
                + weights.run_over_lower * (lowest < rank)
                + weights.run_over_parent * (rules.goes_on[card] & beneath != 0)
                + weights.run_over_lowness * lowness
                + weights.run_of_king * (rank == rules.ranks)
                + weights.run_rank * rank
            )
        builds = rules.carries[card] or rules.takes[card]
        beneath |= 1 << card
        lowest = min(lowest, rank)
        lowness += rules.ranks - rank
        face_down += code >> 6
        over_suit += covers_suit
    score += (
        weights.card * size + weights.face_down * face_down + weights.card_over_suit * over_suit
    )
    score += weights.top_rank * (state[base + size - 1] & 15)
    return _mixed(key), score + weights.root_of_runs * math.sqrt(runs + 1)


@compiled
def _rate_talon(rules: Struct, state: Bytes) -> tuple[np.uint64, float]:
    weights, size, drawn = rules.weights, state[TALON_SIZE], state[DRAWN] + 0
    key, ranks = np.uint64(1), 0
    for i in range(size):
        key += _CARD_KEYS[np.uint64(0 if rules.unordered else i), state[TALON + i]]
        ranks += state[TALON + i] & 15
    score = weights.talon_card * size + weights.talon_rank * ranks

    if not rules.unlimited:
        score += weights.pass_used * state[PASS] * size / rules.talon_at_start
        score += weights.stock_used * drawn
        if state[PASS] + 1 == rules.passes:
            beneath = over_suit = lowness = 0
            for i in range(drawn):
                card = state[TALON + i]
                over_suit += beneath >> (card & 48) & ((1 << (card & 15)) - 1) != 0
                lowness += rules.ranks - (card & 15)
                beneath |= 1 << card
            score += weights.last_waste * drawn + weights.waste_over_suit * over_suit
            score += weights.waste_lowness * lowness
    elif rules.forced == OWN_SAFE and (drawn == size or drawn % rules.draws[0] == 0):
        drawn = 0  # the same cards are in reach as after a redeal
    return _mixed(_mixed(key) + np.uint64(drawn << PASS_BITS | state[PASS])), score


@compiled
def _rate_place(rules: Struct, state: Bytes, place: int) -> tuple[np.uint64, float]:
    if place == IN_TALON:
        return _rate_talon(rules, state)
    if not rules.blind:
        return _rate_pile(rules, state, place)
    key, base = np.uint64(0), rules.first_pile + place * rules.stride
    for i in range(state[SIZES + place]):
        key += _CARD_KEYS[np.uint64(i), state[base + i]]
    return _mixed(key), blind_pile_score(rules, state, place)


@compiled
def rate_children(
    rules: Struct,
    parent: Bytes,
    child: Bytes,
    out: Array,
    count: int,
    scratch: Struct,
    no_log: Array,
) -> None:
    """Fill in each move's key and score, rating again only the places that it changes.

    Keys are added, so the order of the piles doesn't matter.
    """
    parent_key, parent_score = np.uint64(0), 0.0
    for i in range(rules.piles + 1):
        place = i if i < rules.piles else IN_TALON
        scratch.keys[place], scratch.scores[place] = _rate_place(rules, parent, place)
        parent_key += scratch.keys[place]
        parent_score += scratch.scores[place]

    for n in range(count):
        copy(child, parent, rules.row)
        changed = play(rules, child, out[n].move, no_log)
        key, score = parent_key, parent_score
        any_empty = False
        for i in range(rules.piles + 1):
            place = i if i < rules.piles else IN_TALON
            any_empty |= i < rules.piles and child[SIZES + i] == 0
            if changed >> place & 1:
                place_key, place_score = _rate_place(rules, child, place)
                key += place_key - scratch.keys[place]
                score += place_score - scratch.scores[place]
        spread = 0
        for slot in range(HOME_SLOTS):
            spread += child[HOMES + slot] * child[HOMES + slot]
            key += _CARD_KEYS[255 - slot, child[HOMES + slot]]
        score += rules.weights.home_spread * spread + rules.weights.any_empty_pile * any_empty
        if rules.blind:
            score += prospects(rules, child) + rules.blind_weights.home_spread * spread
            out[n].turns = shows_a_blank(rules, child)
        out[n].key = (key + np.uint64(child[HELD] | child[HELD + 1] << 8)) or np.uint64(1)
        out[n].score = score if child[LEFT] else WINNING_SCORE
