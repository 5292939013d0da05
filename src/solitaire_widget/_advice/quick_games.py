"""How a step does in one arrangement of the hidden cards."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, islice
from statistics import fmean
from typing import TYPE_CHECKING

from .._engine.board import face_down_count, hidden_cards, parts_of, unseen_count
from .._engine.cards import DOWN
from .._engine.moves import Move
from .._engine.policies import Autoplay
from .._engine.position import Position
from .._engine.result import Verdict
from .._engine.rules import Rules
from .._engine.situation import Situation, in_sight
from .._engine.stock import draws_blind
from .._solver.loading import load_kernel
from .._solver.profiles import blind_weights, is_trained_for
from .._solver.solve import verdict_on
from .._solver.support import has_blind_rows, has_blind_search
from .._solver.winning_lines import player_steps

if TYPE_CHECKING:
    from .._solver.kernel_searches import Search

THOROUGH_NODES = 150_000
_PLAN_MOVES = 40
_SMALL_PACK, _FEW_ARRANGEMENTS = 26, 24
_USUAL_DEALS = range(1_000_001, 1_000_013)
_BLIND_PLAYERS = (8, 3), (24, 6)  # each a width and a patience
_HORIZON = 10  # after so many cards, the network's estimate takes the place of the rest
_WIDTHS: Sequence[int] = 6, 40, 250
_BLIND_ROWS_WIDTH = 16
_BLIND_LOOK = 10, 3  # a width and a patience
_STUCK = 1e6  # the score when no card can be turned up


def _narrow_search(now: Situation, width: int = 6) -> "Search":
    load_kernel(now.position.rules)  # explains a missing Numba before the import fails
    from .._solver.kernel_searches import Budget
    from .._solver.narrow_search import narrow_beam

    return narrow_beam(now, Budget(), width)


def wins_quickly(now: Situation) -> bool:
    """A narrow search. It misses some wins, but about equally for every step."""
    return now.position.is_won or _narrow_search(now).has_won


def verdict_on_a_long_look(now: Situation) -> Verdict:
    """For when there is just one arrangement to try."""
    return "winnable" if wins_quickly(now) else verdict_on(now, THOROUGH_NODES)


def is_a_puzzle(position: Position) -> bool:
    if position.rules.cards > _SMALL_PACK:
        return False
    copies = Counter(hidden_cards(position.view()))
    orders = math.factorial(copies.total()) // math.prod(map(math.factorial, copies.values()))
    return 1 < orders <= _FEW_ARRANGEMENTS


def is_played_blind(position: Position) -> bool:
    """Whether a game for the win chance is a blind one, which is as quick as a narrow search."""
    return has_blind_search(position.rules) and face_down_count(position) > 0


def result_of_a_game(now: Situation) -> float:
    """How a quick stand-in for the planner does: 1 for a win, 0 for a loss, or a chance."""
    load_kernel(now.position.rules)
    if now.position.is_won:
        return 1.0
    if now.mode == "safe":  # it never loses a game, and the searches are stronger without it
        now = now.by_hand()
    if is_a_puzzle(now.position):
        return _planner_s_game(now)
    if has_blind_rows(now.position.rules) and unseen_count(now.position):
        from .._solver.narrow_search import blind_rows

        return float(blind_rows(now, _BLIND_ROWS_WIDTH).has_won)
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


@lru_cache(maxsize=64)
def usual_result(rules: Rules, mode: Autoplay) -> float:
    """The quick player's, over deals of its own."""
    deals = (Situation(Position.deal(rules, deal), mode).after() for deal in _USUAL_DEALS)
    return fmean([0.5, *map(result_of_a_game, deals)])  # the half keeps it from 0 and 1


def _blind_game(now: Situation) -> float:
    """The stock is taken as seen, since a look through it costs nothing.

    The planner saves some games that a narrow beam loses, so a wider one gets a second try.
    """
    from .._planner.blind_beam import BlindBeam, hidden_places
    from .._solver.kernel_searches import Budget

    position = now.position
    places = hidden_places(position)
    hidden = [parts_of(position).piles[pile][index] % DOWN for pile, index in places]
    weights = blind_weights(position.rules)
    players = (BlindBeam(now, places, weights, *effort) for effort in _BLIND_PLAYERS)
    if len(hidden) <= _HORIZON or not is_trained_for(position.rules, now.mode):
        return float(any(not player.play_out(hidden, Budget()) for player in players))
    for player in players:
        if not player.play_out(hidden, Budget(), spared=len(hidden) - _HORIZON):
            return player.chance(weights["chance_scale"], weights["chance_shift"])
    return 0.0


def _open_game(now: Situation) -> float:
    """With every card known. The less a player would know in time, the less far it looks."""
    position, widths = now.position, _WIDTHS
    if face_down_count(position):
        widths = _WIDTHS[:1]
    elif draws_blind(position) and len(position.rules.draws) == 1:
        widths = _WIDTHS if position.rules.unlimited_passes else _WIDTHS[:2]
    for width in widths:
        beam = _narrow_search(now, width)
        if beam.has_won or beam.was_wide_enough:
            break
    return float(beam.has_won)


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


def blind_score(now: Situation, moves: Sequence[Move]) -> float:
    """The planner's score for the best way to turn up a card. No face-down card affects it."""
    from .._planner.blind_beam import BlindBeam, hidden_places
    from .._solver.kernel_searches import Budget

    places, weights = hidden_places(now.position), blind_weights(now.position.rules)
    beam = BlindBeam(now.moved(*moves), places, weights, *_BLIND_LOOK)
    beam.finish(Budget())
    return min(beam.best_score, _STUCK)
