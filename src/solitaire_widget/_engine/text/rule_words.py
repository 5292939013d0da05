"""Rules in plain English, for the table and for error messages."""

from ..cards import RANK_LABELS
from ..policies import Autoplay, Policies, deals_rows, gathers_suits, has_stock, moves_groups
from .english import counted

MANNERS = {
    "same-suit": "in one suit",
    "alternate-colours": "in alternate colours",
    "any-suit": "in any suit",
    "same-colour": "in one colour",
    "other-suit": "in any suit but the same one",
}
_FACE_DOWN = {
    "none": "all face up",
    "alternate": "with every second card face down",
    "all-but-top": "face down but for the top card",
}


def top_rank(rules: Policies) -> str:
    names = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
    return names.get(rules.ranks, RANK_LABELS[rules.ranks - 1])


def empty_pile_rule(rules: Policies) -> str:
    if rules.empty == "king":
        article = "an" if rules.ranks in (1, 8) else "a"
        return f"an empty pile takes only {article} {top_rank(rules)}"
    if rules.empty == "anything":
        return "an empty pile takes any card"
    return "an empty pile can't be filled"


def run_rule(rules: Policies) -> str:
    if rules.runs == "single-cards":
        return "only one card moves at a time"
    if moves_groups(rules):
        return (
            "any face-up card moves with the face-up cards on it, whether or not they are in order"
        )
    return f"cards move together only as a face-up run going down {MANNERS[rules.runs]}"


def whole_suit_rule(rules: Policies) -> str:
    return f"only a whole suit goes home, as a run from {top_rank(rules)} down to Ace"


def _listed(numbers: list[int], last: str) -> str:
    return f"{last} ".join(filter(None, [", ".join(map(str, numbers[:-1])), str(numbers[-1])]))


def _deal_rule(rules: Policies) -> str:
    sizes = list(rules.piles)
    each = counted(sizes[0], "card") if len(set(sizes)) == 1 else _listed(sizes, " and") + " cards"
    if isinstance(rules.face_down, str):
        down = _FACE_DOWN[rules.face_down]
    else:
        down = f"with the bottom {_listed(list(rules.face_down), ' and')} face down"
    text = f"The deal is {counted(len(sizes), 'pile')} of {each}, {down}."
    return text if rules.face_down == "none" else text + " An uncovered card turns up."


def _rows(rules: Policies) -> str:
    text = "A draw deals one card from the stock onto each pile, while cards last."
    if rules.stock == "to-piles":
        return text
    return f"{text} Empty piles must be filled first, unless too few cards are left to fill them."


def _stock(rules: Policies) -> str:
    if deals_rows(rules):
        return _rows(rules)
    draws = list(rules.draws)
    if len(set(draws)) == 1:
        size = f"{counted(draws[0], 'card')} at a time"
    else:
        size = f"{_listed(draws, ', then')} at a time, pass by pass"
    if rules.unlimited_passes:
        passes = "You may go through the stock as often as you like."
    else:
        passes = f"You have {counted(len(draws), 'pass', 'passes')} through the stock."
    return f"Draw from the stock {size}. Only the top card of the waste plays. {passes}"


def _cells(rules: Policies) -> str:
    text = f"You have {counted(rules.cells, 'cell')}. A cell holds any one card."
    if rules.filled_cells:
        text += f" The deal fills {rules.filled_cells}."
    if rules.runs == "single-cards":
        return text
    doubled = ", doubled for each empty pile that it isn't going to" * (rules.empty == "anything")
    return f"{text} The longest run that can move is one card more than the empty cells{doubled}."


_AUTOMATIC = {
    "off": "Automatic play is off: you send every card to the foundations yourself.",
    "safe": "Automatic play is safe: a card goes home by itself once it is of no more use.",
    "all": "Automatic play is on: every card that a foundation takes goes there by itself.",
}


def automatic_play_rule(rules: Policies, mode: Autoplay) -> str:
    differs = (
        f" This game's own rule is “{rules.autoplay}”." if mode != rules.autoplay != "off" else ""
    )
    return _AUTOMATIC[mode].replace("card", "suit" if gathers_suits(rules) else "card") + differs


def _goal(rules: Policies) -> str:
    goal = (
        f"Win by moving all {counted(rules.cards, 'card')} ({counted(rules.decks, 'deck')}) to the "
        + counted(rules.decks * rules.suits, "foundation")
    )
    if not gathers_suits(rules):
        return f"{goal}, each built up in one suit from Ace to {top_rank(rules)}."
    can_move = not rules._suit_pairs(rules.runs).isdisjoint(rules._suit_pairs("same-suit"))
    but = "" if can_move else " No such run can move under these rules, so no game can be won."
    return f"{goal}: {whole_suit_rule(rules)}.{but}"


def describe(rules: Policies) -> list[str]:
    return [
        _goal(rules),
        _deal_rule(rules),
        f"Piles build down {MANNERS[rules.build]}, and {empty_pile_rule(rules)}.",
        run_rule(rules).capitalize() + ".",
        *([_cells(rules)] if rules.cells else []),
        *([_stock(rules)] if has_stock(rules) else []),
        f"A card {'may' if rules.from_foundation else 'may not'} come back from a foundation.",
    ]
