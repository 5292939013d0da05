"""The rules that a player can change at the table."""

from typing import Any

from ..._engine.deal import deals_right_to_left
from ..._engine.errors import SolitaireError
from ..._engine.facts import drawn_to, waste_size
from ..._engine.rules import Rules
from ..._engine.variants import VARIANTS
from ..._game.game import Game, state_of


def _best_named(rules: Rules, changed: Rules) -> Rules:
    """Under a name that deals as `rules` does; a variant's own, if it is that variant."""
    alike = [v for v in VARIANTS.values() if deals_right_to_left(v) == deals_right_to_left(rules)]
    if rules.name in VARIANTS:
        for variant in alike:
            if changed.replace(name=variant.name) == variant:
                return variant
    keeps_its_deals = deals_right_to_left(changed) == deals_right_to_left(rules)
    return changed if keeps_its_deals else changed.replace(name="klondike")


def dealt_again(game: Game, **changes: Any) -> Game:
    """The same cards under other rules."""
    changed = game.rules.replace(**changes)
    if bool(changed.cells) != bool(game.rules.cells):
        raise SolitaireError("games with cells and without are dealt differently")
    rules = _best_named(game.rules, changed)
    if rules == game.rules:
        return game
    if game.deal:
        return Game(rules, game.deal, autoplay=game.autoplay)
    start = state_of(game).start
    if len(start.cells) > rules.cells:
        raise SolitaireError(f"this game starts with {len(start.cells)} cards in cells")
    pass_number = min(start.pass_number, 2 if rules.unlimited_passes else len(rules.draws))
    return Game(drawn_to(start, waste_size(start), pass_number, rules), autoplay=game.autoplay)
