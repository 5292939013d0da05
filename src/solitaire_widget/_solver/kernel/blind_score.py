"""The score of a state whose hidden cards are blanks. memory_layout.py names the terms."""

import math
from typing import NamedTuple

from ..memory_layout import BLANK, DRAWN, LEFT, MAX_DECKS, SIZES, TALON, TALON_SIZE
from .compiling import Bytes, Struct, bit_count, compiled, lowest_bit
from .play import run_lead, wanted_cards

_EACH_SUIT = 0x0001_0001_0001_0001
_EIGHT_AND_UP = 0x3F00 * _EACH_SUIT


class Outlook(NamedTuple):
    """Sets of cards, in the words of `BLIND_WEIGHTS`; and the number of empty piles."""

    at_hand: int
    twice: int
    in_talon: int
    fits: int
    near: int
    reach: int
    far: int
    wanted: int
    reach_home: int
    far_home: int
    empties: int


@compiled
def blind_pile_score(rules: Struct, state: Bytes, pile: int) -> float:
    weights, size = rules.blind_weights, state[SIZES + pile]
    base = rules.first_pile + pile * rules.stride
    if not size:
        return float(weights.empty_pile)
    score = 0.0
    if state[base] & 63 != BLANK:
        below_king = rules.ranks - (state[base] & 15)
        score += weights.base_rank * below_king + weights.base_not_king * (below_king > 0)
    beneath = runs = face_down = 0
    lowest, carried = 15, -1
    for i in range(size):
        card, rank = state[base + i] & 63, state[base + i] & 15
        if card == BLANK:
            face_down += state[base + i] >> 6
            runs, carried = runs + 1, 0
            continue
        covers_suit = beneath >> (card & 48) & ((1 << rank) - 1) != 0
        if not carried >> card & 1:
            runs += 1
            score += weights.run + weights.run_rank * rank
            score += weights.run_of_king * (rank == rules.ranks)
            score += weights.run_over_suit * covers_suit + weights.run_over_lower * (lowest < rank)
            score += weights.run_over_parent * (rules.goes_on[card] & beneath != 0)
        score += weights.card + weights.card_over_suit * covers_suit
        score += weights.card_over_hidden * face_down
        beneath |= 1 << card
        lowest, carried = min(lowest, rank), rules.carries[card]
    if state[base + size - 1] != BLANK:
        score += weights.top_rank * (state[base + size - 1] & 15)
    score += weights.root_of_runs * math.sqrt(runs + 1) + weights.runs_squared * runs * runs
    return float(score + weights.face_down_squared * face_down * face_down)


@compiled
def shows_a_blank(rules: Struct, state: Bytes) -> bool:
    for pile in range(rules.piles):
        size = state[SIZES + pile]
        if size and state[rules.first_pile + pile * rules.stride + size - 1] == BLANK:
            return True
    return False


@compiled
def count_unseen(rules: Struct, cards: int) -> int:
    count = 0
    for copies in range(MAX_DECKS):
        count += bit_count(rules.unseen[copies] & cards)
    return count


@compiled
def _taken_by(rules: Struct, cards: int) -> int:
    taken = 0
    while cards:
        taken |= rules.takes[lowest_bit(cards)]
        cards &= cards - 1
    return taken


@compiled
def _bridged(rules: Struct, fits: int, wanted: int, helpers: int) -> tuple[int, int]:
    """What could be built, and what could go home, once any of the helpers had been played."""
    fresh = fits
    while fresh:
        fresh = _taken_by(rules, fresh & helpers) & ~fits
        fits |= fresh
    while (wanted & helpers) << 1 & ~wanted:
        wanted |= (wanted & helpers) << 1
    return fits, wanted


