"""Cards, and the one-byte codes that piles are stored in.

A code is ``suit * 16 + rank``, plus ``DOWN`` while the card is face down. A bare ``DOWN`` is
a card whose face is not known.
"""

import re
from collections.abc import Iterable
from typing import Self, TypeVar

from .errors import SolitaireError, quoted

RANKS = "A23456789TJQK"
SUITS = "CSHD"
SUIT_SYMBOLS = "♣♠♥♦"
RANK_LABELS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
DOWN = 64

CARD_PATTERN = r"(?:10|[A2-9TJQK])[ \t]*[CSHD♣♠♥♦♧♤♡♢][\ufe0e\ufe0f]?"
_CARD = re.compile(CARD_PATTERN, re.IGNORECASE)
_TO_LETTERS = str.maketrans("♣♠♥♦♧♤♡♢", SUITS * 2, " \t\ufe0e\ufe0f")


def rank_of(code: int) -> int:
    return code & 15


def suit_of(code: int) -> int:
    return code >> 4 & 3


def is_red(code: int) -> bool:
    return suit_of(code) >= 2


def code_of(suit: int, rank: int) -> int:
    return suit * 16 + rank


def label(code: int) -> str:
    """The card as people write it: ``10♥``."""
    return RANK_LABELS[rank_of(code) - 1] + SUIT_SYMBOLS[suit_of(code)]


class Card(str):
    """A card. It is its own notation, so ``card == "7H"`` works.

    Parameters
    ----------
    text
        Rank then suit: ``"TH"``, ``"10h"`` or ``"10♥"``.
    """

    __slots__ = ("_code",)
    _code: int

    def __new__(cls, text: str) -> "Card":
        if not isinstance(text, str) or not _CARD.fullmatch(text.strip()):
            raise SolitaireError(
                f"{quoted(text)} is not a card: write a rank ({RANKS}) then a suit ({SUITS})"
            )
        return _BY_NAME[text.strip().upper().translate(_TO_LETTERS).replace("10", "T")]

    @property
    def rank(self) -> int:
        """1 for an Ace, up to 13 for a King."""
        return rank_of(self._code)

    @property
    def suit(self) -> str:
        """``"C"``, ``"S"``, ``"H"`` or ``"D"``."""
        return self[1]

    def __repr__(self) -> str:
        return str(self)

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)


def _make_card(suit: int, rank: int) -> Card:
    card = str.__new__(Card, RANKS[rank - 1] + SUITS[suit])
    card._code = code_of(suit, rank)
    return card


_BY_NAME = {str(c): c for c in (_make_card(s, r) for s in range(4) for r in range(1, 14))}
CARDS = {card._code | side: card for card in _BY_NAME.values() for side in (0, DOWN)}

Face_co = TypeVar("Face_co", bound=Card | None, covariant=True)


class Pile(tuple[Face_co, ...]):
    """A tuple of cards. In a `View`, a hidden card is ``None``.

    Attributes
    ----------
    face_down
        The indexes of a tableau pile's face-down cards.
    """

    face_down: tuple[int, ...] = ()

    @classmethod
    def _of(cls, codes: bytes) -> Self:
        pile = cls(map(CARDS.get, codes))  # type: ignore[arg-type]
        pile.face_down = tuple(i for i, code in enumerate(codes) if code & DOWN)
        return pile

    def __repr__(self) -> str:
        names = [str(card or "??") for card in self]
        shown = (f"<{name}>" if i in self.face_down else name for i, name in enumerate(names))
        return f"[{' '.join(shown)}]"


def pile_text(codes: Iterable[int]) -> str:
    return " ".join(f"<{CARDS.get(code, '??')}>" if code & DOWN else CARDS[code] for code in codes)
