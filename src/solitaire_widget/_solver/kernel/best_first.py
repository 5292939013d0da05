"""Best-first search with plain moves. It skips nothing of use, so running dry proves a loss.

A node is only its parent, its move and an estimated score until its turn comes. Most wait for ever.
"""

import numpy as np

from ..memory_layout import (
    CELLS,
    CELLS_USED,
    DRAWN,
    EXHAUSTED,
    FIRST_NODE,
    LEFT,
    MOVE_BITS,
    OUT_OF_NODES,
    OUT_OF_ROOM,
    OWN_SAFE,
    PASS,
    PAUSED,
    PLACE_MASK,
    SCORE_STEPS,
    SIZES,
    STEP,
    TALON_AFTER_CELLS,
    TALON_SIZE,
    TARGET_SHIFT,
    WON,
)
from .compiling import Array, Bytes, Struct, compiled, copy, inlined, row, word
from .exhaustive import remember, stirred
from .plain_moves import held_piles, list_plain_moves, order_matters, play_plainly
from .plain_score import change_by, plain_score

_DEPTH_BITS = 32


@compiled
def plain_key(rules: Struct, state: Bytes) -> np.uint64:
    """The same in any order of the cells and, if that can't matter, of the piles."""
    key, is_ordered = np.uint64(0), order_matters(rules, state)
    for pile in range(rules.piles):
        part = np.uint64(pile + 1 if is_ordered else 1) * np.uint64(0x9E3779B97F4A7C15)
        start = rules.first_pile + pile * rules.stride
        for at in range(start, start + state[SIZES + pile] + 1, 8):  # zeros follow the cards
            part = stirred(part, word(state, at))
        key += part
    for at in range(CELLS, CELLS + state[CELLS_USED]):
        key += stirred(np.uint64(256), state[at] + 0)
    # Rows are dealt in order, so how many cards are left says which.
    for at in range(0 if rules.deals_rows else state[TALON_SIZE]):
        key = stirred(key, state[TALON_AFTER_CELLS + at] + 0)
    held = 0 if rules.forced == OWN_SAFE else held_piles(state)
    talon = state[DRAWN] | state[PASS] << 8 | state[TALON_SIZE] << 16
    return stirred(key, talon | held << 24) | np.uint64(1)


@compiled
def _focused(rules: Struct, state: Bytes, out: Array, count: int) -> int:
    """If a card in a cell fits on its one parent, keep only the moves to and from that pile."""
    in_cells = kept = 0
    for at in range(CELLS, CELLS + state[CELLS_USED]):
        in_cells |= 1 << state[at]
    for pile in range(rules.piles):
        size = state[SIZES + pile]
        if (
            size
            and rules.takes[state[rules.first_pile + pile * rules.stride + size - 1]] & in_cells
        ):
            for child in range(count):
                move = out[kept].move = out[child].move
                kept += move & PLACE_MASK == pile or move >> TARGET_SHIFT & PLACE_MASK == pile
            return kept
    return count


@inlined
def advance_best_first(
    rules: Struct, now: Struct, rows: Array, links: Array, scores: Array, seen: Array, out: Array
) -> int:
    """A node's second word is the next node in its stack; once expanded, its row and depth."""
    while now.nodes < now.pause_at:
        stack = now.layer
        while stack < FIRST_NODE and not links[stack]:
            stack += 1
        if stack == FIRST_NODE:
            return EXHAUSTED
        if now.stored + 1 == len(rows):
            return OUT_OF_ROOM
        now.layer, node = stack, links[stack]
        links[stack], parent = links[node + 1], links[node] >> MOVE_BITS
        place = links[parent + 1] if parent else 0
        state = row(rows, now.stored + 1)
        copy(state, row(rows, place >> _DEPTH_BITS), rules.row)
        play_plainly(rules, state, links[node] & (1 << MOVE_BITS) - 1, links)
        if not state[LEFT]:
            now.at = node
            return WON
        if not remember(seen, plain_key(rules, state)):
            continue
        now.stored += 1
        depth = (place & (1 << _DEPTH_BITS) - 1) + 1
        links[node + 1] = now.stored << _DEPTH_BITS | depth
        score, room = plain_score(rules, now, scores, state)
        if score < now.best:
            now.best, now.at = score, node

        count = list_plain_moves(rules, state, out)
        if rules.one_parent and not rules.unpruned:
            count = _focused(rules, state, out, count)
        if now.nodes + count > now.stop_at:
            return OUT_OF_NODES
        if now.pending + 2 * count > len(links):
            return OUT_OF_ROOM
        now.nodes += count
        score += scores[STEP] * depth
        for child in range(count):
            move = out[child].move
            estimate = int(score + change_by(rules, now, scores, state, room, move))
            stack = 1 + min(max(estimate, 0), SCORE_STEPS - 1)
            links[now.pending], links[now.pending + 1] = node << MOVE_BITS | move, links[stack]
            links[stack], now.layer = now.pending, min(now.layer, stack)
            now.pending += 2
    return PAUSED
