"""How a step does in one arrangement of the hidden cards."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import TYPE_CHECKING

from .._engine.board import hidden_cards, parts_of, unseen_count
from .._engine.cards import DOWN
from .._engine.moves import Move
from .._engine.position import Position
from .._engine.result import Verdict
from .._engine.situation import Situation, in_sight
from .._solver.loading import load_kernel
from .._solver.profiles import blind_weights
from .._solver.solve import verdict_on
from .._solver.support import has_blind_search
from .._solver.winning_lines import player_steps

if TYPE_CHECKING:
    from .._solver.kernel_searches import Beam, BestFirst

_THOROUGH_NODES = 150_000
_PLAN_MOVES = 40
_SMALL_PACK, _FEW_ARRANGEMENTS = 26, 24
_BLIND_PLAYER = 3, 1  # a width and a patience
_NEAR_MISS = 0.1  # what a lost blind game is worth if nearly every card turned up
_WIDTHS_AND_WORTHS = (6, 1.0), (40, 0.95), (250, 0.8)
_SHORTFALL_WIDTH = 24
_BLIND_LOOK = 10, 3  # a width and a patience
_STUCK = 1e6  # the score when no card can be turned up


def _narrow_search(now: Situation, width: int = 6) -> "Beam | BestFirst":
    load_kernel(now.position.rules)  # explains a missing Numba before the import fails
    from .._solver.kernel_searches import Budget, narrow_beam

    return narrow_beam(now, Budget(), width)


def wins_quickly(now: Situation) -> bool:
    """A narrow search. It misses some wins, but about equally for every step."""
    return now.position.is_won or _narrow_search(now).has_won


def verdict_on_a_long_look(now: Situation) -> Verdict:
    """For when there is just one arrangement to try."""
    return "winnable" if wins_quickly(now) else verdict_on(now, _THOROUGH_NODES)


def is_a_puzzle(position: Position) -> bool:
    if position.rules.cards > _SMALL_PACK:
        return False
    copies = Counter(hidden_cards(position.view()))
    orders = math.factorial(copies.total()) // math.prod(map(math.factorial, copies.values()))
    return 1 < orders <= _FEW_ARRANGEMENTS


def is_played_blind(position: Position) -> bool:
    """Whether a game for the win chance is a blind one, which is as quick as a narrow search."""
    return (
        has_blind_search(position.rules)
        and max(b"".join(parts_of(position).piles), default=0) >= DOWN
    )


def result_of_a_game(now: Situation) -> float:
    """From 0 to 1: how a quick stand-in for the planner does."""
    load_kernel(now.position.rules)
    if now.position.is_won:
        return 1.0
    if is_a_puzzle(now.position):
        return _planner_s_game(now)
    return _blind_game(now) if is_played_blind(now.position) else _open_game(now)


@lru_cache(maxsize=1024)
def _planner_s_game(now: Situation) -> float:
    """A puzzle has so few arrangements that the planner itself can play each, once."""
    from .._planner.planning import plan

    met = set()
    while now not in met and not now.position.is_won:
        met.add(now)
        hidden = unseen_count(now.position)
        for move in plan(in_sight(now), random.Random(0)):
            now = now.after(move)
            if unseen_count(now.position) < hidden:
                break
    return float(now.position.is_won)


def _blind_game(now: Situation) -> float:
    """The stock is taken as seen, since a look through it costs nothing."""
    from .._planner.blind_beam import BlindBeam, hidden_places
    from .._solver.kernel_searches import Budget

    position = now.position
    places = hidden_places(position)
    hidden = [parts_of(position).piles[pile][index] % DOWN for pile, index in places]
    player = BlindBeam(now, places, blind_weights(position.rules), *_BLIND_PLAYER)
    left = player.play_out(hidden, Budget())
    return _NEAR_MISS * (1 - left / len(hidden)) if left else 1.0


def _open_game(now: Situation) -> float:
    """With every card known. A win that is hard to find counts for less."""
    for width, worth in _WIDTHS_AND_WORTHS:
        beam = _narrow_search(now, width)
        if beam.has_won:
            return worth
        if beam.was_wide_enough:
            break
    return 0.0


def plan_after(now: Situation, moves: Sequence[Move]) -> list[Move]:
    """How a narrow search goes on, with the automatic moves, until a hidden card turns up."""
    hidden, (automatic, now) = unseen_count(now.position), now.played(*moves)
    line = list(automatic)
    if unseen_count(now.position) < hidden or now.position.is_won:
        return line
    steps = chain.from_iterable(player_steps(now, _narrow_search(now).log()))
    for move, _ in islice(steps, _PLAN_MOVES):
        automatic, now = now.played(move)
        line += [move, *automatic]
        if unseen_count(now.position) < hidden:
            break
    return line


def shortfall(now: Situation) -> float:
    """A quicker measure than a game: 0 for a win, and more the further from one."""
    if now.position.is_won:
        return 0.0
    beam = _narrow_search(now, _SHORTFALL_WIDTH)
    return 0.0 if beam.has_won else max(beam.best_score, 1.0)


def blind_score(now: Situation, moves: Sequence[Move]) -> float:
    """The planner's score for the best way to turn up a card. No face-down card affects it."""
    from .._planner.blind_beam import BlindBeam, hidden_places
    from .._solver.kernel_searches import Budget

    places, weights = hidden_places(now.position), blind_weights(now.position.rules)
    beam = BlindBeam(now.moved(*moves), places, weights, *_BLIND_LOOK)
    beam.finish(Budget())
    return min(beam.best_score, _STUCK)
