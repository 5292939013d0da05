"""Textbook searches in plain Python, short enough to read in class.

Every search takes a solitaire position, nested lists, a `graph_problem`, or an aima-python problem
or game, and returns a `SearchResult`. To read one, end a cell with ``breadth_first??``.
To win at solitaire, use the much faster `solitaire_widget.solve`.
"""

from .._engine.puzzle import Puzzle
from .._migrations.names import answer_to_old_names
from .._rows import Rows
from ._algorithm import (
    Algorithm,
    a_star,
    alpha_beta,
    beam,
    breadth_first,
    depth_first,
    expectimax,
    greedy_best_first,
    ida_star,
    iterative_deepening,
    mcts,
    minimax,
    uniform_cost,
)
from ._counting import StateGraph, compare, perft, state_graph, tree_sizes
from ._heuristics import cards_left, disorder, moves_needed
from ._lecture_puzzles import PUZZLES
from ._node import Node
from ._problem import Problem
from ._result import SearchResult
from ._running import run
from ._search_tree import SearchTree
from ._spaces.problems import graph_problem
from ._trace import Step, Trace
from ._tree import BudgetSpent

__all__ = [
    "PUZZLES",
    "Algorithm",
    "BudgetSpent",
    "Node",
    "Problem",
    "Puzzle",
    "Rows",
    "SearchResult",
    "SearchTree",
    "StateGraph",
    "Step",
    "Trace",
    "a_star",
    "alpha_beta",
    "beam",
    "breadth_first",
    "cards_left",
    "compare",
    "depth_first",
    "disorder",
    "expectimax",
    "graph_problem",
    "greedy_best_first",
    "ida_star",
    "iterative_deepening",
    "mcts",
    "minimax",
    "moves_needed",
    "perft",
    "run",
    "state_graph",
    "tree_sizes",
    "uniform_cost",
]

answer_to_old_names("search")
