"""What the solver can tell a player about one game. It remembers the wins that it has found."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from .._engine.autoplay import NONE_HELD, settle
from .._engine.bot import Notes
from .._engine.moves import Move, Moves
from .._engine.policies import Autoplay
from .._engine.position import Position
from .._engine.result import Verdict
from .._engine.situation import Situation
from .._engine.stock import draws_blind
from .._game.state import GameState
from .._game.steps import UndoStep
from .._lock import locked
from .._planner.planner import plan_fairly
from .._solver.loading import has_numba
from .._solver.solve import never, result_of, search
from .._solver.winning_lines import Plan, plan_of, steps_of_line, steps_of_log
from .hints import Hint, fair_hint, guessed_hint, winning_hint
from .sensible_moves import sensible_moves

Cancelled = Callable[[], bool]
_MOST_REMEMBERED = 20_000


class LastWinnable(NamedTuple):
    """The last position of a game that is known to be winnable."""

    position: Position
    undos: int
    """How many undo steps back it lies."""
    mistake: Moves
    """What was played next, automatic moves too."""
    proven: bool
    """Whether the position after that is proven lost, and not just undecided."""


def _line_after(
    now: Situation, moves: Sequence[Move], plan: Callable[[Situation], Sequence[Move] | None]
) -> Iterator[Move]:
    """What follows these moves, automatic ones too, for as long as the plan has an answer."""
    while True:
        now = now.moved(*moves)
        automatic, position = settle(now.position, now.mode, now.held)
        now = now._replace(position=position)
        moves = plan(now) or ()
        yield from (*automatic, *moves)
        if not moves:
            return


def _winning_hint(now: Situation, plans: Plan, needs_autoplay_off: bool) -> Hint:
    moves = plans[now]
    line = _line_after(now, moves, lambda at: plans.get(Situation.of(*at)))
    return winning_hint(now.position, moves, line, needs_autoplay_off)


class SolutionCache:
    """Safe to use from a thread: it never reads the game, only the steps that it is given.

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

    def known_verdict(self, position: Position) -> Verdict:
        if position.is_won or Situation(position, NONE_HELD, "off") in self._plans:
            return "winnable"
        return "lost" if position in self._lost else "unknown"

    def best_known(self, position: Position) -> Verdict:
        """A win under automatic play counts too, though `line` doesn't have it."""
        won = any(Situation(position, NONE_HELD, mode) in self._plans for mode in ("safe", "all"))
        return "winnable" if won else self.known_verdict(position)

    def known_as_set(self, now: Situation) -> Verdict:
        """Under the situation's own automatic play. With it off, a win under any mode will do."""
        if now.mode == "off":
            return self.best_known(now.position)
        if now.position.is_won or now in self._plans:
            return "winnable"
        return "lost" if now.position in self._lost else "unknown"

    def next_moves(self, now: Situation) -> tuple[Move, ...]:
        """The start of the win that `known_as_set` knows of, or nothing if it is forgotten."""
        others = (Situation(now.position, NONE_HELD, mode) for mode in ("safe", "all"))
        return next(filter(None, map(self._plans.get, [now, *others])), ())

    def verdict(self, position: Position, seconds: float, cancelled: Cancelled = never) -> Verdict:
        if self.known_verdict(position) == "unknown":
            result = result_of(position, *search(position, seconds=seconds, cancelled=cancelled))
            if result.verdict == "lost":
                self._lost.add(position)
            elif result.verdict == "winnable":
                start = Situation(position, NONE_HELD, "off")
                self._adopt(self._plans, plan_of(start, steps_of_line(start, result.moves)))
        return self.known_verdict(position)

    def line(self, position: Position) -> Moves:
        """The remembered win from a position that is known to be winnable."""
        now, line = Situation(position, NONE_HELD, "off"), Moves()
        while not now.position.is_won:
            line.append(self._plans[now][0])
            now = now.after(line[-1])
        return line

    def can_win_as_set(self, now: Situation, seconds: float, cancelled: Cancelled = never) -> bool:
        """Whether a win is known under the situation's own mode of automatic play."""
        if now.mode == "off":
            return self.verdict(now.position, seconds, cancelled) == "winnable"
        if now not in self._plans and now.position not in self._lost:
            finding, _ = search(
                now.position, seconds=seconds, mode=now.mode, held=now.held, cancelled=cancelled
            )
            if finding and finding.verdict == "winnable":
                self._adopt(self._plans, plan_of(now, steps_of_log(now, finding.log)))
        return now in self._plans or now.position.is_won

    def hint(
        self,
        steps: Sequence[UndoStep],
        mode: Autoplay,
        seconds: float,
        cancelled: Cancelled = never,
    ) -> Hint | None:
        position = steps[-1].position
        now = Situation.of(position, steps[-1].held, mode)
        if position.is_won:
            return None
        if has_numba() and now not in self._plans_needing_off:
            if self.can_win_as_set(now, seconds, cancelled):
                return _winning_hint(now, self._plans, needs_autoplay_off=False)
            if mode != "off" and self.verdict(position, seconds, cancelled) == "winnable":
                plan = plan_of(now, steps_of_line(now, self.line(position)))
                self._adopt(self._plans_needing_off, plan)
        if now in self._plans_needing_off:
            return _winning_hint(now, self._plans_needing_off, needs_autoplay_off=True)
        if position in self._lost:
            return None
        moves = sensible_moves(steps[-1], mode, {step.position for step in steps})
        why = "the solver found no verdict" if has_numba() else "the solver needs Numba"
        return guessed_hint(position, moves, why) if moves else None

    def fair_hint(
        self,
        step: UndoStep,
        mode: Autoplay,
        earlier: Sequence[UndoStep] = (),
        *,
        by_hand: bool = False,
    ) -> Hint | None:
        """Without Numba it is a guess, which never goes back to one of the earlier steps.

        `by_hand` says that automatic play will follow each of its moves, and not just the last.
        """
        if not has_numba():
            guess = sensible_moves(step, mode, {past.position for past in (*earlier, step)})
            return guessed_hint(step.position, guess) if guess else None
        view, notes = step.position.view(), self._fair_plan
        if not (moves := plan_fairly(view, mode, step.held, notes)):
            return None
        if mode != "off" and not by_hand and draws_blind(view):
            moves = moves[:1]  # any card that is drawn may go home
        # The words are made from a stand-in, so they can't give away a hidden card.
        now = Situation(view.sample(random.Random(0)), step.held, mode)
        line = _line_after(now, moves, lambda at: notes.get((at.position.view(), mode, at.held)))
        return fair_hint(now.position, moves, line)

    def last_winnable(
        self, steps: Sequence[UndoStep], seconds: float, cancelled: Cancelled = never
    ) -> LastWinnable | None:
        """Every position before a winnable one is winnable, so the search can bisect."""
        known = (
            i for i, step in enumerate(steps) if self.known_verdict(step.position) == "winnable"
        )
        good, bad = max(known, default=-1), len(steps)
        while bad - good > 1 and not cancelled():
            probe = bad - 1 if bad == len(steps) else (good + bad) // 2
            if self.verdict(steps[probe].position, seconds, cancelled) == "winnable":
                good = probe
            else:
                bad = probe
        if good < 0:
            return None
        following = steps[good + 1 : good + 2]
        return LastWinnable(
            steps[good].position,
            len(steps) - 1 - good,
            Moves(move for step in following for move in step.moves),
            any(step.position in self._lost for step in following),
        )


_caches = WeakKeyDictionary[GameState, SolutionCache]()


@locked
def solutions_of(game: GameState) -> SolutionCache:
    return _caches.setdefault(game, SolutionCache())