@compiled
def _talon_cards(rules: Struct, state: Bytes) -> tuple[int, int, int]:
    """The cards that drawing brings to the top, those that it brings twice, and all of them."""
    size, drawn, draw = state[TALON_SIZE] + 0, state[DRAWN] + 0, rules.draws[0]
    at_hand = twice = 0
    for i in range(draw - 1, size, draw):
        twice |= at_hand & 1 << state[TALON + i]
        at_hand |= 1 << state[TALON + i]
    if draw == 1 or not size:
        return at_hand, twice, at_hand
    every = 0
    for i in range(size):
        every |= 1 << state[TALON + i]
    for i in range(drawn - 1 if drawn else size, size, draw):
        at_hand |= 1 << state[TALON + i]
    return at_hand | 1 << state[TALON + size - 1], twice, every


@compiled
def outlook(rules: Struct, state: Bytes) -> Outlook:
    at_hand, twice, in_talon = _talon_cards(rules, state)
    fits = empties = 0
    for pile in range(rules.piles):
        top = state[SIZES + pile] - 1
        empties += top < 0
        if top < 0:
            fits |= _EACH_SUIT << rules.ranks & rules.starters
        else:
            fits |= rules.takes[state[rules.first_pile + pile * rules.stride + top]]
    wanted = wanted_cards(rules, state)
    near = fits | _taken_by(rules, fits & at_hand)
    reach, reach_home = far, far_home = _bridged(rules, fits, wanted, at_hand)
    if in_talon != at_hand:
        far, far_home = _bridged(rules, reach, reach_home, in_talon)
    return Outlook(
        at_hand, twice, in_talon, fits, near, reach, far, wanted, reach_home, far_home, empties
    )


@compiled
def prospects(rules: Struct, state: Bytes) -> float:
    """The terms that look across the piles: what the talon holds, and what could move next."""
    weights, size, kings = rules.blind_weights, state[TALON_SIZE] + 0, _EACH_SUIT << rules.ranks
    at_hand, twice, in_talon, fits, near, reach, far, wanted, reach_home, far_home, empties = (
        outlook(rules, state)
    )
    at_home = 4 * rules.ranks * rules.decks - state[LEFT]
    score = (
        weights.unseen_fits * count_unseen(rules, fits | wanted)
        + weights.unseen_near * count_unseen(rules, near | wanted)
        + weights.unseen_reach * count_unseen(rules, reach | reach_home)
        + weights.unseen_far * count_unseen(rules, far | far_home)
    ) / max(count_unseen(rules, -1), 1)
    score += (
        weights.talon_card * size
        + weights.talon_kind * bit_count(at_hand)
        + weights.talon_pair * bit_count(twice)
        + weights.talon_king * bit_count(at_hand & kings)
        + weights.talon_high * bit_count(at_hand & _EIGHT_AND_UP)
        + weights.talon_fits * bit_count(at_hand & (fits | wanted))
        + weights.talon_reach * bit_count(at_hand & reach)
        + weights.talon_far * bit_count(in_talon & (far | far_home))
        + weights.any_empty_pile * (empties > 0)
        + weights.second_empty_pile * (empties > 1)
        + weights.home_squared * at_home * at_home
    )

    can_go_on = False
    for pile in range(rules.piles):
        base, top = rules.first_pile + pile * rules.stride, state[SIZES + pile] - 1
        is_turned = top >= 0 and state[base + top] == BLANK
        top -= is_turned
        if top < 0 or state[base + top] >= 64:
            continue
        lead = run_lead(rules, state, base, top)
        first, last = state[base + lead], state[base + top]
        it_fits = (fits >> first | wanted >> last) & 1
        in_reach = (reach >> first | reach_home >> last) & 1
        if is_turned:
            score += weights.next_reach * in_reach
        elif lead:
            score += weights.lead_fits * it_fits
            score += weights.lead_near * ((near >> first | wanted >> last) & 1)
            score += (weights.lead_reach + weights.shallow_reach / lead) * in_reach
            score += weights.lead_far * ((far >> first | far_home >> last) & 1)
            can_go_on |= in_reach != 0
        elif not kings >> first & 1:
            score += weights.base_fits * it_fits + weights.base_reach * in_reach
    return float(score + weights.any_lead_reach * can_go_on)
