"""New games for a table. Where the solver has to choose one, the page doesn't wait for it."""

from datetime import date
from functools import partial

from ..._advice.solutions import Cancelled
from ..._engine.deal import SMALL_DEALS, number_of_day
from ..._engine.microsoft import FREECELL, is_dealt_like_freecell, microsoft_position
from ..._engine.policies import Autoplay
from ..._engine.rules import Rules
from ..._engine.variants import find_rules
from ..._front.daily_deal import daily_deal
from ..._front.deals import dealt_game, winnable_game
from ..._front.game import Game, state_of
from ..._library import queries
from ..._lock import Action
from ..._solver.loading import has_numba
from .shared_table import SharedTable

_NO_WIN_TODAY = "The solver found no deal for today that it can win, so this one may be lost."
_UNCHECKED = "Without Numba, today's deal is not checked for a win."


class Dealer:
    def __init__(self, table: SharedTable) -> None:
        self._table = table

    def new_game(self, variant: str | Rules | None = None, deal: int | None = None) -> None:
        rules, mode = self._next_rules(variant)
        winnable, level = self._table.widget.winnable_only, self._table.widget.difficulty
        self._table.show(state_of(dealt_game(rules, deal, mode, winnable, level)))

    def deal_for_the_page(self, variant: str | None = None, deal: int | None = None) -> None:
        level = self._table.widget.difficulty
        if deal is not None or not (level or self._table.widget.winnable_only):
            return self.new_game(variant, deal)
        rules, mode = self._next_rules(variant)

        def job(cancelled: Cancelled) -> Action:
            return partial(self._table.show, state_of(winnable_game(rules, mode, cancelled, level)))

        article = "an" if level == "easy" else "a"
        self._table.think(f"Looking for {article} {level or 'winnable'} deal…", job, rules)

    def deal_as_microsoft_does(self, number: int) -> None:
        own = self._table.in_hand.start.rules
        rules, mode = self._next_rules(own if is_dealt_like_freecell(own) else FREECELL)
        start = microsoft_position(rules, number)
        is_ours_too = number < SMALL_DEALS
        game = Game(rules, number, autoplay=mode) if is_ours_too else Game(start, autoplay=mode)
        self._table.show(state_of(game))

    def deal_daily(self, day: date) -> None:
        """Today's game, if it was begun under these rules; otherwise a fresh one."""
        table, (rules, mode) = self._table, self._next_rules(None)

        def job(cancelled: Cancelled) -> Action:
            deal, remark = number_of_day(day), _UNCHECKED
            if has_numba():
                deal, is_won = daily_deal(rules, day, cancelled)
                remark = "" if is_won else _NO_WIN_TODAY
            fresh = state_of(Game(rules, deal, autoplay=mode))
            game = queries.begun_as(table.library, fresh) or fresh

            def show() -> None:
                table.show(game)
                table.widget._tell(remark)

            return show

        table.think("Looking for today's deal…", job, rules)

    def _next_rules(self, variant: str | Rules | None) -> tuple[Rules, Autoplay | None]:
        game = self._table.in_hand
        rules = game.start.rules if variant is None else find_rules(variant)
        return rules, game.autoplay if rules == game.start.rules else None
