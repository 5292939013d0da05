"""FreeCell and other games with cells: the rules, their text and their pictures."""

import json
import pickle
import random

import pytest
from fake_page import FakePage
from helpers import FIXTURES, all_cards, arranged, makes_no_progress, tiny_with_cells, walk
from sizes import size

from solitaire_widget import VARIANTS, Game, Position, Rules, Solitaire, SolitaireError, View, solve
from solitaire_widget.formats import microsoft_deal, read_pysol, read_solvitaire, write_solvitaire

BOARDS = json.loads((FIXTURES / "freecell.json").read_text())["boards"]
# From fc-solve 5.0.0's generator of Microsoft's boards.
LATER_BOARDS = {
    32000: (
        "QD 3S 8C JH 3D 6H TC / 8D JD 9H 7D 7S 8H 2S / QS 7C 5S 6S 2H TS 3H / "
        "4H 9D 4C 9C AD 6C AH / 2C KD 5H 3C AS 4D / JC 5C AC 9S JS QC / "
        "2D 5D KS TD KH KC / TH 6D 7H QH 8S 4S"
    ),
    146692: (
        "JC 8C 9S TC 2C 5C 5D / KC 5H 4D 6C 4C 4H KH / 9C 6D AC QH AD TS JH / "
        "5S QC QS 7H TD 8H 3C / 2D 8S 6S 7S 8D KD / 6H JS 2H 9H 9D JD / "
        "7C TH 3D AS 7D 2S / 4S 3S 3H AH KS QD"
    ),
    1000000: (
        "2D 9C KD JD 3H TC TS / 6H 3D 5H 7S 4S AS AH / 6S 7D 5D QD 3S 6D 9S / "
        "TH 7C QH 8D KC 8H 4H / JC QC JH 2H KH 2C / 3C AC 6C AD 9D QS / "
        "4D 2S 9H 5C 7H 5S / TD 4C KS 8C 8S JS"
    ),
}
FREECELL = VARIANTS["freecell"]
# The run from 9S has five cards, and can go on the 10H.
CROWDED = {"t1": "KC 9S 8H 7S 6H 5S", "t2": "TH", "t3": "KS", "t4": "KH", "t5": "KD", "t6": "QC"}


def crowded(**changes):
    piles = {**CROWDED, "t7": "QS", **changes}
    text = arranged(FREECELL.replace(cells=4), rest="t8", t8="QH", **piles).to_text()
    return Position.from_text(text.replace("<", "").replace(">", ""))


def plain_moves(position):
    """The moves of a game with cells and no stock, worked out from the rules with lists."""
    rules, piles = position.rules, [list(pile) for pile in position.tableau]
    free = rules.cells - len(position.cells)

    def follows(upper, lower, manner):
        is_red = [card.suit in "HD" for card in (upper, lower)]
        suits_fit = {
            "same-suit": upper.suit == lower.suit,
            "alternate-colours": is_red[0] != is_red[1],
            "any-suit": True,
        }
        return upper.rank == lower.rank + 1 and suits_fit.get(manner, False)

    runs = [("c", [card]) for card in position.cells]
    runs += [("f", [pile[-1]]) for pile in position.foundations if pile and rules.from_foundation]
    for number, pile in enumerate(piles, 1):
        for at in range(len(pile)):
            if all(
                follows(a, b, rules.runs) for a, b in zip(pile[at:], pile[at + 1 :], strict=False)
            ):
                runs.append((f"t{number}", pile[at:]))
    for source, (card, *rest) in runs:
        homes = [pile for pile in position.foundations if len(pile) == card.rank - 1]
        if (
            not rest
            and source != "f"
            and any(not pile or pile[0].suit == card.suit for pile in homes)
        ):
            at_home = [pile for pile in position.foundations if pile and pile[0].suit == card.suit]
            if card.rank > 1 or len(at_home) < rules.decks:
                yield f"{card}:{source}-f"
        if not rest and source[0] == "t" and free:
            yield f"{card}:{source}-c"
        for number, pile in enumerate(piles, 1):
            starts = rules.empty == "anything" or (
                rules.empty == "king" and card.rank == rules.ranks
            )
            others = sum(not other for other in piles) - (not pile)
            most = (free + 1) * 2 ** (others if rules.empty == "anything" else 0)
            if len(rest) < most and (follows(pile[-1], card, rules.build) if pile else starts):
                yield f"{card}:{source}-t{number}"


@pytest.mark.parametrize("variant", ["freecell", "bakers-game"])
@pytest.mark.parametrize("deal", BOARDS)
def test_deals_are_microsoft_s(variant, deal):
    position = Position.deal(variant, int(deal))
    assert [" ".join(pile) for pile in position.tableau] == BOARDS[deal]
    assert read_pysol("\n".join(BOARDS[deal]), variant) == position


