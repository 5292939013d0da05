"""What a move may turn up, to a player who has only a `View`."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Generic, NamedTuple

from .board import B, hidden_cards, parts_of
from .cards import DOWN, Card, label
from .errors import SolitaireError
from .moves import Move
from .text.english import counted


class Outcome(NamedTuple, Generic[B]):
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


class Reveal(Generic[B]):
    """A legal move made on a view, with blanks for the cards that it turns up."""

    def __init__(self, view: B, move: Move) -> None:
        self._before = view
        self._source = move._from
        # A hidden card that turns up becomes code 0 in a pile, and stays DOWN in the waste.
        self._after = after = view._after(move)
        turned = move._from >= 0 and after._piles[move._from].endswith(b"\0")
        self._blanks = int(turned) + after._talon.count(DOWN, 0, after._drawn)

    def _unseen(self) -> list[int]:
        return hidden_cards(self._before) if self._blanks else []

    @property
    def is_gamble(self) -> bool:
        return len(set(self._unseen())) > 1

    def outcomes(self) -> Iterator[Outcome[B]]:
        for probability, cards in _sequences(Counter(self._unseen()), self._blanks):
            yield Outcome(probability, cards, self._filled(cards))

    def random_outcome(self, rng: random.Random) -> Outcome[B]:
        unseen = self._unseen()
        cards, probability = bytes(rng.sample(unseen, self._blanks)), Fraction(1)
        for code in cards:
            probability *= Fraction(unseen.count(code), len(unseen))
            unseen.remove(code)
        return Outcome(probability, cards, self._filled(cards))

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
        if self._source >= 0:
            piles = tuple(pile.replace(b"\0", cards) for pile in piles)
        elif cards:
            talon = talon[: drawn - len(cards)] + cards + talon[drawn:]
        return self._before._make(rules, piles, homes, talon, drawn, pass_number, cells)
