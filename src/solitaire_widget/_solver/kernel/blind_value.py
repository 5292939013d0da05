"""How likely a blind game is to be won, by a small network. benchmarks/tune_blind.py trains it.

Its inputs are facts about runs, piles and cards. Each kind of fact has a table, in the order of
`FACTS`, and no fact names a suit.
"""

from ..memory_layout import BLANK, FACTS, HOMES, MAX_DECKS, SIZES, TALON, TALON_SIZE, UNITS
from .blind_score import Outlook, count_unseen, outlook
from .compiling import Bytes, Struct, compiled, floats_at, inlined, lowest_bit, sum_rows, zero

(
    RUN_WAY, RUN_RANK, RUN_PARENTS, RUN_END, RUN_LENGTH, PILE,
    UNSEEN_WAY, UNSEEN_RANK, TALON_WAY, TALON_RANK, DRAW_WAY, DRAW_PLACE,
    HIDDEN, EMPTIES, TALON_LENGTH, HEIGHT, PILE_COST, NEXT_WAY, ALWAYS, OUTPUT,
) = (sum(list(FACTS.values())[:n]) for n in range(len(FACTS)))  # fmt: skip


@compiled
def _note(now: Struct, fact: int, amount: float) -> None:
    now.facts[now.fact_count], now.amounts[now.fact_count] = fact, amount
    now.fact_count += 1


@compiled
def _way(ways: Outlook, built: int, sent_home: int) -> int:
    """Below 20: how soon one card could be built, and how soon another could go home."""
    build = (ways.fits >> built & 1) + (ways.near >> built & 1) + (ways.reach >> built & 1)
    home = (ways.wanted >> sent_home & 1) + (ways.reach_home >> sent_home & 1)
    return 4 * (build + (ways.far >> built & 1)) + home + (ways.far_home >> sent_home & 1)


@compiled
def _note_pile(rules: Struct, state: Bytes, pile: int, ways: Outlook, now: Struct) -> int:
    """Return the cards that its top run is waiting for."""
    base, size = rules.first_pile + pile * rules.stride, state[SIZES + pile] + 0
    runs = run = stuck = hidden = beneath = awaited = at = zero()
    for i in range(size):
        card = state[base + i] & 63
        runs += card != BLANK and not (i and rules.carries[state[base + i - 1] & 63] >> card & 1)
    is_turned = size > 0 and state[base + size - 1] == BLANK
    while at < size:
        first, end = state[base + at] & 63, at
        if first == BLANK:
            hidden, at = hidden + 1, at + 1
            continue
        while (
            end + 1 < size and rules.carries[state[base + end]] >> (state[base + end + 1] & 63) & 1
        ):
            end += 1
        last, run = state[base + end] & 63, run + 1
        over = min(runs - run + is_turned, 3)
        covers = 2 if hidden else min(at, 1)
        way, parents = _way(ways, first, last), rules.goes_on[first]
        depth = 1 + min(hidden, 3) if at else 0
        _note(now, RUN_WAY + ((over * 5 + depth) * 5 + way // 4) * 2 + (way & 3 > 1), 1.0)
        _note(now, RUN_RANK + (((first & 15) - 1) * 3 + covers) * 2 + (over > 0), 1.0)
        in_talon = (parents & ways.at_hand != 0) + (parents & ways.in_talon != 0)
        where = (min(count_unseen(rules, parents), 2) * 3 + in_talon) * 2 + (parents & beneath != 0)
        _note(now, RUN_PARENTS + (where * 3 + covers) * 2 + (over > 0), 1.0)
        blocks = beneath >> (first & 48) & ((1 << (first & 15)) - 1) != 0
        _note(now, RUN_LENGTH + ((min(end - at, 3) * 2 + blocks) * 4 + (way & 3)) * 3 + covers, 1.0)
        stuck += way < 8 and way & 3 < 2
        if is_turned and end + 2 == size:
            _note(now, NEXT_WAY + way * 5 + depth, 1.0)
        if not over:
            _note(now, RUN_END + ((last & 15) - 1) * 3 + covers, 1.0)
            awaited = parents if at else 0
        for i in range(at, end + 1):
            beneath |= 1 << (state[base + i] & 63)
        at = end + 1
    _note(now, PILE + (min(runs, 6) * 7 + min(hidden, 6)) * 2 + is_turned, 1.0)
    _note(now, PILE_COST + (min(stuck, 3) * 4 + min(hidden, 3)) * 2 + is_turned, 1.0)
    return awaited


@compiled
def _note_cards(rules: Struct, state: Bytes, ways: Outlook, awaited: int, now: Struct) -> None:
    """Those that are unseen, and those in the talon."""
    cards, hidden = rules.unseen[0] | ways.in_talon, count_unseen(rules, -1)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        rank, is_awaited = (card & 15) - 1, awaited >> card & 1
        way = _way(ways, card, card) * 2 + is_awaited
        copies = count_unseen(rules, 1 << card)
        if copies:
            _note(now, UNSEEN_WAY + way, 4.0 * copies / hidden)
            _note(now, UNSEEN_RANK + rank * 2 + is_awaited, 0.5 * copies)
        if ways.in_talon >> card & 1:
            at_hand, has_parent = ways.at_hand >> card & 1, rules.goes_on[card] & ways.at_hand != 0
            _note(now, TALON_WAY + (way * 2 + at_hand) * 2 + has_parent, 0.5)
            _note(now, TALON_RANK + rank * 3 + at_hand + (ways.twice >> card & 1), 0.5)
    draw, shifts = rules.draws[0], zero()
    for i in range(state[TALON_SIZE] if draw > 1 else 0):
        card = state[TALON + i] + 0
        way, in_draw = _way(ways, card, card), min(draw - 1 - i % draw, 2)
        soon = 2 if way >= 16 or way & 3 == 3 else min(way, 1)
        use = soon * 2 + (awaited >> card & 1)
        _note(now, DRAW_WAY + (use * 3 + in_draw) * 4 + min(shifts, 3), 0.5)
        _note(now, DRAW_PLACE + min(i, 23) * 3 + soon, 0.5)
        shifts += soon == 2 and not in_draw  # playing it changes which later cards come up


@inlined
def note_facts(rules: Struct, state: Bytes, now: Struct) -> None:
    ways, now.fact_count = outlook(rules, state), 0
    awaited = zero()
    for pile in range(rules.piles):
        awaited |= _note_pile(rules, state, pile, ways, now)
    _note_cards(rules, state, ways, awaited, now)
    _note(now, HIDDEN + min(count_unseen(rules, -1), 48), 1.0)
    _note(now, EMPTIES + min(ways.empties, 4), 1.0)
    _note(now, TALON_LENGTH + min(state[TALON_SIZE] // rules.decks, 25), 1.0)
    for suit in range(4):
        for deck in range(rules.decks):
            _note(now, HEIGHT + state[HOMES + suit * MAX_DECKS + deck], 0.5)
    _note(now, ALWAYS + zero(), 1.0)


@compiled
def log_odds(rules: Struct, now: Struct) -> float:
    """Of a win, from the facts last noted."""
    weights, odds = floats_at(rules.network), 0.0
    sum_rows(now.units, weights, now.facts, now.amounts, now.fact_count)
    for unit in range(UNITS):
        odds += max(now.units[unit], 0) * weights[OUTPUT * UNITS + unit]
    return odds
