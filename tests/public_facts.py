"""What a user can learn of an object through public calls, as JSON data."""

import json
from fractions import Fraction

from solitaire_widget import Position
from solitaire_widget.search import PUZZLES

_ATTRIBUTES = {
    "Card": "rank suit",
    "Comparison": "names deals only_first only_second difference",
    "GameNode": "moves position note",
    "Hint": "moves text is_guess used_hidden_cards needs_autoplay_off",
    "LastWinnable": "position undos mistake proven",
    "Move": "card source target",
    "Node": "state moves g depth scores probability",
    "Option": "moves chance interval rank samples text reason",
    "Outcome": "score",
    "Pile": "face_down",
    "Played": "deal ending reason moves cards_home seconds traceback",
    "Puzzle": "position notes",
    "Report": "name rules games complete won lost crashed",
    "Result": "verdict moves nodes",
    "Review": "shares mistakes bad_luck stretches summary",
    "Rules": "name decks piles face_down build runs empty draws unlimited_passes from_foundation "
    "autoplay ranks suits",
    "SearchResult": "verdict moves nodes expanded duplicates peak_frontier values seconds trace",
    "SeenCard": "card playable moves spends_pass",
    "Setback": "node better loss text",
    "StateGraph": "positions edges complete",
    "Step": "number node reward",
    "Survey": "rules verdicts complete won lost",
}


def _game(game):
    """Its record, then each undo step from the start to the end of the redo tail."""
    found = {"text": game.to_text(), "deal": game.deal, "autoplay": game.autoplay}
    found |= {"position": game.position, "status": game.status, "undos": 0}
    while game.undo():
        found["undos"] += 1
    found["steps"] = [str(game.history)]
    while game.redo():
        found["steps"].append(str(game.history))
    return found | {"end": game.position}


def _problem(problem):
    moves = problem.actions(problem.initial)
    after = problem.result(problem.initial, moves[-1])
    return {"moves": moves, "after": after, "generated": problem.report().generated}


def _environment(env):
    found = {"game": env.game.to_text(), "actions": int(env.action_space.n)}
    _, reward, ended, cut_off, info = env.step(env.action_of("draw"))
    mask = info["action_mask"].nonzero()[0].tolist()
    return found | {"step": [reward, ended, cut_off, mask], "position": env.game.position}


def facts(thing):
    """This uses the thing up: a game is left at its last move."""
    kind = type(thing).__name__
    if isinstance(thing, Position):
        return thing.to_text()
    if kind == "View":
        piles = *thing.tableau, *thing.foundations, thing.stock, thing.waste
        return f"{thing.rules.name}, pass {thing.pass_number}: {[list(pile) for pile in piles]}"
    if isinstance(thing, BaseException):
        return f"{kind}: {thing}"
    if callable(thing):
        found = {"name": thing.__name__}
        if hasattr(thing, "steps"):
            found["verdict"] = thing(PUZZLES["transposition"].position).verdict
        return found
    if use := {"Game": _game, "Problem": _problem, "SolitaireEnv": _environment}.get(kind):
        return facts(use(thing))
    if kind in _ATTRIBUTES:
        found = {name: facts(getattr(thing, name)) for name in _ATTRIBUTES[kind].split()}
        if kind == "Report":
            found["records"] = [thing.game(game.deal).to_text() for game in thing.games]
        if isinstance(thing, str) or kind == "Pile":
            found["value"] = thing[:]
        if kind == "Step":
            found["frontier"] = [str(node.moves) for node in thing.frontier]
        return found
    if isinstance(thing, dict):
        return {str(key): facts(value) for key, value in thing.items()}
    if kind == "Moves":
        return f"Moves {thing}"
    if isinstance(thing, list | tuple):
        return [facts(item) for item in thing]
    return str(thing) if isinstance(thing, Fraction) else thing


def described(thing):
    return json.loads(json.dumps({"type": type(thing).__name__, "facts": facts(thing)}))


def tree_facts(game):
    """Every node, breadth first."""
    nodes = [game.root]
    for node in nodes:
        nodes += node.children
    steps = [[str(n.moves), n.note, len(n.children)] for n in nodes]
    return {"start": game.root.position.to_text(), "steps": steps, "at": nodes.index(game.node)}


def library_facts(library):
    def listed(entry):
        found = {name: getattr(entry, name) for name in ("variant", "deal", "moves", "seconds")}
        return found | {"played_at": entry.played_at.timestamp(), **tree_facts(entry.open())}

    return {"games": [*map(listed, library.games())], "statistics": list(library.statistics())}
