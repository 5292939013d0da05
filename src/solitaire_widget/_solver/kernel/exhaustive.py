"""Depth-first search of every position, best child first. Only this can prove a loss."""

import numpy as np

from ..memory_layout import (
    EXHAUSTED,
    LEFT,
    MOVE_BITS,
    OUT_OF_NODES,
    OUT_OF_ROOM,
    PAUSED,
    SIZES,
    TABLE_FULL,
    TALON,
    TALON_SIZE,
    WON,
)
from .compiling import Array, Bytes, Struct, compiled, copy, inlined, row
from .moves import list_moves
from .play import play
from .score import rate_children


@compiled
def remember(seen: Array, key: np.uint64) -> bool:
    """Add a key; false if it was there. Keys stay roughly in order, so growing is a sweep."""
    slot = int(np.int64((key >> np.uint64(32)) * np.uint64(len(seen)) >> np.uint64(32)))
    while seen[slot]:
        if seen[slot] == key:
            return False
        slot = slot + 1 if slot + 1 < len(seen) else 0
    seen[slot] = key
    return True


@inlined
def remember_all(seen: Array, keys: Array) -> None:
    for key in keys:
        if key:
            remember(seen, np.uint64(key))


@compiled
def stirred(key: np.uint64, value: int) -> np.uint64:
    key = (key + np.uint64(value)) * np.uint64(0xD1B54A32D192ED03)
    key = (key ^ key >> np.uint64(32)) * np.uint64(0x9E6C63D0676A9A99)
    return key ^ key >> np.uint64(29)


@compiled
def _ordered_key(rules: Struct, state: Bytes) -> np.uint64:
    """Of two like cards, automatic play takes the one further left, so no piles are alike."""
    key = np.uint64(1)
    for i in range(TALON + state[TALON_SIZE]):
        key = stirred(key, state[i] + 0)
    for pile in range(rules.piles):
        for i in range(state[SIZES + pile]):
            key = stirred(key, state[rules.first_pile + pile * rules.stride + i] + 0)
    return key or np.uint64(1)


@inlined
def advance_exhaustive(
    rules: Struct, now: Struct, rows: Array, links: Array, seen: Array, out: Array
) -> int:
    """`links` starts with the move made at each depth; the stack of moves to try follows."""
    deepest, no_log = len(rows) - 2, links[:0]
    stack = links[len(rows) :]
    while now.pending:
        if now.nodes >= now.pause_at:
            return PAUSED
        if 10 * (now.stored + len(out)) > 7 * len(seen):
            return TABLE_FULL
        link = stack[now.pending - 1]
        now.depth = link >> MOVE_BITS
        if now.depth >= deepest or now.pending + len(out) > len(stack):
            return OUT_OF_ROOM

        state = row(rows, now.depth + 1)
        copy(state, row(rows, now.depth), rules.row)
        links[now.depth] = link & (1 << MOVE_BITS) - 1
        play(rules, state, links[now.depth], no_log)
        if not state[LEFT]:
            return WON
        if rules.unpruned and not remember(seen, _ordered_key(rules, state)):
            now.pending -= 1
            continue
        count = list_moves(rules, state, out)
        if now.nodes + count > now.stop_at:
            return OUT_OF_NODES
        now.nodes += count
        rate_children(rules, state, row(rows, now.depth + 2), out, count, now, no_log)

        fresh = 0
        for i in range(count):
            move, score = out[i].move, out[i].score
            if rules.unpruned or remember(seen, out[i].key):
                at = fresh
                while at and out[at - 1].score < score:
                    out[at].move, out[at].score = out[at - 1].move, out[at - 1].score
                    at -= 1
                out[at].move, out[at].score = move, score
                fresh += 1
        for i in range(fresh):
            stack[now.pending - 1 + i] = (now.depth + 1) << MOVE_BITS | out[i].move
        now.pending += fresh - 1
        now.stored += 1 if rules.unpruned else fresh
    return EXHAUSTED
