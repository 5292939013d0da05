"""What the release at f87b2b8 saved still opens, with the cards that it was played with."""

import json
import pickle
import shutil

import pytest
from helpers import FIXTURES
from public_facts import described, library_facts, tree_facts

from solitaire_widget import Game, Library, Position, Solitaire
from solitaire_widget.bots import survey

RELEASED = FIXTURES / "released-3"
EXPECTED = json.loads((RELEASED / "expected.json").read_text())
GAMES = [name for name in EXPECTED if name.endswith(".txt") or name.startswith("game-")]
OTHERS = [name for name in EXPECTED if name.endswith(".pickle") and name not in GAMES]
NAMES = [line.split() for line in (FIXTURES / "released-names.txt").read_text().splitlines()]


def opened(name):
    path = RELEASED / name
    return Game.load(path) if name.endswith(".txt") else pickle.loads(path.read_bytes())


def again(thing):
    return pickle.loads(pickle.dumps(thing))


def test_every_file_is_checked():
    files = {path.name for path in RELEASED.glob("*.*")}
    assert files - {"write.py", "expected.json"} == set(EXPECTED)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_opens_whole_with_its_identity_and_clock(name):
    for game in opened(name), again(opened(name)):
        assert {"text": game.to_text(), **tree_facts(game)} == EXPECTED[name]


@pytest.mark.parametrize("name", OTHERS)
def test_a_pickle_opens_whole_and_can_be_pickled_again(name):
    assert described(opened(name)) == described(again(opened(name))) == EXPECTED[name]


def test_unpickled_rules_deal_what_they_dealt():
    for rules, dealt in zip(opened("rules.pickle"), opened("deals.pickle"), strict=True):
        assert Position.deal(rules, 24) == Position.deal(again(rules), 24) == dealt


def test_an_unpickled_node_is_in_the_game_that_was_pickled_with_it():
    for game, node in opened("node.pickle"), again(opened("node.pickle")):
        assert node is game.node


def test_the_library_opens_whole_and_owns_the_autosave_file_s_game(tmp_path):
    library = Library(shutil.copy(RELEASED / "library.sqlite", tmp_path))
    assert library_facts(library) == EXPECTED["library.sqlite"]
    table = Solitaire(autosave=shutil.copy(RELEASED / "autosave.txt", tmp_path), library=library)
    assert table.game in [entry.open() for entry in library.games()]
    assert len(library.games()) == len(EXPECTED["library.sqlite"]["games"])


def test_a_survey_resumes_without_solving_again(tmp_path):
    path = shutil.copy(RELEASED / "changed.survey", tmp_path)
    found = survey(opened("rules.pickle")[0], [1, 2], nodes=999, path=path, progress=False)
    assert described(found) == EXPECTED["changed.survey"]
    assert (tmp_path / "changed.survey").read_bytes() == (RELEASED / "changed.survey").read_bytes()


@pytest.mark.parametrize("line", NAMES, ids=lambda line: line[0])
def test_a_pickle_finds_each_public_name_where_any_release_had_it(line):
    module, *names = line
    for name in names:
        now = "TurnUp" if name == "Outcome" and ".course" not in module else name
        assert pickle.loads(f"c{module}\n{name}\n.".encode()).__name__ == now
