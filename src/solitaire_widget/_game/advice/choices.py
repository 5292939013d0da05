"""The steps that a player can choose between, and what each is good for."""

from collections.abc import Sequence

from ..._engine.arrangement import top_run
from ..._engine.cards import DOWN
from ..._engine.moves import HOME, WASTE, Move
from ..._engine.position import Position

Step = tuple[Move, ...]

# The most promising first; that order breaks ties.
REASONS = (
    "turns up a card",
    "frees a pile",
    "brings a card home",
    "joins two runs",
    "gets a card into play",
    "shows more of the stock",
    "uncovers a card",
    "moves on through the stock",
    "brings a card back to build on",
    "rearranges a run",
)


def after(position: Position, moves: Sequence[Move]) -> Position:
    for move in moves:
        position = position._after(move)
    return position


def reason_for(position: Position, moves: Sequence[Move]) -> str:
    """Of the first card move. It uses no hidden card."""
    move = next((move for move in moves if move.card), None)
    if move is None:
        return REASONS[5 if position._pass == 1 and position.stock else 7]
    if move._from < 0:
        return REASONS[8 if move._from == HOME else 2 if move._to == HOME else 4]
    pile = position._piles[move._from]
    at = pile.rindex(move._code)
    builds = move._to == HOME or bool(position._piles[move._to])
    if at and pile[at - 1] >= DOWN:
        return REASONS[0]
    if not at and builds:
        return REASONS[1]
    if move._to == HOME:
        return REASONS[2]
    if top_run(pile, position._rules.runs)[0] != move._code or not at:
        return REASONS[9]
    return REASONS[3 if builds else 6]


def choices(position: Position) -> list[Step]:
    """Each card move, with the draws that reach a seen card; and a draw. Like ones come once."""
    steps: list[Step] = [(move,) for move in position.legal_moves()]
    # Drawing past unseen cards to a seen one would be deciding blind.
    is_blind = position._pass == 1 and position._drawn < len(position._talon)
    for seen in () if is_blind else position.seen_cards():
        if seen.playable and seen.moves:
            plays = after(position, seen.moves).legal_moves()
            steps += [(*seen.moves, m) for m in plays if m.card and m._from == WASTE]
    rules, is_seen = position._rules, position._pass > 1
    if is_seen and rules.unlimited_passes:  # a bare draw only puts the choice off
        steps = [step for step in steps if step[-1].card]

    # Where every stock card is always in reach, the nearest copy of a card stands for them all.
    any_copy_serves = is_seen and rules.unlimited_passes and rules.draws[0] == 1
    distinct: dict[object, Step] = {}
    for step in sorted(steps, key=len):
        last = step[-1]
        onto = position._piles[last._to] if last.card and last._to >= 0 else last._to
        whole_pile = last._from >= 0 and position._piles[last._from].rindex(last._code) == 0
        if not (whole_pile and onto == b""):
            way = any_copy_serves or len(step), last._code, last._from, last._to if onto else None
            distinct.setdefault(way, step)
    return sorted(distinct.values(), key=lambda s: (REASONS.index(reason_for(position, s)), len(s)))
