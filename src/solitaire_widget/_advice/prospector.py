"""Looks for puzzles in the games that a careless player makes of real deals."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from .._engine.board import after_legal, parts_of, wanted_singly
from .._engine.goals import Goal, GoalSearch, OutOfWorkError, distinct_moves
from .._engine.moves import Moves, goes_home
from .._engine.pictures.text_board import fanned_waste
from .._engine.position import Position
from .._engine.rules import Rules
from .._engine.stock import stops_until
from .casual_player import play_casually
from .greedy import greedy

# Not "win": near enough to the end for a proof, nearly any move wins.
_GOALS: tuple[Goal, ...] = "turn-up", "empty-pile"
_MOST_SPARE_MOVES = 3
_CARELESS = 30  # such a player leaves good moves unmade, so that there are some to choose from
_TURNS_APART = 2
_SEARCH, _PROOF, _TURN = 300, 3000, 12  # the work to find a line, to prove it, and to play a turn


class Find(NamedTuple):
    """A lesser one is easier."""

    length: int
    builds: int  # the moves that don't go home
    effort: int
    deal: int
    goal: Goal
    solution: Moves
    position: Position


class Prospector:
    """It goes through the deals after a given one, and counts its `work`."""

    def __init__(self, rules: Rules, deal: int) -> None:
        self._rules, self._deal, self.work = rules, deal, 0

    def finds_in_next_deal(self, least: int, most: int) -> list[Find]:
        """Of so many moves: the hardest for each pile."""
        self._deal, self.work, finds = self._deal + 1, self.work + _TURN, list[Find]()
        start = Position.deal(self._rules, self._deal)
        turns = play_casually(start, random.Random(self._deal), _CARELESS)
        for position in islice(turns, 0, None, _TURNS_APART):
            self.work += _TURN * _TURNS_APART
            if (empty := parts_of(position).piles.count(b"")) > 1:
                break  # with so much room, anything goes
            goals = _GOALS[:1] if empty else _GOALS
            finds += filter(None, (self._find(position, goal, least, most) for goal in goals))
        return list({find.solution[-1].source: find for find in sorted(finds)}.values())

    def _find(self, position: Position, goal: Goal, least: int, most: int) -> Find | None:
        search = GoalSearch(position, goal, _SEARCH, in_sight=True)
        proof, start = GoalSearch(position, goal, _PROOF), None
        with suppress(OutOfWorkError):
            most = min(search.at_least(position) + _MOST_SPARE_MOVES, most)
            line = search.shortest(position, most)
            if line and len(line) >= least and _is_worth_finding(position, line):
                starts = _with_a_lure(position, line)
                start = next((one for one in starts if _holds(one, line, proof)), None)
        effort = _SEARCH - search.work_left
        self.work += effort + _PROOF - proof.work_left
        if not (start and line):
            return None
        builds = sum(not goes_home(move) for move in line)
        return Find(len(line), builds, effort, self._deal, goal, line, start)


def _is_worth_finding(position: Position, line: Moves) -> bool:
    """Just sending cards home is dull. And who comes to a puzzle has not seen all the waste."""
    is_in_sight = sum(move.source == "w" for move in line) <= len(fanned_waste(position))
    return is_in_sight and not all(map(goes_home, line))


def _with_a_lure(position: Position, line: Moves) -> Iterator[Position]:
    """As it is; then drawn on to a card that can go home, if the line leaves the waste alone."""
    yield position
    if all(move.source != "w" for move in line):
        stops, is_found = stops_until(position, wanted_singly(position))
        if is_found:
            yield stops[-1].reached(position)


def _holds(position: Position, line: Moves, proof: GoalSearch) -> bool:
    """The obvious move fails, as most do; so does digging into one pile; no luck is quicker."""

    def works(after: Position) -> bool:
        return proof.within(after, len(line) - 1) is not None

    def digs(now: Position, pile: str, left: int) -> bool:
        if not 0 < (needed := proof.at_least(now)) <= left:
            return not needed
        moves = (move for move in distinct_moves(now) if move.source == pile)
        return any(digs(after_legal(now, move), pile, left - 1) for move in moves)

    moves = distinct_moves(position)
    if any(digs(position, pile, len(line)) for pile in {move.source for move in moves}):
        return False
    obvious = greedy(position.view())
    if obvious is None or works(after_legal(position, obvious)) or works(position):
        return False
    return 2 * sum(works(after_legal(position, move)) for move in moves) < len(moves)
