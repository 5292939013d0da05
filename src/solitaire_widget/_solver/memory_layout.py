"""How positions, moves and rules are laid out for the kernel."""

import numpy as np

from .._engine import rules

# The kernel takes its limits from here alone, so that its cache can watch them.
LIMITS = rules.MAX_PILES, rules.MAX_CARDS, rules.MAX_PASSES, rules.MAX_CELLS
MAX_PILES, MAX_CARDS, MAX_PASSES, MAX_CELLS = LIMITS
MAX_DECKS = 4  # in the pruned kernel
HOME_SLOTS = 4 * MAX_DECKS

# A state is a row of bytes: these fields, the talon, then each pile at a fixed stride.
SIZES = 0
HOMES = SIZES + MAX_PILES  # MAX_DECKS heights to a suit, highest first
TALON_SIZE = HOMES + HOME_SLOTS
DRAWN = TALON_SIZE + 1
PASS = DRAWN + 1  # from 0; always 0 with unlimited passes
LEFT = PASS + 1  # cards not yet home
HELD = LEFT + 1  # two bytes: the piles whose top card automatic play leaves alone
TALON = HELD + 4

if MAX_PILES > 16 or MAX_CARDS > 255:
    raise ImportError("the kernel keeps a set of piles in two bytes, and a count of cards in one")

# Places besides the piles.
IN_TALON, AT_HOME, NOWHERE, IN_CELL = range(MAX_PILES, MAX_PILES + 4)

# A move packs a source, a target and `where`: an index in a pile, the number of talon cards
# drawn, or the code of a card at home or in a cell. From NOWHERE it only runs the forced moves.
PLACE_BITS, WHERE_BITS, PASS_BITS = IN_CELL.bit_length(), 8, (MAX_PASSES - 1).bit_length()
PLACE_MASK, WHERE_MASK, PASS_MASK = (2**bits - 1 for bits in (PLACE_BITS, WHERE_BITS, PASS_BITS))
TARGET_SHIFT, WHERE_SHIFT, PASS_SHIFT = PLACE_BITS, 2 * PLACE_BITS, 2 * PLACE_BITS + WHERE_BITS
THEN_HOME = 1 << PASS_SHIFT + PASS_BITS  # the card that it uncovers goes home too
OPENING_MOVE = NOWHERE | NOWHERE << TARGET_SHIFT
MOVE_BITS = THEN_HOME.bit_length()
LOG_FIELDS = 6  # card, source, target, drawn, pass, forced

# Which moves are forced: the solver's own safe ones, a game's automatic play, or none.
OWN_SAFE, GAME_SAFE, GAME_ALL, NONE_FORCED = range(4)

PAUSED, WON, EXHAUSTED, TABLE_FULL, OUT_OF_ROOM, OUT_OF_NODES = range(6)

# The terms of the score. Lower is better.
WEIGHTS = np.dtype(
    [
        (name, np.float32)
        for name in (
            "card",  # each tableau card
            "face_down",
            "card_over_suit",  # ... that lies over a lower card of its suit
            "run",  # each run but a pile's lowest
            "run_over_suit",  # ... whose lead lies over a lower card of its suit
            "run_over_lower",  # ... over any lower card
            "run_over_parent",  # ... over a card that it could go on
            "run_over_lowness",  # ... by how low the cards beneath it are
            "run_of_king",
            "run_rank",
            "root_of_runs",  # the square root of a pile's runs
            "base_rank",  # how far a pile's lowest card is below a King
            "base_not_king",
            "top_rank",
            "empty_pile",
            "any_empty_pile",
            "talon_card",
            "talon_rank",
            "pass_used",  # passes used, times the share of the talon left
            "stock_used",  # with limited passes: each card in the waste
            "last_waste",  # ... in the last pass
            "waste_over_suit",  # ... that lies over a lower card of its suit
            "waste_lowness",
            "home_spread",  # the squares of the foundations' heights
        )
    ]
)

# To a blind search, a hidden card is this one: above the King, it goes nowhere and takes nothing.
BLANK = 15
BLIND_DEPTH = 24  # the most moves that it spends on turning up one card

