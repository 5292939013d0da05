"""From the kernel's log to a short line of plain moves."""

from collections import defaultdict, deque
from typing import NamedTuple

from .._engine.cards import DOWN, suit_of
from .._engine.foundations import wanted_cards, with_card, without_card
from .._engine.moves import HOME, WASTE, Move, Moves, card_move
from .._engine.position import Position
from .._engine.referee import legal_move
from .._engine.stock import trip
from .memory_layout import AT_HOME, IN_TALON

_PLACES = {IN_TALON: WASTE, AT_HOME: HOME}


class Play(NamedTuple):
    """A card move. From the waste, `drawn` and `pass_number` say where to draw to first."""

    code: int
    source: int
    target: int
    drawn: int
    pass_number: int
    forced: bool

    @property
    def move(self) -> Move:
        return card_move(self.code, self.source, self.target)


def plays_of(log: list[list[int]]) -> list[Play]:
    return [
        Play(code, _PLACES.get(source, source), _PLACES.get(target, target), drawn, n + 1, bool(f))
        for code, source, target, drawn, n, f in log
    ]


def _draws_before(position: Position, play: Play) -> list[Move]:
    """The fewest draws and redeals that bring the talon to where the play needs it."""
    any_pass = position._rules.unlimited_passes
    moves: list[Move] = []
    if play.source != WASTE:
        return moves
    if position._drawn == play.drawn and (any_pass or position._pass == play.pass_number):
        return moves
    for stop in trip(position):
        moves.append(stop.move)
        if stop.drawn == play.drawn and (any_pass or stop.pass_number == play.pass_number):
            break
    return moves


def moves_for(position: Position, play: Play) -> list[Move]:
    """A play with no card only draws."""
    return _draws_before(position, play) + ([play.move] if play.code else [])


def _turns_a_card(position: Position, plays: list[Play]) -> list[bool]:
    piles = [bytearray(pile) for pile in position._piles]
    turns = []
    for code, source, target, *_ in plays:
        run, turned = bytearray([code]), False
        if source >= 0:
            pile = piles[source]
            start = pile.rindex(code)
            run, pile[start:] = pile[start:], b""
            if turned := bool(pile) and pile[-1] >= DOWN:
                pile[-1] -= DOWN
        if target >= 0:
            piles[target] += run
        turns.append(turned)
    return turns


def _places_used(play: Play, unordered: bool) -> set[int]:
    """Piles by number, the waste, and below that each suit's foundations."""
    places = {HOME - suit_of(play.code) if p == HOME else p for p in (play.source, play.target)}
    return places - {WASTE} if unordered else places


def without_detours(position: Position, plays: list[Play], unordered: bool) -> list[Play]:
    """Where a run stops on a pile only to move on, send it straight there, or leave it be."""
    while True:
        line: list[Play | None] = list(plays)
        turns = _turns_a_card(position, plays)
        last_use: dict[int, int] = {}
        for now, play in enumerate(plays):
            before = last_use.get(play.source, -1) if play.source >= 0 else -1
            first = line[before] if before >= 0 else None
            if first and first is plays[before] and first[0:3:2] == (play.code, play.source):
                origin = _places_used(first, unordered) - {play.source}
                goal = _places_used(play, unordered) - {play.source}
                can_wait = all(last_use[place] == before for place in origin)
                if first.source == play.target:
                    if can_wait and not turns[before]:
                        line[before] = line[now] = None
                elif all(last_use.get(place, -1) < before for place in goal):
                    line[before], line[now] = first._replace(target=play.target), None
                elif can_wait:
                    line[before], line[now] = None, first._replace(target=play.target)
                    last_use.update(dict.fromkeys(origin, now))
            last_use.update(dict.fromkeys(_places_used(play, unordered), now))
        if None not in line:
            return plays
        plays = [play for play in line if play]


def _turns_to_wait(plays: list[Play]) -> list[list[deque[int]]]:
    """For each play, the queues in which it must be first.

    Plays keep their order on each pile, and among twins going home. A suit that has a card taken
    back keeps its whole order.
    """
    taken_back = {suit_of(play.code) for play in plays if play.source == HOME}
    queues: dict[object, deque[int]] = defaultdict(deque)
    waits = []
    for index, (code, source, target, *_) in enumerate(plays):
        keys: list[object] = [place for place in (source, target) if place >= 0]
        if HOME in (source, target):
            keys.append(("suit", suit_of(code)) if suit_of(code) in taken_back else ("card", code))
        waits.append([queues[key] for key in keys])
        for key in keys:
            queues[key].append(index)
    return waits


def _in_stock_order(position: Position, plays: list[Play]) -> list[Play]:
    """With unlimited single draws, reorder the plays so that each trip does as many as it can."""
    waits = _turns_to_wait(plays)
    talon, drawn, homes = bytearray(position._talon), position._drawn, position._homes

    def is_first(index: int) -> bool:
        return all(queue[0] == index for queue in waits[index])

    def draws_needed(index: int) -> tuple[int, int]:
        if plays[index].source != WASTE:
            return -1, index
        ahead = talon.find(plays[index].code, max(drawn - 1, 0))
        return ahead if ahead >= 0 else len(talon) + talon.find(plays[index].code), index

    order, ready = [], set(filter(is_first, range(len(plays))))
    while ready:
        wanted = wanted_cards(homes)
        legal = (i for i in ready if plays[i].target != HOME or plays[i].code in wanted)
        place, index = min(map(draws_needed, legal))
        play = plays[index]
        if play.source == WASTE:
            drawn = place % len(talon)
            del talon[drawn]
            play = play._replace(drawn=drawn + 1)
        if HOME in (play.source, play.target):
            homes = (with_card if play.target == HOME else without_card)(homes, play.code)
        order.append(play)
        ready.remove(index)
        for queue in waits[index]:
            queue.popleft()
        ready.update(queue[0] for queue in waits[index] if queue and is_first(queue[0]))
    return order


def winning_line(start: Position, log: list[list[int]], unordered: bool) -> Moves:
    """Shortened, and replayed through the engine."""
    plays = without_detours(start, [play for play in plays_of(log) if play.code], unordered)
    while unordered:  # a new order may bring the two halves of a detour together
        ordered = _in_stock_order(start, plays)
        plays = without_detours(start, ordered, unordered)
        if len(plays) == len(ordered):
            break
    position, reached_by = start, dict[Position, Move | None]({start: None})
    for play in plays:
        for move in moves_for(position, play):
            position = position._after(legal_move(position, move))
            if position not in reached_by:
                reached_by[position] = move
                continue
            while next(reversed(reached_by)) != position:  # cut out the loop
                reached_by.popitem()
    if not position.is_won:
        raise RuntimeError(f"the solver's line does not win; please report:\n{start.to_text()}")
    return Moves(move for move in reached_by.values() if move)
