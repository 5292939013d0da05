"""What a move may turn up, to a player who has only a `View`."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Generic, NamedTuple

from .board import B, hidden_cards, parts_of
from .cards import DOWN, Card, label
from .errors import SolitaireError
from .moves import Move
from .policies import deals_rows
from .text.english import counted

MOST_OUTCOMES = 1_000_000


class TurnUp(NamedTuple, Generic[B]):
    probability: Fraction
    cards: bytes
    view: B


def _sequences(unseen: Counter[int], length: int) -> Iterator[tuple[Fraction, bytes]]:
    if not length:
        yield Fraction(1), b""
        return
    for code, copies in unseen.most_common():
        for probability, rest in _sequences(unseen - Counter([code]), length - 1):
            yield Fraction(copies, unseen.total()) * probability, bytes([code]) + rest


def _sequence_count(unseen: Counter[int], length: int) -> int:
    ways = [1] + [0] * length  # by length, with the cards so far
    for copies in unseen.values():
        ways = [
            sum(math.comb(size, used) * ways[size - used] for used in range(min(copies, size) + 1))
            for size in range(length + 1)
        ]
    return ways[length]


class Reveal(Generic[B]):
    """A legal move made on a view, with blanks for the cards that it turns up."""

    def __init__(self, view: B, move: Move) -> None:
        self._before = view
        # A hidden card that turns up becomes code 0 in a pile, and stays DOWN in the waste.
        self._after = after = view._after(move)
        turned = sum(pile.endswith(b"\0") for pile in after._piles)
        self._blanks = turned + after._talon.count(DOWN, 0, after._drawn)

    def _unseen(self) -> list[int]:
        return hidden_cards(self._before) if self._blanks else []

    @property
    def is_gamble(self) -> bool:
        return len(set(self._unseen())) > 1

    def check_can_be_listed(self) -> None:
        if self._blanks < 2 or not deals_rows(self._before.rules):
            return
        if (count := _sequence_count(Counter(self._unseen()), self._blanks)) > MOST_OUTCOMES:
            raise SolitaireError(
                f"a row of {self._blanks} cards has {count:,} outcomes, too many to list. For "
                "one at random, use view.sample(rng).apply('draw').view(); mcts does so"
            )

    def outcomes(self) -> Iterator[TurnUp[B]]:
        for probability, cards in _sequences(Counter(self._unseen()), self._blanks):
            yield TurnUp(probability, cards, self._filled(cards))

    def random_outcome(self, rng: random.Random) -> TurnUp[B]:
        unseen = self._unseen()
        cards, probability = bytes(rng.sample(unseen, self._blanks)), Fraction(1)
        for code in cards:
            probability *= Fraction(unseen.count(code), len(unseen))
            unseen.remove(code)
        return TurnUp(probability, cards, self._filled(cards))

    def _as_named(self, names: str | Iterable[str]) -> B:
        words = names.replace(",", " ").split() if isinstance(names, str) else names
        cards = bytes(
            Card(word)._code for word in (words if isinstance(words, Iterable) else [words])
        )
        if len(cards) != self._blanks:
            raise SolitaireError(
                f"that move turns up {counted(self._blanks, 'card')}, not {len(cards)}"
            )
        for code in Counter(cards) - Counter(self._unseen()):
            raise SolitaireError(f"{label(code)} can't turn up: no more of it is hidden")
        return self._filled(cards)

    def _filled(self, cards: bytes) -> B:
        rules, piles, homes, talon, drawn, pass_number, cells = parts_of(self._after)
        if DOWN in talon[:drawn]:
            talon = talon[: drawn - len(cards)] + cards + talon[drawn:]
        elif cards:
            faces = iter(cards)
            piles = tuple(p[:-1] + bytes([next(faces)]) if p.endswith(b"\0") else p for p in piles)
        return self._before._make(rules, piles, homes, talon, drawn, pass_number, cells)
