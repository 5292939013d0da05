"""From the plays that a search found to a short line of plain moves."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import Literal, NamedTuple

from .._engine.board import after_all
from .._engine.cards import DOWN, suit_of
from .._engine.foundations import wanted_cards, with_card, without_card
from .._engine.moves import DRAW, HOME, WASTE, Move, Moves, card_move
from .._engine.policies import deals_rows, limits_runs
from .._engine.position import Position
from .._engine.referee import legal_move
from .._engine.situation import Situation
from .._engine.stock import trip
from .support import is_unordered


class Play(NamedTuple):
    """A card move. From the waste, `drawn` and `pass_number` say where to draw to first."""

    code: int
    source: int
    target: int
    drawn: int
    pass_number: int
    forced: bool = False


class Finding(NamedTuple):
    verdict: Literal["winnable", "lost"]
    log: list[Play]


def _moves_for(position: Position, play: Play) -> list[Move]:
    """The fewest draws and redeals that the play needs, then its card's move, if it has one."""
    draws = _draws_for(position, play) if play.source == WASTE else []
    return [*draws, card_move(play.code, play.source, play.target)] if play.code else draws


def _draws_for(position: Position, play: Play) -> list[Move]:
    if deals_rows(position._rules):
        return [DRAW]

    def is_there(drawn: int, pass_number: int) -> bool:
        in_pass = position._rules.unlimited_passes or pass_number == play.pass_number
        return in_pass and drawn == play.drawn

    draws = []
    if not is_there(position._drawn, position._pass):
        for stop in trip(position):
            draws.append(stop.move)
            if is_there(stop.drawn, stop.pass_number):
                break
    return draws


def player_steps(now: Situation, log: list[Play]) -> Iterator[list[tuple[Move, Situation]]]:
    """For each play that is not automatic, its moves, each with the situation that follows."""
    for play in log:
        if now.mode == "off" or not play.forced:
            step = []
            for move in _moves_for(now.position, play):
                now = now.after(move)
                step.append((move, now))
            yield step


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


def _shortened(position: Position, log: list[Play]) -> list[Play]:
    """A row changes every pile, so the stretches between rows are shortened one by one."""
    rules, plays = position._rules, list[Play]()
    has_rows = deals_rows(rules)
    kept = [play for play in log if play.code or has_rows]
    if limits_runs(rules):  # moving a play changes how long a run can move meanwhile
        return kept
    if not has_rows:
        return without_detours(position, kept, is_unordered(rules, "off"))
    for is_of_cards, group in groupby(kept, key=lambda play: bool(play.code)):
        for play in without_detours(position, [*group], False) if is_of_cards else group:
            position = after_all(position, _moves_for(position, play))
            plays.append(play)
    return plays


def check_won(start: Position, end: Position) -> None:
    if not end.is_won:
        raise RuntimeError(f"the solver's line does not win; please report:\n{start.to_text()}")


def winning_line(start: Position, log: list[Play]) -> Moves:
    """Shortened, and replayed through the engine."""
    plays, unordered = _shortened(start, log), is_unordered(start._rules, "off")
    while unordered:  # a new order may bring the two halves of a detour together
        ordered = _in_stock_order(start, plays)
        plays = without_detours(start, ordered, unordered)
        if len(plays) == len(ordered):
            break
    position, reached_by = start, dict[Position, Move | None]({start: None})
    for play in plays:
        for move in _moves_for(position, play):
            position = position._after(legal_move(position, move))
            if position not in reached_by:
                reached_by[position] = move
                continue
            while next(reversed(reached_by)) != position:  # cut out the loop
                reached_by.popitem()
    check_won(start, position)
    return Moves(move for move in reached_by.values() if move)


def steps_of_line(start: Situation, line: Iterable[Move]) -> Iterator[list[Move]]:
    """Cut a plain line after each card move or row at which automatic play would do nothing."""
    step, now = [], start
    for move in line:
        step.append(move)
        now = now.checked(move)
        if (move.card or deals_rows(now.position._rules)) and not now.due_move():
            yield step
            step = []


def steps_of_win(start: Situation, log: list[Play]) -> Iterator[list[Move]]:
    """The player's part of a win that the kernel found from this situation."""
    if start.mode == "off":
        yield from steps_of_line(start, winning_line(start.position, log))
        return
    if due := start.due_move():
        yield [due]  # after an undo, automatic play waits for the next move
    for step in player_steps(start.after(), log):
        yield [move for move, _ in step]


def line_as_played(start: Situation, log: list[Play]) -> tuple[Moves, frozenset[int]]:
    """The same win with the automatic moves that the engine makes, and the places of those."""
    automatic, now = start.played()
    line, own = Moves(automatic), set()
    for move in chain.from_iterable(steps_of_win(now, log)):
        own.add(len(line))
        automatic, now = now.checked(move).played()
        line += [move, *automatic]
    check_won(start.position, now.position)
    return line, frozenset(range(len(line))) - own
