"""The steps that a player can choose between, and a sensible one for when no search can say."""

from collections.abc import Container, Sequence
from typing import Any

from .._engine.board import Board, after_all
from .._engine.effect import Effect, Table, card_effects, effect_of
from .._engine.moves import REDEAL, Move
from .._engine.position import Position
from .._engine.situation import Situation
from .._engine.stock import draws_blind, draws_to_automatic_play

Choice = tuple[Move, ...]  # any draws and one move, or draws up to automatic play

# What a move is for, the most promising first.
_TURN_UP, _FREE_PILE, _HOME, _JOIN, _FREE_CELL, _PLAY = range(6)
_SEE_STOCK, _UNCOVER, _PASS_STOCK, _TAKE_BACK, _REARRANGE = range(6, 11)
_PURPOSES: Table[int] = {
    "hidden": (_TURN_UP, _TURN_UP, _TURN_UP, _TURN_UP),
    "nothing": (_FREE_PILE, _FREE_PILE, _REARRANGE, _FREE_PILE),
    "card": (_HOME, _JOIN, _UNCOVER, _UNCOVER),
    "parent": (_HOME, _JOIN, _UNCOVER, _UNCOVER),
    "run": (_HOME, _REARRANGE, _REARRANGE, _UNCOVER),
    "cell": (_HOME, _FREE_CELL, _FREE_CELL, _FREE_CELL),
    "waste": (_HOME, _PLAY, _PLAY, _PLAY),
    "home": (_TAKE_BACK, _TAKE_BACK, _TAKE_BACK, _TAKE_BACK),
}
# 0 for a move with no point of its own.
_MERITS: Table[float] = {
    "hidden": (6, 5, 5, 2),
    "nothing": (6, 5, 0, 2),
    "card": (6, 5, 2, 1),
    "parent": (6, 0, 0, 1),
    "run": (6, 0, 0, 1),
    "cell": (6, 4, 0, 0),
    "waste": (6, 3, 2, 2),
    "stock": (1, 1, 1, 1),
}


def _through_the_stock(now: Situation) -> dict[Choice, Effect]:
    """Draws to a seen card, and its move. None skips a card that automatic play would take."""
    position = now.position
    if now.mode != "off" and draws_blind(position):
        return {}
    automatic = tuple(draws_to_automatic_play(*now))
    steps = {automatic: effect_of(position, automatic)} if automatic else {}
    for seen in position.seen_cards():
        if seen.playable and seen.moves and not 0 < len(automatic) <= len(seen.moves):
            ways = card_effects(after_all(position, seen.moves))
            steps |= {(*seen.moves, way.move): way for way in ways if way.is_from_the_waste}
    return steps


def _purpose(effect: Effect, position: Position) -> int:
    return effect.pick(_PURPOSES, _SEE_STOCK if draws_blind(position) else _PASS_STOCK)


def choices(now: Situation, first: Choice = ()) -> list[Choice]:
    """Each card move, with the draws that reach a seen card; and a draw. Like ones come once.

    A step given as `first` leads the list, in place of any like it.
    """
    position, rules = now.position, now.position.rules
    can_go_round = position.pass_number > 1 and rules.unlimited_passes
    steps: dict[Choice, Effect] = {
        (move,): Effect(position, move)
        for move in position.legal_moves()
        if move.card or not can_go_round  # where a bare draw only puts the choice off
    }
    if not draws_blind(position):  # drawing past unseen cards to a seen one is deciding blind
        steps |= _through_the_stock(now)
    steps = {step: effect for step, effect in steps.items() if not effect.is_idle}
    steps |= {first: effect_of(position, first)} if first else {}
    # Where every stock card is always in reach, the nearest copy of a card stands for them all.
    any_copy_serves = can_go_round and rules.draws[0] == 1
    distinct: dict[object, Choice] = {}
    for step in sorted(steps, key=lambda step: (step != first, len(step))):
        effect = steps[step]
        target = effect.lands != "empty" and effect.move.target
        is_a_look = not effect.card and draws_blind(position)  # of any length
        way = any_copy_serves or is_a_look or len(step), effect.card, effect.move.source, target
        distinct.setdefault(way, step)
    return sorted(
        distinct.values(), key=lambda s: (s != first, _purpose(steps[s], position), len(s))
    )


def kind_of(position: Position, step: Sequence[Move]) -> str:
    """The same for steps that a player would think of as one choice."""
    purpose = _purpose(effect := effect_of(position, step), position)
    if purpose in (_TAKE_BACK, _REARRANGE) or not effect.card:
        return str(purpose)
    if effect.lands == "empty":
        return f"{purpose} in an empty pile"
    return f"{effect.move.card} from {effect.move.source} to {effect.lands}"


def _gains(board: Board[Any]) -> set[tuple[int, str]]:
    """The cards, with their places, that could now go home, leave the waste or turn a card up."""
    ways = card_effects(board)
    return {
        (e.card, e.move.source) for e in ways if e.goes_home or e.is_from_the_waste or e.turns_up
    }


def _prepares(effect: Effect) -> bool:
    """Whether a move that gains nothing lets another card gain something."""
    return any(
        place != effect.move.target for _, place in _gains(effect.after) - _gains(effect.before)
    )


def sensible_moves(now: Situation, visited: Container[Position]) -> Choice | None:
    """Only moves with a point, and never back to a position already visited, so guesses end."""
    position = now.position
    can_draw_news = draws_blind(position) or any(seen.playable for seen in position.seen_cards())
    options: list[tuple[float, Choice]] = []
    for move in position.legal_moves():
        merit = (effect := Effect(position, move)).pick(_MERITS, 0)
        merit += effect.joins_its_suit
        if effect.parks:
            merit += _prepares(effect) / 2
        if (merit or _prepares(effect)) if move.card else can_draw_news:
            options.append((merit, (move,)))
    for step, effect in _through_the_stock(now).items():
        if effect.card and (position.rules.unlimited_passes or REDEAL not in step):
            options.append((1 + effect.pick(_MERITS, 0) / 10 - (len(step) - 1) / 10_000, step))
    ranked = sorted(options, key=lambda option: -option[0])
    return next((step for _, step in ranked if now.after(*step).position not in visited), None)
