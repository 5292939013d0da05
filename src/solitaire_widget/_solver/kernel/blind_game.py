"""A whole game played without knowing any hidden card: each is a blank until it turns up."""

import math

from ..memory_layout import BLANK, BLIND_DEPTH, MAX_DECKS, MOVE_BITS, OPENING_MOVE, SIZES
from .beam import advance_beam
from .blind_score import count_unseen
from .compiling import Array, Bytes, Struct, compiled, copy, inlined, row
from .play import play


@compiled
def turn_up(rules: Struct, state: Bytes, hidden: Bytes) -> bool:
    """Put the real card in place of each blank that is face up. Was there one?"""
    turned = False
    for pile in range(rules.piles):
        top = state[SIZES + pile] - 1
        at = rules.first_pile + pile * rules.stride + top
        if top >= 0 and state[at] == BLANK:
            state[at], turned = hidden[at], True
            for copies in range(MAX_DECKS - 1, -1, -1):
                if rules.unseen[copies] >> state[at] & 1:
                    rules.unseen[copies] ^= 1 << state[at]
                    break
    return turned


@inlined
def play_to_a_card(
    rules: Struct, now: Struct, rows: Array, trail: Array, scores: Array, seen: Array, out: Array
) -> bool:
    """Play the beam's best line, which ends with a blank face up. Was there one?"""
    state = row(rows, len(rows) - 2)
    copy(row(rows, len(scores)), state, rules.row)
    seen[:] = 0
    now.depth = now.pending = now.previous_layer = now.layer = now.at = 0
    now.next_layer, now.give_up_depth = 1, BLIND_DEPTH
    now.best, now.least, now.best_link = math.inf, math.inf, OPENING_MOVE
    advance_beam(rules, now, rows, trail, scores, seen, out)

    link, length = now.best_link, 0
    while link != OPENING_MOVE:
        out[length].move = link & (1 << MOVE_BITS) - 1
        link, length = trail[link >> MOVE_BITS], length + 1
    for i in range(length - 1, -1, -1):
        play(rules, state, out[i].move, trail[:0])
    return length > 0


@inlined
def play_blind(
    rules: Struct, now: Struct, rows: Array, trail: Array, scores: Array, seen: Array, out: Array
) -> int:
    """Return how many cards are hidden when it gets stuck, or 0 if it never does.

    `rows` is a beam's, and then two more: the state, and the hidden cards in their places.
    """
    state, hidden = row(rows, len(rows) - 2), row(rows, len(rows) - 1)
    while True:
        play(rules, state, trail[0], trail[:0])  # the opening move, which runs the forced ones
        if turn_up(rules, state, hidden):
            continue
        if count_unseen(rules, -1) <= now.spared:
            return 0
        if not play_to_a_card(rules, now, rows, trail, scores, seen, out):
            return count_unseen(rules, -1)
