"""What each request from the table's page does."""

import re
from collections.abc import Callable
from datetime import date, timedelta, timezone
from typing import cast

from ..._advice.difficulty import DIFFICULTIES
from ..._engine.board import stock_move
from ..._engine.cards import Card, label
from ..._engine.effect import card_effects
from ..._engine.errors import IllegalMoveError, SolitaireError, one_of, quoted, whole_number
from ..._engine.moves import DRAW, PILE_PATTERN, card_code, place_name, place_of
from ..._engine.policies import Autoplay
from ..._engine.referee import source_objection, why_covered, why_too_long
from ..._front.game import state_of
from ..._game.node import GameNode
from ..._game.tracker import Mover
from ..._planner.planner import plan_for_the_turn
from ..channel import Json, argument
from . import settings
from .asked_games import dealt_again
from .clicks import best_move
from .controller import SWITCHES, Controller
from .lines import LONGEST_EDITED_NOTE
from .review import ReviewController

_DAY = 24 * 60


def _move(table: Controller, request: Json) -> None:
    table.game.play(table.game.position.parse_move(argument(request, "move", str)))


def _stock(table: Controller, request: Json) -> None:
    table.game.play(stock_move(table.game.position) or DRAW)


def _send(table: Controller, request: Json) -> None:
    code, pile = card_code(Card(argument(request, "card", str))), argument(request, "from", str)
    if not re.fullmatch(PILE_PATTERN, pile):
        raise SolitaireError(f"malformed request: from is {quoted(pile)}")
    position, pile = table.game.position, place_name(place_of(pile))
    if reason := source_objection(position, code, place_of(pile)):
        raise IllegalMoveError(reason)
    ways = [e for e in card_effects(position) if (e.card, e.move.source) == (code, pile)]
    if not (move := best_move(ways)):
        if not ways and (reason := why_too_long(position, code, place_of(pile))):
            raise IllegalMoveError(reason)
        raise IllegalMoveError(f"{label(code)} has nowhere {'better ' if ways else ''}to go")
    table.game.play(move)


def _covered(table: Controller, request: Json) -> None:
    """No move names a card that lies under a copy of itself."""
    code = card_code(Card(argument(request, "card", str)))
    raise IllegalMoveError(why_covered(table.game.rules, code))


def _deal(table: Controller, request: Json) -> None:
    typed = re.sub(r"[\s,_#]", "", argument(request, "deal", str))
    if not (found := re.fullmatch("(ms)?([0-9]{1,20})", typed.lower())):
        raise SolitaireError(f"a deal number has 1 to 20 digits, not {quoted(request['deal'])}")
    if found[1]:
        table.dealer.deal_as_microsoft_does(int(found[2]))
    else:
        table.dealer.deal_for_the_page(deal=int(found[2]))


def _autoplay(table: Controller, request: Json) -> None:
    table.game.autoplay = cast(Autoplay, argument(request, "mode", str))


def _draw_to(table: Controller, request: Json) -> None:
    index, card = argument(request, "index", int), Card(argument(request, "card", str))
    if not table.state.draw_to(card, argument(request, "spendPass", bool), index):
        name = label(card_code(card))
        table.widget._tell(f"A card went home and shifted the draws, so {name} is out of reach.")


def _record(table: Controller, request: Json) -> None:
    if argument(request, "wanted", bool):
        table.show_record(table.state)
    else:
        table.record_shown = None


def _web_page(table: Controller, request: Json) -> None:
    table.web_page = None  # an earlier one must not pass for the answer, if this is refused
    if argument(request, "wanted", bool):
        table.web_page = table.game.to_html()


def _option(table: Controller, request: Json) -> None:
    one_of("option", request.get("name"), (*SWITCHES, *settings.SWITCHES))
    table.set_option(request["name"], argument(request, "on", bool))


def _set(table: Controller, request: Json) -> None:
    one_of("setting", request.get("name"), tuple(settings.CHOICES))
    table.set_option(request["name"], argument(request, "value", str))


def _undo(table: Controller, request: Json) -> None:
    """A key that is held down stops at the ends of the game."""
    (table.game if request.get("held") else table).undo()


def _redo(table: Controller, request: Json) -> None:
    (table.game if request.get("held") else table).redo()


def _deals(table: Controller, request: Json) -> None:
    one_of("kind", kind := argument(request, "kind", str), ("any", "winnable", *DIFFICULTIES))
    table.set_option("winnable_only", kind == "winnable")
    table.set_option("difficulty", kind if kind in DIFFICULTIES else None)


def _speed(table: Controller, request: Json) -> None:
    table.playback.set_speed(request.get("speed"))


def _tick(table: Controller, request: Json) -> None:
    table.playback.tick(table.state, argument(request, "step", int))


def _node(table: Controller, request: Json) -> GameNode:
    return table.lines.node(argument(request, "node", int))


def _note(table: Controller, request: Json) -> None:
    text = argument(request, "text", str)
    if len(text) > LONGEST_EDITED_NOTE:
        raise SolitaireError(f"a note typed here has at most {LONGEST_EDITED_NOTE:,} characters")
    _node(table, request).note = text


def _choose(table: Controller, request: Json) -> None:
    table.analysis.choose(_node(table, request), argument(request, "text", str))


def _review(table: Controller) -> ReviewController:
    if not table.review:
        raise SolitaireError("that advice is out of date")
    return table.review


