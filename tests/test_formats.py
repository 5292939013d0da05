"""Games from elsewhere, other programs' deals, and results as data."""

import json
import os
import re
import subprocess
import sys

import joblib
import pytest

from solitaire_widget import VARIANTS, FormatError, Game, Position, SolitaireError, View
from solitaire_widget.bots import evaluate, greedy
from solitaire_widget.formats import read_pysol, read_shootme, read_solvitaire, write_solvitaire

DEAL = Position.deal("klondike", 24)
PYSOL = f"Talon: {' '.join(DEAL.stock)}\n" + "\n".join(repr(pile)[1:-1] for pile in DEAL.tableau)
ROWS = [pile[row] for row in range(7) for pile in DEAL.tableau[row:]]
SHOOTME = "".join(f"{card.rank:02}{'CDHS'.index(card.suit) + 1}" for card in [*ROWS, *DEAL.stock])
SOLVITAIRE = write_solvitaire(DEAL)
READERS = [(read_pysol, PYSOL), (read_shootme, SHOOTME), (read_solvitaire, SOLVITAIRE)]


def test_the_samples_begin_as_those_programs_write_them():
    assert PYSOL.startswith("Talon: TC TS AD ")
    assert "\n5C\n<7H> 9H\n" in PYSOL
    assert SHOOTME.startswith("051073022")
    assert SOLVITAIRE.startswith('{"tableau piles": [["5C"], ["7h", "9H"], ')
    assert json.loads(SOLVITAIRE)["stock"][-3:] == ["AD", "10S", "10C"]


@pytest.mark.parametrize(("read", "text"), READERS, ids=["pysol", "shootme", "solvitaire"])
def test_each_format_is_read_however_it_was_saved_and_is_named_when_misplaced(read, text):
    for saved in text, "\ufeff" + text, (text + "\n").replace("\n", "\r\n").encode("utf-16"):
        assert read(saved, "klondike") == DEAL
    for ours in Game, Position, View:
        with pytest.raises(FormatError, match=rf"formats\.{read.__name__}\(text, variant\)"):
            ours.from_text(text)
    with pytest.raises(FormatError, match="Quizzie"):
        read(text, "quizzie")


def test_solvitaires_upper_case_deals_and_games_in_progress():
    upper = json.loads(SOLVITAIRE.upper().replace("TABLEAU PILES", "tableau piles"))
    upper["stock"] = upper.pop("STOCK")
    assert read_solvitaire(json.dumps(upper), "klondike") == DEAL
    game = Game("quizzie", deal=7)
    game.play("draw draw w-t2 w-t6")
    assert read_solvitaire(write_solvitaire(game.position), "quizzie") == game.position


def test_solvitaires_ranks_may_be_numbers():
    numbered = re.sub(r'"([AJQK])', lambda rank: f'"{" A23456789TJQK".index(rank[1])}', SOLVITAIRE)
    assert '"11D"' in numbered.upper()
    assert read_solvitaire(numbered, "klondike") == DEAL
    for card in "0C", "14C", "50C", "105C":
        with pytest.raises(FormatError, match=f"'{card}' is not a card"):
            read_solvitaire(SOLVITAIRE.replace("5C", card), "klondike")


@pytest.mark.parametrize("variant", ["quizzie", "forty-thieves"])
def test_solvitaires_lower_case_is_face_up_where_no_card_is_dealt_face_down(variant):
    deal = Position.deal(variant, 1)
    text = write_solvitaire(deal)
    for spelled in text.lower(), text.replace('H"', 'h"'):
        assert read_solvitaire(spelled, variant) == deal


def with_one_unknown_for_the_stock(position):
    return re.sub("stock:.*", "stock: ??", position.view().to_text())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("t3:.*\n", "", "there is no line for t3"),
        ("t3:.*", "t3:", "27 cards .* left out"),
        ("t2: <..>", "t2:", "25 cards .* left out"),
    ],
    ids=["a-line", "a-pile", "a-face-down-card"],
)
def test_one_unknown_never_makes_more_of_a_stock_than_was_dealt(old, new, message):
    for position in DEAL, DEAL.apply("draw"):
        text = with_one_unknown_for_the_stock(position)
        assert View.from_text(text) == position.view()
        with pytest.raises(FormatError, match=f"line 3: .*{message}"):
            View.from_text(re.sub(old, new, text))


@pytest.mark.parametrize("key", ["t1", "waste", "foundations"])
def test_a_line_left_out_is_refused_even_if_the_stock_has_room_for_its_cards(key):
    game = Game("quizzie", deal=7)
    game.play("draw draw w-t2 w-t6 draw")
    game.play("JD-t6")
    text = with_one_unknown_for_the_stock(game.position)
    assert View.from_text(text) == game.position.view()
    with pytest.raises(FormatError, match=f"line 3: there is no line for {key}, so"):
        View.from_text(re.sub(f"{key}:.*\n", "", text))


