"""Positions in the terms of the kernel's plain moves, which serve under any rules."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._engine.autoplay import safe_height
from .._engine.foundations import cards_at_home
from .._engine.moves import place_name
from .._engine.policies import Autoplay, deals_rows, gathers_suits, longest_pile, longest_run
from .._engine.position import Position
from .._engine.rules import Rules
from .._engine.situation import Situation
from . import memory_layout as layout
from .encoding import Encoded, encode_rules, mask_of, sooner_height
from .support import solver_for

PLACES = {place_name(pile): pile for pile in range(layout.MAX_PILES)}
PLACES |= {"w": layout.IN_TALON, "f": layout.AT_HOME, "c": layout.IN_CELL}


@lru_cache(maxsize=64)
def _rules_record(rules: Rules, mode: Autoplay, talon: int, stride: int) -> NDArray[Any]:
    encoded = encode_rules(rules, mode).copy()
    record, first_pile = encoded[0], layout.TALON_AFTER_CELLS + talon
    record["first_pile"], record["stride"] = first_pile, stride
    record["row"] = -(-(first_pile + stride * len(rules.piles)) // 16) * 16
    record["empties_help"] = rules.empty == "anything"
    record["one_parent"] = rules.decks == 1 and rules.build == "same-suit" and not talon
    # There, only a card that is home could go on one that came back.
    record["tries_returns"] = rules.from_foundation and not record["one_parent"]
    # Automatic play takes the leftmost of two twins, and leaves particular piles alone.
    record["unpruned"] = mode != "off" and (rules.decks > 1 or record["tries_returns"])
    is_plain = (
        rules.decks == 1
        and rules.build == "alternate-colours"
        and rules.runs in (rules.build, "single-cards")
    )
    is_sooner = mode == "off" and is_plain and not (rules.from_foundation or deals_rows(rules))
    for name, height in ("safe_height", safe_height), ("sooner_height", sooner_height):
        rule = height if is_sooner else safe_height
        for code in rules._deck:
            for suit in rules._suits:
                record[name][code, suit] = max(rule(rules, code, suit), 0)
    return encoded


def _stride(cards: int) -> int:
    """A pile is read in words, up to one that holds a zero."""
    return (cards + 8) // 8 * 8


def _state(position: Position, talon_room: int, stride: int) -> bytearray:
    rules, piles, talon, cells = position._rules, position._piles, position._talon, position._cells
    sizes = bytes(map(len, piles))
    state = bytearray(layout.TALON_AFTER_CELLS) + talon.ljust(talon_room, b"\0")
    state += b"".join([pile.ljust(stride, b"\0") for pile in piles])
    state += bytes(-len(state) % 16)
    state[layout.SIZES : layout.SIZES + len(piles)] = sizes
    state[layout.CELLS : layout.CELLS + len(cells)] = cells
    if not gathers_suits(rules):  # or else no foundation wants an Ace
        state[layout.COPIES_HOME : layout.TALON_AFTER_CELLS : 16] = [rules.decks] * 4
    for code in cards_at_home(position._homes):
        state[layout.COPIES_HOME + code] += 1
    state[layout.CELLS_USED], state[layout.TALON_SIZE] = len(cells), len(talon)
    state[layout.DRAWN] = position._drawn
    state[layout.PASS] = 0 if rules.unlimited_passes else position._pass - 1
    state[layout.LEFT] = len(talon) + sum(sizes) + len(cells)
    return state


def _most_moves(rules: Rules) -> int:
    piles = len(rules.piles)
    others = rules.cells + 1 + rules.decks * rules.suits
    return (min(piles * longest_run(rules), rules.cards) + others) * (piles + 2)


def encode_plainly(now: Situation) -> Encoded:
    position, mode, held = now
    rules, talon = position._rules, len(position._talon)
    stride = _stride(longest_pile(rules, max(map(len, position._piles)), talon))
    state = _state(position, talon, stride)
    if held:
        state[layout.HELD : layout.HELD + 2] = mask_of(held).to_bytes(2, "little")
    record = _rules_record(rules, mode, talon, stride)
    encoded = Encoded(record, np.frombuffer(state, np.uint8), _most_moves(rules), solver_for(rules))
    return encoded.switched(unpruned=True) if held else encoded


class PlainGames:
    """Games under any one set of rules, with every legal move and only their automatic play.

    The caller makes sure that no talon or pile can outgrow its room.
    """

    def __init__(self, rules: Rules, mode: Autoplay, count: int, talon: int, pile: int) -> None:
        self._rules, self._talon, self._stride = rules, talon, _stride(pile)
        self.rules = _rules_record(rules, mode, talon, self._stride).copy()
        self.rules["unpruned"], self.rules["tries_returns"] = True, rules.from_foundation
        if mode == "off":
            self.rules["forced"] = layout.NONE_FORCED
        self.most_moves = _most_moves(rules)
        self.states = np.zeros((count, self.rules["row"][0]), np.uint8)
        self.children = np.empty(self.most_moves, layout.CHILD)
        self.no_log = np.full(1, -1)

    def put(self, index: int, position: Position) -> None:
        self.states[index] = np.frombuffer(_state(position, self._talon, self._stride), np.uint8)

    def position(self, index: int, pass_number: int) -> Position:
        """With unlimited passes, a state doesn't know its pass."""
        rules, state = self._rules, bytes(self.states[index])

        def cards(start: int, size_at: int) -> bytes:
            return state[start : start + state[size_at]]

        first_pile = layout.TALON_AFTER_CELLS + self._talon
        piles = (
            cards(first_pile + n * self._stride, layout.SIZES + n) for n in range(len(rules.piles))
        )
        counts = (state[layout.COPIES_HOME + 16 * suit + 1 :][:13] for suit in range(4))
        homes = (sum(n > deck for n in suit) for suit in counts for deck in range(rules.decks))
        talon = cards(layout.TALON_AFTER_CELLS, layout.TALON_SIZE)
        cells = bytes(sorted(cards(layout.CELLS, layout.CELLS_USED), reverse=True))
        drawn = state[layout.DRAWN]
        return Position._make(rules, tuple(piles), bytes(homes), talon, drawn, pass_number, cells)
