"""The quick search of each kernel, for advice that tries many guesses at the hidden cards."""

import numpy as np

from .._engine.situation import Situation
from .encoding import encode
from .kernel_searches import Beam, BestFirst, Budget, Search
from .plain_encoding import encode_plainly
from .profiles import plain_weights, profile_for, row_weights
from .row_search import RowBeam
from .support import PLAIN, ROWS, solver_for

_PATIENCE = 12
_EXPANDED_PER_WIDTH = 300
_ROWS_PER_WIDTH = 4


def narrow_beam(now: Situation, budget: Budget, width: int = 6) -> Search:
    """A finished search. It misses some wins."""
    rules = now.position._rules
    search: Search
    if solver_for(rules) is ROWS:
        search = RowBeam(now, row_weights(rules), width * _ROWS_PER_WIDTH)
    elif solver_for(rules) is PLAIN:
        weights = np.array(plain_weights(rules))
        search = BestFirst(encode_plainly(now), weights, width * _EXPANDED_PER_WIDTH)
    else:
        search = Beam(encode(now, profile_for(rules).weights), width, _PATIENCE)
    search.finish(budget)
    return search


def blind_rows(now: Situation, width: int, stages: int = -1) -> Search:
    """A finished game of the row beam's, or its start, in which it never peeks."""
    weights = row_weights(now.position._rules, blind=True)
    search = RowBeam(now, weights, width, blind=True, stages=stages)
    search.finish(Budget())
    return search
