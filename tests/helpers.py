"""Positions and rules that several test files need."""

import random
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from solitaire_widget import VARIANTS, Game, Position, Rules, RulesError

FIXTURES = Path(__file__).parent / "fixtures"
RANKS = "A23456789TJQK"


def won_game(variant):
    return Game.load(FIXTURES / "wins" / f"{variant}.txt")


def wins(position, moves):
    game = Game(position, autoplay="off")
    game.play(moves)
    return game.status == "won"


def all_cards(position):
    piles = [*position.tableau, *position.foundations, position.stock, position.waste]
    piles.append(position.cells)
    return Counter(card for pile in piles for card in pile)


def arranged(variant, rest="stock", pass_number=1, **piles):
    """A position with these piles; every other card goes to the bottom of `rest`."""
    rules = VARIANTS[variant] if isinstance(variant, str) else variant
    dealt = Position.deal(rules, 1)
    left = all_cards(dealt)
    for name, text in piles.items():
        for card in text.replace("<", "").replace(">", "").split():
            beneath = RANKS[: RANKS.index(card[0])] if name == "foundations" else ""
            left.subtract([card, *(rank + card[1] for rank in beneath)])
    others = sorted(left.elements())
    if rest == "stock":
        piles[rest] = " ".join([piles.get(rest, ""), *others])
    else:
        others = others if rest == "waste" else [f"<{card}>" for card in others]
        piles[rest] = " ".join([*others, piles.get(rest, "")])
    header = dealt.to_text().partition("pass:")[0]
    lines = "".join(f"{name}: {text}\n" for name, text in piles.items())
    return Position.from_text(f"{header}pass: {pass_number}\n{lines}")


def walk(position, rng, moves):
    """Yield the positions of some random play, the start included."""
    yield position
    for _ in range(moves):
        if not (legal := position.legal_moves()):
            return
        position = position.apply(rng.choice(legal))
        yield position


def tiny_rules(rng, most_cards=12):
    """Random rules, small enough for an unpruned search."""
    while True:
        unlimited = rng.random() < 0.4
        try:
            rules = Rules(
                decks=rng.choice([1, 1, 2, 2, 3]),
                ranks=rng.randint(2, 6),
                suits=rng.randint(1, 4),
                piles=[rng.randint(0, 5) for _ in range(rng.randint(1, 3))],
                face_down=rng.choice(["none", "alternate", "all-but-top"]),
                build=rng.choice(["same-suit", "alternate-colours", "any-suit"]),
                runs=rng.choice(["same-suit", "alternate-colours", "any-suit", "single-cards"]),
                empty=rng.choice(["anything", "king", "king", "nothing"]),
                draws=[rng.randint(1, 3) for _ in range(1 if unlimited else rng.randint(1, 3))],
                unlimited_passes=unlimited,
                from_foundation=rng.random() < 0.5,
            )
        except RulesError:
            continue
        if 6 <= rules.cards <= most_cards:
            return rules


def tiny_position(seed, most_cards=12):
    rng = random.Random(seed)
    start = Position.deal(tiny_rules(rng, most_cards), rng.randint(1, 10**6))
    return list(walk(start, rng, rng.choice([0, 0, 3, 10])))[-1]


def tiny_with_cells(seed, most_cards=12):
    """Every other one is dealt out whole and face up, like FreeCell; the rest may have a stock."""
    rng = random.Random(seed)
    rules = tiny_rules(rng, most_cards).replace(cells=rng.choice([1, 1, 2]))
    if seed % 2:
        count = rng.randint(2, 4)
        piles = [len(range(pile, rules.cards, count)) for pile in range(count)]
        rules = rules.replace(
            piles=piles, face_down="none", empty=rng.choice([rules.empty, "anything"])
        )
    start = Position.deal(rules, rng.randint(1, 10**6))
    return list(walk(start, rng, rng.choice([0, 0, 3, 10])))[-1]


