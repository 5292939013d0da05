"""Beam search: layer by layer, keeping only the best positions. It can only find wins."""

import numpy as np

from ..memory_layout import (
    BLIND_DEPTH,
    EXHAUSTED,
    LEFT,
    MOVE_BITS,
    OUT_OF_NODES,
    OUT_OF_ROOM,
    PAUSED,
    WON,
)
from .blind_value import log_odds, note_facts
from .compiling import Array, Struct, compiled, copy, row
from .moves import list_moves
from .play import play
from .score import rate_children


@compiled
def offer(scores: Array, links: Array, size: int, score: float, link: int) -> None:
    """Put a position in a heap that has the worst on top; in a full heap it replaces that one."""
    if size < len(scores):
        at = size
        while at and scores[(at - 1) >> 1] < score:
            scores[at], links[at] = scores[(at - 1) >> 1], links[(at - 1) >> 1]
            at = (at - 1) >> 1
    else:
        at = 0
        while 2 * at + 1 < size:
            worse = 2 * at + 1
            worse += worse + 1 < size and scores[worse + 1] > scores[worse]
            if scores[worse] <= score:
                break
            scores[at], links[at] = scores[worse], links[worse]
            at = worse
    scores[at], links[at] = score, link


@compiled
def advance_beam(
    rules: Struct, now: Struct, rows: Array, trail: Array, scores: Array, seen: Array, out: Array
) -> int:
    """`trail` links each kept position to its parent; `rows` holds two layers and a spare.

    `seen` forgets a key when another lands on it, which can cost time but never a wrong answer.
    """
    width, no_log = len(scores), trail[:0]
    while now.nodes < now.pause_at:
        if now.at == now.next_layer:
            if not now.pending or now.depth >= now.give_up_depth:
                return EXHAUSTED
            now.previous_layer, now.layer = now.layer, now.next_layer
            now.next_layer += now.pending
            now.pending = 0
            now.depth += 1
        if now.next_layer + width > len(trail):
            return OUT_OF_ROOM

        half = (now.depth & 1) * width
        link = trail[now.at]
        state = row(rows, half + now.at - now.layer)
        copy(state, row(rows, width - half + (link >> MOVE_BITS) - now.previous_layer), rules.row)
        play(rules, state, link & (1 << MOVE_BITS) - 1, no_log)
        if not state[LEFT]:
            return WON
        count = list_moves(rules, state, out)
        if now.nodes + count > now.stop_at:
            return OUT_OF_NODES
        now.nodes += count
        rate_children(rules, state, row(rows, 2 * width), out, count, now, no_log)

        for i in range(count):
            child = out[i]
            slot = child.key & np.uint64(len(seen) - 1)
            if rules.blind and child.turns:  # the line ends: what comes next depends on the card
                score = child.score + rules.blind_weights.move * now.depth
                if seen[slot] == child.key or score > now.least + rules.blind_weights.margin:
                    continue
                seen[slot], now.least = child.key, min(now.least, score)
                end = row(rows, 2 * width)
                copy(end, state, rules.row)
                play(rules, end, child.move, no_log)
                note_facts(rules, end, now)
                odds = log_odds(rules, now)
                score += rules.blind_weights.network * odds
                if score < now.best:
                    now.best, now.best_link = score, now.at << MOVE_BITS | child.move
                    now.odds = odds
                    now.give_up_depth = min(now.depth + now.patience, BLIND_DEPTH)
                continue
            is_full = now.pending == width
            now.discarded |= is_full
            if (is_full and child.score >= scores[0]) or seen[slot] == child.key:
                continue
            seen[slot] = child.key
            link = now.at << MOVE_BITS | child.move
            offer(scores, trail[now.next_layer :], now.pending, child.score, link)
            now.pending += not is_full
            if child.score < now.best and not rules.blind:
                now.best, now.best_link = child.score, link
                now.give_up_depth = now.depth + now.patience
        now.at += 1
    return PAUSED