def _lines(table: Controller, request: Json) -> None:
    table.lines.page = argument(request, "page", int)


def _rules(table: Controller, request: Json) -> None:
    game = dealt_again(
        table.game,
        draws=argument(request, "draws", list),
        unlimited_passes=argument(request, "unlimited", bool),
        from_foundation=argument(request, "fromFoundation", bool),
        cells=request.get("cells", table.game.rules.cells),
    )
    table.show(state_of(game))


def _copy_game(table: Controller, request: Json) -> None:
    table.record_shown = None
    table.my_games.copy(argument(request, "game", str))


def _statistics(table: Controller, request: Json) -> None:
    """The player's days may not be the kernel's, so the page says how far ahead of UTC it is."""
    minutes = whole_number("zone, in minutes,", request.get("zone", 0), -_DAY + 1, _DAY - 1)
    zone = timezone(timedelta(minutes=minutes))
    table.my_games.list_statistics(zone if argument(request, "wanted", bool) else None)


def _date(request: Json) -> date:
    day = argument(request, "date", str)
    try:
        return date.fromisoformat(day)
    except ValueError:
        raise SolitaireError(f"a date is written 2026-12-25, not {quoted(day)}") from None


def _solution(table: Controller, request: Json) -> None:
    if not table.attempt:
        raise SolitaireError("there is no puzzle on the table")
    table.attempt.show_solution()


HANDLERS: dict[str, Callable[[Controller, Json], object]] = {
    "move": _move,
    "stock": _stock,
    "send": _send,
    "covered": _covered,
    "deal": _deal,
    "autoplay": _autoplay,
    "new": lambda table, _: table.dealer.deal_for_the_page(),
    "variant": lambda table, request: table.dealer.deal_for_the_page(
        argument(request, "name", str)
    ),
    "restart": lambda table, _: table.game.restart(),
    "undo": _undo,
    "redo": _redo,
    "previous": lambda table, _: table.go_back(),
    "drawTo": _draw_to,
    "finish": lambda table, _: table.game.finish(),
    "seek": lambda table, request: table.state.seek(argument(request, "step", int)),
    "step": lambda table, request: table.state.go_by(argument(request, "by", int)),
    "goto": lambda table, request: table.game.goto(_node(table, request)),
    "remove": lambda table, request: table.game.remove(_node(table, request)),
    "promote": lambda table, request: table.game.promote(_node(table, request)),
    "note": _note,
    "lines": _lines,
    "games": lambda table, request: table.my_games.list_games(argument(request, "page", int)),
    "open": lambda table, request: table.my_games.open(argument(request, "game", str)),
    "rules": _rules,
    "copyGame": _copy_game,
    "deleteGame": lambda table, request: table.my_games.delete(argument(request, "game", str)),
    "statistics": _statistics,
    "resetStatistics": lambda table, _: table.my_games.reset_statistics(),
    "dismiss": lambda table, _: table.my_games.dismiss_error(),
    "visible": lambda table, request: table.set_visible(argument(request, "on", bool)),
    "daily": lambda table, request: table.dealer.deal_daily(_date(request)),
    "puzzles": lambda table, request: table.puzzles.go_on(table.attempt, _date(request)),
    "solution": _solution,
    "leavePuzzle": lambda table, _: table.set_puzzle(None),
    "play": lambda table, _: table.playback.start(table.state),
    "pause": lambda table, _: table.playback.stop(),
    "speed": _speed,
    "tick": _tick,
    "record": _record,
    "webPage": _web_page,
    "load": lambda table, request: table.load(argument(request, "text", str)),
    "option": _option,
    "set": _set,
    "deals": _deals,
    "hint": lambda table, _: table.hints.hint(),
    "fairHint": lambda table, _: table.hints.fair_hint(),
    "watch": lambda table, _: table.watch(plan_for_the_turn, table.playback.speed),
    "showWin": lambda table, _: table.hints.show_a_win(),
    "backOut": lambda table, _: table.back_out(),
    "analyse": lambda table, request: table.analysis.analyse(argument(request, "on", bool)),
    "choose": _choose,
    "review": lambda table, request: table.set_reviewing(argument(request, "on", bool)),
    "better": lambda table, request: _review(table).show_better(_node(table, request)),
    "tryAgain": lambda table, request: _review(table).try_again(_node(table, request)),
    "backToMyLine": lambda table, _: _review(table).go_back(),
    "accept": lambda table, _: table.hints.accept_offer(),
}
_NOT_IN_A_PUZZLE = ("analyse", "autoplay", "review", "rules", "showWin", "watch")


def serve(table: Controller, request: Json) -> None:
    op = argument(request, "op", str)
    if op not in HANDLERS:
        raise SolitaireError(f"malformed request: op is {quoted(op)}")
    if attempt := table.attempt:
        if op in ("hint", "fairHint"):
            return attempt.nudge()
        if op == "restart":
            return attempt.try_again()
        if op in _NOT_IN_A_PUZZLE and request.get("on", True):
            raise SolitaireError("that is for games: leave the puzzle first")
    is_an_answer = op == "better" or (table.review and table.review.awaits_a_try)
    Mover.is_studying = bool(attempt or is_an_answer)
    try:
        HANDLERS[op](table, request)
    finally:
        Mover.is_studying = False
