"""What a move is good for, judged without any hidden card. It claims nothing that held already."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from .._engine.board import Board, after_all, parts_of, top_run
from .._engine.cards import SUIT_SYMBOLS, label, suit_of
from .._engine.effect import Effect, card_effects, has_a_place
from .._engine.foundations import wanted_cards
from .._engine.moves import Move, place_of
from .._engine.policies import deals_rows, gathers_suits
from .._engine.position import Position
from .._engine.referee import objection
from .._engine.text.english import counted
from .words import whither

MOST_MOVES_AHEAD = 20
_NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905


def effects(
    position: Board[Any], line: Iterable[Move], card_moves: int, *, peek: bool = False
) -> Iterator[Effect]:
    """Of a plan, for so many card moves at most. Unless it peeks, a hidden card ends it."""
    for move in line:
        if not card_moves or objection(position, move):
            return
        effect = Effect(position, move)
        yield effect
        if effect.turns_up and not peek:
            return
        position, card_moves = effect.after, card_moves - bool(move.card)


def _consequences(first: Effect, later: Iterable[Effect]) -> Iterator[Effect]:
    """The first move, and each later one that uses a place which it or another of these changed."""
    changed = first.places
    yield first
    for effect in later:
        if not effect.card:
            changed -= effect.places
        elif changed & effect.places:
            changed |= effect.places
            yield effect


def reason_for(position: Position, moves: Sequence[Move], line: Iterable[Move] = ()) -> str:
    """What a step achieves, to complete the sentence "It …".

    ``line`` is the plan that follows the step, with its automatic moves. It is read as far as
    the first hidden card that turns up, or the first move that isn't legal. The step's own draws
    are taken as given: if it goes on to play the card drawn, the caller knows that card.
    """
    draws = next((index for index, move in enumerate(moves) if move.card), None)
    if draws != 0 and deals_rows(position.rules):
        row = min(len(position.stock), len(position.tableau))
        return f"brings {counted(row, 'card')} into play"
    if draws is None:
        return _reason_to_draw(position, moves, line)
    drawn = after_all(position, moves[:draws])
    first, *later = effects(drawn, chain(moves[draws:], line), MOST_MOVES_AHEAD)
    goals = _goals(first, later)
    if first.turns_up or first.after.is_won:
        return _goal(first)
    if first.empties:
        filler = next((e.card for e in later if e.move.target == first.move.source), 0)
        is_needed = filler and not has_a_place(first.before, filler)
        opening = _goal(first) + (f" for the {label(filler)}" if is_needed else "")
        return (
            f"{opening}, and {_in_moves(goals[1], later)} {_goal(goals[1])}"
            if goals[1:]
            else opening
        )
    if len(goals) > 1:
        return f"{_goal(goals[0])} {_in_moves(goals[0], later)}, then {_goal(goals[-1])}"
    # The card beneath was on top already, or drawing will bring it there anyway.
    is_no_gain = position.rules.unlimited_passes or first.after.waste == position.waste
    uncovered = 0 if first.is_from_the_waste and is_no_gain else first.uncovers
    opening = (
        _use_to_a_suit(first)
        or _use_in_plan(first, uncovered, later)
        or _use_in_sight(first, uncovered)
    )
    return f"{opening}, and {_in_moves(goals[0], later)} {_goal(goals[0])}" if goals else opening


def _goals(first: Effect, later: Sequence[Effect]) -> list[Effect]:
    """The first pile that the step helps to empty, and the last thing of note after that."""
    was_empty = {f"t{n}" for n, pile in enumerate(first.before.tableau, 1) if not pile}
    notable = [
        e
        for e in _consequences(first, later)
        if (e.empties and e.move.source not in was_empty) or e.turns_up or e.after.is_won
    ]
    others = [e for e in notable[1:] if _goal(e) != _goal(notable[0])]
    final = [e for e in others if e.turns_up or e.after.is_won]
    return notable[:1] + (final or others)[:1]


def _goal(effect: Effect) -> str:
    if effect.after.is_won:
        return "wins the game"
    source = effect.move.source
    return f"turns up a card in {source}" if effect.turns_up else f"empties {source}"


def _in_moves(goal: Effect, later: Sequence[Effect]) -> str:
    """The step's own card move is the first."""
    way = later[: later.index(goal) + 1]
    count = 1 + sum(bool(effect.move.card) for effect in way)
    unit = "moves" if count > len(way) else "card moves"
    return f"in {_NUMBERS[count] if count < len(_NUMBERS) else count} {unit}"


