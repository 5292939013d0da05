"""Plain moves, one draw at a time: for the plain search, and for the compiled environments."""

from ..._engine.cards import DOWN
from ..memory_layout import (
    AT_HOME,
    CELLS,
    CELLS_USED,
    COPIES_HOME,
    DRAWN,
    GAME_ALL,
    HELD,
    IN_CELL,
    IN_TALON,
    LEFT,
    LOG_FIELDS,
    NONE_FORCED,
    NOWHERE,
    PASS,
    PLACE_MASK,
    SIZES,
    TALON_AFTER_CELLS,
    TALON_SIZE,
    TARGET_SHIFT,
    WHERE_MASK,
    WHERE_SHIFT,
)
from .compiling import Array, Bytes, Struct, bit_count, compiled, inlined, lowest_bit

DRAW = IN_TALON | IN_TALON << TARGET_SHIFT


@compiled
def is_wanted(state: Bytes, code: int) -> bool:
    return bool(state[COPIES_HOME + code] < state[COPIES_HOME + code - 1])


@compiled
def held_piles(state: Bytes) -> int:
    return int(state[HELD] + 256 * state[HELD + 1])


@compiled
def order_matters(rules: Struct, state: Bytes) -> bool:
    return bool(rules.unpruned | rules.deals_rows & (state[TALON_SIZE] > 0))


@compiled
def _whole_suit(rules: Struct, state: Bytes, pile: int) -> int:
    """The move home of one that lies on top of this pile, or 0."""
    where = state[SIZES + pile] - rules.ranks
    start = rules.first_pile + pile * rules.stride + where
    if where < 0 or state[start] & (DOWN | 15) != rules.ranks:
        return 0
    for at in range(rules.ranks):
        if state[start + at] != state[start] - at:
            return 0
    can_move = rules.carries[state[start]] >> state[start + 1] & 1
    return int(can_move * (pile | AT_HOME << TARGET_SHIFT | where << WHERE_SHIFT))


@compiled
def _forced_suit(rules: Struct, state: Bytes) -> int:
    """One is safe once nothing is left that could be built on it."""
    for pile in range(rules.piles):
        move = _whole_suit(rules, state, pile)
        if move:
            king, left = state[rules.first_pile + pile * rules.stride + (move >> WHERE_SHIFT)], 0
            for queen in range(rules.ranks - 1, DOWN, 16):
                left += (rules.takes[king] >> queen & 1) * (
                    rules.decks - state[COPIES_HOME + queen]
                )
            if left == 1 or rules.forced == GAME_ALL:
                return move
    return 0


@compiled
def _deal_a_row(rules: Struct, state: Bytes) -> int:
    """It gives the set of the piles that it covers."""
    count = min(rules.piles, state[TALON_SIZE] + 0)
    for pile in range(count):
        end = rules.first_pile + pile * rules.stride + state[SIZES + pile]
        state[end] = state[TALON_AFTER_CELLS + pile]
        state[SIZES + pile] += 1
    state[TALON_SIZE] -= count
    for at in range(TALON_AFTER_CELLS, TALON_AFTER_CELLS + state[TALON_SIZE]):
        state[at] = state[at + count]
    return int((1 << count) - 1)


@compiled
def _is_safe(rules: Struct, state: Bytes, code: int) -> bool:
    usual = sooner = True
    for suit in range(4):
        home = COPIES_HOME + 16 * suit
        usual &= state[home + rules.safe_height[code, suit]] == rules.decks
        sooner &= state[home + rules.sooner_height[code, suit]] == rules.decks
    return bool(usual | sooner | (rules.forced == GAME_ALL))


@inlined
def _forced_move(rules: Struct, state: Bytes) -> int:
    """In the order of the engine's automatic play. 0 if there is none."""
    if rules.forced == NONE_FORCED or (state[TALON_SIZE] and not rules.safe_before_a_row):
        return 0
    if rules.whole_suits:
        return _forced_suit(rules, state)
    home, held = AT_HOME << TARGET_SHIFT, held_piles(state)
    for pile in range(rules.piles):
        size = state[SIZES + pile]
        if size:
            code = state[rules.first_pile + pile * rules.stride + size - 1] + 0
            if is_wanted(state, code) and not held >> pile & 1 and _is_safe(rules, state, code):
                return int(pile | home | size - 1 << WHERE_SHIFT)
    highest = 0
    for cell in range(state[CELLS_USED]):
        code = state[CELLS + cell] + 0
        if is_wanted(state, code) and code > highest and _is_safe(rules, state, code):
            highest = code
    if highest:
        return IN_CELL | home | highest << WHERE_SHIFT
    if state[DRAWN] and rules.waste_is_safe[state[PASS]]:
        code = state[TALON_AFTER_CELLS + state[DRAWN] - 1] + 0
        if is_wanted(state, code) and _is_safe(rules, state, code):
            return IN_TALON | home
    return 0


