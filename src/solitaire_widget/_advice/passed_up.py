"""Why a hint passes up a move that a player would expect it to make."""

from collections.abc import Iterable, Sequence
from itertools import chain

from .._engine.cards import label
from .._engine.effect import Effect
from .._engine.facts import after_legal, talon_of, waste_size
from .._engine.moves import Move
from .._engine.places import CELLS, HOME, WASTE, Place, card_code, cards_in, source_of, target_of
from .._engine.position import Position
from .._engine.referee import objection
from .._engine.stock import trip
from .choices import after
from .reasons import MOST_MOVES_AHEAD, destination, effects


def why_passed_up(
    position: Position, moves: Sequence[Move], line: Iterable[Move] = (), *, peek: bool = False
) -> str:
    """A sentence, or "" if nothing is passed up. ``line`` is the plan that follows the moves."""
    if not (ways := _passed_up(position, moves)):
        return ""
    plan = list(effects(position, chain(moves, line), MOST_MOVES_AHEAD, peek=peek))
    own_move = None
    if source_of(ways[0]) == WASTE:
        plan, own_move = _until_played(waste_size(position), plan)
    return (
        (_place_is_needed(position, ways[0], plan) if len(ways) == 1 else "")
        or _draws_are_needed(position, ways[0], plan)
        or _can_wait(position, ways[0], moves, own_move)
        or _cost(position, ways[0])
    )


def _passed_up(position: Position, moves: Sequence[Move]) -> list[Move]:
    """The moves of one card that the step draws past, or leaves with nowhere to go."""
    step = moves[0]
    by_card: dict[tuple[int, Place], list[Move]] = {}
    for move in position.legal_moves():
        if target_of(move) == CELLS:
            continue  # any card can go there, so nobody expects it
        if move.card and (card_code(move), source_of(move)) != (card_code(step), source_of(step)):
            is_tempting = source_of(move) == WASTE or target_of(move) == HOME
            if is_tempting or Effect(position, move, after_legal(position, move)).turns_up:
                by_card.setdefault((card_code(move), source_of(move)), []).append(move)
    for ways in sorted(by_card.values(), key=lambda ways: source_of(ways[0]) != WASTE):
        if not step.card:
            return ways
        is_elsewhere = source_of(ways[0]) != source_of(step)
        if is_elsewhere and all(target_of(way) == target_of(step) != HOME for way in ways):
            return ways
    return []


def _until_played(place: int, plan: list[Effect]) -> tuple[list[Effect], Effect | None]:
    """The plan before it plays the card at this place in the talon, and that play, if any."""
    for index, effect in enumerate(plan):
        if effect.move.card and source_of(effect.move) == WASTE:
            if waste_size(effect.before) == place:
                return plan[:index], effect
            place -= waste_size(effect.before) < place
    return plan, None


def _place_is_needed(position: Position, passed: Move, plan: Sequence[Effect]) -> str:
    if target_of(passed) == HOME:
        return ""
    waits, pile = f"The {label(card_code(passed))} waits", cards_in(position, target_of(passed))
    for _, move, _ in plan:
        if move.card and source_of(move) == source_of(passed) != WASTE:
            break  # the plan moves that card first
        if target_of(move) == target_of(passed):
            other = "other " if card_code(move) == card_code(passed) else ""
            return (
                f"{waits}: its place in {move.target} is for the {other}{label(card_code(move))}."
            )
        if source_of(move) == target_of(passed):
            if target_of(move) != HOME:
                break  # they might have moved together
            return f"{waits}: it would cover the {label(pile[-1])}, which the plan sends home."
    return ""


def _draws_are_needed(position: Position, passed: Move, plan: Sequence[Effect]) -> str:
    """Whether the next card that the plan draws to would no longer come up in its pass."""
    play = next((e for e in plan if e.move.card and source_of(e.move) == WASTE), None)
    if source_of(passed) != WASTE or play is None:
        return ""
    place = waste_size(play.before) - (waste_size(play.before) > waste_size(position))
    taken, unlimited = after_legal(position, passed), position.rules.unlimited_passes
    stops = [(waste_size(taken), taken.pass_number), *(stop[1:] for stop in trip(taken))]
    if any(
        at == place and (unlimited or number == play.before.pass_number) for at, number in stops
    ):
        return ""
    when = "" if unlimited else f" in pass {play.before.pass_number}"
    return (
        f"Taking the {label(card_code(passed))} would shift the draws, "
        f"which would then miss the {label(card_code(play.move))}{when}."
    )


def _can_wait(position: Position, passed: Move, moves: Sequence[Move], own: Effect | None) -> str:
    can_wait, rules = f"The {label(card_code(passed))} can wait", position.rules
    if own:
        is_later_pass = own.before.pass_number > position.pass_number and not rules.unlimited_passes
        when = f"in pass {own.before.pass_number}" if is_later_pass else "later"
        return f"{can_wait}: it goes {destination(own.before, own.move)} {when}."
    end = after(position, moves)
    if source_of(passed) != WASTE:
        return "" if objection(end, passed) else f"{can_wait}: it can still be played after this."
    if (
        not rules.unlimited_passes
        and end.pass_number > position.pass_number
        and waste_size(end) >= waste_size(position)
    ):
        return ""  # the step draws past it twice
    later = rules.draws if rules.unlimited_passes else rules.draws[position.pass_number :]
    shifts = later and later[0] > 1 and waste_size(position) < len(talon_of(position))
    if 1 not in later:
        return (
            f"Taking the {label(card_code(passed))} would shift the next pass's draws."
            if shifts
            else ""
        )
    if later[0] == 1:
        return f"{can_wait}: it comes up again in the next pass."
    text = f"{can_wait}: it comes up again by pass {position.pass_number + 1 + later.index(1)}"
    return text + (", and taking it now would shift the next pass's draws." if shifts else ".")


def _cost(position: Position, passed: Move) -> str:
    card = label(card_code(passed))
    if target_of(passed) == HOME:
        return f"The {card} could go home, but this plan leaves it for now."
    if pile := cards_in(position, target_of(passed)):
        return f"Playing the {card} would cover the {label(pile[-1])} in {passed.target}."
    return f"Playing the {card} would use up the empty {passed.target}."
