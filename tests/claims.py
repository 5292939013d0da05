"""The claims in a reason, checked through the public interface alone."""

import re

CARD = "((?:10|[2-9AJQK])[♣♠♥♦])"
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


def name(card):
    return RANKS[card.rank - 1] + "♣♠♥♦"["CSHD".index(card[1])]


def takes(position, card):
    rules, rank, suit = position.rules, RANKS.index(card[:-1]) + 1, card[-1]
    for pile in position.tableau:
        if not pile:
            if rules.empty == "anything" or (rules.empty, rank) == ("king", rules.ranks):
                return True
        elif pile[-1].rank == rank + 1:
            its_suit = name(pile[-1])[-1]
            alternate = (its_suit in "♥♦") != (suit in "♥♦")
            fits = {"same-suit": its_suit == suit, "alternate-colours": alternate, "any-suit": True}
            if (fits | {"same-colour": not alternate, "other-suit": its_suit != suit})[rules.build]:
                return True
    return False


def at_home(position, card):
    return sum(name(one) == card for pile in position.foundations for one in pile)


def is_wanted(position, card):
    rank = RANKS.index(card[:-1])
    below = at_home(position, RANKS[rank - 1] + card[-1]) if rank else position.rules.decks
    return below > at_home(position, card)


def cards_in(position, place):
    return position.waste if place == "w" else position.view().tableau[int(place[1:]) - 1]


def runs_of(position, suit):
    """The length of the run in one suit on top of each pile."""
    for pile in position.view().tableau:
        ranks = [card.rank if card and name(card)[-1] == suit else -99 for card in pile[::-1]]
        in_order = [0 < rank == ranks[0] + depth for depth, rank in enumerate(ranks)]
        yield [*in_order, False].index(False)


def tests_for(start, source):
    """For each phrase, whether it holds in a position. `start` is just before the card moves."""

    def is_uncovered(p, card):
        cards = cards_in(p, source)
        return 0 < len(cards) < len(cards_in(start, source)) and name(cards[-1]) == card

    def is_within_reach(p, card):
        return is_uncovered(p, card) or (source == "w" and p.rules.unlimited_passes)

    def has_a_new_run(p, length, suit):
        lengths = zip(runs_of(start, suit), runs_of(p, suit), strict=True)
        return any(before != now == int(length) for before, now in lengths)

    return {
        r"makes a run of (\d+) in (.)": lambda p, run: has_a_new_run(p, *run),
        r"completes a suit of (.)": lambda p, suit: has_a_new_run(p, p.rules.ranks, suit),
        r"a whole suit of (.) home": lambda p, s: at_home(p, f"A{s}") > at_home(start, f"A{s}"),
        r"empties (t\d+)": lambda p, pile: not cards_in(p, pile),
        r"turns up a card in (t\d+)": (
            lambda p, pile: cards_in(p, pile).count(None) < cards_in(start, pile).count(None)
        ),
        r"(wins) the game": lambda p, _: p.is_won,
        rf"(?:a place for|can take|t\d for|t\d\d for|[♣♠♥♦] for) the {CARD}": takes,
        rf"uncovers the {CARD}": is_within_reach,
        rf"brings the {CARD} home": lambda p, card: at_home(p, card) > at_home(start, card),
        rf"the {CARD} (?:to|can) follow": is_wanted,
        r"frees a (cell)(?! for)": lambda p, _: len(p.cells) < len(start.cells),
        r"frees a (cell) for": lambda p, _: len(p.cells) < p.rules.cells,
    }


def check_claims(reason, position, line):
    """Each must be false before the first card moves, and true further on. Return how many."""
    draws = next((at for at, move in enumerate(line) if move.card), None)
    if draws is None:
        return 0
    passed = [start := position.apply(line[:draws])]
    for move in line[draws:]:
        if move not in passed[-1].legal_moves():  # the plan was made for another hidden card
            break
        passed.append(passed[-1].apply(move))
    claims = 0
    for phrase, holds in tests_for(start, line[draws].source).items():
        for subject in re.findall(phrase, reason):
            assert not holds(start, subject), f"{reason}: it held already\n{position.to_text()}"
            assert any(holds(p, subject) for p in passed), f"{reason}\n{position.to_text()}"
            claims += 1
    return claims
