"""A hint, and its words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, tee

from .._engine.board import unseen_count
from .._engine.moves import DRAW, Move, Moves
from .._engine.policies import deals_rows
from .._engine.position import Position
from .._engine.stock import draws_blind
from .._engine.text.english import PrintsAnywhere, counted
from .passed_up import why_passed_up
from .reasons import reason_for
from .words import instruction, shortened

PEEKED = "The solver looked at hidden cards."
_ROOM = 200  # characters, for what to do and why


@dataclass(frozen=True, repr=False)
class Hint(PrintsAnywhere):
    """What to play next.

    Attributes
    ----------
    moves
        For `Game.play`: usually some draws and one card move.
    text
        All of them in words, and why.
    is_guess
        Whether no win is known behind it.
    used_hidden_cards
        Whether it rests on cards that the player has not seen.
    needs_autoplay_off
        Whether automatic play would spoil the only win found. `moves` then runs on until
        automatic play can do no harm, so playing it whole is still safe.
    reason
        What it achieves, such as "empties t5 in four moves, then turns up a card in t2".
    """

    moves: Moves
    text: str
    is_guess: bool = False
    used_hidden_cards: bool = False
    needs_autoplay_off: bool = False
    reason: str = ""
    _deals_rows: bool = False

    @property
    def first_step(self) -> Moves:
        """`moves` as far as the first card move or row: all of it, unless `needs_autoplay_off`."""
        return first_step(self.moves, self._deals_rows)

    def __repr__(self) -> str:
        return self.text


def first_step(moves: Sequence[Move], rows: bool) -> Moves:
    end = next((index for index, move in enumerate(moves, 1) if move.card or rows), len(moves))
    return Moves(moves[:end])


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def hinted_reason(
    position: Position, step: Sequence[Move], line: Iterable[Move], peek: bool = False
) -> str:
    line = iter(line)
    if not step[-1].card and (peek or not draws_blind(position)):
        step = [*step, *islice(line, 1)]  # it draws to a card that automatic play takes
    return reason_for(position, step, line)


def _explained(
    position: Position, step: Moves, line: Iterable[Move], what: str, peek: bool
) -> tuple[str, str]:
    """The sentences that say what to do and why, and the reason alone. Long ones are cut down."""
    line, same_line = tee(line)
    passed_up = why_passed_up(position, step, same_line, peek=peek)
    reason = hinted_reason(position, step, line, peek)
    if len(text := f"{what}. It {reason}. {passed_up}") > _ROOM:
        text = f"{what}. It {reason_for(position, step)}. {passed_up}"
    if len(text) > _ROOM:
        text = f"{what}. {passed_up}"
    return text.rstrip(), reason


def _the_rest(moves: Sequence[Move]) -> str:
    cards, draws = sum(bool(move.card) for move in moves), moves.count(DRAW)
    effort = counted(cards, "more card move") + (f" and {counted(draws, 'draw')}" if draws else "")
    return f"With it on, go straight on with {effort}: {shortened(moves)}."


def winning_hint(
    position: Position, moves: Sequence[Move], line: Iterable[Move], needs_autoplay_off: bool
) -> Hint:
    """``line`` is the rest of the win, with its automatic moves."""
    step = first_step(moves, rows := deals_rows(position.rules))
    rest, what = moves[len(step) :], _capitalised(instruction(position, step, peek=True))
    text, reason = _explained(position, step, chain(rest, line), what, peek=True)
    peeked = unseen_count(position) > 0
    sentences = [
        text,
        "The only win found needs automatic play off." if needs_autoplay_off else "",
        _the_rest(rest) if rest else "",
        PEEKED if peeked else "",
    ]
    text = " ".join(filter(None, sentences))
    return Hint(Moves(moves), text, False, peeked, needs_autoplay_off, reason, rows)


def without_the_rest(hint: Hint) -> Hint:
    """Its first step alone, for a player who switches automatic play off."""
    step = hint.first_step
    text = hint.text.replace(f" {_the_rest(hint.moves[len(step) :])}", "")
    return replace(hint, moves=step, text=text)


def guessed_hint(position: Position, moves: Sequence[Move], why: str = "") -> Hint:
    what = f"A guess{why and f', as {why}'}: {instruction(position, moves)}"
    text, reason = _explained(position, Moves(moves), (), what, peek=False)
    return Hint(Moves(moves), text, is_guess=True, reason=reason)


def fair_hint(position: Position, step: Moves, line: Iterable[Move], wins: bool) -> Hint:
    what = _capitalised(instruction(position, step))
    text, reason = _explained(position, step, line, what, peek=False)
    return Hint(step, text, is_guess=not wins, reason=reason)
