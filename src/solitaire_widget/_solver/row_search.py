"""The row beam as a Python object, and the table of costs that it scores with."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from .._engine.cards import DOWN
from .._engine.policies import has_waste
from .._engine.rules import Rules
from .._engine.situation import Situation
from . import memory_layout as layout
from .encoding import Weights, encode_rules
from .kernel_searches import Search
from .plain_encoding import encode_plainly

_MOST_LAYERS = 1500
_KEYS_PER_PLACE = 64
_PATIENCE_WITH_DRAWS = 5


@lru_cache(maxsize=64)
def _costs(rules: Rules, weights: tuple[tuple[str, float], ...]) -> NDArray[np.float64]:
    """The kernel's terms, then what a card costs on another, on a face-down one or on nothing."""
    cost, record = dict(weights), encode_rules(rules, "off")[0]
    under, card = np.ogrid[:DOWN, :DOWN]
    fits, joins = (record[name][under] >> card & 1 for name in ("takes", "joins"))
    rise, below_king = (card & 15) - (under & 15), rules.ranks - (card & 15)
    misfit = (
        cost["misfit"]
        + cost["misfit_higher"] * (rise >= 0)
        + cost["misfit_gap"] * abs(rise)
        + cost["misfit_king"] * (below_king == 0)
        + cost["misfit_rank"] * (card & 15)
    )
    face_up = np.where(joins, 0, np.where(fits, cost["mixed_run"], misfit))
    face_down = np.where(joins, cost["hidden_run"], face_up) + cost["face_down"]
    face_up[0] = cost["pile"] + cost["base_rank"] * below_king
    face_up[0] += cost["base_not_king"] * (below_king[0] > 0)
    face_down[layout.BLANK] = cost["face_down"] + cost["misfit_king"] * (below_king == 0)
    face_up[:, layout.BLANK] = cost["pile"]
    pairs = np.concatenate([face_up, face_down]) + cost["card"]
    return np.concatenate([[cost.get(term, 0) for term in layout.ROW_TERMS], pairs.ravel()])


class RowBeam(Search):
    """A blind one uses no hidden card before it turns up, and may stop after so many `stages`."""

    task = layout.ROW_BEAM

    def __init__(
        self,
        now: Situation,
        weights: Weights,
        width: int,
        *,
        blind: bool = False,
        stages: int = -1,
    ) -> None:
        encoded, rules = encode_plainly(now), now.position._rules
        has_many_stages = now.position._talon and has_waste(rules) and not rules.unlimited_passes
        # A win is a win, whatever positions were wrongly taken for alike on the way.
        super().__init__(encoded.switched(blind=blind, unpruned=False))
        self.rows = np.empty((3 * width + 1, len(encoded.state)), np.uint8)
        self.rows[2 * width] = encoded.state
        trail = layout.FIRST_NODE + (2 * layout.WAITING_PER_PLACE + 2) * width
        self.links = np.empty(trail + _MOST_LAYERS * width, np.int64)
        self.links[: layout.FIRST_NODE] = 0
        self.links[:2] = -1, layout.FIRST_NODE
        self.links[layout.FIRST_NODE :][:2] = layout.OPENING_MOVE, 2 * width
        self.seen = np.zeros(1 << (_KEYS_PER_PLACE * width).bit_length(), np.uint64)
        self._scores = np.empty(layout.PILE_SUMS + len(encoded.state) + (1 if blind else width))
        self._scores[: layout.PILE_SUMS] = _costs(rules, tuple(weights.items()))
        self._now["lowest_stack"] = self._now["highest_stack"] = 1
        self._now["stored"] = self._now["at"] = trail
        self._now["best"], self._now["stages"] = np.inf, stages
        self._now["patience"] = (
            _PATIENCE_WITH_DRAWS if has_many_stages else round(weights["patience"])
        )

    @staticmethod
    def widest(now: Situation, memory: int) -> int:
        words = _MOST_LAYERS + 2 * (layout.WAITING_PER_PLACE + _KEYS_PER_PLACE + 2)
        return memory // (3 * len(encode_plainly(now).state) + 8 * words)

    def _moves(self) -> list[int]:
        """To the win or, failing that, to the best position of the last stage."""
        return self._path_to(int(self.links[self._now["at"]]))
