"""A beam that knows no hidden card, and looks no further than the next one to turn up."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from .._engine.board import parts_of
from .._engine.cards import DOWN
from .._engine.position import Position
from .._engine.situation import Situation
from .._solver import memory_layout as layout
from .._solver.encoding import Weights, encode
from .._solver.kernel_searches import Beam, Budget
from .._solver.profiles import nearest_variant

Place = tuple[int, int]  # a pile, and an index in it


def hidden_places(position: Position) -> list[Place]:
    piles = enumerate(parts_of(position).piles)
    return [(n, index) for n, pile in piles for index, code in enumerate(pile) if code >= DOWN]


@cache  # which also keeps the weights where the kernel has been told that they are
def network_of(variant: str) -> NDArray[np.float32]:
    with files(__package__).joinpath("networks", f"{variant}.npy").open("rb") as file:
        weights = np.ascontiguousarray(np.load(file), np.float32)
    return weights.reshape(sum(layout.FACTS.values()), layout.UNITS)  # the kernel checks nothing


class BlindBeam(Beam):
    """The cards at `places` are blanks to it, even one that has just turned up."""

    def __init__(
        self, now: Situation, places: Sequence[Place], weights: Weights, width: int, patience: int
    ) -> None:
        encoded = encode(now, {}).switched(blind=True)
        rules, state = encoded.rules[0], encoded.state
        self._blanks = np.array([rules["first_pile"] + n * rules["stride"] + i for n, i in places])
        copies = Counter((state[self._blanks] % DOWN).tolist())
        rules["unseen"] = self._unseen = [
            sum(1 << code for code, count in copies.items() if count > n)
            for n in range(layout.MAX_DECKS)
        ]
        rules["blind_weights"] = tuple(weights.get(n, 0) for n in layout.BLIND_WEIGHTS.names or ())
        rules["network"] = network_of(nearest_variant(now.position.rules)).ctypes.data
        state[self._blanks] = state[self._blanks] & DOWN | layout.BLANK
        super().__init__(encoded, width, patience)
        self._now["give_up_depth"] = layout.BLIND_DEPTH
        self._game = np.zeros((len(self.rows) + 2, len(state)), np.uint8)

    def lay_out(self, hidden: Sequence[int], budget: Budget) -> None:
        """Make ready for a game with these cards behind the blanks."""
        self._game[-2], self._game[-1, self._blanks] = self._encoded.state, hidden
        self._encoded.rules["unseen"] = self._unseen
        self._start_slice(budget, budget.limit - budget.spent)

    def play_out(self, hidden: Sequence[int], budget: Budget, spared: int = 0) -> int:
        """Play on, with these cards behind the blanks, until only `spared` of them are hidden.

        Return 0 or, if it gets stuck, how many are hidden then.
        """
        self._now["spared"], self._now["odds"] = spared, math.inf
        self.lay_out(hidden, budget)
        left = self._call(layout.PLAY_BLIND, self._game, self.links, self.seen, self._children)
        budget.spent = int(self._now["nodes"])
        return left

    def result(self, hidden: Sequence[int], budget: Budget, horizon: int) -> float:
        """1 or 0 for a game that ends within so many cards; otherwise the network's chance."""
        spared = max(len(hidden) - horizon, 0)
        if self.play_out(hidden, budget, spared):
            return 0.0
        return self.chance() if spared else 1.0

    def chance(self, scale: float = 1, shift: float = 0) -> float:
        """The network's, after the last line that it chose. The arguments act on the log-odds."""
        return (1 + math.tanh((scale * self._now["odds"] + shift) / 2)) / 2
