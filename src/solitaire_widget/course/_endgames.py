"""Endgames that are made by playing backwards from a win, under rules of every kind.

They look far more tangled than they are, so it is here that a heuristic says too much.
"""

import random
from collections.abc import Iterator
from contextlib import suppress
from typing import get_args

from .._engine.board import after_legal, draw_size, parts_of, rearranged, top_run
from .._engine.cards import suit_of
from .._engine.errors import RulesError
from .._engine.foundations import empty_homes, top_cards, with_card, without_card
from .._engine.moves import CELL, WASTE
from .._engine.policies import Build, Empty, Runs, cards_taken_by, deck_of, has_stock
from .._engine.position import Position
from .._engine.rules import MAX_DRAW, Rules
from .._engine.variants import VARIANTS

_SPARE_PILE = 0
_NAMED = "klondike", "freecell", "quizzie", "quadruple-interchange"


def _random_rules(rng: random.Random) -> Rules:
    if rng.random() < 0.2:
        return VARIANTS[rng.choice(_NAMED)]
    while True:
        unlimited, most_drawn = rng.random() < 0.3, rng.choice([3, MAX_DRAW])
        build = rng.choice(get_args(Build))
        with suppress(RulesError):
            return Rules(
                "generated",
                decks=rng.choice([1, 1, 1, 1, 2, 2, 3, 4]),
                ranks=rng.choice([3, 4, 5, 6, 13]),
                suits=rng.randint(1, 4),
                piles=[1] * rng.randint(2, 5),
                build=build,
                runs=rng.choice([build, *get_args(Runs)]),
                empty=rng.choice(["anything", *get_args(Empty)]),
                draws=[
                    rng.randint(1, most_drawn) for _ in range(1 if unlimited else rng.randint(1, 3))
                ],
                unlimited_passes=unlimited,
                from_foundation=rng.random() < 0.3,
                cells=rng.choice([0, 0, 0, 1, 2]),
            )


def _won(rules: Rules) -> Position:
    homes = empty_homes(rules.decks)
    for code in deck_of(rules) * rules.decks:
        homes = with_card(homes, code)
    piles = (b"",) * len(rules.piles)
    return rearranged(Position.deal(rules, 1), piles=piles, homes=homes, talon=b"")


def _with_pile(position: Position, index: int, pile: bytes) -> Position:
    piles = parts_of(position).piles
    return rearranged(position, piles=(*piles[:index], pile, *piles[index + 1 :]))


class _Backwards:
    """`line` starts with a win. Each later position is one legal move before the last."""

    def __init__(self, rng: random.Random, won: Position) -> None:
        self._rng, self._rules, self.line = rng, won.rules, [won]

    @property
    def _tops(self) -> tuple[int, ...]:
        return top_cards(parts_of(self.line[-1]).homes)

    def _go_to(self, before: Position) -> None:
        if any(after_legal(before, move) == self.line[-1] for move in before.legal_moves()):
            self.line.append(before)

    def _put(self, position: Position, cards: bytes, place: int) -> Position:
        """On any card, since any two may have been dealt together."""
        parts = parts_of(position)
        talon, drawn = parts.talon, parts.drawn
        if place == WASTE:
            talon = talon[:drawn] + cards + talon[drawn:]
            return rearranged(position, talon=talon, drawn=drawn + len(cards))
        if place == CELL:
            return rearranged(position, cells=bytes(sorted(parts.cells + cards))[::-1])
        return _with_pile(position, place, parts.piles[place] + cards)

    def _take_from_home(self, code: int, place: int) -> None:
        now = self.line[-1]
        without = rearranged(now, homes=without_card(parts_of(now).homes, code))
        self._go_to(self._put(without, bytes([code]), place))

    def _tops_of(self, code: int) -> list[int]:
        """Of its suit, highest first."""
        return [top for top in self._tops if suit_of(top) == suit_of(code)]

    def _take_down_to(self, code: int, place: int) -> None:
        while (tops := self._tops_of(code)) and tops[0] > code:
            self._take_from_home(tops[0], self._rng.choice([place, _SPARE_PILE]))

    def _bury_lower_than(self, code: int, place: int) -> None:
        """With several decks, it may leave out one copy."""
        self._take_down_to(code - 1, place)
        lower = self._tops_of(code)
        for top in lower[: max(len(lower) - self._rng.randint(0, 1), 1)]:
            self._take_from_home(top, place)

    def block_with_a_run(self) -> None:
        """One move lifts several cards that each cover a lower one of their suit."""
        rng, rules = self._rng, self._rules
        place, length = rng.randrange(1, len(rules.piles)), rng.choice([1, 2, 2, 3])
        for _ in range(length + 1):
            pile = parts_of(self.line[-1]).piles[place]
            if fitting := cards_taken_by(rules, pile[-1]) if pile else self._tops:
                self._take_down_to(code := rng.choice(fitting), _SPARE_PILE)
                if code in self._tops:
                    self._take_from_home(code, place)
        run = top_run(parts_of(self.line[-1]).piles[place], rules.runs)[-length:]
        others = [other for other in range(len(rules.piles)) if other != place]
        source = rng.choice(others + [WASTE] * (len(run) == 1 and has_stock(rules)))
        for code in run:
            self._bury_lower_than(code, source)
        pile = parts_of(now := self.line[-1]).piles[place]
        if run and pile.endswith(run):
            self._go_to(self._put(_with_pile(now, place, pile[: -len(run)]), run, source))

    def scatter(self) -> None:
        for _ in range(self._rng.randint(0, 5)):
            if self._tops:
                self._take_from_home(self._rng.choice(self._tops), self._rng.choice([0, 0, 1]))

    def use_a_cell(self) -> None:
        if self._tops and len(self.line[-1].cells) < self._rules.cells:
            self._take_from_home(self._rng.choice(self._tops), CELL)
        if (cells := parts_of(self.line[-1]).cells) and self._rng.random() < 0.5:
            self._bury_lower_than(cells[0], _SPARE_PILE)
            self._go_to(
                self._put(rearranged(self.line[-1], cells=cells[1:]), cells[:1], _SPARE_PILE)
            )

    def pass_through_the_stock(self) -> None:
        """Every card that a draw turns up goes straight home."""
        for _ in range(self._rng.randint(1, 4) * has_stock(self._rules)):
            for _ in range(draw_size(self.line[-1]) - parts_of(self.line[-1]).drawn):
                if self._tops:
                    self._take_from_home(self._rng.choice(self._tops), WASTE)
            drawn = max(parts_of(now := self.line[-1]).drawn - draw_size(now), 0)
            self._go_to(rearranged(now, drawn=drawn))
        if (now := self.line[-1]).pass_number > 1:
            self._go_to(
                rearranged(now, drawn=len(parts_of(now).talon), pass_number=now.pass_number - 1)
            )


def random_endgames(rng: random.Random) -> Iterator[list[Position]]:
    """In each, the position at index n can be won in n moves."""
    ways = [
        *[_Backwards.block_with_a_run] * 4,
        _Backwards.use_a_cell,
        _Backwards.pass_through_the_stock,
    ]
    while True:
        won = _won(rules := _random_rules(rng))
        passes = 2 if rules.unlimited_passes else len(rules.draws)
        number = rng.randint(1, passes) if has_stock(rules) else 1
        game = _Backwards(rng, rearranged(won, pass_number=number))
        for way in rng.choices(ways, k=rng.randint(1, 3)):
            game.scatter()
            way(game)
        yield game.line
