"""A beam over plain moves, in stages. It can only find wins.

A stage ends with a draw that can't be undone or, for a blind search, with any card turned up. Its
layers go on until the best score stalls, and its best ways out start the next stage. A blind search
keeps only one, so it plays a whole game as a player would who sees each card when it turns up.

Where a row needs filled piles, the score would never fill them. So a stage whose best position has
empty piles goes on from there, with a heavy cost on each.
"""

import numpy as np

from ..memory_layout import (
    EXHAUSTED,
    FIRST_NODE,
    LEFT,
    MOVE_BITS,
    OPENING_MOVE,
    OUT_OF_NODES,
    OUT_OF_ROOM,
    PAUSED,
    PILE_SUMS,
    SCORE_STEPS,
    TALON_SIZE,
    WAITING_PER_PLACE,
    WON,
)
from .beam import offer
from .best_first import plain_key
from .compiling import Array, Struct, compiled, copy, inlined, row
from .plain_moves import list_plain_moves, play_plainly
from .row_score import STEP, room_score, row_change, row_score

_ROW_BITS = 24


@compiled
def _queue(now: Struct, links: Array, score: float, link: int, parent_row: int) -> None:
    """On the stack for its score. Its second word has the next in that stack, and its parent."""
    stack = 1 + min(max(int(score) + SCORE_STEPS // 2, 0), SCORE_STEPS - 1)
    at = FIRST_NODE + 2 * now.pending
    links[at], links[at + 1] = link, links[stack] << _ROW_BITS | parent_row
    links[stack], now.pending = at, now.pending + 1
    now.lowest_stack, now.highest_stack = (
        min(now.lowest_stack, stack),
        max(now.highest_stack, stack),
    )


@inlined
def advance_row_beam(
    rules: Struct, now: Struct, rows: Array, links: Array, scores: Array, seen: Array, out: Array
) -> int:
    """`rows` has two layers, the positions that the ways out start from, and the best position.

    After its stacks and the moves that wait, `links` has a heap of the ways out, their links, and
    the trail from each kept position to its parent.
    """
    width, ways_out = len(rows) // 3, scores[PILE_SUMS + rules.row :]
    heap = FIRST_NODE + 2 * WAITING_PER_PLACE * width
    while now.nodes < now.pause_at:
        if now.stored + width > len(links):
            return OUT_OF_ROOM
        first_row, kept = (now.depth & 1) * width, 0
        for stack in range(now.lowest_stack, now.highest_stack + 1):
            at, links[stack] = links[stack], 0
            while at and kept < width:
                state, link = row(rows, first_row + kept), links[at]
                copy(state, row(rows, links[at + 1] & (1 << _ROW_BITS) - 1), rules.row)
                at = links[at + 1] >> _ROW_BITS
                play_plainly(rules, state, link & (1 << MOVE_BITS) - 1, links)
                links[now.stored + kept] = link
                if not state[LEFT]:
                    now.at = now.stored + kept
                    return WON
                key = plain_key(rules, state) + np.uint64(2 * now.filling)
                slot = key >> np.uint64(1) & np.uint64(len(seen) - 1)
                kept += seen[slot] != key  # a key that is overwritten costs only time
                seen[slot] = key
        now.discarded |= kept == width
        now.pending, now.lowest_stack, now.highest_stack = 0, SCORE_STEPS, 0
        if not now.stages:
            now.at = now.stored
            return EXHAUSTED

        base = 0.0
        for place in range(kept):
            state, node = row(rows, first_row + place), now.stored + place
            score, empties = row_score(rules, now, scores, state)
            base = base if place else score
            if score + room_score(now, scores, empties) < now.best:
                now.best, now.at = score + room_score(now, scores, empties), node
                now.give_up_depth = now.depth + now.patience
                now.has_gaps = rules.needs_filled_piles * empties * state[TALON_SIZE] > 0
                if now.has_gaps:
                    copy(row(rows, 3 * width), state, rules.row)
            count = list_plain_moves(rules, state, out)
            if now.nodes + count > now.stop_at:
                return OUT_OF_NODES
            now.nodes += count
            for child in range(count):
                link = node << MOVE_BITS | out[child].move
                change, ends_stage = row_change(rules, now, scores, state, empties, out[child].move)
                if not ends_stage:
                    if now.pending < WAITING_PER_PLACE * width:
                        _queue(now, links, score + change - base, link, first_row + place)
                    continue
                change += score + scores[STEP] * now.depth
                is_full = now.ways_out == len(ways_out)
                now.discarded |= is_full
                if not is_full or change < ways_out[0]:
                    way = links[heap] if is_full else now.ways_out
                    offer(ways_out, links[heap:], now.ways_out, change, way)
                    copy(row(rows, 2 * width + way), state, rules.row)
                    links[heap + width + way] = link
                    now.ways_out += not is_full
        now.stored += kept
        now.depth += 1

        if not now.pending or now.depth > now.give_up_depth:
            for stack in range(now.lowest_stack, now.highest_stack + 1):
                links[stack] = 0
            now.pending, now.lowest_stack, now.highest_stack = 0, SCORE_STEPS, 0
            now.filling = now.has_gaps and not now.filling
            if now.filling:
                now.best = np.inf
                _queue(now, links, 0.0, now.at << MOVE_BITS | OPENING_MOVE, 3 * width)
                continue
            if not now.ways_out:
                return EXHAUSTED
            for at in range(now.ways_out):
                way = links[heap + at]
                link, score = links[heap + width + way], ways_out[at] - ways_out[0]
                _queue(now, links, score, link, 2 * width + way)
            now.ways_out, now.best, now.stages = 0, np.inf, now.stages - 1
    return PAUSED
