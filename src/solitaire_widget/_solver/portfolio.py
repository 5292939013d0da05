"""The pruned kernel's searches, and the share of the work that each gets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain

from .._engine.board import rearranged
from .._engine.position import Position
from .._engine.situation import Situation
from . import memory_layout as layout
from .encoding import Encoded, Weights, encode
from .freeing_order import Freeing, follow, is_like_klondike
from .kernel_searches import Beam, Budget, Exhaustive
from .profiles import Profile
from .relaxation import relaxations
from .support import is_unordered
from .turns import Strategy, first_of, widening_beams
from .winning_lines import Finding

_FIRST_WIDTH = 6
# A beam gives up after this many layers with no better score.
PATIENCE = 25
_MEMORY_SHARES = {"beam": 0.4, "exhaustive": 0.42, "relaxed": 0.1}
_MEMORY_SHARES_WITH_FREEING = {"beam": 0.25, "exhaustive": 0.12, "relaxed": 0.05, "freeing": 0.5}
_FIRST_RELAXED_NODES = 5000
# Where the freeing search applies, the others get this part of their usual work.
_BESIDE_FREEING = 0.1
_WIDTH_BEFORE_FOLLOWING = 100
_LONG_TALON = 40
_DRAW_COSTS = {"pass_used": 120.0, "stock_used": 1.2}
_FEWER_DRAWS_WIDTHS = 6, 10, 20, 30


@dataclass
class SearchPortfolio:
    now: Situation
    profile: Profile
    budget: Budget
    memory: int

    def __post_init__(self) -> None:
        self.position, self.mode = self.now.position, self.now.mode
        self._can_use_freeing = is_like_klondike(self.position)

    def run(self, should_stop: Callable[[], bool], shorten: bool) -> Finding | None:
        finding = self._decide(should_stop)
        if shorten and finding and finding.verdict == "winnable" and self._is_mostly_draws():
            return first_of({self._with_fewer_draws(): 1}, self.budget, should_stop) or finding
        return finding

    def _decide(self, should_stop: Callable[[], bool]) -> Finding | None:
        shares = {
            self._widening_beams(): self.profile.beam_share,
            self._exhaustive(): self.profile.exhaustive_share,
        }
        if self.mode == "off":
            shares[self._relaxed(relaxations(self.position))] = self.profile.relaxed_share
        else:  # whatever automatic play does, a player without it could do
            easier = chain(relaxations(self.position), [self.position])
            shares[self._relaxed(easier)] = self.profile.exhaustive_share
        if self._can_use_freeing:
            shares = {strategy: share * _BESIDE_FREEING for strategy, share in shares.items()}
            shares[self._freeing()] = self.profile.exhaustive_share
        return first_of(shares, self.budget, should_stop)

    def _memory_for(self, strategy: str) -> int:
        shares = _MEMORY_SHARES_WITH_FREEING if self._can_use_freeing else _MEMORY_SHARES
        return int(self.memory * shares[strategy])

    def _beam(self, encoded: Encoded, width: int) -> Strategy:
        beam = Beam(encoded, width, PATIENCE)
        yield from beam.run(self.budget)
        return Finding("winnable", beam.log()) if beam.has_won else None

    def _widening_beams(self) -> Strategy:
        def beam_of(weights: Weights, width: int) -> Beam:
            return Beam(encode(self.now, weights), width, PATIENCE)

        usual = self.profile.weights
        widest = Beam.widest(encode(self.now, usual), self._memory_for("beam"))
        return widening_beams(beam_of, usual, _FIRST_WIDTH, widest, self.budget)

    def _exhaustive(self) -> Strategy:
        encoded = encode(self.now, self.profile.weights)
        games = [encoded]
        if self.mode != "off":  # automatic play can punish any move, so a proof may omit none
            games.append(encoded.switched(unpruned=True, whole_runs=False))
        for game in games:
            search = Exhaustive(game, self._memory_for("exhaustive"))
            yield from search.run(self.budget)
            if search.has_won:
                return Finding("winnable", search.log())
            if search.status != layout.EXHAUSTED:
                return None
            del search
        return Finding("lost", [])

    def _freeing(self) -> Strategy:
        search = Freeing(self.position, self._memory_for("freeing"))
        yield from search.run(self.budget)
        if search.status == layout.EXHAUSTED:
            return Finding("lost", [])
        if not search.has_won or self.mode != "off":
            return None
        order = search.order()
        del search
        # A beam's line reads better, so one has a try before this order is followed.
        encoded = encode(self.now, self.profile.weights)
        if finding := (yield from self._beam(encoded, _WIDTH_BEFORE_FOLLOWING)):
            return finding
        log = yield from follow(self.position, order)
        return None if log is None else Finding("winnable", log)

    def _is_mostly_draws(self) -> bool:
        rules, talon = self.position._rules, self.position._talon
        return is_unordered(rules, self.mode) and len(talon) >= _LONG_TALON

    def _with_fewer_draws(self) -> Strategy:
        """A win with limited passes and a cost on each draw is a win here too, and shorter."""
        rules = self.position._rules.replace(unlimited_passes=False, draws=[1] * layout.MAX_PASSES)
        limited = Situation(rearranged(self.position, rules=rules, pass_number=1))
        encoded = encode(limited, self.profile.weights | _DRAW_COSTS)
        for width in _FEWER_DRAWS_WIDTHS:
            if finding := (yield from self._beam(encoded, width)):
                return finding
            yield
        return None

    def _relaxed(self, open_games: Iterator[Position]) -> Strategy:
        """Give each easier game a turn, and those still open a longer one."""
        allowance = _FIRST_RELAXED_NODES
        while True:
            undecided = []
            for easier in open_games:
                encoded = encode(Situation(easier), self.profile.weights)
                search = Exhaustive(encoded, self._memory_for("relaxed"))
                used, mark = 0, self.budget.spent
                for _ in search.run(self.budget):
                    used += self.budget.spent - mark
                    if used > allowance:
                        undecided.append(easier)
                        break
                    yield
                    mark = self.budget.spent
                if search.status == layout.EXHAUSTED:
                    return Finding("lost", [])
                del search
                yield
            if not undecided:
                return None
            open_games, allowance = iter(undecided), allowance * 5