def tiny_with_groups(seed, most_cards=12):
    """Like Yukon, or perhaps with a stock."""
    rng = random.Random(seed)
    while (rules := tiny_rules(rng, most_cards)).decks > 1:
        pass
    rules = rules.replace(runs="any-group")
    if seed % 3:
        count = rng.randint(2, 4)
        piles = [len(range(pile, rules.cards, count)) for pile in range(count)]
        rules = rules.replace(piles=piles, face_down=[rng.randrange(size) for size in piles])
    start = Position.deal(rules, rng.randint(1, 10**6))
    return list(walk(start, rng, rng.choice([0, 0, 3, 10])))[-1]


def tiny_of_any_kind(seed, most_cards=12):
    """Rows, whole suits, filled cells, every way to build, and up to eight decks."""
    rng = random.Random(seed)
    builds = ["same-suit", "alternate-colours", "any-suit", "same-colour", "other-suit"]
    stock = rng.choice(["to-waste", "to-piles", "to-filled-piles"])
    home, cells = rng.choice(["cards", "whole-suits"]), rng.choice([0, 0, 0, 1, 2])
    while True:
        changes = {"draws": [1], "unlimited_passes": False} if stock != "to-waste" else {}
        changes |= {"stock": stock, "home": home, "build": (build := rng.choice(builds))}
        changes |= {"runs": rng.choice([*builds, build, build, "any-group", "any-group"])}
        changes |= {"cells": cells, "filled_cells": rng.randint(0, cells)}
        changes |= {"piles": [rng.randint(0, 4) for _ in range(rng.randint(2, 4))]}
        if rng.random() < 0.1:
            changes |= {"decks": rng.randint(4, 6), "ranks": 2, "suits": 1}
        with suppress(RulesError):
            start = Position.deal(tiny_rules(rng, most_cards).replace(**changes), seed + 1)
            return list(walk(start, rng, rng.choice([0, 0, 3, 10])))[-1]


def can_be_won(position):
    """An unpruned search through the public interface."""
    seen, stack = {position}, [position]
    while stack:
        position = stack.pop()
        if position.is_won:
            return True
        for move in reversed(position.legal_moves()):
            if (child := position.apply(move)) not in seen:
                seen.add(child)
                stack.append(child)
    return False


def nodes_of(game):
    """Every node of a game, through the public interface."""
    nodes = [game.root]
    for node in nodes:
        nodes += node.children
    return nodes


def notes_by_line(game):
    """For each node, the moves that lead to it and its note."""
    lines = {None: ()}
    for node in nodes_of(game):
        lines[node] = (*lines[node.parent], *map(str, node.moves))
    return {line: node.note for node, line in lines.items() if node}


def shape(game):
    """All that a copy of a game must keep."""
    nodes = nodes_of(game)
    number = {node: index for index, node in enumerate(nodes)}
    tree = [(n.moves, n.position, n.note, number.get(n.parent), number.get(n._next)) for n in nodes]
    return game.deal, game.autoplay, number[game.node], tree


def makes_no_progress(start, limit=None):
    """What a dead end means, by trying every move. None if that takes over `limit` positions."""

    def unseen(position):
        view = position.view()
        return sum(card is None for pile in (*view.tableau, view.stock) for card in pile)

    def likeness(position):
        return tuple(sorted(position._piles)), *position._key()[1:]

    hidden, seen, waiting = unseen(start), {likeness(start)}, [start]
    for position in waiting:
        for move in position.legal_moves():
            after = position.apply(move)
            from_the_stock = move.card and move.source == "w"
            if from_the_stock or after.cards_home > start.cards_home:
                return False
            if likeness(after) not in seen:
                if unseen(after) < hidden:
                    return False
                seen.add(likeness(after))
                waiting.append(after)
        if limit and len(seen) > limit:
            return None
    return not start.is_won


def typed_into(record, note, variation=None):
    """As in an editor: a note on the deal, and a variation in place of the first move."""
    head, _, moves = record.partition("moves:\n")
    if variation:
        first_step = re.match(r'(\s*(here|"[^"]*"))*\s*[^\s"]+', moves)[0]
        moves = f"{first_step} [{variation}]{moves.removeprefix(first_step)}"
    return f'{head}moves:\n"{note}"\n{moves}'