def test_the_moves_are_those_of_the_rules_and_no_card_is_lost():
    starts = [tiny_with_cells(seed, 24) for seed in range(1, size(120, 1500), 2)]
    starts += [Position.deal(name, 1) for name in ("freecell", "bakers-game")] + [crowded()]
    for seed, start in enumerate(starts):
        for position in walk(start, random.Random(seed), 40):
            moves = position.legal_moves()
            assert sorted(moves) == ([] if position.is_won else sorted(set(plain_moves(position))))
            assert all_cards(position) == all_cards(start)
            assert all(position.parse_move(move) == move for move in moves)


def test_the_referee_allows_just_the_legal_moves():
    for seed in range(size(40, 400)):
        position = tiny_with_cells(seed)
        places = ["w", "f", "c", *(f"t{n + 1}" for n in range(len(position.tableau)))]
        allowed = set()
        for move in (f"{c}:{a}-{b}" for c in all_cards(position) for a in places for b in places):
            try:
                allowed.add(position.parse_move(move))
            except SolitaireError as error:
                assert str(error)
        assert allowed == {move for move in position.legal_moves() if move.card}


def test_single_moves_could_do_what_a_run_does():
    def reached_singly(position):
        start = Position.from_text(
            position.to_text().replace("runs=alternate-colours", "runs=single-cards")
        )
        seen, waiting = {start}, [start]
        for now in waiting:
            for after in {
                now.apply(move) for move in now.legal_moves() if move.target != "f"
            } - seen:
                seen.add(after)
                waiting.append(after)
        return {(after.tableau, after.cells) for after in seen}

    rules = VARIANTS["mini-freecell"].replace(name="runs", ranks=5, piles=[4, 3, 3], cells=1)
    runs = 0
    for deal in range(1, size(6, 40)):
        *_, position = walk(Position.deal(rules, deal), random.Random(deal), 12)
        singly = reached_singly(position)
        for move in position.legal_moves():
            after = position.apply(move)
            runs += (
                move.source[0] == "t" and position.tableau[int(move.source[1]) - 1][-1] != move.card
            )
            assert move.target == "f" or (after.tableau, after.cells) in singly
    assert runs


@pytest.mark.parametrize(
    ("changes", "move", "said"),
    [
        (
            {"cells": "2C"},
            "9S:t1-t2",
            "has 5 cards, but with 3 empty cells and 0 empty piles only 4",
        ),
        ({"cells": "2C 2D", "t7": ""}, "9S:t1-t7", "2 empty cells and 0 other empty piles only 3"),
        ({"cells": "2C 2D 2H 2S"}, "t1-c", "every cell is full"),
        ({}, "6H:t1-c", "a cell holds one card"),
        ({}, "c-t1", "the cells are empty"),
        ({"cells": "2C"}, "2D:c-t1", "no cell holds 2♦"),
        ({"cells": "2C"}, "2C:c-c", "already there"),
        ({}, "draw", "this game has no stock"),
        ({}, "w-f", "no stock and no waste"),
    ],
)
def test_a_refusal_names_the_rule(changes, move, said):
    with pytest.raises(SolitaireError, match=said):
        crowded(**changes).apply(move)


def test_an_empty_pile_doubles_the_run_and_other_games_have_no_cells():
    assert "9S:t1-t2" in crowded(cells="2C 2D", t7="").legal_moves()
    with pytest.raises(SolitaireError, match="this game has no cells"):
        Position.deal("klondike", 1).apply("t1-c")


@pytest.mark.parametrize("cells", [-1, 9, 1.5, "4", True])
def test_cells_are_from_none_to_eight(cells):
    with pytest.raises(SolitaireError, match="cells"):
        Rules(cells=cells)


def test_cells_are_interchangeable_and_survive_text_and_pickles():
    start = Position.deal("freecell", 1)
    one, other = start.apply("t1-c").apply("t3-c"), start.apply("t3-c").apply("t1-c")
    assert one == other != start
    assert "\nfoundations:\ncells: 2H 6S\nt1:" in one.to_text()
    assert Position.from_text(one.to_text().replace("2H 6S", "6s - 2h -").lower()) == one
    for seed in range(size(40, 400)):
        position = tiny_with_cells(seed)
        assert (
            Position.from_text(position.to_text())
            == position
            == pickle.loads(pickle.dumps(position))
        )
        assert View.from_text(position.view().to_text()) == position.view()
        assert position.view().sample(random.Random(0)).view() == position.view()
        for move in position.legal_moves():
            outcomes = position.view().outcomes(move)
            assert position.apply(move).view() in [view for _, view in outcomes]


def test_other_games_are_written_without_a_word_of_cells():
    position = Position.deal(Rules("freecell", decks=2), 1)
    assert "cells" not in position.to_text()
    assert Position.from_text(position.to_text()) == position


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "cells:\nt1: JD KD 2S 4C 3S",
            "cells: JD KD 2S 4C 3S\nt1:",
            "4 cells, too few for 5 cards",
        ),
        ("cells:\nt1: JD", "cells: <JD>\nt1:", "face down in the cells"),
        ("stock:\nwaste:\nfoundations:\ncells:\nt1: JD", "stock: JD\nt1:", "has no stock"),
    ],
)
def test_an_impossible_position_is_refused(old, new, said):
    with pytest.raises(SolitaireError, match=said):
        Position.from_text(Position.deal("freecell", 1).to_text().replace(old, new))


