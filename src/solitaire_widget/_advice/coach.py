"""The one adviser of a game. Hints, Best moves, the badge, the chance and reviews all ask it."""

import math
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from .._engine.bot import Notes
from .._engine.moves import Move, Moves
from .._engine.policies import deals_rows, has_stock
from .._engine.position import Position, View, hides_nothing
from .._engine.result import Verdict
from .._engine.situation import Situation, in_sight
from .._engine.stock import draws_blind
from .._lock import locked
from .._planner.headway import ENDGAME_NODES, disorder
from .._planner.planner import notes_for, plan_fairly, stand_in
from .._solver.loading import has_numba
from .._solver.solve import never, search
from .._solver.winning_lines import steps_of_win
from .choices import Choice, choices, sensible_moves
from .hints import Hint, fair_hint, first_step, guessed_hint, winning_hint
from .quick_games import THOROUGH_NODES
from .solutions import Cancelled, Solutions, Way, line_after, ways_of


class Advice(NamedTuple):
    step: Moves
    line: list[Move]  # what the plan does next, with the automatic moves
    wins: bool = False  # whether that is proven


def is_a_race(position: Position) -> bool:
    """With no stock and nothing hidden, it is quick to look for a win after every step."""
    return not has_stock(position.rules) and hides_nothing(position)


class Coach:
    """It keeps to a plan, so its advice never goes in circles. Safe to use from a thread."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.solutions = Solutions()
        self._notes = Notes()
        self._planned_at: tuple[int, ...] = ()  # the disorder where those notes begin
        self._undecided: Situation | None = None
        self._raced: tuple[Situation | None, dict[Choice, float]] = None, {}

    def advice(self, seen: Situation[View], *, by_hand: bool = False) -> Advice | None:
        """The first choice, from the visible cards alone; None where the planner resigns.

        `by_hand` says that automatic play will follow each move of the step, and not just the last.
        """
        now = stand_in(seen)
        if now.position.is_won:
            return None
        if hides_nothing(seen.position) and self.endgame(now) != "unknown":
            step = self._soonest(now)
            line = line_after(now, step, self.solutions.step)
            return Advice(Moves(step), list(line), wins=True) if step else None
        notes = self._notes
        if seen not in notes:
            plan_fairly(seen, notes := Notes(), is_undecided=True)
            self._notes, self._planned_at = notes, disorder(now.position)
        if not (moves := notes.get(seen)):
            return None
        if now.mode != "off" and not by_hand and draws_blind(now.position):
            moves = moves[:1]  # any card that is drawn may go home
        step = first_step(moves, deals_rows(now.position.rules))
        line = line_after(now, moves, lambda at: notes.get(in_sight(at)))
        return Advice(step, [*moves[len(step) :], *line])

    def endgame(self, now: Situation, seconds: float = math.inf) -> Verdict:
        """With nothing hidden, as far as the planner would look."""
        if now == self._undecided:
            return self.solutions.known(now)
        verdict = self.solutions.verdict(now, seconds, nodes=ENDGAME_NODES)
        if verdict == "unknown" and seconds == math.inf:
            self._undecided = now
        return verdict

    def prefer(self, seen: Situation[View], step: Sequence[Move]) -> bool:
        """Make a step the first choice, unless that could undo the plan's work and so loop."""
        now = stand_in(seen)
        if disorder(now.after(*step).position) >= min(self._planned_at, disorder(now.position)):
            return False
        self._notes = notes_for(seen, Moves(step))
        return True

    def race(self, now: Situation) -> dict[Choice, float]:
        """How many moves the win takes after each step. Infinity: lost. Left out: undecided."""
        raced, lengths = self._raced
        if raced != now:
            found = {step: self._moves_to_win(now, step) for step in choices(now)}
            lengths = {step: length for step, length in found.items() if length}
            self._raced = now, lengths
        way = self.solutions.way(now)
        return lengths | ({way.step: way.moves_to_win} if way else {})

    def _moves_to_win(self, now: Situation, step: Choice) -> float | None:
        automatic, after = now.played(*step)
        finding, _ = search(after, nodes=THOROUGH_NODES)
        if not finding or finding.verdict == "lost":
            return finding and math.inf
        ways = ways_of(after, steps_of_win(after, finding.log))
        length = len(step) + len(automatic) + (ways[after].moves_to_win if ways else 0)
        if not (known := self.solutions.way(now)) or length < known.moves_to_win:
            self.solutions.learn({**ways, now: ways.get(now, Way(step, length))})
        return length

    def _soonest(self, now: Situation) -> Sequence[Move]:
        if self.solutions.step(now) and is_a_race(now.position):
            self.race(now)
        return self.solutions.step(now)

    def fair_hint(
        self, now: Situation, visited: Container[Position], *, by_hand: bool = False
    ) -> Hint | None:
        """Without Numba it is a guess, which never goes back to a position that was visited."""
        if not has_numba():
            guess = sensible_moves(now, visited)
            return guessed_hint(now.position, guess) if guess else None
        advice = self.advice(seen := in_sight(now), by_hand=by_hand)
        return advice and fair_hint(stand_in(seen).position, *advice)

    def goes_on_only_by_hand(self, seen: Situation[View]) -> bool:
        """Where there is no advice: whether there would be with automatic play off."""
        return seen.mode != "off" and bool(self.advice(seen.by_hand()))

    def hint(
        self,
        now: Situation,
        visited: Container[Position],
        seconds: float,
        cancelled: Cancelled = never,
    ) -> Hint | None:
        """With every card known."""
        position, solutions = now.position, self.solutions
        if position.is_won:
            return None
        if has_numba() and not solutions.has_begun_by_hand(now):
            solutions.standing(now, seconds, cancelled)
        line: Iterable[Move]
        if step := self._soonest(now):
            line = line_after(now, step, solutions.step)
            return winning_hint(position, step, line, needs_autoplay_off=False)
        if step := solutions.step_by_hand(now):
            line = line_after(now, step, solutions.step_by_hand)
            return winning_hint(position, step, line, needs_autoplay_off=True)
        if solutions.known(now) == "lost" or not (moves := sensible_moves(now, visited)):
            return None
        why = "the solver found no verdict" if has_numba() else "the solver needs Numba"
        return guessed_hint(position, moves, why)


_coaches = WeakKeyDictionary[object, Coach]()


@locked
def coach_of(game: object) -> Coach:
    """Of a game's state."""
    if game not in _coaches:
        _coaches[game] = Coach()
    return _coaches[game]