@compiled
def play_plainly(rules: Struct, state: Bytes, move: int, log: Array) -> None:
    """A move and the forced ones after it. A negative first word in `log` means no log."""
    forced = 0
    while move:
        source, target = move & PLACE_MASK, move >> TARGET_SHIFT & PLACE_MASK
        where, drawn = move >> WHERE_SHIFT & WHERE_MASK, state[DRAWN] + 0
        code, count, start, ends = where, 1, 0, 1 << source | 1 << target
        if target == IN_TALON and rules.deals_rows:
            code, ends = 0, _deal_a_row(rules, state)
        elif target == IN_TALON:
            code, size = 0, state[TALON_SIZE]
            drawn = min(drawn + rules.draws[state[PASS]], size) if drawn < size else 0
            state[PASS] += drawn == 0 and not rules.unlimited
            state[DRAWN] = drawn
        elif source < IN_TALON:
            start = rules.first_pile + source * rules.stride + where
            code, count = state[start] + 0, state[SIZES + source] - where
            state[SIZES + source] = where
            if where:
                state[start - 1] &= DOWN - 1
        elif source == IN_CELL:
            last = CELLS + state[CELLS_USED] - 1
            at = last
            while state[at] != code:
                at -= 1
            state[at] = state[last]
            state[CELLS_USED] -= 1
        elif source == IN_TALON:
            code = state[TALON_AFTER_CELLS + drawn - 1] + 0
            for at in range(TALON_AFTER_CELLS + drawn, TALON_AFTER_CELLS + state[TALON_SIZE]):
                state[at - 1] = state[at]
            state[TALON_SIZE] -= 1
            state[DRAWN] -= 1
        elif source == AT_HOME:
            state[COPIES_HOME + code] -= 1
            state[LEFT] += 1

        if target < IN_TALON:
            end = rules.first_pile + target * rules.stride + state[SIZES + target]
            state[end] = code
            for above in range(1, count):
                state[end + above] = state[start + above]
            state[SIZES + target] += count
        elif target == IN_CELL:
            state[CELLS + state[CELLS_USED]] = code
            state[CELLS_USED] += 1
        elif target == AT_HOME:
            for above in range(count):
                state[COPIES_HOME + code - above] += 1
            state[LEFT] -= count

        for at in range(start, start + count if start else 0):
            state[at] = 0
        if rules.from_foundation:
            held = held_piles(state) & ~ends | (ends if source == AT_HOME else 0)
            state[HELD], state[HELD + 1] = held & 255, held >> 8 & 255
        if log[0] >= 0 and source != NOWHERE:
            at = 1 + LOG_FIELDS * log[0]
            log[at], log[at + 1], log[at + 2] = code, source, target
            log[at + 3], log[at + 4], log[at + 5] = drawn, state[PASS], forced
            log[0] += 1
        move, forced = _forced_move(rules, state), 1


@compiled
def list_plain_moves(rules: Struct, state: Bytes, out: Array) -> int:
    """Unless their order matters, one empty pile stands for all, and no whole pile goes there."""
    fitting = empties = empty_count = count = 0
    is_ordered = order_matters(rules, state)
    for pile in range(rules.piles):
        size = state[SIZES + pile]
        if size:
            fitting |= rules.takes[state[rules.first_pile + pile * rules.stride + size - 1]]
            if rules.whole_suits:
                out[count].move = _whole_suit(rules, state, pile)
                count += out[count].move != 0
        else:
            empties |= 1 << pile if is_ordered or not empties else 0
            empty_count += 1
    if empties:
        fitting |= rules.starters
    room = rules.cells - state[CELLS_USED] + 1
    longest = room << empty_count if rules.empties_help else room
    longest_to_empty = longest >> 1 if rules.empties_help else room
    if not rules.cells:
        longest = longest_to_empty = rules.longest_run

    may_return = 0
    for code in range(63 if rules.tries_returns else 0):
        may_return |= (state[COPIES_HOME + code] > state[COPIES_HOME + code + 1]) << code
    may_return &= fitting  # which also leaves out each suit's rank 0

    # Piles, cells, the waste, then the foundations, each as a card and the run that ends in it.
    cells_end = rules.piles + state[CELLS_USED]
    for index in range(cells_end + 1 + bit_count(may_return)):
        start = 0
        if index < rules.piles:
            source, where = index, state[SIZES + index] - 1
            start = rules.first_pile + index * rules.stride
            code = state[start + where] + 0 if where >= 0 else 0
        elif index < cells_end:
            source, code = IN_CELL, state[CELLS + index - rules.piles] + 0
            where = code
        elif index == cells_end:
            source, where = IN_TALON, max(state[DRAWN] - 1, 0)
            code = state[TALON_AFTER_CELLS + state[DRAWN] - 1] + 0 if state[DRAWN] else 0
        else:
            source, code = AT_HOME, lowest_bit(may_return)
            where, may_return = code, may_return & may_return - 1
        if not code:
            continue
        if source <= IN_TALON and room > 1:
            out[count].move = source | IN_CELL << TARGET_SHIFT | where << WHERE_SHIFT
            count += 1
        if source != AT_HOME and is_wanted(state, code):
            out[count].move = source | AT_HOME << TARGET_SHIFT | where << WHERE_SHIFT
            count += 1
        for length in range(1, longest + 1):
            is_whole = source < IN_TALON and not where
            may_start = rules.starters >> code & 1 and length <= longest_to_empty
            starts = empties if may_start and (is_ordered or not is_whole) else 0
            for pile in range(rules.piles if fitting >> code & 1 else 0):
                top = rules.first_pile + pile * rules.stride + state[SIZES + pile] - 1
                if pile != source and (
                    rules.takes[state[top]] >> code & 1
                    if state[SIZES + pile]
                    else starts >> pile & 1
                ):
                    out[count].move = source | pile << TARGET_SHIFT | where << WHERE_SHIFT
                    count += 1
            if source >= IN_TALON or is_whole:
                break
            where -= 1
            beneath = state[start + where] + 0
            if beneath >= DOWN or not rules.carries[beneath] >> code & 1:
                break
            code = beneath
    has_pass = rules.unlimited or state[PASS] + 1 < rules.passes
    can_fill = state[LEFT] - state[TALON_SIZE] - state[CELLS_USED] >= rules.piles
    must_wait = rules.needs_filled_piles & can_fill & (empty_count > 0)
    if (state[DRAWN] < state[TALON_SIZE] and not must_wait) or (state[DRAWN] and has_pass):
        out[count].move = DRAW
        count += 1
    return count
