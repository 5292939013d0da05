"""The named variants. Saved games refer to them by name, so an entry never changes."""

import re
from collections.abc import Mapping
from types import MappingProxyType

from .errors import UnknownVariantError, quoted, suggestion
from .policies import gathers_suits, moves_groups
from .rules import Rules

DEFAULT_VARIANT = "quadruple-interchange"

_INTERCHANGE = Rules("interchange", decks=2, piles=[7] * 7, face_down="alternate", empty="king")
_TRIPLE = _INTERCHANGE.replace(
    name="triple-interchange", decks=3, piles=[9] * 9, empty="anything", unlimited_passes=True
)
_INQUISITOR = Rules("inquisitor", decks=2, piles=range(1, 11), draws=[3, 3, 3])
_QUIZZIE = _INQUISITOR.replace(name="quizzie", draws=[3, 2, 1], autoplay="all")
_TRIGON = Rules(
    "trigon",
    face_down="all-but-top",
    empty="king",
    unlimited_passes=True,
    dealing="tops-last-leftwards",
)
_KLONDIKE = _TRIGON.replace(
    name="klondike", build="alternate-colours", runs="alternate-colours", draws=[3]
)
_FREECELL = Rules(
    "freecell",
    piles=[7] * 4 + [6] * 4,
    build="alternate-colours",
    runs="alternate-colours",
    from_foundation=False,
    autoplay="safe",
    cells=4,
)

_YUKON = Rules(
    "yukon",
    piles=[1, 6, 7, 8, 9, 10, 11],
    face_down=range(7),
    build="alternate-colours",
    runs="any-group",
    empty="king",
    from_foundation=False,
    dealing="face-down-first",
)
_SPIDER = Rules(
    "spider",
    decks=2,
    piles=[6, 5, 5] * 3 + [6],
    face_down="all-but-top",
    build="any-suit",
    stock="to-filled-piles",
    home="whole-suits",
    autoplay="all",
)
_EASTHAVEN = Rules(
    "easthaven",
    piles=[3] * 7,
    face_down="all-but-top",
    build="alternate-colours",
    runs="alternate-colours",
    stock="to-piles",
)
_EIGHT_OFF = Rules(
    "eight-off", piles=[6] * 8, empty="king", autoplay="safe", cells=8, filled_cells=4
)

_ALL = [
    _TRIPLE.replace(name=DEFAULT_VARIANT, decks=4, piles=[11] * 11, from_foundation=False),
    _QUIZZIE,
    _TRIPLE,
    _INTERCHANGE,
    _INTERCHANGE.replace(name="single-interchange", decks=1, piles=[5] * 5, unlimited_passes=True),
    _INQUISITOR,
    _INQUISITOR.replace(name="lady-jane", build="any-suit", draws=[3, 3]),
    Rules("forty-thieves", decks=2, piles=[4] * 10, runs="single-cards"),
    _KLONDIKE,
    _KLONDIKE.replace(name="klondike-draw-one", draws=[1]),
    _TRIGON,
    # Small enough for breadth-first search to see whole.
    _QUIZZIE.replace(name="mini-quizzie", suits=2, ranks=4, piles=[4, 5]),
    _INTERCHANGE.replace(name="mini-interchange", suits=2, ranks=5, piles=[5, 5]),
    _FREECELL,
    _FREECELL.replace(name="bakers-game", build="same-suit", runs="same-suit"),
    _FREECELL.replace(
        name="mini-freecell", suits=2, ranks=7, piles=[5, 5, 4], cells=2, autoplay="off"
    ),
    _YUKON,
    _YUKON.replace(name="russian-solitaire", build="same-suit"),
    _SPIDER,
    _SPIDER.replace(name="spider-two-suits", decks=4, suits=2),
    _SPIDER.replace(name="spider-one-suit", decks=8, suits=1),
    Rules(
        "scorpion",
        piles=[7] * 7,
        face_down=[3] * 4 + [0] * 3,
        runs="any-group",
        empty="king",
        stock="to-piles",
        home="whole-suits",
        autoplay="all",
    ),
    _EASTHAVEN,
    _EASTHAVEN.replace(name="gypsy", decks=2, piles=[3] * 8),
    _EIGHT_OFF,
    _EIGHT_OFF.replace(name="seahaven-towers", piles=[5] * 10, cells=4, filled_cells=2),
]
_SPELLINGS = {"Freecell": "FreeCell", "Bakers": "Baker's"}
VARIANTS: Mapping[str, Rules] = MappingProxyType({rules.name: rules for rules in _ALL})


def _letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


_BY_LETTERS = {_letters(name): rules for name, rules in VARIANTS.items()}


def find_rules(variant: object) -> Rules:
    """Take `Rules`, or a variant's name however it is spaced and capitalised."""
    if isinstance(variant, Rules):
        return variant
    if not isinstance(variant, str):
        raise UnknownVariantError(f"a variant is a name or a Rules, not {quoted(variant)}")
    if rules := _BY_LETTERS.get(_letters(variant)):
        return rules
    begun = [name for name in VARIANTS if name.startswith(variant.lower())]
    raise UnknownVariantError(
        f"there is no variant {quoted(variant)}."
        + suggestion(variant.lower(), begun or VARIANTS, cutoff=0.1 if begun else 0.4)
        + f" The variants are {', '.join(VARIANTS)}."
    )


def is_built_in(rules: Rules) -> bool:
    return VARIANTS.get(rules.name) == rules


def title(rules: Rules) -> str:
    if rules.name not in VARIANTS:
        return rules.name
    words = (_SPELLINGS.get(word, word) for word in rules.name.title().split("-"))
    return " ".join(words) + ("" if is_built_in(rules) else " (changed)")


def title_of_game(rules: Rules, deal: int | None) -> str:
    return title(rules) + (f" #{deal}" if deal else "")


def family(rules: Rules) -> str:
    """Where a named variant stands in a list of games."""
    if rules.name in (DEFAULT_VARIANT, _QUIZZIE.name):
        return "Headline games"
    if rules.cards < 52:
        return "Small games for lessons"
    if rules.cells:
        return "FreeCell family"
    if gathers_suits(rules):
        return "Spider family"
    if moves_groups(rules):
        return "Yukon family"
    by_deal = {"alternate": "Interchange family", "all-but-top": "Klondike family"}
    return by_deal.get(str(rules.face_down), "Two decks, face up")
