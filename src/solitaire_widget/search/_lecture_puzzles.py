"""Positions whose whole tree fits on a slide."""

from collections.abc import Mapping
from inspect import cleandoc
from types import MappingProxyType

from .._engine.position import Position
from .._engine.puzzle import Puzzle


def _puzzle(name: str, rules: str, cards: str, notes: str) -> tuple[str, Puzzle]:
    text = f"variant: {name}\nrules: empty=nothing from_foundation=no {rules}\n{cards}"
    return name, Puzzle(Position.from_text(text), cleandoc(notes))


_ALL = [
    _puzzle(
        "transposition",
        "suits=2 ranks=2 piles=2,2",
        "t1: 2S AS \n t2: 2H AH",
        """Two piles go home independently, so the order of moves doesn't matter. There are six
        ways to win. The tree has 19 nodes, but they hold only 9 different positions.""",
    ),
    _puzzle(
        "cycle",
        "suits=1 ranks=2 piles=0 unlimited_passes=yes",
        "pass: 2 \n stock: 2S AS",
        """Draw, draw, redeal, and the position is as it was. The graph has a handful of
        positions, but the tree is infinite: a search that doesn't notice repeats may never end.""",
    ),
    _puzzle(
        "greedy-trap",
        "decks=2 suits=1 ranks=3 piles=1,3",
        "foundations: 2S \n t1: 3S \n t2: 3S AS 2S",
        """Sending 3♠ home looks like progress, and loses: it was the only place for the 2♠ that
        covers the Ace. The win starts with a move that brings no card home.""",
    ),
    _puzzle(
        "gamble",
        "decks=2 suits=2 ranks=2 piles=2,3 face_down=all-but-top",
        "foundations: AS AH AH \n t1: <AS> 2S \n t2: <2H> <2H> 2S",
        """Only one 2♠ can go home now; the other must wait for the second A♠. The three hidden
        cards are that Ace and two 2♥, which go home as soon as they turn up. So you win exactly
        when you open the pile that holds the Ace. It is in each hidden place with chance 1/3:
        t1 has one such place and wins 1/3 of the time, t2 has two and wins 2/3. The position is
        worth 2/3. A solver that peeks wins every time.""",
    ),
    _puzzle(
        "move-order",
        "decks=2 suits=3 ranks=2 piles=5,3 face_down=all-but-top",
        "foundations: AS AH AH AC \n t1: <2H> AS AC 2H 2S \n t2: <2C> <2C> 2S",
        """Search its view with depth=3 and evaluate=lambda view: view.cards_home. The 2♠ on t1
        is worth 7 and is tried first, so alpha-beta gives up on t2 at the first card that holds
        it to less: it makes 7 nodes where minimax makes 12. Swap the two piles, so that the worse
        move comes first, and it makes all 12.""",
    ),
    _puzzle(
        "safe-or-sorry",
        "decks=2 suits=3 ranks=2 piles=4,2 face_down=all-but-top",
        "foundations: AS 2H AC 2C \n t1: <2C> <AS> <2H> 2S \n t2: AH 2S",
        """Search its view with depth=3 and evaluate=lambda view: view.cards_home. The 2♠ on t2
        is safe: it ends with 8 cards home. The 2♠ on t1 is a gamble that ends with 7 at worst
        and 49/6 on average. So minimax plays t2, and expectimax plays t1.""",
    ),
    _puzzle(
        "horizon",
        "decks=2 suits=1 ranks=4 piles=2,4",
        "foundations: 2S \n t1: 4S 3S \n t2: 4S 3S AS 2S",
        """Search it with evaluate=lambda view: view.cards_home. At depth=1 and depth=2, sending
        3♠ home looks best, because the dead end after it lies beyond the horizon. At depth=3 the
        moves tie. From depth=4 the search prefers 2♠ onto 3♠, the only move that wins.""",
    ),
]
PUZZLES: Mapping[str, Puzzle] = MappingProxyType(dict(_ALL))
