"""The row beam's score of a position, and of each move from it. Lower is better.

`scores` holds the weights, a table of what each card costs on each other, and then, at each card's
place in a state, its pile's cost up to it. To a blind search a face-down card is a blank.
"""

import math

from ..._engine.cards import DOWN
from ..memory_layout import (
    BLANK,
    CELLS_USED,
    HOMES,
    IN_CELL,
    IN_TALON,
    PAIR_COSTS,
    PILE_SUMS,
    PLACE_MASK,
    ROW_TERMS,
    SIZES,
    TALON_AFTER_CELLS,
    TALON_SIZE,
    TARGET_SHIFT,
    WHERE_MASK,
    WHERE_SHIFT,
)
from .compiling import Array, Bytes, Struct, bit_count, compiled, inlined, zero

(
    OVER_SUIT, OVER_LOWER, OVER_PARENT, OVER_HIDDEN, LONG_RUN, ROOT, TOP_RANK, NEXT_ROW, NO_ROOM,
    EMPTY_PILE, FULL_CELL, TALON_CARD, STEP, DEAL, CAN_MOVE, CAN_TURN_UP, VARIETY,
) = range(len(ROW_TERMS))  # fmt: skip
_GAP = 150.0  # an empty pile, while the beam fills them for a row
_EACH_SUIT = 0x0001_0001_0001_0001


@compiled
def _as_seen(rules: Struct, code: int) -> int:
    return DOWN | BLANK if rules.blind and code >= DOWN else code


@compiled
def _stacked(
    rules: Struct, now: Struct, scores: Array, state: Bytes, pile: int, start: int, end: int
) -> tuple[float, int, int]:
    """A pile's cost with these cards on it, the set of its cards, and the length of its top run."""
    cost, beneath, length = now.costs[pile], now.beneath[pile], now.lengths[pile]
    under, is_own = now.tops[pile], not now.tops[pile]
    is_own &= start == rules.first_pile + pile * rules.stride
    for at in range(start, end):
        code = _as_seen(rules, state[at] + 0)
        card = code & DOWN - 1
        lower = (1 << (card & 15)) - 1
        cost += scores[PAIR_COSTS + DOWN * under + card]
        cost += scores[OVER_SUIT] * (beneath & lower << (card & 48) != 0)
        if under < DOWN and rules.joins[under] >> card & 1:
            length += 1
            cost += scores[LONG_RUN] * length
        else:
            length = 0
            cost += scores[OVER_LOWER] * (beneath & lower * _EACH_SUIT != 0)
            cost += scores[OVER_PARENT] * (beneath & rules.goes_on[card] != 0)
            cost += scores[OVER_HIDDEN] * (beneath & 1)
        beneath |= 1 << card | code >> 6  # no card has the first bit, so it marks a hidden one
        under = code
        if is_own:
            scores[PILE_SUMS + at] = cost
    return cost, beneath, length


@compiled
def _pile_score(
    rules: Struct, scores: Array, state: Bytes, cost: float, top: int, at: int
) -> float:
    """`at` is the place in the talon of the card that will be dealt onto it."""
    score = cost + scores[ROOT] * math.sqrt(max(cost, 0))
    if top and not (rules.blind and top >= DOWN):
        score += scores[TOP_RANK] * (top & 15)
    if rules.deals_rows and at < state[TALON_SIZE] and not rules.blind:
        dealt = state[TALON_AFTER_CELLS + at]
        score += scores[NEXT_ROW] * scores[PAIR_COSTS + DOWN * (top & DOWN - 1) + dealt]
    return float(score)


@compiled
def room_score(now: Struct, scores: Array, empties: int) -> float:
    if now.filling:
        return _GAP * empties
    return float(scores[NO_ROOM] / (1 + empties) + scores[EMPTY_PILE] * empties)


