"""Saved games and positions as people type them and editors save them."""

import re
from xml.etree import ElementTree

import pytest
from helpers import FIXTURES, arranged, won_game

from solitaire_widget import VARIANTS, FormatError, Game, Position, Rules
from solitaire_widget._game import record

GAME = (FIXTURES / "wins" / "quizzie.txt").read_text()
POSITION = Position.deal("quadruple-interchange", 3).apply("draw")
CARD = r"\b([A2-9TJQK])([CSHD])\b"
SYMBOLS = dict(zip("CSHD", "♣♠♥♦", strict=True))

REWRITES = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "bom-in-text": lambda text: "\ufeff" + text,
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be-bare": lambda text: text.encode("utf-16-be"),
    "windows-title": lambda text: ("Renée’s game\n" + text).encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank-lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "comments": lambda text: "# mine\n" + text.replace("\n", ' # a "note": t1\n'),
    "title": lambda text: "Tuesday: a hard one\n" + text,
    "title-like-a-key": lambda text: "Deal: the hard one\n" + text,
    "upper": str.upper,
    "lower": str.lower,
    "ten": lambda text: re.sub(r"\bT([CSHD])\b", r"10\1", text),
    "symbols": lambda text: re.sub(CARD, lambda card: card[1] + SYMBOLS[card[2]], text),
    "commas": lambda text: re.sub(r"(?<!:) ", ", ", text),
    "bare-commas": lambda text: re.sub(r"(?<!:) ", ",", text),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break-spaces": lambda text: text.replace(" ", "\xa0"),
    "names": lambda text: text.replace("quadruple-interchange", "Quadruple Interchange"),
}


@pytest.mark.parametrize("rewrite", REWRITES.values(), ids=REWRITES)
def test_rewritten_text_reads_the_same(rewrite):
    assert Game.from_text(rewrite(GAME)).history == won_game("quizzie").history
    assert Position.from_text(rewrite(POSITION.to_text())) == POSITION


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no 'variant:' line"),
        ("format: 4\nvariant: quizzie\nclock: 3", "line 1: format 4 is newer"),
        ("variant: quizie\ndeal: 1", "line 1: .* Did you mean 'quizzie'"),
        ("variant: quizzie", "needs a 'deal:' line"),
        ("variant: quizzie\ndeal: seven", "line 2: deal must be a whole number"),
        ("variant: quizzie\ndeal: 1\ndeal: 2", "line 3: deal was already given on line 2"),
        ("variant: quizzie\ndeal: 1\nmovs: draw", "line 3: unknown key 'movs'.*'moves'"),
        ("variant: quizzie\ndeal: 1\nautoplay: on", "line 3: autoplay must be one of"),
        ("variant: trigon\ndeal: 1\nmoves:\ndraw\n\nredeal", "line 6, move 2 .* still has cards"),
        ("variant: trigon\ndeal: 1\nmoves: draw jump", "line 3, move 2 .* not a move"),
        ("variant: trigon\ndeal: 1\nmoves: draw+", r"line 3: .* open '\+'"),
        ("variant: trigon\ndeal: 1\nmoves: draw)", "line 3: .* out of place"),
        ("variant: mine\nrules: decks=9\ndeal: 1", "line 2: decks must be"),
    ],
)
def test_bad_record(text, message):
    with pytest.raises(FormatError, match=message):
        Game.from_text(text)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("t1: QH", "t1:", "line 12: .* 1 card missing: QH"),
        ("t1: QH", "t1: QH QH", "line 6: one QH too many"),
        ("t1: QH", "t1: <QH>", "line 6: the top card of t1 must be face up"),
        ("t1: QH", "t1: QX", "line 6: 'QX' is not a card"),
        ("t1: QH", "t8: QH", "line 6: there is no pile t8"),
        ("foundations:", "foundations: 2C", "too many"),
        ("pass: 1", "pass: 0", "line 2: pass must be"),
        ("pass: 1", "moves: draw", "use Game.from_text"),
    ],
)
def test_bad_position(old, new, message):
    with pytest.raises(FormatError, match=message):
        Position.from_text(Position.deal("trigon", 1).to_text().replace(old, new))


def test_typed_moves_may_list_the_automatic_ones_or_leave_them_out():
    game = Game("quizzie", deal=7)
    noted = ["draw", "draw", "7C:w-t2", "QD:w-t6", "draw", "draw"]
    for move in noted:
        game.play(move)
    assert len(game.history) > len(noted) + 1
    for moves in noted, game.history:
        typed = Game.from_text(f"variant: quizzie\ndeal: 7\nmoves: {' '.join(moves)}")
        assert typed.history == game.history


def test_format_1_as_first_released():
    game = Game.load(FIXTURES / "format-1.txt")
    assert game.rules == VARIANTS["quizzie"].replace(name="Quizzie #2", draws=[3, 2, 1, 1])
    assert str(game.history) == "AC:t5-f draw draw 7C:w-t2 QD:w-t6 AD:w-f"
    assert game.redo()
    assert game.history[-1] == "JD:t10-t6"
    assert sum(iter(game.undo, False)) == 5


@pytest.mark.full
def test_a_hundred_thousand_moves_round_trip():
    game = Game("trigon", deal=1)
    game.play((["draw"] * 24 + ["redeal"]) * 4000)
    assert Game.from_text(game.to_text()).history == game.history


def test_past_the_limits_is_refused_before_any_move_is_tried(monkeypatch, tmp_path):
    monkeypatch.setattr(record, "MAX_MOVES", 3)
    with pytest.raises(FormatError, match=r"line 3: .* at most 3 moves"):
        Game.from_text("variant: trigon\ndeal: 1\nmoves: redeal draw draw draw")
    with pytest.raises(FormatError, match="too long"):
        Game.from_text("#" * 32_000_001)
    path, game = tmp_path / "game.txt", Game("trigon", deal=1)
    game.save(path)
    game.play(["draw"] * 4)
    with pytest.raises(FormatError, match="at most 3 moves"):
        game.save(path)
    assert Game.load(path).history == []


def test_other_rules_under_a_variant_s_name_survive_and_are_shown_as_changed():
    position = arranged(Rules("quizzie"), t1="AH")
    assert Position.from_text(position.to_text()).rules == Rules("quizzie")
    assert "Quizzie (changed)" in "".join(ElementTree.fromstring(position.to_svg()).itertext())


@pytest.mark.parametrize(
    "name", ["<script>alert(1)</script>", 'say "hi" # \\ ', "Ünï ½ ♥", "a, b;"]
)
def test_a_custom_name_survives_and_stays_text(name):
    position = arranged(Rules(name), t1="AH")
    assert Position.from_text(position.to_text()).rules.name == name
    picture = ElementTree.fromstring(position.to_svg())
    assert name in "".join(picture.itertext())
    assert not [node for node in picture.iter() if node.tag.endswith("script")]
