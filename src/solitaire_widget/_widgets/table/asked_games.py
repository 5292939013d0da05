"""The games that a player asks the table for: under changed rules, or pasted in."""

from typing import Any

from ..._engine.board import rearranged
from ..._engine.errors import FormatError, SolitaireError
from ..._engine.text.unknown_lines import other_format
from ..._engine.variants import VARIANTS, title
from ..._front.game import Game, state_of
from ...formats import read_pysol, read_shootme, read_solvitaire


def dealt_again(game: Game, **changes: Any) -> Game:
    """The same cards under other rules, which take a variant's name if they are that variant."""
    rules = game.rules.replace(dealing=game.rules.dealing, **changes)
    if rules.name in VARIANTS:
        rules = next((v for v in VARIANTS.values() if rules.replace(name=v.name) == v), rules)
    if rules == game.rules:
        return game
    if game.deal:
        return Game(rules, game.deal, autoplay=game.autoplay)
    start = state_of(game).start
    if len(start.cells) > rules.cells:
        raise SolitaireError(f"this game starts with {len(start.cells)} cards in cells")
    pass_number = min(start.pass_number, 2 if rules.unlimited_passes else len(rules.draws))
    return Game(rearranged(start, pass_number=pass_number, rules=rules), autoplay=game.autoplay)


_READERS = {read.__name__: read for read in (read_pysol, read_shootme, read_solvitaire)}


def pasted_game(text: str, on_the_table: Game) -> Game:
    """Other programs' boards name no rules, so they get those of the game on the table."""
    try:
        return Game.from_text(text)
    except FormatError:
        if not (other := other_format(text)):
            raise
    rules = on_the_table.rules
    try:
        return Game(_READERS[other.reader](text, rules), autoplay=on_the_table.autoplay)
    except FormatError as error:
        raise FormatError(f"Read as {title(rules)}, the variant on the table: {error}") from None
