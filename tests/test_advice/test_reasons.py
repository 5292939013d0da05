"""What hints and reasons say, checked by replaying their lines through the public interface."""

import random
import re
from collections import Counter

import pytest
from claims import check_claims
from helpers import arranged, tiny_position, walk
from sizes import size

from solitaire_widget import Game, Move, Position, Rules, solve
from solitaire_widget._advice import coach
from solitaire_widget._advice.passed_up import why_passed_up
from solitaire_widget._advice.reasons import reason_for

CARD = "(?:10|[2-9AJQK])[♣♠♥♦]"
NUMBERS = ["", "", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
DEALS = [
    ("quizzie", 7),
    ("klondike", 3),
    ("mini-quizzie", 1),
    *size([], [("quadruple-interchange", 97)]),
]


def name(card):
    return card[0].replace("T", "10") + "♣♠♥♦"["CSHD".index(card[1])]


def pile(position, place):
    return position.waste if place == "w" else position.tableau[int(place[1:]) - 1]


def hidden(position):
    view = position.view()
    return sum(card is None for cards in (*view.tableau, view.stock) for card in cards)


def landing(position, move):
    if move.target == "f":
        return "home"
    cards = pile(position, move.target)
    return f"on the {name(cards[-1])}" if cards else f"to the empty {move.target}"


def replay(position, line, peek=False):
    """Each card move with the positions around it, until a hidden card shows."""
    plays = []
    for move in line:
        before, position = position, position.apply(move)
        if move.card:
            plays.append((before, move, position))
        if len(plays) == 20 or (not peek and hidden(position) < hidden(before)):
            break
    return plays


def goals_of(before, move, after):
    goals = {"wins the game"} if after.is_won else set()
    if move.source.startswith("t") and not pile(after, move.source):
        goals.add(f"empties {move.source}")
    if hidden(after) < hidden(before):
        goals.add(f"turns up a card in {move.source}")
    return goals


def true_phrases(plays):
    """Every opening that could truly be said of the first move."""
    (_, move, after), later = plays[0], plays[1:]
    card, source, target = name(move.card), move.source, move.target
    planned = [(name(m.card), m, landing(b, m)) for b, m, _ in later]
    possible = [(name(m.card), m, landing(after, m)) for m in after.legal_moves() if m.card]
    phrases = goals_of(*plays[0])
    if f"empties {source}" in phrases:
        phrases |= {f"empties {source} for the {c}" for c, m, _ in planned if m.target == source}
        phrases |= {f"moves all of {source} to {target}"}
    did = {f"brings the {card} home"} if target == "f" else set()
    did |= {f"gets the {card} out of the waste"} if source == "w" else set()
    did |= {f"brings the {card} back to build on"} if source == "f" else set()
    top = name(pile(after, source)[-1]) if source != "f" and pile(after, source) else None
    phrases |= did | {f"{text} and uncovers the {top}" for text in did}
    phrases.add(f"uncovers the {top} in {source}")
    for uses, go, take, follow in (
        (planned, "goes", " for", "for the {} to follow"),
        (possible, "can go", ", which can take", "so the {} can follow"),
    ):
        for other, m, where in uses:
            if m.source == source and other == top:
                phrases.add(f"uncovers the {top}, which {go} {where}")
            elif m.source == source:
                phrases.add(f"frees the run from the {other} to go {where}")
            if m.target == source:
                phrases.add(f"uncovers the {top}{take} the {other}")
            if m.target == target != "f":
                phrases.add(f"makes a place for the {other}")
            is_next = (m.card.suit, m.card.rank) == (move.card.suit, move.card.rank + 1)
            if m.target == target == "f" and is_next:
                phrases.add(f"brings the {card} home, {follow.format(other)}")
    return phrases


def check_reason(reason, plays):
    def count(word):
        return NUMBERS.index(word) if word in NUMBERS else int(word)

    if found := re.fullmatch(r"(.*) in (\w+) (?:card )?moves, then (.*)", reason):
        at = count(found[2])
        assert found[1] in goals_of(*plays[at - 1])
        assert any(found[3] in goals_of(*play) for play in plays[at:])
        return "two goals"
    if found := re.fullmatch(r"(.*), and in (\w+) (?:card )?moves (.*)", reason):
        assert found[3] in goals_of(*plays[count(found[2]) - 1])
    assert (found[1] if found else reason) in true_phrases(plays)
    return "a goal" if found else "no goal"


def winning_lines():
    starts = [Position.deal(*deal) for deal in DEALS]
    for position in starts + [tiny_position(seed, 20) for seed in range(size(60, 600))]:
        line = solve(position, nodes=300_000).moves
        for index, move in enumerate(line):
            yield position, move, line[index + 1 :]
            position = position.apply(move)


def test_reasons_are_true_of_their_lines_and_use_no_hidden_card():
    kinds, rng = Counter(), random.Random(1)
    for position, move, line in winning_lines():
        if move.card:
            reason = reason_for(position, [move], line)
            kinds[check_reason(reason, replay(position, [move, *line]))] += 1
            kinds["claims"] += check_claims(reason, position, [move, *line[:150]])
            assert reason_for(position.view().sample(rng), [move], line) == reason
    assert min(kinds[kind] for kind in ("two goals", "a goal", "no goal", "claims")) > 20


def test_with_no_line_every_move_has_a_true_and_concrete_reason():
    rng = random.Random(2)
    for deal in DEALS:
        for position in list(walk(Position.deal(*deal), rng, 150))[::3]:
            for move in position.legal_moves():
                reason = reason_for(position, [move])
                assert reason_for(position.view().sample(rng), [move]) == reason
                if move.card:
                    check_reason(reason, replay(position, [move]))
                    check_claims(reason, position, [move])
                    assert re.search(rf"{CARD}|t\d|wins", reason)


def test_a_reason_tells_the_plan():
    rules = Rules(ranks=9, suits=2, piles=[1, 1, 1, 1])
    position = arranged(rules, t1="<9H> 2H", t2="7S 4H", t3="5H", t4="8S")
    line = [Move("4H:t2-t3"), Move("7S:t2-t4"), Move("2H:t1-t2")]
    assert reason_for(position, line[:1]) == "uncovers the 7♠, which can go on the 8♠"
    plan = reason_for(position, line[:1], line[1:])
    assert plan == "empties t2 in two moves, then turns up a card in t1"


def test_playing_the_card_drawn_does_not_uncover_the_card_that_was_on_top_already():
    rng, seen = random.Random(3), Counter()
    for position in walk(Position.deal("forty-thieves", 1), rng, 300):
        steps, drawn = [], position
        while position.waste and drawn.stock and len(steps) < 2:
            steps, drawn = [*steps, Move("draw")], drawn.apply("draw")
            for move in (move for move in drawn.legal_moves() if move.source == "w"):
                after = drawn.apply(move)
                next_moves = [[m] for m in after.legal_moves() if m.source == "w"]
                for line in [], *next_moves:
                    reason = reason_for(position, [*steps, move], line)
                    seen[after.waste == position.waste, "uncovers" in reason] += 1
    assert seen[True, False] and seen[False, True]
    assert not seen[True, True]


def comes_up(position):
    """Each card that draws alone bring to the top after a redeal, with its pass and place."""
    stops, redeals = set(), 0
    while redeals < 4 and (moves := [m for m in position.legal_moves() if not m.card]):
        redeals += moves[0] == "redeal"
        position = position.apply(moves[0])
        if redeals and position.waste:
            stops.add((redeals, len(position.waste), len(position.stock)))
    return stops


def check_passed_up(text, position, step, line):
    card = re.search(CARD, text)[0]
    ways = [m for m in position.legal_moves() if m.card and name(m.card) == card]
    assert ways
    plays, other = replay(position, [*step, *line], peek=True), re.findall(CARD, text)[-1]
    taken = next((position.apply(m) for m in ways if m.source == "w"), None)
    if found := re.search(r"its place in (t\d+)", text):
        assert any(way.target == found[1] for way in ways)
        first = next(m for _, m, _ in plays if m.target == found[1])
        assert name(first.card) == other
        return "place"
    if "cover" in text or "use up" in text:
        places = [landing(position, way) for way in ways]
        empty = re.search(r"the empty t\d+", text)
        assert (f"to {empty[0]}" if empty else f"on the {other}") in places
        if "sends home" in text:
            assert any(name(m.card) == other and m.target == "f" for _, m, _ in plays)
        return "cover"
    if "would then miss" in text:
        before = next(b for b, m, _ in plays if m.source == "w")
        assert name(before.waste[-1]) == other
        # Cards leave the talon only below the mark, so one end of it identifies the card.
        is_after = len(before.waste) > len(position.waste)
        redeals = (
            1 if position.rules.unlimited_passes else before.pass_number - position.pass_number
        )
        wanted = redeals, len(before.waste) - is_after, len(before.stock) - (not is_after)
        assert wanted not in comes_up(taken)
        return "miss"
    if found := re.search(r"it goes (.*) (?:later|in pass (\d))", text):
        assert any(
            (name(m.card), m.source, landing(b, m)) == (card, "w", found[1])
            and found[2] in (None, str(b.pass_number))
            for b, m, _ in plays
        )
        return "later"
    if "can still be played" in text:
        end = position
        for move in step:
            end = end.apply(move)
        assert set(ways) & set(end.legal_moves())
        return "open"
    if "shift" in text:
        ends = [{(n, left) for n, _, left in comes_up(p) if n == 1} for p in (position, taken)]
        assert ends[0] != ends[1] or len(position.stock) < max(position.rules.draws)
    if found := re.search(r"comes up again (?:in the next pass|by pass (\d))", text):
        redeals = int(found[1]) - position.pass_number if found[1] else 1
        assert (redeals, len(position.waste), len(position.stock)) in comes_up(position)
        return "again"
    assert "shift" in text or any(way.target == "f" for way in ways)
    return "other"


def test_why_a_card_is_passed_up_is_true():
    kinds, rng, starts_step = Counter(), random.Random(3), True
    for position, move, line in winning_lines():
        if starts_step and line:
            moves = [move, *line]
            end = next(index for index, m in enumerate(moves, 1) if m.card)
            for step in {tuple(moves[:end]), tuple(moves[:1])}:
                text = why_passed_up(position, step, moves[len(step) :], peek=True)
                takes_waste = any(m.card and m.source == "w" for m in position.legal_moves())
                assert text or move.card or not takes_waste
                if text:
                    kinds[check_passed_up(text, position, step, moves[len(step) :])] += 1
            twin = position.view().sample(rng)
            assert why_passed_up(twin, [move], line) == why_passed_up(position, [move], line)
        starts_step = bool(move.card)
    assert kinds.keys() >= {"place", "cover", "miss", "later", "open", "again"}


def test_the_seven_of_clubs_in_quizzie_7():
    game = Game("quizzie", 7)
    game.play("draw draw")
    assert why_passed_up(game.position, game.history[-1:]) == (
        "The 7♣ can wait: it comes up again by pass 3, "
        "and taking it now would shift the next pass's draws."
    )
    assert "7♣" in game.hint(peek=False).text


def check_says_all(hint):
    """The counts in the text add up to the moves."""
    told = re.split(r"\. It |\. The |\. Taking |\. Playing ", hint.text)[0]
    more = re.search(r"(\d+) more card moves?(?: and (\d+) draw)?", hint.text)
    draws = re.search(r"\((\d+) draw", told)
    draws = int(draws[1]) if draws else told.lower().endswith("draw")
    assert hint.moves.count("draw") == draws + int((more and more[2]) or 0)
    cards = bool(re.search("[Mm]ove |play it", told)) + int(more[1] if more else 0)
    assert sum(bool(move.card) for move in hint.moves) == cards
    assert (hint.first_step == hint.moves) == (not more)
    assert hint.needs_autoplay_off or not more


def test_a_hint_says_all_that_it_plays():
    games = [Game("mini-quizzie", deal) for deal in range(1, 21)] + [Game("quizzie", 7)]
    games += [Game(tiny_position(seed), autoplay="all") for seed in range(size(100, 1000))]
    long_ones = 0
    for game in games:
        while hint := game.hint():
            check_says_all(hint)
            long_ones += hint.first_step != hint.moves
            game.play(hint.moves)
    assert long_ones


def test_the_first_step_wins_with_automatic_play_off():
    game = Game("mini-quizzie", 1)
    game.play(game.hint().moves)
    hint = game.hint()
    assert hint.needs_autoplay_off
    game.autoplay = "off"
    game.play(hint.first_step)
    while hint := game.hint():
        game.play(hint.moves)
    assert game.status == "won"


@pytest.mark.parametrize("numba", [True, False])
@pytest.mark.parametrize(
    ("variant", "deal"), size([("quizzie", 10)], [("quizzie", 10), ("klondike", 3)])
)
def test_fair_hints_are_short_and_name_only_seen_cards(monkeypatch, variant, deal, numba):
    monkeypatch.setattr(coach, "has_numba", lambda: numba)
    game, visited = Game(variant, deal), set()
    while game.status == "playing" and (hint := game.hint(peek=False)):
        assert game.position not in visited
        visited.add(game.position)
        view = game.position.view()
        piles = *view.tableau, *view.foundations, view.waste, view.stock
        assert set(re.findall(CARD, hint.text)) <= {name(c) for p in piles for c in p if c}
        assert len(hint.text) <= 200
        assert not hint.used_hidden_cards
        check_says_all(hint)
        game.play(hint.moves)
    assert len(visited) > 20
