"""What the solver can tell a player about one game. It remembers the wins that it has found."""

from collections.abc import Callable, Container, Iterator, Sequence
from weakref import WeakKeyDictionary

from .._engine.bot import Notes
from .._engine.moves import Move, Moves
from .._engine.position import Position
from .._engine.result import Verdict
from .._engine.situation import Situation, in_sight
from .._engine.stock import draws_blind
from .._game.state import GameState
from .._lock import locked
from .._planner.planner import plan_fairly, stand_in
from .._solver.loading import has_numba
from .._solver.solve import never, search
from .._solver.winning_lines import Plan, plan_of, steps_of_line, steps_of_win
from .choices import sensible_moves
from .hints import Hint, fair_hint, guessed_hint, winning_hint

Cancelled = Callable[[], bool]
_MOST_REMEMBERED = 20_000


def _line_after(
    now: Situation, moves: Sequence[Move], plan: Callable[[Situation], Sequence[Move] | None]
) -> Iterator[Move]:
    """What follows these moves, automatic ones too, for as long as the plan has an answer."""
    while True:
        automatic, now = now.played(*moves)
        moves = plan(now) or ()
        yield from (*automatic, *moves)
        if not moves:
            return


def _winning_hint(now: Situation, plans: Plan, needs_autoplay_off: bool) -> Hint:
    moves = plans[now]
    return winning_hint(now.position, moves, _line_after(now, moves, plans.get), needs_autoplay_off)


class SolutionCache:
    """Safe to use from a thread: it never reads the game, only what it is given.

    A new plan never replaces part of an old one that it runs into, so following hints can't loop.
    """

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._plans: Plan = {}
        self._plans_needing_off: Plan = {}
        self._lost: set[Position] = set()
        self._fair_plan = Notes()

    @locked  # a hint and the badge may finish together
    def _adopt(self, plans: Plan, new: Plan) -> None:
        if len(plans) > _MOST_REMEMBERED:
            plans.clear()
        # From the win backwards, so that a reader never meets a plan that breaks off.
        for situation, moves in reversed(new.items()):
            plans.setdefault(situation, moves)

    def _known(self, now: Situation) -> Verdict:
        if now.position.is_won or now in self._plans:
            return "winnable"
        return "lost" if now.position in self._lost else "unknown"

    def known(self, now: Situation) -> Verdict:
        """With automatic play off, a win under any mode will do."""
        return "winnable" if now.mode == "off" and self.next_moves(now) else self._known(now)

    def next_moves(self, now: Situation) -> tuple[Move, ...]:
        """The start of the win that is `known`, or nothing if it is forgotten."""
        others = (Situation(now.position, mode) for mode in ("safe", "all"))
        return next(filter(None, map(self._plans.get, [now, *others])), ())

    def verdict(self, now: Situation, seconds: float, cancelled: Cancelled = never) -> Verdict:
        """Only a loss with automatic play off counts as one."""
        if self._known(now) == "unknown":
            finding, _ = search(now, seconds=seconds, cancelled=cancelled)
            if finding and finding.verdict == "winnable":
                self._adopt(self._plans, plan_of(now, steps_of_win(now, finding.log)))
            elif finding and now.mode == "off":
                self._lost.add(now.position)
        return self._known(now)

    def line(self, position: Position) -> Moves:
        """The remembered win from a position whose verdict, with automatic play off, is one."""
        return Moves(_line_after(Situation(position), (), self._plans.get))

    def hint(
        self,
        now: Situation,
        visited: Container[Position],
        seconds: float,
        cancelled: Cancelled = never,
    ) -> Hint | None:
        position, by_hand = now.position, Situation(now.position)
        if position.is_won:
            return None
        if has_numba() and now not in self._plans_needing_off:
            if self.verdict(now, seconds, cancelled) == "winnable":
                return _winning_hint(now, self._plans, needs_autoplay_off=False)
            if now != by_hand and self.verdict(by_hand, seconds, cancelled) == "winnable":
                plan = plan_of(now, steps_of_line(now, self.line(position)))
                self._adopt(self._plans_needing_off, plan)
        if now in self._plans_needing_off:
            return _winning_hint(now, self._plans_needing_off, needs_autoplay_off=True)
        if position in self._lost or not (moves := sensible_moves(now, visited)):
            return None
        why = "the solver found no verdict" if has_numba() else "the solver needs Numba"
        return guessed_hint(position, moves, why)

    def fair_hint(
        self, now: Situation, visited: Container[Position], *, by_hand: bool = False
    ) -> Hint | None:
        """Without Numba it is a guess, which never goes back to a position that was visited.

        `by_hand` says that automatic play will follow each of its moves, and not just the last.
        """
        if not has_numba():
            guess = sensible_moves(now, visited)
            return guessed_hint(now.position, guess) if guess else None
        seen, notes = in_sight(now), self._fair_plan
        if not (moves := plan_fairly(seen, notes)):
            return None
        if now.mode != "off" and not by_hand and draws_blind(now.position):
            moves = moves[:1]  # any card that is drawn may go home
        now = stand_in(seen)
        line = _line_after(now, moves, lambda at: notes.get(in_sight(at)))
        return fair_hint(now.position, moves, line)


_caches = WeakKeyDictionary[GameState, SolutionCache]()


@locked
def solutions_of(game: GameState) -> SolutionCache:
    if game not in _caches:
        _caches[game] = SolutionCache()
    return _caches[game]
