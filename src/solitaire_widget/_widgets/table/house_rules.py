"""The rules that a player can change at the table."""

from ..._engine.deal import deals_right_to_left
from ..._engine.position import Position
from ..._engine.rules import Rules
from ..._engine.variants import VARIANTS
from ..._game.game import Game


def _best_named(rules: Rules, changed: Rules) -> Rules:
    """Under a name that deals as `rules` does; a variant's own, if it is that variant."""
    alike = [v for v in VARIANTS.values() if deals_right_to_left(v) == deals_right_to_left(rules)]
    if rules.name in VARIANTS:
        for variant in alike:
            if changed.replace(name=variant.name) == variant:
                return variant
    keeps_its_deals = deals_right_to_left(changed) == deals_right_to_left(rules)
    return changed if keeps_its_deals else changed.replace(name="klondike")


def dealt_again(game: Game, draws: list[int], unlimited: bool, from_foundation: bool) -> Game:
    """The same cards under other rules."""
    changed = game.rules.replace(
        draws=draws, unlimited_passes=unlimited, from_foundation=from_foundation
    )
    rules = _best_named(game.rules, changed)
    if rules == game.rules:
        return game
    if game.deal:
        return Game(rules, game.deal, autoplay=game.autoplay)
    piles, homes, talon, drawn, pass_number = game._history.start._key()
    pass_number = min(pass_number, 2 if unlimited else len(draws))
    start = Position._make(rules, piles, homes, talon, drawn, pass_number)
    return Game(start, autoplay=game.autoplay)
