"""The compiled step of many games. It numbers cards as the single environment does."""

from collections.abc import Callable

import numpy as np

from .._engine.cards import DOWN
from .._solver.kernel.caching import entry_point
from .._solver.kernel.compiling import SOURCE_DIGEST, Array, Bytes, Struct, compiled, row
from .._solver.kernel.plain_moves import DRAW, is_wanted, list_plain_moves, play_plainly
from .._solver.memory_layout import (
    CELLS,
    CELLS_USED,
    COPIES_HOME,
    DRAWN,
    IN_CELL,
    IN_TALON,
    LEFT,
    OPENING_MOVE,
    PASS,
    PLACE_MASK,
    SIZES,
    TALON_AFTER_CELLS,
    TALON_SIZE,
    TARGET_SHIFT,
    WHERE_MASK,
    WHERE_SHIFT,
)
from ._observations import HIDDEN

# In place of an action: start the episode, only show it, or leave its arrays alone.
BEGIN, LOOK, SKIP = -1, -2, -3
PLAYING, WON, STUCK = range(3)

_NUMBERS = np.array(
    [*(13 * (code >> 4) + (code & 15) for code in range(DOWN)), *[HIDDEN] * DOWN], np.int16
)
_COUNTS = "pass_number", "steps", "status", "gain", "legal"
EPISODE = np.dtype([*((name, np.int64) for name in _COUNTS), ("illegal", np.bool_)], align=True)
LEGAL = np.dtype([("action", np.int32), ("move", np.int32)])


@compiled
def _action(rules: Struct, state: Bytes, move: int, first_actions: Array) -> int:
    source, target = move & PLACE_MASK, move >> TARGET_SHIFT & PLACE_MASK
    card = move >> WHERE_SHIFT & WHERE_MASK
    if target == IN_TALON:
        return 0
    if target == IN_CELL:
        return int(first_actions[IN_CELL, 0] + min(source, rules.piles))
    if source < IN_TALON:
        card = state[rules.first_pile + source * rules.stride + card] + 0
    return int(first_actions[source, card if source != IN_TALON else 0] + min(target, rules.piles))


@compiled
def _can_draw_to_a_play(rules: Struct, state: Bytes) -> bool:
    playable = -1 if state[CELLS_USED] < rules.cells else 0
    for pile in range(rules.piles):
        top = rules.first_pile + pile * rules.stride + state[SIZES + pile] - 1
        playable |= rules.takes[state[top]] if state[SIZES + pile] else rules.starters
    drawn, size = state[DRAWN] + 0, state[TALON_SIZE] + 0
    for later in range(2 if rules.unlimited else rules.passes - state[PASS]):
        while drawn < size:
            drawn = min(size, drawn + rules.draws[0 if rules.unlimited else state[PASS] + later])
            code = state[TALON_AFTER_CELLS + drawn - 1] + 0
            if playable >> code & 1 or is_wanted(state, code):
                return True
        drawn = 0
    return False


@compiled
def _play(
    rules: Struct, state: Bytes, log: Array, episode: Struct, legal: Array, action: int
) -> None:
    left, move = state[LEFT] + 0, OPENING_MOVE if action == BEGIN else 0
    for index in range(episode.legal):
        if legal[index].action == action:
            move = legal[index].move + 0
    if move == DRAW and state[DRAWN] == state[TALON_SIZE]:
        episode.pass_number = 2 if rules.unlimited else episode.pass_number + 1
    play_plainly(rules, state, move, log)
    episode.illegal = not move
    episode.steps = 0 if action == BEGIN else episode.steps + 1
    episode.gain = 0 if action == BEGIN else left - state[LEFT]


def _for_source(digest: int) -> Callable[..., int]:
    # Numba's cache watches only this file, but it is also keyed on what a closure holds.
    def advance(
        all_rules: Array,
        first_actions: Array,
        states: Array,
        out: Array,
        log: Array,
        episodes: Array,
        legal: Array,
        actions: Array,
        masks: Array,
        tableau: Array,
        stock: Array,
        waste: Array,
        foundations: Array,
        passes: Array,
        cells: Array,
    ) -> int:
        """The arrays that it fills must start as zeros."""
        rules = all_rules[0]
        for game in range(len(actions)):
            action, state, episode = actions[game], row(states, game), episodes[game]
            if action == SKIP:
                continue
            if action != LOOK:
                _play(rules, state, log, episode, legal[:, game], action)

            episode.legal = list_plain_moves(rules, state, out) if state[LEFT] else 0
            for index in range(episode.legal):
                number = _action(rules, state, out[index].move, first_actions)
                legal[index, game].action, legal[index, game].move = number, out[index].move
                masks[game, number] = 1
            if action != LOOK:
                can_move = episode.legal > (0 if rules.deals_rows else masks[game, 0])
                can_move = can_move or (not rules.deals_rows and _can_draw_to_a_play(rules, state))
                episode.status = WON if not state[LEFT] else PLAYING if can_move else STUCK

            for pile in range(rules.piles):
                start = rules.first_pile + pile * rules.stride
                for at in range(state[SIZES + pile] + 0):
                    tableau[game, pile, at] = _NUMBERS[state[start + at]]
            drawn, size = state[DRAWN] + 0, state[TALON_SIZE] + 0
            for at in range(drawn):
                waste[game, at] = _NUMBERS[state[TALON_AFTER_CELLS + drawn - 1 - at]]
            unseen = DOWN if episode.pass_number == 1 else 0
            for at in range(size - drawn):
                stock[game, at] = _NUMBERS[state[TALON_AFTER_CELLS + drawn + at] | unseen]
            for suit in range(4):
                for deck in range(rules.decks):
                    height = 0
                    for rank in range(1, 14):
                        height += state[COPIES_HOME + 16 * suit + rank] > deck
                    foundations[game, suit, deck] = height
            passes[game, 0] = episode.pass_number
            for cell in range(rules.cells):  # sorted as they go in, highest first
                card, at = _NUMBERS[state[CELLS + cell]] * (cell < state[CELLS_USED]), cell
                while at and cells[game, at - 1] < card:
                    cells[game, at] = cells[game, at - 1]
                    at -= 1
                cells[game, at] = card
        return digest

    return advance


advance = entry_point(_for_source(int.from_bytes(SOURCE_DIGEST)))
