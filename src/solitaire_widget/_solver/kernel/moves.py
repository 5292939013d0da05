"""The moves worth trying. docs/internals/solver.md says why those left out can't matter."""

from ..memory_layout import (
    AT_HOME,
    DRAWN,
    HOME_SLOTS,
    HOMES,
    IN_TALON,
    MAX_DECKS,
    NOWHERE,
    OWN_SAFE,
    PASS,
    PASS_SHIFT,
    PLACE_MASK,
    SIZES,
    TALON,
    TALON_SIZE,
    TARGET_SHIFT,
    THEN_HOME,
    WHERE_MASK,
    WHERE_SHIFT,
)
from .compiling import Array, Bytes, Struct, compiled, zero
from .play import forced_cards, wanted_cards


@compiled
def _add_builds(
    rules: Struct, state: Bytes, card: int, move: int, empty: int, out: Array, count: int
) -> int:
    """Add the move once for each pile that takes the card; `empty` is the empty pile to try."""
    for pile in range(rules.piles):
        size = state[SIZES + pile]
        if size:
            fits = rules.takes[state[rules.first_pile + pile * rules.stride + size - 1]]
        else:
            fits = rules.starters if pile == empty or rules.unpruned else 0
        if fits >> card & 1:
            out[count].move = move | pile << TARGET_SHIFT
            count += 1
    return count


@compiled
def _add_talon_moves(
    rules: Struct, state: Bytes, wanted: int, placeable: int, empty: int, out: Array, count: int
) -> int:
    """Each move is "draw until this card is on top, then play it"."""
    size, drawn, this_pass = state[TALON_SIZE] + 0, state[DRAWN] + 0, state[PASS] + 0
    taken = forced_cards(rules, state) if rules.forced != OWN_SAFE or rules.stops_at_safe else 0
    first_drawn, redeals, tried = drawn, 0, 0
    while size:
        card = state[TALON + drawn - 1] if drawn else 0
        move = IN_TALON | drawn << WHERE_SHIFT | this_pass << PASS_SHIFT
        is_taken = taken >> card & 1 and rules.waste_is_safe[this_pass]
        if (is_taken or rules.unpruned) and (redeals or drawn > first_drawn):
            out[count].move = move | NOWHERE << TARGET_SHIFT
            return count + 1
        if (wanted | placeable) >> card & 1 and not tried >> card & 1:
            if not (redeals and _is_repeat(rules, out, count, drawn, this_pass)):
                if wanted >> card & 1:
                    out[count].move = move | AT_HOME << TARGET_SHIFT
                    count += 1
                if placeable >> card & 1:
                    count = _add_builds(rules, state, card, move, empty, out, count)
            tried |= rules.unordered << card
        if drawn < size:
            drawn = min(size, drawn + rules.draws[this_pass])
        elif redeals if rules.unlimited else this_pass + 1 == rules.passes:
            break
        else:
            drawn, redeals, this_pass = 0, redeals + 1, this_pass + (not rules.unlimited)
    return count


@compiled
def _is_repeat(rules: Struct, out: Array, count: int, drawn: int, this_pass: int) -> bool:
    """Whether this card was in reach sooner, with nothing to gain by waiting for this pass."""
    if rules.even_draws or rules.draws[this_pass] == 1:
        for i in range(count):
            move = out[i].move
            if move & PLACE_MASK == IN_TALON and move >> WHERE_SHIFT & WHERE_MASK == drawn:
                return True
    return False


@compiled
def _worth_fetching(rules: Struct, state: Bytes, hosts: int) -> int:
    """Of the cards that are always at hand, those that help to get one of `hosts` into play.

    A card at home, or in an unordered talon, can wait there until something is to go on it.
    """
    in_talon = 0
    for i in range(state[TALON_SIZE] if rules.unordered else 0):
        in_talon |= 1 << state[TALON + i]
    for rank in range(2, rules.ranks + 1):
        for suit in range(4):
            card = suit * 16 + rank
            if hosts >> card & 1:
                if rules.from_foundation and state[HOMES + MAX_DECKS * suit] >= rank:
                    hosts |= rules.goes_on[card] | 2 << card  # the next one up must come off too
                elif in_talon >> card & 1:
                    hosts |= rules.goes_on[card]
    return hosts


@compiled
def list_moves(rules: Struct, state: Bytes, out: Array) -> int:
    wanted = wanted_cards(rules, state)
    takeable, empty = 0, zero() - 1
    for pile in range(rules.piles - 1, -1, -1):
        size = state[SIZES + pile]
        if size:
            takeable |= rules.takes[state[rules.first_pile + pile * rules.stride + size - 1]]
        else:
            empty = pile
    placeable = takeable | (rules.starters if empty >= 0 else 0)
    served = takeable if rules.runs_are_alike else 0

    count = hosts = zero()  # hosts: the cards that some card is waiting to go on
    for pile in range(rules.piles):
        base = rules.first_pile + pile * rules.stride
        top = state[SIZES + pile] - 1
        for at in range(top, -1, -1):
            card = state[base + at]
            beneath = state[base + at - 1] if at else 64
            in_run = beneath < 64 and rules.carries[beneath] >> card & 1 != 0
            move = pile | at << WHERE_SHIFT
            if at == top and wanted >> card & 1:
                out[count].move = move | AT_HOME << TARGET_SHIFT
                count += 1
            splits = in_run and rules.whole_runs
            if not splits or wanted >> beneath & 1:
                hosts |= 0 if served >> card & 1 else rules.goes_on[card]
                if placeable >> card & 1:
                    move |= THEN_HOME if splits and rules.forced == OWN_SAFE else 0
                    count = _add_builds(rules, state, card, move, empty if at else -1, out, count)
            if not in_run:
                break

    for i in range(0 if rules.unordered else state[TALON_SIZE]):
        hosts |= 0 if served >> state[TALON + i] & 1 else rules.goes_on[state[TALON + i]]
    fetched = placeable if rules.unpruned else placeable & _worth_fetching(rules, state, hosts)
    from_talon = fetched if rules.unordered else placeable
    count = _add_talon_moves(rules, state, wanted, from_talon, empty, out, count)

    for slot in range(HOME_SLOTS if rules.from_foundation else 0):
        card = slot // MAX_DECKS * 16 + state[HOMES + slot]
        is_twin = slot % MAX_DECKS and state[HOMES + slot] == state[HOMES + slot - 1]
        if fetched >> card & 1 and not is_twin:
            move = AT_HOME | card << WHERE_SHIFT
            count = _add_builds(rules, state, card, move, empty, out, count)
    return count