# The terms of its score. A card *fits* if it can be built or go home now. It is *near* if one card
# from the talon would make it fit, in *reach* if several would, and *far* if that needs talon
# cards that are not *at hand*, because drawing passes over them.
BLIND_WEIGHTS = np.dtype(
    [
        (name, np.float32)
        for name in (
            # As above, for the cards that are seen.
            *("card", "card_over_suit", "talon_card", "top_rank", "base_rank", "base_not_king"),
            *("run", "run_over_suit", "run_over_lower", "run_over_parent", "run_of_king"),
            *("run_rank", "root_of_runs", "empty_pile", "any_empty_pile", "home_spread"),
            "card_over_hidden",  # each card, by the face-down ones beneath it
            "runs_squared",
            "face_down_squared",
            "second_empty_pile",
            "home_squared",
            "talon_kind",  # each different card at hand
            *("talon_pair", "talon_king", "talon_high", "talon_fits", "talon_reach", "talon_far"),
            *("unseen_fits", "unseen_near", "unseen_reach", "unseen_far"),  # shares of those hidden
            *("lead_fits", "lead_near", "lead_reach", "lead_far"),  # each top run that covers cards
            "shallow_reach",  # ... by how few
            "any_lead_reach",
            *("base_fits", "base_reach"),  # each run that is a whole pile
            "next_reach",  # the run under the card that turns up
            "move",
            "network",  # the log-odds of a win, where a line ends
            "margin",  # a line that scores this much worse than another isn't shown to the network
        )
    ]
)

# That network has a row of `UNITS` weights for each fact. Each kind has this many facts.
UNITS = 64
FACTS = {
    **{"run_way": 200, "run_rank": 78, "run_parents": 108, "run_end": 39, "run_length": 96},
    **{"pile": 98, "unseen_way": 40, "unseen_rank": 26, "talon_way": 160, "talon_rank": 39},
    **{"draw_way": 72, "draw_place": 72, "hidden": 49, "empties": 5, "talon_length": 26},
    **{"height": 14, "pile_cost": 32, "next_way": 100, "always": 1, "output": 1},
}
MOST_FACTS = 4 * 52 * MAX_DECKS + 4 * MAX_PILES + 4 * 52 + HOME_SLOTS + 4

# The plain kernel's state has these fields after `HELD`, then the talon and the piles. In place of
# `HOMES` it counts the copies of each card that are home; a suit's rank 0 counts as all home.
CELLS_USED = HELD + 2
CELLS = CELLS_USED + 1
COPIES_HOME = CELLS + MAX_CELLS
TALON_AFTER_CELLS = COPIES_HOME + 64

# The terms of its score, by their places in an array.
PLAIN_TERMS = (
    "step",  # each move made so far
    "card",  # each tableau card
    "run",  # each run but a pile's lowest
    "card_over_lower",
    "run_over_lower",
    "run_over_lowness",  # ... by how far its lead is above the lowest rank beneath it
    "card_over_next",  # each card that lies over one that a foundation wants
    "run_over_next",
    "card_over_second",  # ... over the card after that
    "base_rank",  # how far a pile's lowest card is below a King
    "pile",  # each that isn't empty
    "cell",  # each that is full
    "no_room",  # no empty cell or pile; a part of this where there is little room
    "goes_home",  # a bonus, in the estimate for a move
    "uncovers_next",  # ... for a move off a card that a foundation wants
    "talon_card",
)
(
    STEP, CARD, RUN, CARD_OVER_LOWER, RUN_OVER_LOWER, RUN_OVER_LOWNESS, CARD_OVER_NEXT,
    RUN_OVER_NEXT, CARD_OVER_SECOND, BASE_RANK, PILE, FULL_CELL, NO_ROOM, GOES_HOME,
    UNCOVERS_NEXT, TALON_CARD,
) = range(len(PLAIN_TERMS))  # fmt: skip

# Its links: a word that says "no log", a stack of nodes for each score, then two words a node.
SCORE_STEPS = 2048
FIRST_NODE = 1 + SCORE_STEPS

# The row beam's terms, but for those of one card on another, which row_search.py puts in a table.
# A *break* is a card that doesn't continue a run.
ROW_TERMS = (
    "over_suit",  # each card that lies over a lower one of its suit
    "over_lower",  # each break over any lower card
    "over_parent",  # ... over a card that it could go on
    "over_hidden",  # ... over a face-down card
    "long_run",  # each card of a run, by how many come before it
    "root",  # the square root of a pile's cost
    "top_rank",
    "next_row",  # a share of what the next row's cards would cost
    "no_room",  # no empty pile; a part of this where there are few
    "empty_pile",
    "cell",
    "talon_card",
    "step",  # each move of a stage
    "deal",  # for a blind search, which can't know what a row will cost
    "can_move",  # ... where it turns up a card: each other top run that then has a place
    "can_turn_up",  # ... and lies on a face-down card
    "variety",  # ... each different card that a pile would take, or that leads a top run
)
PAIR_COSTS = len(ROW_TERMS)
PILE_SUMS = PAIR_COSTS + 128 * 64
WAITING_PER_PLACE = 64  # moves, on average; any more are dropped

