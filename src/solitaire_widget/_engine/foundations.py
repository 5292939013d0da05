"""The foundations, stored as bytes of heights: suit by suit (C S H D), highest first.

Keeping each suit sorted makes interchangeable foundations compare equal.
"""

from functools import lru_cache

from .cards import code_of, rank_of, suit_of


def empty_homes(decks: int) -> bytes:
    return bytes(4 * decks)


def suit_heights(homes: bytes, suit: int) -> bytes:
    decks = len(homes) // 4
    return homes[suit * decks : (suit + 1) * decks]


@lru_cache(maxsize=1 << 12)
def top_cards(homes: bytes) -> tuple[int, ...]:
    decks = len(homes) // 4
    return tuple(code_of(i // decks, height) for i, height in enumerate(homes) if height)


@lru_cache(maxsize=1 << 12)
def wanted_cards(homes: bytes) -> frozenset[int]:
    decks = len(homes) // 4
    return frozenset(code_of(i // decks, height + 1) for i, height in enumerate(homes))


def cards_at_home(homes: bytes) -> list[int]:
    return [top - depth for top in top_cards(homes) for depth in range(rank_of(top))]


def with_card(homes: bytes, code: int) -> bytes:
    changed = bytearray(homes)
    changed[homes.index(rank_of(code) - 1, suit_of(code) * len(homes) // 4)] += 1
    return bytes(changed)


def with_suit(homes: bytes, king: int) -> bytes:
    changed = bytearray(homes)
    changed[homes.index(0, suit_of(king) * len(homes) // 4)] = rank_of(king)
    return bytes(changed)


def without_card(homes: bytes, code: int) -> bytes:
    changed = bytearray(homes)
    changed[homes.rindex(rank_of(code), 0, (suit_of(code) + 1) * len(homes) // 4)] -= 1
    return bytes(changed)
