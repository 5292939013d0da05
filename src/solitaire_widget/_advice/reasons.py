"""What a move is good for, judged without any hidden card."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from itertools import chain

from .._engine.board import top_run
from .._engine.cards import DOWN, label, suit_of
from .._engine.effect import Effect
from .._engine.facts import after_legal, talon_of, waste_size
from .._engine.moves import Move
from .._engine.places import CELLS, HOME, WASTE, Place, card_code, cards_in, source_of, target_of
from .._engine.position import Position
from .._engine.referee import objection
from .._engine.stock import draws_blind

MOST_MOVES_AHEAD = 20


def effects(
    position: Position, line: Iterable[Move], card_moves: int, *, peek: bool = False
) -> Iterator[Effect]:
    """For so many card moves at most. Unless it peeks, it ends where a hidden card shows."""
    for move in line:
        if not card_moves or objection(position, move):
            return
        effect = Effect(position, move, after_legal(position, move))
        yield effect
        if effect.turns_up and not peek:
            return
        position, card_moves = effect.after, card_moves - bool(move.card)


def _places(move: Move) -> set[tuple[Place, int]]:
    """Each suit's foundations are a place of their own, and so is each card's cell."""
    part = {HOME: suit_of(card_code(move)), CELLS: card_code(move)}
    return {(end, part.get(end, 0)) for end in (source_of(move), target_of(move))}


def consequences(first: Effect, later: Iterable[Effect]) -> Iterator[Effect]:
    """The first move, and each later one that uses a place which it or another of these changed."""
    changed = _places(first.move)
    yield first
    for effect in later:
        if not effect.move.card:
            changed.discard((WASTE, 0))
        elif changed & _places(effect.move):
            changed |= _places(effect.move)
            yield effect


_NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905


class Purpose(Enum):
    """Kinds of move, the most promising first. `reason_for` has the words for a player."""

    TURN_UP = "turns up a card"
    FREE_PILE = "frees a pile"
    BRING_HOME = "brings a card home"
    JOIN_RUNS = "joins two runs"
    FREE_CELL = "frees a cell"
    PLAY_FROM_WASTE = "gets a card into play"
    SEE_STOCK = "shows more of the stock"
    UNCOVER = "uncovers a card"
    PASS_STOCK = "moves on through the stock"
    TAKE_BACK = "brings a card back to build on"
    REARRANGE = "rearranges a run"


def purpose_of(position: Position, moves: Sequence[Move]) -> Purpose:
    """Of the first card move."""
    move = next((move for move in moves if move.card), None)
    if move is None:
        return Purpose.SEE_STOCK if draws_blind(position) else Purpose.PASS_STOCK
    if source_of(move) == HOME:
        return Purpose.TAKE_BACK
    if source_of(move) == CELLS:
        return Purpose.BRING_HOME if target_of(move) == HOME else Purpose.FREE_CELL
    if source_of(move) == WASTE:
        return Purpose.BRING_HOME if target_of(move) == HOME else Purpose.PLAY_FROM_WASTE
    pile = cards_in(position, source_of(move))
    at = pile.rindex(card_code(move))
    to_cell = target_of(move) == CELLS
    builds = target_of(move) == HOME or bool(not to_cell and cards_in(position, target_of(move)))
    if not at:
        return Purpose.FREE_PILE if builds or to_cell else Purpose.REARRANGE
    if pile[at - 1] >= DOWN:
        return Purpose.TURN_UP
    if target_of(move) == HOME:
        return Purpose.BRING_HOME
    if not to_cell and top_run(pile, position.rules.runs)[0] != card_code(move):
        return Purpose.REARRANGE
    return Purpose.JOIN_RUNS if builds else Purpose.UNCOVER


def reason_for(position: Position, moves: Sequence[Move], line: Iterable[Move] = ()) -> str:
    """What a step achieves, to complete the sentence "It …".

    ``line`` is the plan that follows the step, with its automatic moves. It is read as far as
    the first hidden card that turns up, or the first move that isn't legal. The step's own draws
    are taken as given: if it goes on to play the card drawn, the caller knows that card.
    """
    draws = next((index for index, move in enumerate(moves) if move.card), None)
    if draws is None:
        return _reason_to_draw(position, moves, line)
    waste = position.waste
    for move in moves[:draws]:
        position = after_legal(position, move)
    first, *later = effects(position, chain(moves[draws:], line), MOST_MOVES_AHEAD)
    goals = _goals(first, later)
    if first.turns_up or first.after.is_won:
        return _goal(first)
    if first.empties:
        filler = next((e.move for e in later if target_of(e.move) == source_of(first.move)), None)
        opening = _goal(first) + (f" for the {label(card_code(filler))}" if filler else "")
        return (
            f"{opening}, and {_in_moves(goals[1], later)} {_goal(goals[1])}"
            if goals[1:]
            else opening
        )
    if len(goals) > 1:
        return f"{_goal(goals[0])} {_in_moves(goals[0], later)}, then {_goal(goals[-1])}"
    # Playing the only card drawn leaves the waste as the player sees it now.
    is_as_before = source_of(first.move) == WASTE and first.after.waste == waste
    uncovered = 0 if is_as_before else first.uncovers
    opening = _use_in_plan(first, uncovered, later) or _use_in_sight(first, uncovered)
    return f"{opening}, and {_in_moves(goals[0], later)} {_goal(goals[0])}" if goals else opening


def _goals(first: Effect, later: Sequence[Effect]) -> list[Effect]:
    """The first pile that the step helps to empty, and the last thing of note after that."""
    notable = [e for e in consequences(first, later) if e.empties or e.turns_up or e.after.is_won]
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


def destination(position: Position, move: Move) -> str:
    """As in "it goes …"."""
    if target_of(move) == HOME:
        return "home"
    if target_of(move) == CELLS:
        return "to a cell"
    pile = cards_in(position, target_of(move))
    return f"on the {label(pile[-1])}" if pile else f"to the empty {move.target}"


def _use_in_plan(first: Effect, uncovered: int, later: Sequence[Effect]) -> str | None:
    """The first move of the plan to use the card that the step uncovers, or the one it moves."""
    step, untouched = first.move, {source_of(first.move), target_of(first.move)} - {HOME, CELLS}
    cells = first.before.rules.cells
    for effect in later:
        move = effect.move
        if move.card and uncovered and source_of(step) in untouched:
            uncovers = f"uncovers the {label(uncovered)}"
            if target_of(move) == source_of(step):
                return f"{uncovers} for the {label(card_code(move))}"
            if source_of(move) == source_of(step):
                whither = destination(effect.before, move)
                if card_code(move) == uncovered:
                    return f"{uncovers}, which goes {whither}"
                return f"frees the run from the {label(card_code(move))} to go {whither}"
        if move.card and target_of(move) == target_of(step) and target_of(step) in untouched:
            return f"makes a place for the {label(card_code(move))}"
        if target_of(move) == target_of(step) == HOME and card_code(move) == card_code(step) + 1:
            first_home, next_home = label(card_code(step)), label(card_code(move))
            return f"brings the {first_home} home, for the {next_home} to follow"
        if source_of(step) == CELLS == target_of(move) and len(first.before.cells) == cells:
            return f"frees a cell for the {label(card_code(move))}"
        untouched -= {source_of(move), target_of(move)}
    return None


def _use_in_sight(first: Effect, uncovered: int) -> str:
    """With no plan to go by: a move that the step makes possible, or else what it does."""
    step, card, end = first.move, label(card_code(first.move)), first.after
    was_legal = set(first.before.legal_moves())
    new = [m for m in end.legal_moves() if m.card and source_of(m) not in (HOME, target_of(step))]
    new = [m for m in new if target_of(m) != CELLS]  # any card can
    new = sorted((m for m in new if m not in was_legal), key=lambda move: target_of(move) != HOME)
    uncovers = f"uncovers the {label(uncovered)}" if uncovered else ""
    for move in new:
        if uncovers and source_of(move) == source_of(step) and card_code(move) == uncovered:
            return f"{uncovers}, which can go {destination(end, move)}"
        if uncovers and target_of(move) == source_of(step):
            return f"{uncovers}, which can take the {label(card_code(move))}"
        if target_of(move) == target_of(step) == HOME and card_code(move) == card_code(step) + 1:
            return f"brings the {card} home, so the {label(card_code(move))} can follow"
        if target_of(move) == target_of(step) not in (HOME, CELLS):
            return f"makes a place for the {label(card_code(move))}"
    if target_of(step) == HOME:
        gain = "frees a cell" if source_of(step) == CELLS else uncovers
        return f"brings the {card} home" + (f" and {gain}" if gain else "")
    if source_of(step) == CELLS:
        return "frees a cell"
    if source_of(step) == WASTE:
        return f"gets the {card} out of the waste" + (f" and {uncovers}" if uncovers else "")
    if source_of(step) == HOME:
        return f"brings the {card} back to build on"
    return (
        f"{uncovers} in {step.source}"
        if uncovers
        else f"moves all of {step.source} to {step.target}"
    )


def _reason_to_draw(position: Position, draws: Sequence[Move], line: Iterable[Move]) -> str:
    plan = list(effects(position, chain(draws, line), 1))
    if any(effect.turns_up for effect in plan[: len(draws)]):
        return "shows more of the stock"
    if (last := plan[-1]).move.card and source_of(last.move) == WASTE:
        whither = destination(last.before, last.move)
        return f"leads to the {label(card_code(last.move))}, which goes {whither}"
    end = plan[len(draws) - 1].after
    if waste_size(end):
        return f"brings the {label(talon_of(end)[waste_size(end) - 1])} to the top of the waste"
    return "starts another pass through the stock"
