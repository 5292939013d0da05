"""A hint, and its words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice, tee

from .._engine.cards import label
from .._engine.facts import talon_of, unseen_count, waste_size
from .._engine.moves import DRAW, REDEAL, Move, Moves
from .._engine.places import CELLS, HOME, WASTE, card_code, cards_in, source_of, target_of
from .._engine.position import Position
from .._engine.stock import draws_blind
from .._engine.text.english import PrintsAnywhere, counted
from .choices import after
from .passed_up import why_passed_up
from .reasons import reason_for

PEEKED = "The solver looked at hidden cards."
_SOURCES = {WASTE: "the waste", HOME: "its foundation", CELLS: "its cell"}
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

    @property
    def first_step(self) -> Moves:
        """`moves` as far as the first card move. That is all, unless `needs_autoplay_off`."""
        return _first_step(self.moves)

    def __repr__(self) -> str:
        return self.text


def _source(move: Move) -> str:
    return _SOURCES.get(source_of(move)) or move.source


def _destination(position: Position, move: Move) -> str:
    if target_of(move) == HOME:
        return "a foundation"
    if target_of(move) == CELLS:
        return "a cell"
    pile = cards_in(position, target_of(move))
    return f"{label(pile[-1])} in {move.target}" if pile else f"the empty {move.target}"


def _effort(end: Position, draws: Sequence[Move]) -> str:
    effort = counted(draws.count(DRAW), "draw")
    if REDEAL in draws:
        effort += (
            " and a redeal" if end.rules.unlimited_passes else f", into pass {end.pass_number}"
        )
    return effort


def _drawing(end: Position, draws: Sequence[Move]) -> str:
    return f"draw until {label(talon_of(end)[waste_size(end) - 1])} ({_effort(end, draws)})"


def instruction(position: Position, moves: Sequence[Move]) -> str:
    """The draws and the first card move, in lower case and without a full stop."""
    move = next((move for move in moves if move.card), None)
    draws = moves[: moves.index(move)] if move else moves
    if move is None and len(draws) == 1:
        return "draw" if draws[0] is DRAW else "turn the waste over"
    drawn = after(position, draws)
    if move is None:
        return (
            _drawing(drawn, draws)
            if waste_size(drawn)
            else f"draw to the end, then redeal ({counted(draws.count(DRAW), 'draw')})"
        )
    if draws:
        return f"{_drawing(drawn, draws)}, then play it to {_destination(drawn, move)}"
    return f"move {label(card_code(move))} from {_source(move)} to {_destination(position, move)}"


def brief_instruction(position: Position, moves: Sequence[Move]) -> str:
    """For any draws and one move, where an arrow shows the rest."""
    *draws, move = moves
    if not move.card:
        return instruction(position, moves)
    whither = {HOME: "home", CELLS: "to a cell"}.get(target_of(move), f"to {move.target}")
    text = f"{label(card_code(move))} {whither}"
    if draws:
        return f"{text} after {_effort(after(position, draws), draws)}"
    return f"{text} from {_source(move)}"


def shortened(moves: Sequence[Move]) -> str:
    """Runs of draws are counted, so that the card moves of a long step still show."""
    words: list[str] = []
    for move, run in groupby(moves):
        words.append(f"{count} draws" if (count := len(list(run))) > 1 else move)
    return " ".join(words if len(words) <= 8 else [*words[:5], "…", *words[-2:]])


def _first_step(moves: Sequence[Move]) -> Moves:
    end = next((index for index, move in enumerate(moves, 1) if move.card), len(moves))
    return Moves(moves[:end])


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def _explained(
    position: Position, step: Moves, line: Iterable[Move], what: str, peek: bool
) -> tuple[str, str]:
    """The sentences that say what to do and why, and the reason alone. Long ones are cut down."""
    line, same_line = tee(line)
    passed_up = why_passed_up(position, step, same_line, peek=peek)
    named = step
    if not step[-1].card and (peek or not draws_blind(position)):
        # It draws to a card that automatic play takes.
        named = Moves([*step, *islice(line, 1)])
    reason = reason_for(position, named, line)
    if len(f"{what}. It {reason}. {passed_up}") > _ROOM:
        reason = reason_for(position, named)
    if len(text := f"{what}. It {reason}. {passed_up}") > _ROOM:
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
    step = _first_step(moves)
    rest, what = moves[len(step) :], _capitalised(instruction(position, step))
    text, reason = _explained(position, step, chain(rest, line), what, peek=True)
    peeked = unseen_count(position) > 0
    sentences = [
        text,
        "The only win found needs automatic play off." if needs_autoplay_off else "",
        _the_rest(rest) if rest else "",
        PEEKED if peeked else "",
    ]
    text = " ".join(filter(None, sentences))
    return Hint(Moves(moves), text, False, peeked, needs_autoplay_off, reason)


def without_the_rest(hint: Hint) -> Hint:
    """Its first step alone, for a player who switches automatic play off."""
    step = hint.first_step
    text = hint.text.replace(f" {_the_rest(hint.moves[len(step) :])}", "")
    return replace(hint, moves=step, text=text)


def guessed_hint(position: Position, moves: Sequence[Move], why: str = "") -> Hint:
    what = f"A guess{why and f', as {why}'}: {instruction(position, moves)}"
    text, reason = _explained(position, Moves(moves), (), what, peek=False)
    return Hint(Moves(moves), text, is_guess=True, reason=reason)


def fair_hint(position: Position, moves: Sequence[Move], line: Iterable[Move]) -> Hint:
    """The start of the planner's moves. It must not name a card that has yet to be drawn."""
    step = _first_step(moves)
    if draws_blind(position) and len(step) > 1 and not step[-1].card:
        what = f"Draw through the stock ({_effort(after(position, step), step)})"
    else:
        what = _capitalised(instruction(position, step))
    text, reason = _explained(position, step, chain(moves[len(step) :], line), what, peek=False)
    return Hint(step, text, is_guess=True, reason=reason)
