"""The built-in searches."""

from ._algorithm import Algorithm
from ._listings import blind, games, informed, sampling

breadth_first = Algorithm(blind.breadth_first)
depth_first = Algorithm(blind.depth_first)
uniform_cost = Algorithm(blind.uniform_cost)
iterative_deepening = Algorithm(blind.iterative_deepening)
greedy_best_first = Algorithm(informed.greedy_best_first)
a_star = Algorithm(informed.a_star)
ida_star = Algorithm(informed.ida_star)
beam = Algorithm(informed.beam)
minimax = Algorithm(games.minimax)
alpha_beta = Algorithm(games.alpha_beta)
expectimax = Algorithm(games.expectimax)
mcts = Algorithm(sampling.mcts)
