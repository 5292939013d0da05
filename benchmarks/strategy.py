"""What each tip in docs/play/strategy.md is worth: one simple player, with the tip and without.

Run: python benchmarks/strategy.py [FIRST_DEAL LAST_DEAL]
"""

import sys
from collections.abc import Iterator

from solitaire_widget import Move, Position
from solitaire_widget._engine.board import playable_cards, top_run
from solitaire_widget._engine.cards import DOWN
from solitaire_widget._engine.effect import Effect, card_effects
from solitaire_widget._engine.foundations import wanted_cards
from solitaire_widget._engine.stock import trip
from solitaire_widget._intervals import paired_difference

TIPS = {
    "choosy": "build with a waste card only if it helps",
    "keep": "fill an empty pile from the waste only if a run can follow",
    "eager": "build with every waste card that fits",
    "dig": "move a run to an empty pile only if it frees something",
    "short": "take from the shortest pile first",
    "tableau": "move on the tableau before playing from the waste",
}
# Chosen on deals 5001 to 5100. Without "eager", the Quizzie player is choosy.
TIPS_BY_VARIANT = {
    "quadruple-interchange": ["choosy", "keep", "dig", "short"],
    "quizzie": ["eager", "dig", "tableau", "short"],
}
RELUCTANT = 50  # a move of less merit waits until drawing brings nothing better


class Player:
    """It uses face-up cards alone, looks one move ahead, and sends home all that it can."""

    def __init__(self, tips: set[str]) -> None:
        self.tips = tips

    def wins(self, position: Position) -> bool:
        while not position.is_won:
            merit, move = self.best(position)
            if merit < RELUCTANT:
                found = next((p for p in playable_draws(position) if self.is_keen(p)), None)
                if found:
                    position = found
                    continue
                if position.rules.unlimited_passes:
                    options = [position, *playable_draws(position)]
                    position = max(options, key=lambda option: self.best(option)[0])
                else:  # it drew to the end of the last pass in vain
                    position = [position, *draws(position)][-1]
                merit, move = self.best(position)
            if not move or not merit:
                return False
            position = position._after(move)
        return True

    def is_keen(self, position: Position) -> bool:
        return self.best(position)[0] >= RELUCTANT

    def best(self, position: Position) -> tuple[float, Move | None]:
        rated = ((self.merit(effect), effect.move) for effect in card_effects(position))
        return max(rated, key=lambda pair: pair[0], default=(0, None))

    def merit(self, effect: Effect) -> float:
        position, target, tips, rules = effect.before, effect.onto, self.tips, effect.before.rules
        if effect.goes_home:
            return 1000
        if effect.leaves == "home" or effect.can_go_back or effect.is_idle:
            return 0
        if effect.is_from_the_waste:
            is_last_chance = not rules.unlimited_passes and position._pass == len(rules.draws)
            is_choosy = "choosy" in tips if rules.unlimited_passes else "eager" not in tips
            if not target and "keep" in tips and not takes_a_run(position, effect.card):
                return 10
            is_in_order = top_run(target, rules.runs) == target
            if is_choosy and not (
                is_last_chance or is_in_order or takes_a_run(position, effect.card)
            ):
                return 20
            return (100 if "tableau" in tips else 500) + 10 * bool(target)
        bonus = -len(effect.beneath) * ("short" in tips)
        if target:
            return 400 + bonus
        if "dig" in tips and not frees_something(position, effect.beneath):
            return 40 + bonus / 2
        return 300 + bonus


def takes_a_run(position: Position, code: int) -> bool:
    """Whether the whole top run of some pile could move onto this card."""
    runs = (top_run(pile, position.rules.runs) for pile in position._piles if pile)
    return any(run[0] in position.rules._takes[code] for run in runs)


def frees_something(position: Position, rest: bytes) -> bool:
    """Whether what is left of a pile turns up a card, or can move on or go home."""
    if rest[-1] >= DOWN or rest[-1] in wanted_cards(position._homes):
        return True
    first = top_run(rest, position.rules.runs)[0]
    return any(pile and position._fits_on(first, pile) for pile in position._piles)


def draws(position: Position) -> Iterator[Position]:
    return (stop.reached(position) for stop in trip(position))


def playable_draws(position: Position) -> Iterator[Position]:
    playable = playable_cards(position)
    return (p for p in draws(position) if p._drawn and p._talon[p._drawn - 1] in playable)


def measure(variant: str, tips: list[str], deals: range) -> None:
    starts = [Position.deal(variant, deal) for deal in deals]
    with_all = [Player(set(tips)).wins(start) for start in starts]
    print(f"{variant}, with every tip: {sum(with_all) / len(deals):.1%}", flush=True)
    for tip in tips:
        without = [Player(set(tips) - {tip}).wins(start) for start in starts]
        pairs = list(zip(with_all, without, strict=True))
        gained, lost = pairs.count((True, False)), pairs.count((False, True))
        low, high = paired_difference(gained, lost, len(deals))
        print(
            f"  {TIPS[tip]}: {sum(without) / len(deals):.1%} without; it is worth "
            f"{100 * (gained - lost) / len(deals):+.1f} points "
            f"({100 * low:+.1f} to {100 * high:+.1f})",
            flush=True,
        )


if __name__ == "__main__":
    first, last = map(int, sys.argv[1:] or (1, 800))
    for variant, tips in TIPS_BY_VARIANT.items():
        measure(variant, tips, range(first, last + 1))