@compiled
def _prospects(
    rules: Struct, now: Struct, scores: Array, state: Bytes, source: int, target: int
) -> float:
    """What can follow a move that turns up a card, whatever that card is."""
    takes = rules.takes[now.tops[source]] if target < IN_TALON else 0
    for pile in range(rules.piles):
        takes |= rules.takes[now.tops[pile]] if pile != source and pile != target else 0
    score, leads = 0.0, zero()
    for pile in range(rules.piles):
        if pile != source and pile != target and now.tops[pile]:
            beneath = state[SIZES + pile] - 1 - now.lengths[pile]
            at = rules.first_pile + pile * rules.stride + beneath
            leads |= 1 << state[at]
            if takes >> state[at] & 1:
                turns_up = beneath > 0 and state[at - 1] >= DOWN
                score += scores[CAN_MOVE] + scores[CAN_TURN_UP] * turns_up
    return float(score + scores[VARIETY] * (bit_count(takes) + bit_count(leads)) / rules.suits)


@inlined
def row_score(rules: Struct, now: Struct, scores: Array, state: Bytes) -> tuple[float, int]:
    """Without the term for room; and the empty piles. It notes each pile's figures in `now`."""
    total = scores[FULL_CELL] * state[CELLS_USED] + scores[TALON_CARD] * state[TALON_SIZE]
    empties = zero()
    for pile in range(rules.piles):
        start, size = rules.first_pile + pile * rules.stride, state[SIZES + pile] + 0
        now.costs[pile] = now.beneath[pile] = now.lengths[pile] = now.tops[pile] = 0
        cost, beneath, length = _stacked(rules, now, scores, state, pile, start, start + size)
        now.costs[pile], now.beneath[pile], now.lengths[pile] = cost, beneath, length
        now.tops[pile] = state[start + size - 1] if size else 0
        now.scores[pile] = _pile_score(rules, scores, state, cost, now.tops[pile], pile)
        total += now.scores[pile]
        empties += not size
    return total, empties


@inlined
def row_change(
    rules: Struct, now: Struct, scores: Array, state: Bytes, empties: int, move: int
) -> tuple[float, bool]:
    """With the term for room, but no forced moves; and whether the move ends a stage."""
    source, target = move & PLACE_MASK, move >> TARGET_SHIFT & PLACE_MASK
    where = move >> WHERE_SHIFT & WHERE_MASK
    is_row = target == IN_TALON and rules.deals_rows
    change = scores[FULL_CELL] * ((target == IN_CELL) - (source == IN_CELL))
    ends_stage = target == IN_TALON and not rules.unlimited
    start, count = TALON_AFTER_CELLS + where, 1
    if source < IN_TALON:
        start, count = (
            rules.first_pile + source * rules.stride + where,
            state[SIZES + source] - where,
        )
        top = state[start - 1] + 0 if where else 0
        cost = scores[PILE_SUMS + start - 1] if where else 0.0
        change += _pile_score(rules, scores, state, cost, top, source) - now.scores[source]
        empties += not where
        ends_stage = rules.blind and top >= DOWN
        if ends_stage:
            change += _prospects(rules, now, scores, state, source, target)
    elif source == IN_TALON:
        change -= scores[TALON_CARD] * (target != IN_TALON)
    else:  # from a cell or from home, so the card is put in a byte that plain moves don't use
        start = HOMES
        state[start] = where

    first, last = target, target + (target < IN_TALON)
    if is_row and rules.blind:
        change += scores[DEAL]
    elif is_row:
        first, last = 0, min(rules.piles, state[TALON_SIZE] + 0)
    for pile in range(first, last):
        at = start + pile * is_row
        cost = _stacked(rules, now, scores, state, pile, at, at + count)[0]
        top, ahead = state[at + count - 1] + 0, pile + rules.piles * is_row
        change += _pile_score(rules, scores, state, cost, top, ahead) - now.scores[pile]
        empties -= not now.tops[pile]
    return change + room_score(now, scores, empties), ends_stage
