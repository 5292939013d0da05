"""What the paste box opens."""

from ..._engine.errors import FormatError
from ..._engine.text.unknown_lines import other_format
from ..._engine.variants import title
from ..._game.game import Game
from ...formats import read_pysol, read_shootme, read_solvitaire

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
