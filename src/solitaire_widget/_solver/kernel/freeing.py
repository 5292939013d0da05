"""Klondike as the order in which cards are freed. docs/internals/solver.md has the argument.

A card is locked while it is in the talon, face down, or the base of a run; after that it is free.
Sets of cards are bit masks, by code: 16 bits to a suit, the black suits first.
"""

import numpy as np

from ..memory_layout import (
    BENEATH,
    BOTTOM_KINGS,
    CHOICES,
    ENTRY_FIELDS,
    EXHAUSTED,
    FREED,
    FREEING_STACK,
    KEY_BITS,
    KEY_SHARE,
    MOST_IN_TALON,
    OUT_OF_NODES,
    PAUSED,
    SAFE_AFTER,
    TABLE_FULL,
    TALON_CARDS,
    WON,
)
from .compiling import Array, Struct, bit_count, compiled, lowest_bit

_EACH_SUIT = 0x0001_0001_0001_0001
_EACH_COLOUR = 0x0000_FFFF_0000_FFFF
_WHOLE_TALON = (1 << MOST_IN_TALON) - 1


@compiled
def _highest_homes(free: int) -> int:
    """The free cards that have no locked card below them in their suit, and each rank 0."""
    return (free | _EACH_SUIT) & ~((free | _EACH_SUIT) + _EACH_SUIT)


@compiled
def _has_room(
    rules: Struct, memory: Array, free: int, hosts: int, empty: int, extra: int, fixed: int
) -> bool:
    """Whether some heights of the foundations leave a place for each free card, and for `extra`.

    Free cards lie on each other, on `hosts` or in `empty` piles. No card in `fixed` may come down.
    """
    kings = _EACH_SUIT << rules.ranks
    memory[CHOICES], choices = _highest_homes(free), 1
    while choices:
        choices -= 1
        home = memory[CHOICES + choices]
        loose = free & ~home | extra
        if bit_count(loose & kings) > empty:
            continue
        loose &= ~kings
        places = (free & ~home | hosts) >> 1
        places = places >> 32 | (places & 0xFFFF_FFFF) << 32
        lacks_one = (loose | loose >> 16) & ~(places | places >> 16)
        lacks_two = loose & loose >> 16 & ~(places & places >> 16)
        lacking = (lacks_one | lacks_two) & _EACH_COLOUR
        if not lacking:
            return True
        parent = (lowest_bit(lacking) ^ 32) + 1
        for card in range(parent, parent + 32, 16):  # one of the two has to come down
            if (home & ~fixed) >> card & 1:
                memory[CHOICES + choices] = home & ((1 << card) - 1 | ~(0xFFFF << (card & 48)))
                choices += 1
    return False


@compiled
def _can_free(rules: Struct, memory: Array, free: int, bases: int, card: int) -> bool:
    empty, bit = rules.piles - bit_count(bases), 1 << card
    none = int(np.int64(0))  # a bare constant would compile a second _has_room
    if _highest_homes(free) >> card - 1 & 1 and _has_room(
        rules, memory, free, bases & ~bit, empty, none, bit >> 1
    ):
        return True
    if not (rules.goes_on[card] & (free | bases) or card & 15 == rules.ranks):
        return False
    return _has_room(rules, memory, free, bases, empty, bit, none)


@compiled
def _in_reach(talon: int, drawn: int, draw: int) -> tuple[int, int]:
    """The talon cards that this pass can bring to the top, and those that the next one can."""
    this_pass = next_pass = card = 0
    count, this_stop, next_stop = 0, drawn, draw
    while talon:
        card = talon & -talon
        talon ^= card
        count += 1
        if count == this_stop:
            this_pass |= card
            this_stop += draw
        if count == next_stop:
            next_pass |= card
            next_stop += draw
    return this_pass, next_pass | card


@compiled
def _untried(seen: Array, now: Struct, key: int, reach: int) -> int:
    """Those of `reach` not yet tried with these cards free; -1 if none has been and none is.

    An entry is the key, scrambled one to one, and then the talon cards that have been tried.
    """
    name = np.uint64(key) * np.uint64(0x9E3779B97F) << np.uint64(64 - KEY_BITS)
    slot = int(np.int64((name >> np.uint64(32)) * np.uint64(len(seen)) >> np.uint64(32)))
    while seen[slot]:
        if seen[slot] ^ name <= np.uint64(_WHOLE_TALON):
            untried = reach & ~int(np.int64(seen[slot]))
            seen[slot] |= np.uint64(untried)
            return untried
        slot = slot + 1 if slot + 1 < len(seen) else 0
    seen[slot] = name | np.uint64(reach)
    now.stored += 1
    return reach or -1


@compiled
def _push(
    memory: Array, now: Struct, free: int, bases: int, key: int, reach: int, card: int
) -> None:
    at = FREEING_STACK + ENTRY_FIELDS * now.pending
    memory[at] = free | 1 << card
    memory[at + 1] = bases & ~(1 << card) | memory[BENEATH + card]
    memory[at + 2], memory[at + 3] = key - memory[KEY_SHARE + card], reach
    memory[at + 4] = (now.depth + 1) << 8 | card
    now.pending += 1
    now.nodes += 1


@compiled
def advance_freeing(rules: Struct, now: Struct, memory: Array, seen: Array) -> int:
    """Depth first. A key's low bits are the talon, and the rest count each pile's locked cards.

    Where an entry's reach is negative, its complement is the number of cards drawn.
    """
    while now.pending:
        if now.nodes >= now.pause_at:
            return PAUSED
        if now.nodes + MOST_IN_TALON + rules.piles > now.stop_at:
            return OUT_OF_NODES
        if 10 * now.stored > 7 * len(seen):
            return TABLE_FULL
        now.pending -= 1
        at = FREEING_STACK + ENTRY_FIELDS * now.pending
        free, bases, key, reach = memory[at], memory[at + 1], memory[at + 2], memory[at + 3]
        now.depth = memory[at + 4] >> 8
        memory[FREED + now.depth] = memory[at + 4] & 255
        if not key:
            return WON

        home, talon = _highest_homes(free), key & _WHOLE_TALON
        safe = bases & home << 1
        while safe and memory[SAFE_AFTER + lowest_bit(safe)] & ~home:
            safe &= safe - 1
        safe |= bases & memory[BOTTOM_KINGS]  # it lies where a free one would
        if safe:
            _push(memory, now, free, bases, key, reach, lowest_bit(safe))
            continue

        if reach < 0:
            this_pass, next_pass = _in_reach(talon, ~reach, rules.draws[0])
            reach = this_pass | next_pass
        reach = _untried(seen, now, key, reach)
        if not reach:
            continue
        reach = max(reach, 0)

        last = MOST_IN_TALON - 1
        while talon and not talon >> last:
            last -= 1
        card = memory[TALON_CARDS + last]
        if (reach & talon) >> last and not memory[SAFE_AFTER + card] & ~home:
            _push(memory, now, free, bases, key, ~int(np.int64(0)), card)
            reach &= ~_in_reach(talon, int(np.int64(0)), rules.draws[0])[1]
            if not reach:
                continue

        waiting = reach
        while waiting:
            place = lowest_bit(waiting)
            waiting &= waiting - 1
            card = memory[TALON_CARDS + place]
            if _can_free(rules, memory, free, bases, card):
                _push(memory, now, free, bases, key, ~bit_count(talon & (1 << place) - 1), card)
        waiting = bases
        while waiting:
            card = lowest_bit(waiting)
            waiting &= waiting - 1
            if _can_free(rules, memory, free, bases, card):
                _push(memory, now, free, bases, key, reach, card)
    return EXHAUSTED
