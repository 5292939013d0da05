"""Small games and the truth about them, for the tests and benchmarks/soundness.py."""

import random

from helpers import tiny_position, walk

from solitaire_widget import VARIANTS, Game, Position
from solitaire_widget._engine.autoplay import NONE_HELD, held_after, settle
from solitaire_widget._solver.freeing_order import Freeing, is_like_klondike
from solitaire_widget._solver.kernel_searches import Budget


def small_game(seed):
    """Random rules, or one time in four Mini Quizzie, whose twins make automatic play bite."""
    if seed % 4:
        return tiny_position(seed)
    rng = random.Random(seed)
    start = Position.deal("mini-quizzie", rng.randint(1, 10**6))
    return list(walk(start, rng, rng.choice([0, 0, 3, 10])))[-1]


def can_be_won_under(position, mode, limit=None):
    """Every legal move, each followed by the engine's automatic play. None past the limit."""
    stack = [(settle(position, mode)[1], NONE_HELD)]
    seen = set(stack)
    while stack:
        position, held = stack.pop()
        if position.is_won:
            return True
        if limit and len(seen) > limit:
            return None
        for move in reversed(position.legal_moves()):
            now_held = held_after(held, move, position)
            child = settle(position.apply(move), mode, now_held)[1], now_held
            if child not in seen:
                seen.add(child)
                stack.append(child)
    return False


def check_line(position, mode, moves):
    """A game that is given the player's moves one at a time makes just these, and is won."""
    game = Game(position, autoplay=mode)
    made = list(game.node.moves)
    while len(made) < len(moves):
        game.play(moves[len(made)])
        made += game.node.moves
    assert made == list(moves)
    assert game.status == "won"


def small_klondike(seed, most_cards):
    """Klondike with fewer cards and piles, perhaps some way into the game."""
    rng = random.Random(seed)
    suits = rng.choice([2, 3, 4, 4, 4])
    ranks = min(most_cards // suits, 7) - rng.choice([0, 0, 1])
    count = rng.randint(2, 4 if most_cards > 16 else 3)
    piles = [rng.randint(2, max(2, (suits * ranks - 2) // count)) for _ in range(count)]
    rules = VARIANTS["klondike"].replace(
        suits=suits, ranks=ranks, piles=piles, draws=[rng.randint(2, 4)]
    )
    return list(walk(Position.deal(rules, seed + 1), rng, rng.choice([0, 0, 5, 20])))[-1]


def ended(search):
    search.finish(Budget(None))
    return search


def freeing_search(position):
    assert is_like_klondike(position)
    return ended(Freeing(position, 10**7))