RULES = np.dtype(
    [
        ("piles", np.int64),
        ("decks", np.int64),
        ("ranks", np.int64),
        ("suits", np.int64),
        ("passes", np.int64),
        ("draws", np.int64, MAX_PASSES),
        ("unlimited", np.bool_),
        ("even_draws", np.bool_),
        ("unordered", np.bool_),  # unlimited single draws: every talon card is always in reach
        ("from_foundation", np.bool_),
        ("whole_runs", np.bool_),  # runs split only to free a card for a foundation
        ("runs_are_alike", np.bool_),  # which run a card has joined makes no difference
        ("stops_at_safe", np.bool_),  # drawing never passes a card that is safe to send home
        ("unpruned", np.bool_),  # every legal move, a draw at a time, and the piles in order
        ("forced", np.int64),
        ("cells", np.int64),
        ("tries_returns", np.bool_),  # plain kernel: it lists the moves from a foundation
        ("one_parent", np.bool_),  # ... each card can go on only one other, and none is to come
        ("deals_rows", np.bool_),
        ("needs_filled_piles", np.bool_),
        ("safe_before_a_row", np.bool_),
        ("whole_suits", np.bool_),
        ("longest_run", np.int64),
        ("empties_help", np.bool_),  # each empty pile doubles the run that can move
        ("sooner_height", np.int8, (64, 4)),  # plain kernel: a second way for a card to be safe
        ("waste_is_safe", np.int8, MAX_PASSES),
        ("safe_height", np.int8, (64, 4)),
        # Sets of cards are bit masks, by code.
        ("starters", np.int64),
        ("takes", np.int64, 64),
        ("goes_on", np.int64, 64),
        ("carries", np.int64, 64),  # what moves along with a card as its run
        ("joins", np.int64, 64),  # what continues a card's run, for the row beam's score
        ("first_pile", np.int64),
        ("stride", np.int64),
        ("row", np.int64),
        ("talon_at_start", np.int64),
        ("weights", WEIGHTS),
        ("blind", np.bool_),
        ("blind_weights", BLIND_WEIGHTS),
        ("network", np.int64),  # the address of its weights
        ("unseen", np.int64, MAX_DECKS),  # the cards hidden at least once, twice and so on
    ],
    align=True,
)

CHILD = np.dtype(
    [("move", np.int64), ("key", np.uint64), ("score", np.float64), ("turns", np.int64)]
)

# A search between two calls.
PROGRESS = np.dtype(
    [
        ("nodes", np.int64),
        ("pause_at", np.int64),
        ("stop_at", np.int64),
        ("stored", np.int64),
        ("depth", np.int64),
        ("pending", np.int64),
        ("previous_layer", np.int64),
        ("layer", np.int64),
        ("next_layer", np.int64),
        ("at", np.int64),
        ("best", np.float64),
        ("best_link", np.int64),
        ("give_up_depth", np.int64),
        ("patience", np.int64),
        ("discarded", np.int64),
        ("spared", np.int64),  # a blind game stops with this many cards still hidden
        # Scratch: the parent's key and score, pile by pile and for the talon.
        ("keys", np.uint64, IN_TALON + 1),
        ("scores", np.float64, IN_TALON + 1),
        ("lowest", np.int64, MAX_PILES),
        # The row beam's.
        ("stages", np.int64),
        ("ways_out", np.int64),
        ("has_gaps", np.bool_),
        ("filling", np.bool_),
        ("lowest_stack", np.int64),
        ("highest_stack", np.int64),
        ("costs", np.float64, MAX_PILES),
        ("beneath", np.int64, MAX_PILES),
        ("lengths", np.int64, MAX_PILES),
        ("tops", np.int64, MAX_PILES),
        # Scratch for the network.
        ("least", np.float64),  # the best score of a line, before the network
        ("odds", np.float64),  # the network's, for the best line
        ("fact_count", np.int64),
        ("facts", np.int16, MOST_FACTS),
        ("amounts", np.float32, MOST_FACTS),
        ("units", np.float32, UNITS),
    ],
    align=True,
)

# What a kernel's entry point is asked to do.
BEAM, EXHAUSTIVE, FREEING, REMEMBER, TRACE, PLAY_BLIND, BEST_FIRST, ROW_BEAM, LOOSENING = range(9)

# The memory of kernel/freeing.py, in words. Three tables by card come first.
MOST_IN_TALON, KEY_BITS = 24, 40
BENEATH, KEY_SHARE, SAFE_AFTER, TALON_CARDS, FREED, CHOICES, BOTTOM_KINGS = range(0, 7 * 64, 64)
FREEING_STACK = BOTTOM_KINGS + 1
ENTRY_FIELDS = 5  # free cards, bases, key, talon cards in reach, depth and the card just freed
FREEING_SIZE = FREEING_STACK + ENTRY_FIELDS * 53 * (MOST_IN_TALON + MAX_PILES)

# The memory of kernel/loosening.py, in words: by card, the one dealt on it; some sets; a stack.
COVERS = 0
FACE_UP, BASES, WHOLE_PACK, EMPTY_PILES, LOOSENING_STACK = range(64, 69)
LOOSENING_SIZE = LOOSENING_STACK + 2 * (2 * 52 + 1) ** 2  # a card moves, then goes home