def _follows_home(first: Effect, second: Effect) -> bool:
    is_next = first.goes_home and second.goes_home and second.card == first.card + 1
    return is_next and second.card not in wanted_cards(parts_of(first.before).homes)


def _use_to_a_suit(first: Effect) -> str | None:
    """Where whole suits go home."""
    rules, suit = first.before.rules, SUIT_SYMBOLS[suit_of(first.card)]
    if first.goes_home and gathers_suits(rules):
        return f"brings a whole suit of {suit} home"
    if not first.joins_its_suit:
        return None
    pile = parts_of(first.after).piles[place_of(first.move.target)]
    length = len(top_run(pile, "same-suit"))
    if length == rules.ranks:
        return f"completes a suit of {suit}"
    is_on_top = first.card in pile[-length:]  # in a group, other cards may lie on it
    return f"makes a run of {length} in {suit}" if is_on_top else None


def _use_in_plan(first: Effect, uncovered: int, later: Sequence[Effect]) -> str | None:
    """The first move of the plan to use the card that the step uncovers, or the one it moves."""
    source, target = first.move.source, first.move.target
    untouched = {source, target} & first.places  # a foundation or a cell is no place to build
    had_no_cell = len(first.before.cells) == first.before.rules.cells
    for effect in later:
        move, card = effect.move, label(effect.card)
        needs_a_place = move.card and not has_a_place(first.before, effect.card)
        if move.card and uncovered and source in untouched:
            uncovers = f"uncovers the {label(uncovered)}"
            if move.target == source and needs_a_place:
                return f"{uncovers} for the {card}"
            if move.source == source and effect.card == uncovered:
                return f"{uncovers}, which goes {whither(effect)}"
            if move.source == source and objection(first.before, move):
                return f"frees the run from the {card} to go {whither(effect)}"
        if needs_a_place and move.target == target and target in untouched:
            return f"makes a place for the {card}"
        if _follows_home(first, effect):
            return f"brings the {label(first.card)} home, for the {card} to follow"
        if first.leaves == "cell" and effect.parks and had_no_cell:
            return f"frees a cell for the {card}"
        untouched -= {move.source, move.target}
    return None


def _use_in_sight(first: Effect, uncovered: int) -> str:
    """With no plan to go by: a move that the step makes possible, or else what it does."""
    step, card = first.move, label(first.card)
    was_legal = set(first.before.legal_moves())
    new = [e for e in card_effects(first.after) if e.move not in was_legal and not e.parks]
    new = [e for e in new if e.leaves != "home" and e.move.source != step.target]
    uncovers = f"uncovers the {label(uncovered)}" if uncovered else ""
    for effect in sorted(new, key=lambda effect: not effect.goes_home):
        if uncovers and effect.move.source == step.source and effect.card == uncovered:
            return f"{uncovers}, which can go {whither(effect)}"
        needs_a_place = not has_a_place(first.before, effect.card)
        if uncovers and effect.move.target == step.source and needs_a_place:
            return f"{uncovers}, which can take the {label(effect.card)}"
        if _follows_home(first, effect):
            return f"brings the {card} home, so the {label(effect.card)} can follow"
        if effect.move.target == step.target and effect.onto and needs_a_place:
            return f"makes a place for the {label(effect.card)}"
    if first.goes_home:
        gain = "frees a cell" if first.leaves == "cell" else uncovers
        return f"brings the {card} home" + (f" and {gain}" if gain else "")
    return {
        "cell": "frees a cell",
        "waste": f"gets the {card} out of the waste" + (f" and {uncovers}" if uncovers else ""),
        "home": f"brings the {card} back to build on",
        "nothing": f"moves all of {step.source} to {step.target}",
    }.get(first.leaves, f"{uncovers} in {step.source}")


def _reason_to_draw(position: Position, draws: Sequence[Move], line: Iterable[Move]) -> str:
    plan = list(effects(position, chain(draws, line), 1))
    if any(effect.turns_up for effect in plan[: len(draws)]):
        return "shows more of the stock"
    if (last := plan[-1]).is_from_the_waste:
        return f"leads to the {label(last.card)}, which goes {whither(last)}"
    if waste := parts_of(plan[len(draws) - 1].after).waste:
        return f"brings the {label(waste[-1])} to the top of the waste"
    return "starts another pass through the stock"
