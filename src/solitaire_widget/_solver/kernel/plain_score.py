"""The plain kernel's score of a position, and a quick estimate of it after a move. Lower is better.

`scores` holds the weights and then, at each card's place in a state, its pile's score up to it.
"""

from ..._engine.cards import DOWN
from ..memory_layout import (
    AT_HOME,
    BASE_RANK,
    CARD,
    CARD_OVER_LOWER,
    CARD_OVER_NEXT,
    CARD_OVER_SECOND,
    CELLS_USED,
    COPIES_HOME,
    FULL_CELL,
    GOES_HOME,
    IN_CELL,
    IN_TALON,
    NO_ROOM,
    PILE,
    PLACE_MASK,
    PLAIN_TERMS,
    RUN,
    RUN_OVER_LOWER,
    RUN_OVER_LOWNESS,
    RUN_OVER_NEXT,
    SIZES,
    TALON_AFTER_CELLS,
    TALON_CARD,
    TALON_SIZE,
    TARGET_SHIFT,
    UNCOVERS_NEXT,
    WHERE_MASK,
    WHERE_SHIFT,
)
from .compiling import Array, Bytes, Struct, inlined
from .plain_moves import is_wanted

_SUMS = len(PLAIN_TERMS)


@inlined
def plain_score(rules: Struct, now: Struct, scores: Array, state: Bytes) -> tuple[float, int]:
    """Without the term for room; and the empty cells and piles.

    For each pile it notes, in `now`, its lowest rank and what one more card on it would cost.
    """
    total = scores[FULL_CELL] * state[CELLS_USED] + scores[TALON_CARD] * state[TALON_SIZE]
    room = rules.cells - state[CELLS_USED]
    over_lower, run_over_lower = scores[CARD_OVER_LOWER], scores[RUN_OVER_LOWER]
    lowness, over_second = scores[RUN_OVER_LOWNESS], scores[CARD_OVER_SECOND]
    over_next, run_over_next = scores[CARD_OVER_NEXT], scores[RUN_OVER_NEXT]
    for pile in range(rules.piles):
        start, size = rules.first_pile + pile * rules.stride, state[SIZES + pile] + 0
        if not size:
            room += 1
            continue
        a_card, a_run, lowest, fitting = scores[CARD], scores[RUN], 16, -1
        cost = scores[PILE] + scores[BASE_RANK] * (rules.ranks - (state[start] & 15))
        for at in range(start, start + size):
            code = state[at] & DOWN - 1
            above = max((code & 15) - lowest, 0)
            is_above, starts_run = min(above, 1), ~fitting >> code & 1
            cost += a_card + over_lower * is_above
            cost += starts_run * (a_run + run_over_lower * is_above + lowness * above)
            scores[_SUMS + at] = cost
            home = COPIES_HOME + code
            is_next, is_second = state[home] < state[home - 1], state[home - 1] < state[home - 2]
            a_card += over_next * is_next + over_second * is_second
            a_run += run_over_next * is_next
            lowest, fitting = min(lowest, code & 15), rules.takes[code]
        now.scores[pile], now.lowest[pile] = a_card, lowest
        total += cost
    return total, room


@inlined
def change_by(
    rules: Struct, now: Struct, scores: Array, state: Bytes, room: int, move: int
) -> float:
    """With the term for room. It leaves out forced moves, and what a foundation wants next."""
    source, target = move & PLACE_MASK, move >> TARGET_SHIFT & PLACE_MASK
    where = move >> WHERE_SHIFT & WHERE_MASK
    change, rank, count = 0.0, where & 15, 1
    if source < IN_TALON:
        lead = rules.first_pile + source * rules.stride + where
        rank, count = state[lead] & 15, state[SIZES + source] - where
        change -= scores[_SUMS + lead + count - 1]
        if where:
            change += scores[_SUMS + lead - 1]
            change -= scores[UNCOVERS_NEXT] * is_wanted(state, state[lead - 1] & DOWN - 1)
        else:
            room += 1
    elif source == IN_CELL:
        change -= scores[FULL_CELL]
        room += 1
    elif source == IN_TALON and target != IN_TALON:
        rank = state[TALON_AFTER_CELLS + where] & 15
        change -= scores[TALON_CARD]

    if target == AT_HOME:
        change -= scores[GOES_HOME]
    elif target == IN_CELL:
        change += scores[FULL_CELL]
        room -= 1
    elif target < IN_TALON and state[SIZES + target]:
        higher = min(max(rank - now.lowest[target], 0), count)
        change += now.scores[target] * count + scores[CARD_OVER_LOWER] * higher
    elif target < IN_TALON:
        change += scores[PILE] + scores[BASE_RANK] * (rules.ranks - rank) + scores[CARD] * count
        room -= 1
    return float(change + scores[NO_ROOM] / (1 + room))
