"""Puzzles checked by plain breadth-first search, through the public interface alone."""

import random

from solitaire_widget.bots import greedy


def measure(position, goal):
    """It rises at the goal."""
    piles = position.view().tableau
    if goal == "turn-up":
        return -sum(list(pile).count(None) for pile in piles)
    return sum(not pile for pile in piles) if goal == "empty-pile" else position.is_won


def fewest_moves(start, goal, most, beyond=None):
    """None if it takes more. Every card is known, and every legal move is tried."""
    beyond = measure(start, goal) if beyond is None else beyond
    seen, layer = {start}, {start}
    for depth in range(most + 1):
        if any(measure(position, goal) > beyond for position in layer):
            return depth
        if depth < most:
            layer = {p.apply(move) for p in layer for move in p.legal_moves()} - seen
            seen |= layer
    return None


def faults(puzzle):
    start, goal, (*quiet, last) = puzzle.position, puzzle.goal, puzzle.solution
    before, view = measure(start, goal), start.view()
    # A view refuses a move that turns up an unknown card.
    guesses = (view.apply(quiet).sample(random.Random(seed)) for seed in range(3))
    if not all(measure(guess.apply(last), goal) > before for guess in guesses):
        yield "the solution fails"
    if fewest_moves(start, goal, len(quiet)) is not None:
        yield "there is a shorter one"
    if fewest_moves(start.apply(greedy(view)), goal, len(quiet), before) is not None:
        yield "the obvious move works"
