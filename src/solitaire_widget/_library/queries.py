"""What tables and cells ask of a library. The lock must not be held."""

import hashlib
from contextlib import suppress
from itertools import islice

from .._engine.errors import SolitaireError
from .._front.game import game_of, state_from
from .._game.state import GameState
from .practice import forget_mistakes
from .store import Options, Row, row_of
from .writer import LibraryWriter, read_game

_NEVER = 2**62
_MOST_COMPARED = 20


def all_rows(library: LibraryWriter) -> list[Row]:
    with library.store() as store:
        return list(store.rows("last_turn"))


def left_off(library: LibraryWriter) -> tuple[Row | None, Row | None, Options]:
    """The last unfinished game, the last game, and the table's options."""
    with suppress(SolitaireError), library.store() as store:
        last = next(store.rows("last_turn"), None)
        options = store.shelf("options")
        rows = (row for row in store.rows("resume_turn") if not row.is_deleted)
        return next((row for row in rows if not row.is_over), None), last, options
    return None, None, {}  # a library that can't be read is no reason not to play


def _games_of_deal(library: LibraryWriter, game: GameState) -> list[Row]:
    """Under the same rules, the last played first."""
    like = row_of(game)
    rows = (row for row in all_rows(library) if not row.is_deleted)
    return [row for row in rows if (row.rules, row.deal) == (like.rules, like.deal)]


def begun_as(library: LibraryWriter, fresh: GameState) -> GameState | None:
    with suppress(SolitaireError):
        for row in _games_of_deal(library, fresh):
            return library.open(row.key)
    return None


def opened(library: LibraryWriter, key: str) -> GameState:
    if game := library.open(key):
        return game
    raise SolitaireError("that game has been removed from the library")


def delete(library: LibraryWriter, key: str) -> None:
    with library.store(write=True) as store:
        if row := store.row(key):
            store.put(row._replace(is_deleted=True, revision=row.revision + 1))
            store.put_record(key, None)
            forget_mistakes(store, key)


def reset_statistics(library: LibraryWriter, variant: str | None) -> None:
    """An unfinished game counts again if it is played on."""
    rows = [row for row in all_rows(library) if variant in (None, row.variant)]
    if rows:
        with library.store(write=True) as store:
            for row in filter(None, (store.row(row.key) for row in rows)):
                moves = _NEVER if row.progress.result else row.progress.moves_by_hand
                store.put(row._replace(moves_at_reset=moves))


def original_of(library: LibraryWriter, copy: GameState) -> GameState | None:
    """The library's own game, of which this is a record from a file or the clipboard."""
    key = copy.progress.id
    with suppress(SolitaireError):
        if key or not copy.has_content:
            return library.open(key) or library.live(key) if key else None
        # Records from before games had identities are known by their lines and notes.
        for row in islice(_games_of_deal(library, copy), _MOST_COMPARED):
            with library.store() as store:
                text = store.record(row.key)
            if text and has_same_lines(copy, state_from(read_game(row, text))):
                return library.open(row.key)
    return library.live(key)


def adopt(library: LibraryWriter, game: GameState) -> None:
    """A copy goes on as the game that it came from, if that is the library's and not live."""
    if not game.is_copy:
        return
    row = None
    with suppress(SolitaireError), library.store() as store:
        row = store.row(game.progress.id)
    if row and not library.live(row.key):
        library.keep(game, revive=False)
        library.flush()
    else:
        game.disown()


def pasted(library: LibraryWriter, copy: GameState) -> GameState:
    """The game to show for a pasted record. Unless it is a bare deal, the library keeps it."""
    theirs = copy.saved()
    name = theirs.progress.id or hashlib.sha256(game_of(copy).to_text().encode()).hexdigest()
    origin = f"pasted {name}"
    if game := original_of(library, copy):
        if not theirs.progress.id:  # only its place is news
            own = game.saved()
            theirs = own._replace(outline=own.outline._replace(at=theirs.outline.at))
        game.add(theirs, follow=True)
    elif game := _game_made_from(library, origin):
        copy.disown()
        helped, inherited = copy.progress.helped, copy.progress.inherited
        progress = game.progress._replace(helped=helped, inherited=inherited)
        game.add(theirs._replace(progress=progress), follow=True)
    else:
        adopt(library, game := copy)
    if game.has_content or not game.deal:
        library.keep(game)
        if game is copy:
            library.remember({"options": {origin: game.progress.id}})
    return game


def _game_made_from(library: LibraryWriter, origin: str) -> GameState | None:
    """Someone else's record gets an identity of its own here, so the two are noted together."""
    with suppress(SolitaireError):
        with library.store() as store:
            key = store.shelf("options").get(origin)
        return library.open(str(key)) if key else None
    return None


def has_same_lines(one: GameState, other: GameState) -> bool:
    mine, theirs = (game.saved().outline.lines_and_notes for game in (one, other))
    return one.start == other.start and mine == theirs
