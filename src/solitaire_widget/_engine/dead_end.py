"""Whether cards can only be shuffled about. It looks at visible cards alone."""

from collections.abc import Sequence
from functools import lru_cache

from .board import Board, playable_cards, rearranged, top_run
from .cards import DOWN, Card, rank_of
from .effect import card_effects
from .foundations import top_cards, wanted_cards
from .rules import Rules
from .stock import trip

# Past this many arrangements, a few milliseconds' worth, the answer is "not known to be".
_MOST_ARRANGEMENTS, _MOST_WITH_CELLS = 1200, 300


def is_dead_end(view: Board[Card | None]) -> bool:
    if view.is_won or DOWN in view._talon:
        return False
    stops = {view._drawn, *(stop.drawn for stop in trip(view))} - {0}
    in_reach = bytes(sorted({view._talon[drawn - 1] for drawn in stops}))
    # Nothing else about the talon matters, so a draw needs no new search.
    return _is_dead(rearranged(view, talon=in_reach, drawn=0, pass_number=1))


@lru_cache(maxsize=256)
def _is_dead(start: Board[Card | None]) -> bool:
    rules, in_reach, home = start._rules, frozenset(start._talon), start.cards_home
    if not (rules.cells or _might_progress(rules, start._piles, start._homes, in_reach)):
        return True
    most = _MOST_WITH_CELLS if rules.cells else _MOST_ARRANGEMENTS
    seen, waiting = {(*sorted(start._piles), start._cells)}, [start]
    for board in waiting:
        if not in_reach.isdisjoint(playable_cards(board)):
            return False
        for effect in card_effects(board):
            if effect.turns_up or board.cards_home + effect.goes_home > home or len(seen) > most:
                return False
            if effect.leaves == "home" and rank_of(effect.card) <= min(board._homes) + 1:
                continue  # every card that could go on it is home
            after = effect.after
            if (key := (*sorted(after._piles), after._cells)) not in seen:
                seen.add(key)
                waiting.append(after)
    return True


def _might_progress(
    rules: Rules, piles: Sequence[bytes], homes: bytes, in_reach: frozenset[int]
) -> bool:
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
