"""The steps that a player can choose between."""

from collections.abc import Sequence

from .._engine.facts import after_legal
from .._engine.moves import Move
from .._engine.places import CELLS, HOME, WASTE, card_code, cards_in, source_of, target_of
from .._engine.position import Position
from .._engine.situation import Situation
from .._engine.stock import draws_blind, draws_to_automatic_play
from .reasons import Purpose, purpose_of

Choice = tuple[Move, ...]  # any draws and one move, or draws up to automatic play


def after(position: Position, moves: Sequence[Move]) -> Position:
    for move in moves:
        position = after_legal(position, move)
    return position


def steps_through_the_stock(now: Situation) -> list[Choice]:
    """Draws to a seen card, and its move. None skips a card that automatic play would take."""
    position, held, mode = now
    if mode != "off" and draws_blind(position):
        return []
    automatic = tuple(draws_to_automatic_play(position, mode, held))
    steps = [automatic] if automatic else []
    for seen in position.seen_cards():
        if seen.playable and seen.moves and not 0 < len(automatic) <= len(seen.moves):
            plays = after(position, seen.moves).legal_moves()
            steps += [(*seen.moves, m) for m in plays if m.card and source_of(m) == WASTE]
    return steps


def choices(now: Situation) -> list[Choice]:
    """Each card move, with the draws that reach a seen card; and a draw. Like ones come once."""
    position = now.position
    steps: list[Choice] = [(move,) for move in position.legal_moves()]
    rules, is_seen = position.rules, position.pass_number > 1
    if is_seen and rules.unlimited_passes:  # a bare draw only puts the choice off
        steps = [step for step in steps if step[-1].card]
    if not draws_blind(position):  # drawing past unseen cards to a seen one is deciding blind
        steps += steps_through_the_stock(now)

    # Where every stock card is always in reach, the nearest copy of a card stands for them all.
    any_copy_serves = is_seen and rules.unlimited_passes and rules.draws[0] == 1
    distinct: dict[object, Choice] = {}
    for step in sorted(steps, key=len):
        last = step[-1]
        onto = (
            cards_in(position, target_of(last))
            if last.card and target_of(last).is_pile
            else target_of(last)
        )
        whole_pile = (
            source_of(last).is_pile
            and cards_in(position, source_of(last)).rindex(card_code(last)) == 0
        )
        if not (whole_pile and onto == b""):
            way = (
                any_copy_serves or len(step),
                card_code(last),
                source_of(last),
                target_of(last) if onto else None,
            )
            distinct.setdefault(way, step)
    order = list(Purpose)
    return sorted(distinct.values(), key=lambda s: (order.index(purpose_of(position, s)), len(s)))


def kind_of(position: Position, step: Choice) -> str:
    """The same for steps that a player would think of as one choice."""
    move, purpose = step[-1], purpose_of(position, step)
    if not move.card or purpose in (Purpose.TAKE_BACK, Purpose.REARRANGE):
        return purpose.name
    if target_of(move) == CELLS:
        return f"{move.card} from {move.source} to a cell"
    if target_of(move).is_pile and not cards_in(position, target_of(move)):
        return f"fill an empty pile: {purpose.name}"
    return f"{move.card} from {move.source} {'home' if target_of(move) == HOME else 'to a pile'}"
