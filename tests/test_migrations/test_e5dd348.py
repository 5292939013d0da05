"""What the first release saved still opens, and holds all that it held then."""

import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import FIXTURES
from public_facts import described
from sizes import size

from solitaire_widget import Game, Rules, Solitaire, TreeExplorer
from solitaire_widget.bots import survey

RELEASED = FIXTURES / "released"
EXPECTED = json.loads((RELEASED / "expected.json").read_text())
GAMES, PICKLES = ([name for name in EXPECTED if name.endswith(end)] for end in (".txt", ".pickle"))

# Nothing of the package is imported before the pickle asks for it.
UNPICKLE = """
import json, pickle, sys
thing = pickle.load(sys.stdin.buffer)
from public_facts import described
print(json.dumps(described(thing)))
"""


def unpickled(name):
    return pickle.loads((RELEASED / name).read_bytes())


def test_every_file_is_checked():
    files = {path.name for path in RELEASED.glob("*.*")}
    assert files - {"write.py", "expected.json"} == set(EXPECTED)


@pytest.mark.parametrize("name", GAMES)
def test_a_saved_game_opens_whole(name):
    assert described(Game.load(RELEASED / name)) == EXPECTED[name]


@pytest.mark.parametrize("name", GAMES)
def test_a_table_resumes_a_saved_game_and_leaves_the_file_as_it_was(name, tmp_path):
    path = shutil.copy(RELEASED / name, tmp_path)
    table = Solitaire(autosave=path)
    table.close()
    assert Path(path).read_bytes() == (RELEASED / name).read_bytes()
    assert described(table.game) == EXPECTED[name]


@pytest.mark.parametrize("name", PICKLES)
def test_a_pickle_opens_whole_and_can_be_pickled_again(name):
    assert described(unpickled(name)) == EXPECTED[name]
    assert described(pickle.loads(pickle.dumps(unpickled(name)))) == EXPECTED[name]


@pytest.mark.parametrize("name", list(PICKLES)[:: size(8, 1)])
def test_a_pickle_opens_in_a_fresh_process(name):
    command, data = [sys.executable, "-c", UNPICKLE], (RELEASED / name).read_bytes()
    printed = subprocess.check_output(command, input=data, cwd=FIXTURES.parent)
    assert json.loads(printed) == EXPECTED[name]


def test_an_unpickled_game_still_leaves_alone_a_card_that_was_taken_back():
    game = unpickled("game-card-taken-back.pickle")
    tableau = game.position.tableau
    game.play("draw")
    assert any(tableau)
    assert game.position.tableau == tableau


@pytest.mark.parametrize("name", ["search-result.pickle", "search-with-chance.pickle"])
def test_an_unpickled_trace_can_be_explored(name):
    result = unpickled(name)
    explorer = TreeExplorer(result)
    explorer.select([result.best_move])
    assert explorer.moves == [result.best_move]


@pytest.mark.parametrize(
    ("name", "budget"),
    [("built-in.survey", {"seconds": 0.5}), ("custom.survey", {"nodes": 1000})],
)
def test_a_survey_resumes_without_solving_again(name, budget, tmp_path):
    path, saved = Path(shutil.copy(RELEASED / name, tmp_path)), (RELEASED / name).read_bytes()
    rules = "klondike" if name == "built-in.survey" else Rules(**EXPECTED[name]["facts"]["rules"])
    found = survey(rules, range(1, 7), path=path, progress=False, **budget)
    assert described(found) == EXPECTED[name]
    assert path.read_bytes() == saved  # each deal that is solved adds a line
    verdict = survey(rules, range(1, 8), path=path, progress=False, **budget).verdicts[7]
    assert path.read_bytes() == saved + f"7 {verdict}\n".encode()


def test_own_rules_that_a_variant_was_later_named_like_keep_their_deal():
    game, position = pickle.loads((FIXTURES / "own-draw-one.pickle").read_bytes())
    for copy in game, Game.from_text(game.to_text()), pickle.loads(pickle.dumps(game)):
        assert (copy.deal, copy.position.to_text()) == (24, position)