@pytest.mark.parametrize(
    "header",
    [
        "Foundations: H-0 C-A S-0 D-0\nFreecells: 3D - - 2C\n",
        "Deal 1, three moves in\r\nFC: 2C 3D\r\nFounds: C-A\r\n",
    ],
)
@pytest.mark.parametrize("start", ["", ": "])
def test_fc_solve_s_boards_are_read(header, start):
    position = Position.deal("freecell", 1).apply("t6-c").apply("t6-c").apply("t6-f")
    piles = "".join(f"{start}{' '.join(pile)}\n" for pile in position.tableau)
    assert read_pysol(header + piles.replace("T", "10"), "freecell") == position
    assert read_solvitaire(write_solvitaire(position), "freecell") == position
    with pytest.raises(SolitaireError, match="has 7 piles, but FreeCell has 8"):
        read_pysol(header + piles.partition("\n")[2], "freecell")


def test_a_game_plays_from_cells_by_itself_and_is_saved():
    game = Game("freecell", 1)
    game.play("t6-c")
    game.play("t6-c")
    assert game.node.moves == ["2C:t6-c", "AC:t6-f", "AS:t6-f", "2C:c-f"]
    game.autoplay = "all"
    game.play("t1-c")
    assert Game.from_text(game.to_text()).position == game.position


def test_a_dead_end_is_never_wrong_and_seldom_missed():
    found = missed = 0
    for seed in range(size(150, 1500)):
        position = tiny_with_cells(seed, 16)
        is_dead = makes_no_progress(position, 300)
        assert not (position.is_dead_end and is_dead is False), position.to_text()
        found += position.is_dead_end
        missed += bool(is_dead) and not position.is_dead_end
    assert found > 20 * missed


def test_pictures_show_the_cells():
    position = Position.deal("freecell", 1).apply("t1-c")
    assert "\nc: 6S - - -\n" in repr(position)
    picture = position.to_svg(highlight="6S", arrows=["t2-c", "6S:c-t1"])
    assert (picture.count('"highlight"'), picture.count('"arrow"')) == (1, 2)
    assert "stock" not in picture + repr(position)


@pytest.mark.parametrize("deal", BOARDS)
def test_microsoft_s_numbers_are_fc_solve_s_boards(deal):
    assert [" ".join(pile) for pile in microsoft_deal(int(deal)).tableau] == BOARDS[deal]


@pytest.mark.parametrize("number", LATER_BOARDS)
def test_microsoft_s_later_deals_are_not_ours(number):
    position = microsoft_deal(number)
    assert " / ".join(" ".join(pile) for pile in position.tableau) == LATER_BOARDS[number]
    assert position != Position.deal("freecell", number)
    state = FakePage(Solitaire(position)).state
    assert (state["deal"], state["namesake"]) == (f"ms{number}", f"{number}")


def test_microsoft_s_146692_is_impossible():
    assert solve(microsoft_deal(146692), nodes=10**7).verdict == "lost"


@pytest.mark.parametrize("number", [0, 1_000_001, "7", 1.5])
def test_other_numbers_are_not_microsoft_s(number):
    with pytest.raises(SolitaireError, match="Microsoft's deal number"):
        microsoft_deal(number)


def test_the_deal_box_takes_microsoft_s_numbers_and_says_which_is_which():
    def deal(typed):
        state = page.ask("deal", deal=typed)
        return table.variant, state["deal"], state["namesake"]

    page = FakePage(table := Solitaire("quizzie"))
    assert deal("146692") == ("quizzie", "146692", None)
    assert deal("MS 146,692") == ("freecell", "ms146692", "146692")
    assert table.game.positions[0] == microsoft_deal(146692)
    assert deal("146692") == ("freecell", "146692", "ms146692")
    assert deal("ms617") == deal("617") == ("freecell", "617", None)
    assert deal("1000001") == deal("ms1000001") == ("freecell", "1000001", None)
    assert "1 to 1,000,000" in page.notice
    table.new_game("bakers-game")
    assert deal("ms146692") == ("bakers-game", "ms146692", "146692")
    assert FakePage(Solitaire(Position.deal("freecell", 146692))).state["deal"] == ""


def test_with_one_deck_a_two_follows_its_ace_home():
    game = Game("freecell", 3)
    for step in solve(game.position, autoplay="safe").steps:
        game.play(step[0])
        free = [pile[-1] for pile in game.position.tableau if pile] + list(game.position.cells)
        aces = [pile[0].suit for pile in game.position.foundations if len(pile) == 1]
        assert not any(f"2{suit}" in free for suit in aces)
    assert game.status == "won"
    two_decks = arranged(VARIANTS["lady-jane"], foundations="AH AH", t1="2H")
    assert Game(two_decks, autoplay="safe").history == []
