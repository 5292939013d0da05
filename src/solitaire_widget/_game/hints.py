"""A hint, and its one sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import groupby

from .._engine.cards import label
from .._engine.console import PrintsAnywhere
from .._engine.moves import DRAW, HOME, REDEAL, WASTE, Move, Moves, place_name
from .._engine.position import Position
from .._engine.text.english import counted
from .advice.choices import reason_for

PEEKED = "The solver looked at hidden cards."


@dataclass(frozen=True, repr=False)
class Hint(PrintsAnywhere):
    """What to play next.

    Attributes
    ----------
    moves
        For `Game.play`: usually some draws and one card move.
    text
        The same in words.
    is_guess
        Whether no win is known behind it.
    used_hidden_cards
        Whether it rests on cards that the player has not seen.
    needs_autoplay_off
        Whether automatic play would spoil the only win found. `moves` then runs on until
        automatic play can do no harm, so playing it whole is still safe.
    reason
        What its first card move does, such as "frees a pile".
    """

    moves: Moves
    text: str
    is_guess: bool = False
    used_hidden_cards: bool = False
    needs_autoplay_off: bool = False
    reason: str = ""

    def __repr__(self) -> str:
        return self.text


def _source(move: Move) -> str:
    return {WASTE: "the waste", HOME: "its foundation"}.get(move._from) or place_name(move._from)


def _destination(position: Position, move: Move) -> str:
    if move._to == HOME:
        return "a foundation"
    pile = position._piles[move._to]
    return f"{label(pile[-1])} in {move.target}" if pile else f"the empty {move.target}"


def _effort(end: Position, draws: Sequence[Move]) -> str:
    effort = counted(draws.count(DRAW), "draw")
    if REDEAL in draws:
        effort += " and a redeal" if end._rules.unlimited_passes else f", into pass {end._pass}"
    return effort


def _drawing(end: Position, draws: Sequence[Move]) -> str:
    return f"draw until {label(end._talon[end._drawn - 1])} ({_effort(end, draws)})"


def instruction(position: Position, moves: Sequence[Move]) -> str:
    """The draws and the first card move, in lower case and without a full stop."""
    move = next((move for move in moves if move.card), None)
    draws = moves[: moves.index(move)] if move else moves
    if move is None and len(draws) == 1:
        return "draw" if draws[0] is DRAW else "turn the waste over"
    drawn = position
    for draw in draws:
        drawn = drawn._after(draw)
    if move is None:
        return _drawing(drawn, draws) if drawn._drawn else "draw, then redeal"
    if draws:
        return f"{_drawing(drawn, draws)}, then play it to {_destination(drawn, move)}"
    return f"move {label(move._code)} from {_source(move)} to {_destination(position, move)}"


def brief_instruction(position: Position, moves: Sequence[Move]) -> str:
    """For any draws and one move, where an arrow shows the rest."""
    *draws, move = moves
    if not move.card:
        return instruction(position, moves)
    text = f"{label(move._code)} {'home' if move._to == HOME else f'to {move.target}'}"
    if draws:
        return f"{text} after {_effort(reduce(Position._after, draws, position), draws)}"
    return f"{text} from {_source(move)}"


def shortened(moves: Sequence[Move]) -> str:
    """Runs of draws are counted, so that the card moves of a long step still show."""
    words: list[str] = []
    for move, run in groupby(moves):
        words.append(f"{count} draws" if (count := len(list(run))) > 1 else move)
    return " ".join(words if len(words) <= 8 else [*words[:5], "…", *words[-2:]])


def winning_hint(position: Position, moves: Sequence[Move], needs_autoplay_off: bool) -> Hint:
    text = instruction(position, moves)
    if needs_autoplay_off:
        text = f"the only win found needs automatic play off: {text}"
    peeked = position._unseen_count() > 0
    reason = reason_for(position, moves)
    text = f"{text[0].upper()}{text[1:]}. It {reason}." + (f" {PEEKED}" if peeked else "")
    return Hint(Moves(moves), text, False, peeked, needs_autoplay_off, reason)


def guessed_hint(position: Position, moves: Sequence[Move], why: str) -> Hint:
    reason = reason_for(position, moves)
    text = f"A guess, as {why}: {instruction(position, moves)}. It {reason}."
    return Hint(Moves(moves), text, is_guess=True, reason=reason)


def fair_hint(position: Position, moves: Sequence[Move]) -> Hint:
    """The start of the planner's moves. It must not name a card that has yet to be drawn."""
    card_moves = [index for index, move in enumerate(moves) if move.card]
    if card_moves:
        moves = moves[: card_moves[0] + 1]
    blind = not card_moves and len(moves) > 1
    text = "draw through the stock to see it" if blind else instruction(position, moves)
    reason = reason_for(position, moves)
    text = f"The planner's best guess, without peeking: {text}. It {reason}."
    return Hint(Moves(moves), text, is_guess=True, reason=reason)
