"""Whether cards can only be shuffled about. It looks at visible cards alone."""

from collections.abc import Iterator
from functools import lru_cache

from .board import Arrangement, top_run
from .cards import DOWN, Card, rank_of
from .foundations import top_cards, wanted_cards, with_card, without_card
from .rules import Rules
from .stock import trip

# Past this many arrangements, a few milliseconds' worth, the answer is "not known to be".
MOST_ARRANGEMENTS = 1200

Piles = tuple[bytes, ...]


def is_dead_end(view: Arrangement[Card | None], budget: int = MOST_ARRANGEMENTS) -> bool:
    if view.is_won or DOWN in view._talon:
        return False
    stops = {view._drawn, *(stop.drawn for stop in trip(view))} - {0}
    in_reach = frozenset(view._talon[drawn - 1] for drawn in stops)
    if view._rules.cells:
        return _is_dead_with_cells(view, in_reach, budget // 4)  # each one costs more
    return _is_dead(view._rules, tuple(sorted(view._piles)), view._homes, in_reach, budget)


@lru_cache(maxsize=256)
def _is_dead(
    rules: Rules, piles: Piles, homes: bytes, in_reach: frozenset[int], budget: int
) -> bool:
    if not _might_progress(rules, piles, homes, in_reach):
        return True
    seen, waiting, home = {(piles, homes)}, [(piles, homes)], sum(homes)
    for piles, homes in waiting:
        takes = set(wanted_cards(homes))
        for pile in piles:
            takes.update(rules._takes[pile[-1]] if pile else rules._starters)
        if not in_reach.isdisjoint(takes):
            return False
        for after in _next_arrangements(rules, piles, homes, takes):
            if after is None or sum(after[1]) > home or len(seen) > budget:
                return False
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return True


@lru_cache(maxsize=256)
def _is_dead_with_cells(
    view: Arrangement[Card | None], in_reach: frozenset[int], budget: int
) -> bool:
    seen, waiting = {(tuple(sorted(view._piles)), view._cells)}, [view]
    while waiting:
        board = waiting.pop()
        if not in_reach.isdisjoint(board._playable_cards()):
            return False
        for move in board.legal_moves():
            if not move.card:
                continue
            after = board._after(move)
            turned_up = move._from >= 0 and after._piles[move._from].endswith(b"\0")
            if turned_up or after.cards_home > view.cards_home or len(seen) > budget:
                return False
            if (key := (tuple(sorted(after._piles)), after._cells)) not in seen:
                seen.add(key)
                waiting.append(after)
    return True


def _might_progress(rules: Rules, piles: Piles, homes: bytes, in_reach: frozenset[int]) -> bool:
    """An easier game, in which a card that has once been free takes any number of cards for ever.

    Whatever can happen in the real game can happen there, so "no" is certain.
    """
    left, wanted = list(piles), wanted_cards(homes)
    takes: set[int] = set()
    fetched: set[int] = set()
    at_home = set(top_cards(homes)) if rules.from_foundation else set()
    while True:
        before = len(takes), len(fetched), sum(map(len, left))
        for code in (at_home & takes) - fetched:
            fetched.add(code)
            takes.update(rules._takes[code])
            at_home.update([code - 1] if rank_of(code) > 1 else [])
        for index, pile in enumerate(left):
            takes.update(rules._takes[pile[-1]] if pile else rules._starters)
            if pile and (pile[-1] >= DOWN or pile[-1] in wanted):
                return True
            # One card at a time, so that each card of a run counts as having been free.
            if pile and (pile[-1] in fetched or not takes.isdisjoint(top_run(pile, rules.runs))):
                left[index] = pile[:-1]
                if left[index][-1:] >= bytes([DOWN]):
                    return True
        if before == (len(takes), len(fetched), sum(map(len, left))):
            return not in_reach.isdisjoint(takes | fetched | wanted)


def _next_arrangements(
    rules: Rules, piles: Piles, homes: bytes, takes: set[int]
) -> Iterator[tuple[Piles, bytes] | None]:
    """With the piles sorted, since their order is no matter. None where a card turns up."""

    def onto_piles(run: bytes, rest: list[bytes], homes: bytes) -> Iterator[tuple[Piles, bytes]]:
        for index, pile in enumerate(rest):
            if run[0] in (rules._takes[pile[-1]] if pile else rules._starters):
                yield tuple(sorted([*rest[:index], pile + run, *rest[index + 1 :]])), homes

    for index, pile in enumerate(piles):
        for lead in top_run(pile, rules.runs) if pile else ():
            if lead not in takes:
                continue
            at = pile.rindex(lead)
            others = [*piles[:index], *piles[index + 1 :]]
            results = list(onto_piles(pile[at:], others, homes))
            if at == len(pile) - 1 and lead in wanted_cards(homes):
                results.append((tuple(others), with_card(homes, lead)))
            for after, new_homes in results:
                turns_up = at and pile[at - 1] >= DOWN
                yield None if turns_up else (tuple(sorted([*after, pile[:at]])), new_homes)
    for code in takes.intersection(top_cards(homes)) if rules.from_foundation else ():
        if rank_of(code) > min(homes) + 1:  # else every card that could go on it is home
            yield from onto_piles(bytes([code]), list(piles), without_card(homes, code))
