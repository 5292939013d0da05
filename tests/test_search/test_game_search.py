import pickle
from fractions import Fraction
from itertools import permutations

import pytest
from helpers import tiny_position, wins

from solitaire_widget import Position, SolitaireError
from solitaire_widget._engine.board import hidden_cards
from solitaire_widget._engine.position import filled_with
from solitaire_widget.search import (
    PUZZLES,
    a_star,
    alpha_beta,
    breadth_first,
    depth_first,
    expectimax,
    ida_star,
    mcts,
    minimax,
)
from solitaire_widget.search._node import NEVER

TRAP = PUZZLES["greedy-trap"].position


def home(view):
    return view.cards_home


def uneven(view):
    return 5 * view.cards_home + sum(map(ord, str(view.legal_moves()))) % 7


def brute_force(worlds, depth, worst):
    """Groups whole hidden arrangements by what the player sees; the worth of each move."""
    values = {}
    for move in worlds[0].legal_moves() if depth else ():
        parts = {}
        for world in worlds:
            parts.setdefault(world.apply(move).view(), []).append(world.apply(move))
        worths = [
            (max(brute_force(part, depth - 1, worst).values(), default=uneven(view)), len(part))
            for view, part in parts.items()
        ]
        mean = Fraction(sum(worth * count for worth, count in worths), len(worlds))
        values[move] = min(worths)[0] if worst else mean
    return values


def test_the_game_searches_equal_brute_force():
    differed = pruned = 0
    for seed in range(150):
        view, depth = tiny_position(seed, 8).view(), seed % 5
        if len(hidden_cards(view)) > 4:
            continue
        worlds = [filled_with(view, list(order)) for order in set(permutations(hidden_cards(view)))]
        safe, fast, mean = (s(view, depth, uneven) for s in (minimax, alpha_beta, expectimax))
        assert safe.values == brute_force(worlds, depth, worst=True)
        assert mean.values == brute_force(worlds, depth, worst=False)
        assert safe.value == fast.value == max(safe.values.values(), default=uneven(view))
        assert fast.best_move == safe.best_move
        assert fast.values.items() <= safe.values.items()
        assert all(safe.values[move] <= bound for move, bound in fast.bounds.items())
        assert alpha_beta(view, depth, uneven, trace=True) == fast
        differed += safe.value != mean.value
        pruned += fast.generated < safe.generated
    assert min(differed, pruned) >= 5


def test_ida_star_is_as_short_as_breadth_first():
    verdicts = set()
    for seed in range(60):
        position = tiny_position(seed, 8)
        ours, shortest = ida_star(position), breadth_first(position)
        assert (ours.verdict, len(ours.moves)) == (shortest.verdict, len(shortest.moves))
        assert wins(position, ours.moves) == (ours.verdict == "winnable")
        verdicts.add(ours.verdict)
    assert verdicts == {"winnable", "lost"}


def test_move_order_changes_the_pruning():
    position = PUZZLES["move-order"].position
    text = position.to_text().replace("t1:", "t0:").replace("t2:", "t1:").replace("t0:", "t2:")
    swapped = Position.from_text(text.replace("piles=5,3", "piles=3,5")).view()
    result = alpha_beta(position.view(), 3, home, trace=True)
    assert (result.values, result.generated) == ({"2S:t1-f": 7}, 7)
    assert (
        minimax(position.view(), 3, home).generated == alpha_beta(swapped, 3, home).generated == 12
    )
    assert [node.parent.role for node in result.trace._nodes if node._pruned != NEVER] == [
        "min"
    ] * 2


def test_safe_or_sorry_parts_minimax_from_expectimax():
    view = PUZZLES["safe-or-sorry"].position.view()
    assert [*minimax(view, 3, home).values.items()] == [("2S:t2-f", 8), ("2S:t1-f", 7)]
    assert [*expectimax(view, 3, home).values.items()] == [
        ("2S:t1-f", Fraction(49, 6)),
        ("2S:t2-f", 8),
    ]


def test_the_horizon_hides_a_dead_end():
    position = PUZZLES["horizon"].position
    results = [minimax(position, depth, home) for depth in range(1, 6)]
    chosen = [None if result.is_tie else result.best_move for result in results]
    assert chosen == ["3S:t1-f", "3S:t1-f", None, "2S:t2-t1", "2S:t2-t1"]
    assert "all 2 moves tie" in repr(results[2])
    assert [m for m in position.legal_moves() if a_star(position.apply(m)).moves] == ["2S:t2-t1"]


def test_a_line_too_deep_for_recursion():
    cycle = Position.from_text(
        "variant: x\nrules: suits=1 ranks=4 piles=3 unlimited_passes=yes empty=nothing "
        "face_down=none\npass: 2\nstock: 4S\nt1: AS 3S 2S"
    )
    assert expectimax(cycle, 2000).values == {"draw": 0}
    with pytest.raises(SolitaireError, match="too deep"):
        minimax(cycle, 2000)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: minimax(TRAP, 2, lambda view: None), "evaluate must return a number"),
        (lambda: alpha_beta(TRAP, 2, lambda view: float("nan")), "evaluate must return a number"),
        (lambda: minimax(TRAP, 2, 3), "evaluate must be a function"),
        (lambda: minimax(TRAP, -1), "depth must be"),
        (lambda: expectimax(TRAP, evaluate=home), "needs a depth"),
        (lambda: mcts(TRAP, playout=lambda position: None), "a move or a reward"),
        (lambda: ida_star(PUZZLES["gamble"].position.view()), "needs every card"),
    ],
)
def test_a_bad_argument_is_named(call, cause):
    with pytest.raises(SolitaireError, match=cause):
        call()


def test_a_playout_may_be_a_function():
    assert wins(TRAP, mcts(TRAP, 20, playout=lambda position: position.legal_moves()[0]).moves)
    assert set(mcts(TRAP, 2, playout=lambda position: 0.25).values.values()) == {0.25}


def test_a_deep_trace_pickles():
    result = depth_first(Position.deal("quadruple-interchange", 1), nodes=20_000, trace=True)
    assert max(step.node.depth for step in result.trace) > 400
    game = alpha_beta(PUZZLES["move-order"].position.view(), 3, home, trace=True)
    for traced in (result, game):
        copy = pickle.loads(pickle.dumps(traced))
        assert copy == traced
        assert repr(copy.trace[-1]) == repr(traced.trace[-1])
        assert [n.state for n in copy.trace[3].frontier] == [
            n.state for n in traced.trace[3].frontier
        ]
