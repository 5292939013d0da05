"""The million deals of Microsoft's FreeCell. From 32,000 up, ours of those numbers differ."""

from functools import lru_cache

from .deal import FACTOR, INCREMENT, MICROSOFT_DECK, deal_cards, microsoft_picker
from .errors import whole_number
from .position import Position
from .rules import Rules
from .variants import VARIANTS

LAST_DEAL = 1_000_000
FREECELL = VARIANTS["freecell"]


def is_dealt_like_freecell(rules: Rules) -> bool:
    layout = rules.decks, rules.cards, rules.piles, rules.face_down, rules.dealing
    return layout == (1, 52, FREECELL.piles, "none", "rows")


def microsoft_position(rules: Rules, number: int) -> Position:
    number = whole_number("Microsoft's deal number", number, 1, LAST_DEAL)
    return Position._make(*deal_cards(rules, number, microsoft=True))


@lru_cache(maxsize=32)
def microsoft_number(start: Position) -> int | None:
    """Found from the cards, so that a game needs to keep nothing but its position."""
    rules = start._rules
    if not is_dealt_like_freecell(rules) or tuple(map(len, start._piles)) != rules.piles:
        return None
    deck, picks = list(MICROSOFT_DECK), []
    for pile in start._piles[:3]:  # the first cards dealt leave only a few numbers to try
        picks.append(deck.index(pile[0]) if pile[0] in deck else -1)
        deck[picks[-1]] = deck[-1]
        deck.pop()
    seeds = enumerate(range(FACTOR + INCREMENT, FACTOR * (LAST_DEAL + 1) + INCREMENT, FACTOR), 1)
    for number in [number for number, x in seeds if (x >> 16) % 2**15 % 52 == picks[0]]:
        pick = microsoft_picker(number)
        is_likely = all(pick(52 - dealt) == index for dealt, index in enumerate(picks))
        if is_likely and microsoft_position(rules, number) == start:
            return number
    return None
