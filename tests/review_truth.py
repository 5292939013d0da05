"""Small games and the truth about their steps, for the tests and benchmarks/review.py."""

import random

from brute_force import can_be_won_under
from helpers import tiny_position

from solitaire_widget import Game
from solitaire_widget._engine.board import unseen_count
from solitaire_widget.search import expectimax


def careless_game(seed, most_hidden=5):
    """Random steps in a tiny deal that can be won; None if the seed gives no such deal."""
    start, rng = tiny_position(seed), random.Random(seed)
    if unseen_count(start) > most_hidden or not can_be_won_under(start, "off"):
        return None
    game = Game(start, autoplay="off")
    while len(game.history) < 12 and (moves := game.position.legal_moves()):
        game.play(rng.choice(moves))
    return game


def true_losing_node(game):
    """By a search of every move, with every card known."""
    nodes = game._state.timeline.line
    return next((node for node in nodes if not can_be_won_under(node.position, "off")), None)


def true_chance(view, moves=()):
    """Of perfect play without peeking, after these moves."""
    if not moves:
        return expectimax(view).value
    return sum(odds * true_chance(after, moves[1:]) for odds, after in view.outcomes(moves[0]))


def true_cost(node, better=()):
    """Against that step, or against the best."""
    view = node.parent.position.view()
    return true_chance(view, better) - true_chance(view, node.moves)
