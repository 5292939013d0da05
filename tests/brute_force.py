"""The truth about small games under automatic play, for the tests and benchmarks/soundness.py."""

import random

from helpers import tiny_position, walk

from solitaire_widget import Game, Position
from solitaire_widget._engine.autoplay import NONE_HELD, held_after, settle


def small_game(seed):
    """Random rules, or one time in four Mini Quizzie, whose twins make automatic play bite."""
    if seed % 4:
        return tiny_position(seed)
    rng = random.Random(seed)
    start = Position.deal("mini-quizzie", rng.randint(1, 10**6))
    return list(walk(start, rng, rng.choice([0, 0, 3, 10])))[-1]


def can_be_won_under(position, mode):
    """Every legal move, each followed by the engine's automatic play."""
    stack = [(settle(position, mode).position, NONE_HELD)]
    seen = set(stack)
    while stack:
        position, held = stack.pop()
        if position.is_won:
            return True
        for move in reversed(position.legal_moves()):
            now_held = held_after(held, move)
            child = settle(position.apply(move), mode, now_held).position, now_held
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