def test_a_stock_that_is_spelled_out_may_be_any_size():
    view = View.from_text("variant: klondike\nt1: KS\nstock: " + "?? " * 51)
    assert len(view.stock) == 51


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_pysol, PYSOL.replace("5C", "5X"), "line 2: '5X' is not a card"),
        (read_pysol, SHOOTME, "no 'Talon:' line"),
        (read_shootme, SHOOTME[1:], "156 digits, not 155"),
        (read_shootme, "141" + SHOOTME[3:], "card 1 is 141"),
        (read_shootme, "073" + SHOOTME[3:], "^one 7H too many: the game has 1$"),
        (read_solvitaire, SOLVITAIRE[:-1], "not JSON"),
        (read_solvitaire, SOLVITAIRE.replace('"5C"', ""), "1 card missing: 5C"),
        (read_solvitaire, SOLVITAIRE.replace('"5C"', "5"), "pile 1: 5 is not a card"),
        (read_solvitaire, SOLVITAIRE.replace("stock", "cells"), "has no 'cells'"),
    ],
    ids=range(9),
)
def test_bad_deals(read, text, message):
    with pytest.raises(FormatError, match=message):
        read(text, "klondike")


def test_a_game_elsewhere_is_followed_by_naming_what_turns_up():
    position, view = DEAL, View.from_text(DEAL.view().to_text())
    assert "t2: <??> 9H" in view.to_text()
    for _ in range(30):
        move = greedy(view) or view.legal_moves()[-1]
        after = position.apply(move)
        drawn = after.waste[len(position.waste) :] if position.pass_number == 1 else ()
        turned = [
            now[-1]
            for was, now in zip(position.tableau, after.tableau, strict=True)
            if len(now.face_down) < len(was.face_down)
        ]
        position, view = after, view.apply(move, [*drawn, *turned])
        assert view == position.view()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda text: Position.from_text(text), r"View\.from_text"),
        (lambda text: View.from_text(text.replace("?? ", "", 1)), "44 .., but .* 45 cards"),
        (lambda text: View.from_text(text.replace("t1: 5C", "t1: ??")), "top card of t1"),
        (lambda text: View.from_text(text.replace("waste:", "waste: ??")), "waste has been seen"),
        (lambda text: View.from_text(text.replace("pass: 1", "pass: 2")), "stock has been seen"),
        (lambda text: View.from_text(text).apply("draw", "TC"), "turns up 3 cards, not 1"),
        (lambda text: View.from_text(text).apply("draw", "TC TS 5C"), "5♣ can't turn up"),
    ],
)
def test_bad_views(call, message):
    with pytest.raises(SolitaireError, match=message):
        call(DEAL.view().to_text())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("autopaly: off / variant: quizzie / deal: 7", "line 1: .* Did you mean 'autoplay'"),
        ("movs: draw draw / variant: quizzie / deal: 7", "line 1: .* Did you mean 'moves'"),
        ("draw draw 7C:w-t2 / variant: quizzie / deal: 7", "line 1: 'draw draw 7C:w-t2' looks"),
        ("variant: x / rules: self=1 / deal: 2", "line 2: Rules has no field 'self'"),
    ],
)
def test_nothing_is_dropped_in_silence(text, message):
    with pytest.raises(FormatError, match=message):
        Game.from_text(text.replace(" / ", "\n"))


@pytest.mark.parametrize(
    "title", ["Homework: week 3", "Automata: week 3", "Class: 3", "Draw three"]
)
def test_real_titles_still_load(title):
    assert Game.from_text(f"{title}\nvariant: quizzie\ndeal: 7").deal == 7


@pytest.mark.parametrize("name", ["klondike", "Klondike", "klondike-draw-one"])
def test_a_few_rules_change_the_named_variant(name):
    game = Game.from_text(f"variant: {name}\nrules: draws=2\ndeal: 24")
    assert game.rules == VARIANTS["klondike"].replace(name=name.lower(), draws=[2])
    assert game.position.tableau == DEAL.tableau


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("note", ["Renée’s – best", "€5", "ñ¿¡", "±§¶", "é"])
def test_a_note_keeps_its_letters_however_it_was_saved(note, encoding):
    text = f'variant: trigon\ndeal: 1\nmoves:\xa0draw\n"{note}"'
    assert Game.from_text(text.encode(encoding)).node.note == note


def test_advice_prints_on_a_windows_console():
    code = "from solitaire_widget import *; g = Game('mini-quizzie', 1); print(g.hint())"
    code += "; print(analyse(g.position, samples=1)); print(IllegalMoveError('7\\u2663'))"
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert b"7C" in subprocess.check_output([sys.executable, "-c", code], env=environment)


def test_runs_that_cannot_be_made_are_refused_clearly():
    with pytest.raises(SolitaireError, match="at most 10,000,000 deals"):
        evaluate(greedy, "trigon", range(1, 10**12))
    with joblib.parallel_config("multiprocessing"), pytest.raises(SolitaireError, match="loky"):
        evaluate(greedy, "trigon", [1, 2], n_jobs=2)


def test_positions_and_rows_follow_the_history():
    game = Game("quizzie", deal=7)
    game.play("draw draw w-t2 w-t6")
    game.node.note = "so far"
    positions, frame = game.positions, game.to_pandas()
    assert (positions[0], positions[-1]) == (Position.deal("quizzie", 7), game.position)
    assert [p.apply(m) for p, m in zip(positions, game.history, strict=False)] == positions[1:]
    assert frame.move.tolist() == game.history
    assert frame.automatic.tolist() == [True, False, False, False, False, True]
    assert frame.note.tolist()[-2:] == ["", "so far"]
    assert Game(deal=1).to_pandas().columns.tolist() == frame.columns.tolist()
