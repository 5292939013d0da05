"""A board that a person types is read as they meant it, or refused with the cause."""

import random
import re
from itertools import zip_longest

import pytest
from fake_page import FakePage
from sizes import size

from solitaire_widget import VARIANTS, FormatError, Game, Position, Solitaire, View, solve
from solitaire_widget.formats import read_pysol, write_solvitaire

KLONDIKE = Position.deal("klondike", 24)
FREECELL = Position.deal("freecell", 1)


def with_lower_case_for_face_down(text):
    return re.sub("<(.)(.)>", lambda card: card[1] + card[2].lower(), text)


def header(position):
    tops = [f"{pile[0].suit}-{pile[-1][0]}" for pile in position.foundations if pile]
    return f"Foundations: {' '.join(tops)}\nFreecells: {' '.join(position.cells)}\n"


def in_piles(position, start=""):
    piles = enumerate(position.tableau, 1)
    return header(position) + "".join(f"{start.format(n)}{' '.join(p)}\n" for n, p in piles)


def in_rows(position, gap):
    rows = zip_longest(*position.tableau, fillvalue=gap)
    return header(position) + "".join(" ".join(row) + "\n" for row in rows)


@pytest.fixture(scope="module")
def played():
    """Positions from the deal to near the win."""
    positions = []
    for deal in range(1, size(8, 60)):
        game = Game("freecell", deal, autoplay="off")
        game.play(solve(game.position, nodes=10**6).moves)
        positions += [position for position in game.positions if position.cards_home < 40]
    return positions


@pytest.mark.parametrize("variant", ["klondike", "interchange"])
@pytest.mark.parametrize("spades", ["S", "♠"])
def test_lower_case_suits_just_where_the_deal_is_face_down_are_face_down(variant, spades):
    deal = Position.deal(variant, 24)
    text = with_lower_case_for_face_down(deal.to_text()).replace("S", spades)
    assert Position.from_text(text) == Game.from_text(text).position == deal
    assert View.from_text(text) == deal.view()


def test_a_lower_case_suit_that_could_mean_either_is_refused():
    with pytest.raises(FormatError, match=r"line 7: .* 7h could be either.*<7H>"):
        Position.from_text(KLONDIKE.to_text().replace("<7H>", "7h"))
    text = with_lower_case_for_face_down(KLONDIKE.to_text())
    with pytest.raises(FormatError, match="could be either"):
        Position.from_text(text.replace("7h", "7H"))


def test_case_means_nothing_where_it_cannot_mean_face_down():
    assert Position.from_text(KLONDIKE.to_text().lower()) == KLONDIKE
    assert Position.from_text(KLONDIKE.to_text().replace("9H", "9h")) == KLONDIKE
    assert Position.from_text(FREECELL.to_text().replace("JD", "Jd")) == FREECELL


@pytest.mark.parametrize("gap", ["  ", "", "--"])
def test_rows_are_never_read_as_piles(played, gap):
    assert any(max(map(len, position.tableau)) == 8 for position in played)
    for position in played:
        for ending in "", "\n":
            with pytest.raises(FormatError, match="rows"):
                read_pysol(in_rows(position, gap) + ending, "freecell")


def test_a_fresh_deal_in_rows_is_refused_however_it_ends():
    for ending in "", "\n", "\n\n\n":
        with pytest.raises(FormatError, match="look like rows"):
            read_pysol(in_rows(FREECELL, "") + ending, "freecell")


@pytest.mark.parametrize("start", ["", ": ", "{}: ", "{}. "])
def test_piles_are_read_with_blank_lines_colons_or_numbers(played, start):
    assert {0, 3, 7} <= {n for one in played for n, pile in enumerate(one.tableau) if not pile}
    for position in played:
        assert read_pysol(in_piles(position, start), "freecell") == position


def test_blank_lines_that_are_no_piles_change_nothing():
    text = "My board\n\n" + in_piles(FREECELL).replace("\n", "\n\n")
    assert read_pysol(text, "freecell") == FREECELL


def test_empty_piles_that_could_be_anywhere_are_refused(played):
    position = next(one for one in played if not one.tableau[0] and all(one.tableau[1:]))
    with pytest.raises(FormatError, match="not clear which piles are empty"):
        read_pysol(in_piles(position) + "\n", "freecell")
    with pytest.raises(FormatError, match=r"has 7 piles.*a blank line or a colon"):
        read_pysol(in_piles(position).replace("\n\n", "\n"), "freecell")


def test_numbered_piles_must_be_in_order():
    with pytest.raises(FormatError, match="line 5: this is pile 3, but it is numbered 4"):
        read_pysol(in_piles(FREECELL, "{}: ").replace("\n3:", "\n4:"), "freecell")


def test_a_colon_says_that_any_line_is_a_pile():
    cards = random.Random(1).sample([card for pile in FREECELL.tableau for card in pile], 52)
    piles = [cards[n : n + 8] for n in range(0, 52, 8)] + [[]]
    text = "".join(f": {' '.join(pile)}\n" for pile in piles)
    assert list(map(list, read_pysol(text, "freecell").tableau)) == piles


@pytest.mark.parametrize(
    ("variant", "text"),
    [
        ("freecell", in_piles(FREECELL)),
        ("bakers-game", in_piles(FREECELL, "{}: ").split("\n", 2)[2]),
        ("freecell", "\r\n".join(" ".join(pile) for pile in FREECELL.tableau)),
        ("klondike", write_solvitaire(KLONDIKE)),
    ],
    ids=["fc-solve", "numbered", "bare", "solvitaire"],
)
def test_the_paste_box_opens_a_board_under_the_tables_variant(variant, text):
    table = Solitaire(variant, 5)
    assert FakePage(table).ask("load", text=text)["record"] is None
    assert (table.variant, table.deal) == (variant, None)
    assert table.game.positions[0].tableau in (FREECELL.tableau, KLONDIKE.tableau)


def test_the_paste_box_says_which_variant_it_tried():
    page = FakePage(Solitaire("quizzie", 5))
    error = page.ask("load", text=in_piles(FREECELL))["record"]["error"]
    assert error.startswith("Read as Quizzie, the variant on the table: there is no 'Talon:'")
    page.ask("variant", name="freecell")
    assert "rows" in page.ask("load", text=in_rows(FREECELL, "  "))["record"]["error"]
    assert "variant" in page.ask("load", text="t1: JD\nKD 2S")["record"]["error"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_no_fresh_deal_is_taken_for_rows(variant):
    for deal in range(1, size(20, 300)):
        position = Position.deal(variant, deal)
        talon = f"Talon: {' '.join(position.stock)}\n" * bool(position.stock)
        cells = f"Freecells: {' '.join(position.cells)}\n" * bool(position.cells)
        piles = "\n".join(repr(pile)[1:-1] for pile in position.tableau)
        assert read_pysol(talon + cells + piles, variant) == position
