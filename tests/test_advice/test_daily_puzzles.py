"""The day's five puzzles."""

import os
import subprocess
import sys
from datetime import date, datetime

import pytest
from helpers import arranged
from puzzle_truth import faults

from solitaire_widget import VARIANTS, Puzzle, Rules, SolitaireError, daily_puzzles

DAY = date(2027, 1, 5)
QUICK = ["quadruple-interchange", "quizzie", "klondike"]
FULL_SIZE = [
    pytest.param(name, marks=[] if name in QUICK else [pytest.mark.full])
    for name, rules in VARIANTS.items()
    if rules.cards >= 52
]


@pytest.mark.parametrize("variant", FULL_SIZE)
def test_five_rise_in_length_and_stand_up_to_another_search(variant):
    puzzles = daily_puzzles(variant, DAY)
    lengths = [len(puzzle.solution) for puzzle in puzzles]
    assert len(set(puzzles)) == 5
    assert lengths == sorted(lengths)
    assert lengths[-1] > lengths[0] >= 2
    assert {puzzle.position.rules for puzzle in puzzles} == {VARIANTS[variant]}
    assert [fault for puzzle in puzzles for fault in faults(puzzle)] == []


def test_the_other_search_notices_a_poor_puzzle():
    start = arranged("trigon", t1="<2C> 7H", t2="8H", t3="TS", t4="<3C> 4D 9S")
    assert list(faults(Puzzle(start, "", "turn-up", "9S:t4-t3 7H:t1-t2"))) == [
        "there is a shorter one",
        "the obvious move works",
    ]


def test_they_are_the_same_in_another_process_that_has_no_numba():
    script = (
        "import sys, datetime; sys.modules['numba'] = None\n"
        "from solitaire_widget import daily_puzzles\n"
        f"print([(p.notes, str(p.solution)) for p in daily_puzzles('freecell', {DAY!r})])"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    here = daily_puzzles("FreeCell", datetime(2027, 1, 5, 23, 59))
    assert printed.strip() == str([(p.notes, str(p.solution)) for p in here])
    assert not set(here) & set(daily_puzzles("freecell", date(2027, 1, 6)))


def test_they_are_today_s_by_default():
    first, puzzles, last = date.today(), daily_puzzles("eight-off"), date.today()
    assert puzzles in (daily_puzzles("eight-off", first), daily_puzzles("eight-off", last))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("mini-quizzie",), "Mini Quizzie has no daily puzzles: it is too small"),
        (
            (Rules(piles=[30], empty="nothing"), DAY),
            "no daily puzzles: its deals for 2027-01-05 yield too few",
        ),
        (("quizzie", "2027-01-05"), "day must be a datetime.date"),
        (("quizy",), "there is no variant"),
    ],
)
def test_why_there_are_none(arguments, said):
    with pytest.raises(SolitaireError, match=said):
        daily_puzzles(*arguments)
