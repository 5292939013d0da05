"""How a bot did."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from .._engine.errors import SolitaireError, quoted
from .._engine.rules import Rules
from .._engine.text.english import PrintsAnywhere
from .._front.game import Game
from .._intervals import Interval, paired_difference, percent_range, wilson
from .._rows import Rows, Summarised

if TYPE_CHECKING:
    from .._widgets.table.widget import Solitaire

Ending = Literal["won", "lost", "cut off", "crashed"]
DROPPED = "dropped after too many time-outs"


@dataclass(frozen=True)
class Played:
    """One game of a `Report`.

    Attributes
    ----------
    deal, moves, cards_home, seconds
        Its number, and how far it went.
    ending
        ``"won"``, ``"lost"``, ``"cut off"`` or ``"crashed"``.
    reason
        Resigned, stuck, loop, move limit, time limit, or a crash's error.
    traceback
        After a crash; otherwise None.
    record
        For `Game.from_text`.
    """

    deal: int
    ending: Ending
    reason: str
    moves: int
    cards_home: int
    seconds: float = field(compare=False)
    traceback: str | None = field(compare=False, repr=False)
    record: str = field(repr=False)


@dataclass(frozen=True, repr=False)
class Comparison(PrintsAnywhere):
    """Two bots on the deals that both played, or two surveys on those that both decided.

    Attributes
    ----------
    names, deals
        What was compared, and on how many deals.
    only_first, only_second
        The deals that just one of them won.
    """

    names: tuple[str, str]
    deals: int
    only_first: list[int]
    only_second: list[int]

    @property
    def difference(self) -> float:
        """The first one's win rate less the second's."""
        return (len(self.only_first) - len(self.only_second)) / self.deals

    @property
    def interval(self) -> Interval:
        """A 95% interval for `difference`."""
        return paired_difference(len(self.only_first), len(self.only_second), self.deals)

    def __repr__(self) -> str:
        (first, second), (low, high) = self.names, self.interval
        return (
            f"{first} − {second}: {100 * self.difference:+.1f} points "
            f"(95%: {100 * low:+.1f} to {100 * high:+.1f}) on {self.deals:,} deals\n"
            f"won only by {first}: {len(self.only_first):,}; "
            f"only by {second}: {len(self.only_second):,}"
        )


def compared(
    names: tuple[str, str], ours: dict[int, bool], theirs: dict[int, bool], what: str
) -> Comparison:
    """From whether each deal was won."""
    if not (deals := [deal for deal in ours if deal in theirs]):
        raise SolitaireError(f"the two {what} no deal in common")
    only_ours = [deal for deal in deals if ours[deal] > theirs[deal]]
    return Comparison(names, len(deals), only_ours, [d for d in deals if ours[d] < theirs[d]])


@dataclass(frozen=True, repr=False)
class Report(Summarised):
    """The result of `evaluate`.

    Attributes
    ----------
    name, rules
        The bot's name, and the game that it played.
    games
        A `Played` for each deal.
    complete
        False if the run was interrupted.
    """

    name: str
    rules: Rules
    games: tuple[Played, ...]
    complete: bool

    def _count(self, ending: Ending) -> int:
        return sum(game.ending == ending for game in self.games)

    @property
    def won(self) -> int:
        """Games won."""
        return self._count("won")

    @property
    def lost(self) -> int:
        """Games in which the bot resigned or no card could move."""
        return self._count("lost")

    @property
    def cut_off(self) -> int:
        """Games that looped or reached the move or time limit."""
        return self._count("cut off")

    @property
    def crashed(self) -> int:
        """Games in which the bot raised an error or played an illegal move."""
        return self._count("crashed")

    @property
    def win_rate(self) -> float:
        """The share of all games that were won."""
        return self.won / len(self.games) if self.games else float("nan")

    @property
    def interval(self) -> Interval:
        """Wilson's 95% interval for `win_rate`."""
        return wilson(self.won, len(self.games))

    def game(self, deal: int) -> Game:
        """One deal's game, as it ended."""
        for played in self.games:
            if played.deal == deal:
                return Game.from_text(played.record)
        raise SolitaireError(f"this report has no deal {quoted(deal)}")

    def replay(self, deal: int, *, speed: float = 4) -> "Solitaire":
        """A table that replays one deal's game."""
        from .._widgets.table.widget import table_replaying

        return table_replaying(self.game(deal), speed)

    def compare(self, other: "Report") -> Comparison:
        """This bot against another, deal by deal."""
        if not isinstance(other, Report) or other.rules != self.rules:
            raise SolitaireError("compare needs another report on the same variant")
        theirs = {game.deal: game.ending == "won" for game in other.games}
        ours = {game.deal: game.ending == "won" for game in self.games}
        return compared((self.name, other.name), ours, theirs, "reports have")

    def to_pandas(self) -> Any:
        """A ``DataFrame`` with a row for each game."""
        columns = "deal", "ending", "reason", "moves", "cards_home", "seconds", "traceback"
        return Rows(
            {name: getattr(game, name) for name in columns} for game in self.games
        ).to_pandas()

    def _summary(self) -> Rows:
        counts = {
            "won": self.won,
            "lost": self.lost,
            "cut off": self.cut_off,
            "crashed": self.crashed,
        }
        rate = {"win rate": f"{self.win_rate:.1%}", "95% interval": percent_range(self.interval)}
        return Rows([{"bot": self.name, "variant": self.rules.name, **counts, **rate}])

    def _remarks(self) -> list[str]:
        crashes = [f"First crash, deal {g.deal}: {g.reason}" for g in self.games if g.traceback]
        dropped = sum(game.reason == DROPPED for game in self.games)
        unplayed = [f"Dropped after too many time-outs, with {dropped} deals unplayed."]
        return (
            crashes[:1]
            + unplayed * bool(dropped)
            + ([] if self.complete else ["Interrupted: these games had finished."])
        )
