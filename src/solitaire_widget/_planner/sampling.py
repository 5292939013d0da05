"""Guesses at the hidden cards."""

import random
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import count

from .._engine.board import hidden_cards, parts_of
from .._engine.cards import DOWN
from .._engine.policies import deck_of
from .._engine.position import View, filled_with
from .._engine.situation import Situation, as_guessed

_STOCK = -1


@cache
def _prime_from(least: int) -> int:
    return next(n for n in count(max(least, 2)) if all(n % d for d in range(2, n)))


@cache
def _route(pile: int, index: int, size: int) -> tuple[int, int]:
    """A start and a stride. The size is prime, so the route passes every slot."""
    rng = random.Random(f"{pile} {index}")
    return rng.randrange(size), rng.randrange(1, size)


def guesses(seen: Situation[View], seed: int) -> Iterator[Situation]:
    """Situations that fit the view, without end. Every arrangement is equally likely.

    The whole pack is shuffled into a ring, and each hidden place takes the first unseen card on
    its own route round it. So when a card turns up, only a few other places change,
    and a curve of chances doesn't jump about.
    """
    view, rng = seen.position, random.Random(seed)
    rules, piles, _, talon, *_ = parts_of(view)
    ring = [(code, copy) for code in deck_of(rules) for copy in range(rules.decks)]
    size = _prime_from(len(ring))
    ring += [(DOWN, 0)] * (size - len(ring))
    unseen = Counter(hidden_cards(view))
    # The stock is counted from its far end, which stays put as cards are played from the waste.
    rows = [*enumerate(piles), (_STOCK, talon[::-1])]
    routes = [_route(n, i, size) for n, row in rows for i, code in enumerate(row) if code == DOWN]
    in_piles = len(routes) - talon.count(DOWN)
    while True:
        rng.shuffle(ring)
        is_free, hidden = [copy < unseen[code] for code, copy in ring], []
        for at, stride in routes:
            while not is_free[at]:
                at = (at + stride) % size
            is_free[at] = False
            hidden.append(ring[at][0])
        yield as_guessed(seen, filled_with(view, hidden[:in_piles] + hidden[in_piles:][::-1]))


def balanced_orders(view: View, rng: random.Random) -> Iterator[list[int]]:
    """Each is random, but in each batch every card lies in every place once, to cancel luck."""
    hidden = hidden_cards(view)
    places = list(range(len(hidden)))
    while True:
        rng.shuffle(hidden)
        rng.shuffle(places)
        for shift in range(len(hidden)):
            yield [hidden[place - shift] for place in places]
