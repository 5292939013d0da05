"""Checks for the lessons on games of two players."""

import hashlib
import math
import random
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice, product
from numbers import Integral
from typing import Any

from ..search import minimax
from ._calling import ask
from ._marking import Fault, brief, exercise, number, showing
from ._meter import Allowance, count_step
from ._positions import telling

Path = tuple[int, ...]

_ITERATIONS, _GAMES, _SLIPS_ALLOWED = 400, 10, 2


class _Game:
    """A state is the moves so far. Either player may be the first."""

    initial: Path = ()

    def __init__(self, players: str) -> None:
        self._players, self.endings = players, set[Path]()

    def to_move(self, state: Path) -> str:
        return self._players[len(state) % 2]

    def actions(self, state: Path) -> list[int]:
        return list(range(self._branches(state)))

    def result(self, state: Path, action: int) -> Path:
        count_step()
        if not isinstance(action, Integral) or not 0 <= action < self._branches(state):
            raise Fault(f"you call result with {brief(action)}, which is not an action there.")
        return (*state, int(action))

    def is_terminal(self, state: Path) -> bool:
        return not self._branches(state)

    terminal_test = is_terminal

    def utility(self, state: Path, player: str) -> float:
        if self._branches(state):
            raise Fault("you ask for the utility of a game that is not over.")
        if player not in tuple(self._players):
            raise Fault(f"utility takes a player, as to_move gives, not {brief(player)}.")
        self.endings.add(state)
        return self._worth(state) * (1 if player == self._players[0] else -1)

    def _branches(self, state: Path) -> int:
        raise NotImplementedError

    def _worth(self, state: Path) -> int:
        raise NotImplementedError


class _WrittenOut(_Game):
    def __init__(self, tree: Any, players: str) -> None:
        super().__init__(players)
        self._tree = tree

    def _worth(self, state: Path) -> Any:
        tree = self._tree
        for action in state:
            tree = tree[action]
        return tree

    def _branches(self, state: Path) -> int:
        return len(tree) if isinstance(tree := self._worth(state), list) else 0


def _random_tree(rng: random.Random, depth: int, spread: int, may_end: bool = False) -> Any:
    if not depth or (may_end and rng.random() < 0.15):
        return rng.randint(-spread, spread)
    return [_random_tree(rng, depth - 1, spread, True) for _ in range(rng.randint(1, 3))]


def _leaves_needed(tree: Any, lacks: str = "", cuts_ties: bool = False) -> int:
    """By the most cautious alpha-beta, or by one that lacks a kind of cut or an inherited bound."""
    leaves = []

    def value(tree: Any, low: float, high: float, sign: int) -> float:
        if not isinstance(tree, list):
            leaves.append(tree)
            return float(sign * tree)
        player = "max" if sign > 0 else "min"
        best, low = -math.inf, -math.inf if lacks == f"{player}'s bound" else low
        for branch in tree:
            best = max(best, -value(branch, -high, -max(low, best), -sign))
            if best + 0.5 * cuts_ties > high and lacks != player:
                break
        return best

    value(tree, -math.inf, math.inf, 1)
    return len(leaves)


@lru_cache(maxsize=2)
def _trees(seed: int) -> list[Any]:
    rng = random.Random(f"{seed} trees")

    def trees() -> Iterator[Any]:
        while True:
            yield _random_tree(rng, rng.randint(1, 5), rng.choice([2, 9, 99, 10**6]))

    def is_wasteful_without(lacks: str, tree: Any) -> bool:
        return _leaves_needed(tree, lacks, cuts_ties=True) > _leaves_needed(tree)

    lacking = "max", "min", "max's bound", "min's bound"
    mistakes = [partial(is_wasteful_without, lacks) for lacks in lacking]
    return sorted([*islice(trees(), 80), *telling(trees(), mistakes, 4)], key=lambda t: len(str(t)))


