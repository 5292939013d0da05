"""A puzzle of one's own, and the search for a goal."""

import pickle
import random

import pytest
from helpers import arranged, tiny_of_any_kind, walk
from puzzle_truth import fewest_moves, measure
from sizes import size

from solitaire_widget import Position, Puzzle, SolitaireError, search
from solitaire_widget._engine.goals import GoalSearch

BURIED = arranged("trigon", t1="<2C> 7H 9S", t2="8H", t3="TS")


@pytest.mark.parametrize("goal", ["turn-up", "empty-pile", "win"])
def test_the_search_finds_what_breadth_first_search_does(goal):
    lengths = set()
    for seed in range(size(150, 1500)):
        *_, start = walk(tiny_of_any_kind(seed), random.Random(seed), seed % 9)
        if not start.is_won:
            line = GoalSearch(start, goal, 10**9).shortest(start, 5)
            assert (line and len(line)) == fewest_moves(start, goal, 5), start.to_text()
            assert not line or measure(start.apply(line), goal) > measure(start, goal)
            lengths.add(line and len(line))
    assert lengths >= {None, 2, 3, 4}


def test_a_puzzle_finds_its_own_solution():
    puzzle = Puzzle(BURIED, goal="turn-up")
    assert puzzle.solution == ["9S:t1-t3", "7H:t1-t2"]
    assert repr(puzzle).endswith("\n\nTurn up a card in two moves.")
    assert puzzle == Puzzle(BURIED, "", "turn-up", "t1-t3 t1-t2")
    assert {puzzle} == {pickle.loads(pickle.dumps(puzzle))}


def test_a_solution_that_rests_on_hidden_cards_is_none():
    assert search.Puzzle is Puzzle
    trap, gamble = search.PUZZLES["greedy-trap"], search.PUZZLES["gamble"]
    assert len(trap.solution) == len(search.breadth_first(trap.position).moves)
    assert gamble.solution == Puzzle(Position.deal("freecell", 1)).solution == []


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((BURIED.view(),), "starts from a Position"),
        ((BURIED, None), "notes are text"),
        ((BURIED, "", "turn up"), "goal must be"),
        ((BURIED, "", "turn-up", "t1-t3"), "the solution does not turn up a card"),
        ((BURIED, "", "turn-up", "t1-t3 7H:t1-t3"), "move 2 of 2: 7♥ can't go on 9♠"),
        ((Position.deal("freecell", 1), "", "turn-up"), "no way to turn up a card"),
    ],
)
def test_a_bad_puzzle_is_refused(arguments, said):
    with pytest.raises(SolitaireError, match=said):
        Puzzle(*arguments)
