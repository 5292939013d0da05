"""Why a hint passes up a move that a player would expect it to make."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from .._engine.board import Board, after_all, parts_of
from .._engine.cards import label
from .._engine.effect import Effect, card_effects
from .._engine.moves import Move
from .._engine.policies import deals_rows
from .._engine.position import Position
from .._engine.referee import objection
from .._engine.stock import trip
from .reasons import MOST_MOVES_AHEAD, effects
from .words import whither


def why_passed_up(
    position: Position, moves: Sequence[Move], line: Iterable[Move] = (), *, peek: bool = False
) -> str:
    """A sentence, or "" if nothing is passed up. ``line`` is the plan that follows the moves."""
    if not (ways := _passed_up(Effect(position, moves[0]))):
        return ""
    plan = list(effects(position, chain(moves, line), MOST_MOVES_AHEAD, peek=peek))
    passed, own_move = ways[0], None
    if passed.is_from_the_waste:
        plan, own_move = _until_played(_drawn(position), plan)
    return (
        (_place_is_needed(passed, plan) if len(ways) == 1 else "")
        or _draws_are_needed(passed, plan)
        or _can_wait(passed, moves, own_move)
        or _cost(passed)
    )


def _drawn(board: Board[Any]) -> int:
    return parts_of(board).drawn


def _passed_up(step: Effect) -> list[Effect]:
    """The moves of one card that the step draws past, or leaves with nowhere to go."""
    by_card: dict[tuple[int, str], list[Effect]] = {}
    for way in card_effects(step.before):
        is_tempting = way.is_from_the_waste or way.goes_home or way.turns_up
        if is_tempting and not way.parks:  # any card can go to a cell, so nobody expects it
            by_card.setdefault((way.card, way.move.source), []).append(way)
    for ways in sorted(by_card.values(), key=lambda ways: not ways[0].is_from_the_waste):
        loses_its_place = not step.goes_home and all(
            way.move.target == step.move.target and way.move.source != step.move.source
            for way in ways
        )
        if loses_its_place or not step.card:
            return ways
    return []


def _until_played(place: int, plan: list[Effect]) -> tuple[list[Effect], Effect | None]:
    """The plan before it plays the card at this place in the talon, and that play, if any."""
    for index, effect in enumerate(plan):
        if effect.is_from_the_waste:
            if _drawn(effect.before) == place:
                return plan[:index], effect
            place -= _drawn(effect.before) < place
    return plan, None


def _place_is_needed(passed: Effect, plan: Sequence[Effect]) -> str:
    if passed.goes_home:
        return ""
    waits, pile = f"The {label(passed.card)} waits", passed.move.target
    for effect in plan:
        if effect.move.source == passed.move.source and not passed.is_from_the_waste:
            break  # the plan moves that card first
        if effect.move.target == pile:
            other = "other " if effect.card == passed.card else ""
            return f"{waits}: its place in {pile} is for the {other}{label(effect.card)}."
        if effect.move.source == pile:
            if not effect.goes_home:
                break  # they might have moved together
            return f"{waits}: it would cover the {label(effect.card)}, which the plan sends home."
    return ""


def _draws_are_needed(passed: Effect, plan: Sequence[Effect]) -> str:
    """Whether the next card that the plan draws to would no longer come up in its pass."""
    play = next((effect for effect in plan if effect.is_from_the_waste), None)
    if not passed.is_from_the_waste or play is None:
        return ""
    place = _drawn(play.before) - (_drawn(play.before) > _drawn(passed.before))
    taken, its_pass = passed.after, play.before.pass_number
    unlimited = taken.rules.unlimited_passes
    stops = [(_drawn(taken), taken.pass_number), *(stop[1:] for stop in trip(taken))]
    if any(at == place and (unlimited or number == its_pass) for at, number in stops):
        return ""
    when = "" if unlimited else f" in pass {its_pass}"
    return (
        f"Taking the {label(passed.card)} would shift the draws, "
        f"which would then miss the {label(play.card)}{when}."
    )


def _can_wait(passed: Effect, moves: Sequence[Move], own: Effect | None) -> str:
    now, rules, card = parts_of(passed.before), passed.before.rules, label(passed.card)
    can_wait = f"The {card} can wait"
    if own:
        is_later_pass = own.before.pass_number > now.pass_number and not rules.unlimited_passes
        when = f"in pass {own.before.pass_number}" if is_later_pass else "later"
        return f"{can_wait}: it goes {whither(own)} {when}."
    if deals_rows(rules) and not moves[0].card:
        return f"The {card} could go {whither(passed)} first, but this plan does without it."
    end = after_all(passed.before, moves)
    if not passed.is_from_the_waste:
        still_fits = not objection(end, passed.move)
        return f"{can_wait}: it can still be played after this." if still_fits else ""
    is_later_pass = end.pass_number > now.pass_number and not rules.unlimited_passes
    if is_later_pass and _drawn(end) >= now.drawn:
        return ""  # the step draws past it twice
    later = rules.draws if rules.unlimited_passes else rules.draws[now.pass_number :]
    shifts = later and later[0] > 1 and now.stock
    if 1 not in later:
        return f"Taking the {card} would shift the next pass's draws." if shifts else ""
    if later[0] == 1:
        return f"{can_wait}: it comes up again in the next pass."
    text = f"{can_wait}: it comes up again by pass {now.pass_number + 1 + later.index(1)}"
    return text + (", and taking it now would shift the next pass's draws." if shifts else ".")


def _cost(passed: Effect) -> str:
    card, pile = label(passed.card), passed.move.target
    if passed.goes_home:
        return f"The {card} could go home, but this plan leaves it for now."
    if passed.onto:
        return f"Playing the {card} would cover the {label(passed.onto[-1])} in {pile}."
    return f"Playing the {card} would use up the empty {pile}."