@exercise
def check_game_value(answer: Any, seed: int) -> None:
    """``answer(game)`` is its minimax value for the first player, found with alpha-beta's cuts."""
    wasteful = None
    for count, tree in enumerate(_trees(seed)):
        game, wanted = _WrittenOut(tree, ["XO", "OX"][count % 2]), minimax(tree).value
        with showing(tree, "the first player's choices outermost"):
            if (got := number(ask(answer, game))) != wanted:
                raise Fault(f"the value is {wanted}, but you say {got:.10g}.")
        if not wasteful and len(game.endings) > (enough := _leaves_needed(tree)):
            wasteful = tree, len(game.endings), enough
    if wasteful:
        tree, yours, enough = wasteful
        with showing(tree):
            raise Fault(
                f"the values are right, but you look at {yours} leaves where {enough} will do. "
                "Pass both bounds down, cut off for both players, and keep the moves in order.",
                0.5,
            )


@exercise
def check_ucb(answer: Any, seed: int) -> None:
    """``answer(reward, visits, parent_visits, c)`` is UCB1, and infinite with no visits."""
    rng = random.Random(seed)
    for visits, c in product([0, 1, 2, *rng.sample(range(3, 200), 6)], [0, 1, rng.uniform(0.2, 3)]):
        reward, parent = rng.randint(-visits, visits), visits + rng.randint(not visits, 50)
        wanted = reward / visits + c * math.sqrt(math.log(parent) / visits) if visits else math.inf
        given = f"reward = {reward}, visits = {visits}, parent_visits = {parent}, c = {c:.3g}"
        with showing(given):
            if not math.isclose(
                got := number(ask(answer, reward, visits, parent, c)), wanted, abs_tol=1e-9
            ):
                raise Fault(f"the bound is {wanted:.4g}, but you say {got:.4g}.")


class _Trap(_Game):
    """A move and a reply set the first player's chances; then three plies of noise follow."""

    def __init__(self, rng: random.Random, players: str) -> None:
        super().__init__(players)
        sound, tempting = [0.75] * 3, [1.0, 1.0, 1.0, 1.0, 1.0, 0.0]
        kinds = [sound, tempting, tempting, [0.25, 0.25], [1.0, 0.0, 0.0]]
        self.chances = [rng.sample(kind, len(kind)) for kind in rng.sample(kinds, len(kinds))]
        self.best, self._salt = self.chances.index(sound), rng.random()

    def _branches(self, state: Path) -> int:
        if len(state) < 2:
            return len(self.chances[state[0]] if state else self.chances)
        return 20 * (len(state) < 5)

    def _worth(self, state: Path) -> int:
        luck = hashlib.blake2s(repr((self._salt, state)).encode()).digest()[0] / 256
        return 1 if luck < self.chances[state[0]][state[1]] else -1


def _hidden_win(rng: random.Random, players: str) -> tuple[_Game, int]:
    """Most playouts lose after the best move, so it is found only by trying it again."""
    best, win = rng.randrange(3), rng.randrange(1, 4)
    follow_ups = [1 if move == win else -1 for move in range(4)]
    return _WrittenOut([[follow_ups if n == best else -0.6] for n in range(3)], players), best


def _trap(rng: random.Random, players: str) -> tuple[_Game, int]:
    game = _Trap(rng, players)
    return game, game.best


_TESTS_OF_UCT = {
    _hidden_win: "The best move loses most random playouts. Do you explore, and back up?",
    _trap: "Some moves look good to random play, but have one winning reply. Does the opponent "
    "choose by its own rewards?",
}


@exercise
def check_uct(answer: Any, seed: int) -> None:
    """``answer(game, iterations)`` is the move that UCT chooses, in games too large to search."""
    rng = random.Random(f"{seed} traps")
    for make, hint in _TESTS_OF_UCT.items():
        misses = 0
        for count in range(_GAMES):
            game, best = make(rng, ["XO", "OX"][count % 2])
            got = ask(answer, game, _ITERATIONS, allowance=Allowance(steps=_ITERATIONS * 1_000))
            if not isinstance(got, Integral) or got not in game.actions(()):
                raise Fault(f"return one of the first player's actions, not {brief(got)}.")
            if len(game.endings) > 2 * _ITERATIONS:
                raise Fault(
                    f"you play {len(game.endings):,} games out in {_ITERATIONS} iterations."
                )
            if (misses := misses + (got != best)) > _SLIPS_ALLOWED:
                raise Fault(f"you choose a worse move in {misses} of {count + 1} games. {hint}")
