"""The combo's search against trying everything with the referee.

The shortcuts: forgotten arms; spare halves; one shape of a piece for all that take no prize; the
smallest bonus that serves; the relaxed last turn; the parts of the sheet that a combo shows.
"""

from functools import cache

import kibitz
from kibitz.games.rajas.combo.parts import parts_of
from kibitz.solver.rajas.combo.dfs import DepthFirstSearch
from kibitz.solver.rajas.combo.search import _offers
from kibitz.solver.rajas.play.nodes import encode
from kibitz.solver.rajas.play.rules import rules_of
from support.sheets import check_a_random_line
from support.trials import Allowance, TooFarError, trials
from support.wild_rajas import pieces_combo, wild_combo


def widest(most):
    allowed = Allowance(most)

    @cache
    def width(combo):
        widths = (width(combo.play(move)) for move in allowed.moves(combo))
        return max(widths, default=combo.sheet.width(combo.edition))

    return width


def searched(combo):
    """With no more than a slice of nodes."""
    dfs = DepthFirstSearch(
        rules_of(combo.edition, 1, combo.pair_halves), _offers(combo), encode(combo)
    )
    dfs.advance(30_000)
    if not dfs.finished:
        raise TooFarError
    return dfs.width


def test_the_search_finds_what_trying_everything_finds():
    """Only three turns or more have their last one bounded."""

    def trial(rng):
        turns = rng.choice([1, 2, 3, 3, 3, 4])
        combo = wild_combo(rng, turns, rng.randint(1, 2))
        best = widest(600)(combo) - combo.sheet.width(combo.edition)
        found = kibitz.solve(combo, workers=1)
        assert (found.status, found.value) == ("optimal", best)
        yield turns

    assert set(trials(80, trial, faults=(3264,))) == {1, 2, 3, 4}


def test_three_turns_are_worth_their_best_first_move_and_what_follows_it():
    """For combos too large for the referee: two turns are searched with no bound."""

    def trial(rng):
        combo = pieces_combo(rng) if rng.random() < 0.7 else wild_combo(rng, 3, 2, most=1)
        whole, afters = searched(combo), map(combo.play, combo.moves())
        assert whole == max(map(searched, afters))
        yield True

    assert trials(100, trial, faults=(235, 941))


def test_no_line_marks_anything_beyond_the_parts_that_are_shown():
    def trial(rng):
        combo = wild_combo(rng, rng.randint(1, 2), 2)
        widest(200)(combo)
        furthest = parts_of(combo).furthest
        for _ in range(5):
            check_a_random_line(combo, furthest, rng)
            yield True

    assert trials(20, trial)


def test_a_straight_does_not_stand_for_a_curve_of_the_same_bonus():
    track = {"spaces": 40, "width": 1}
    edition = {
        "game": "rajas",
        "way_round": 50,
        "karma": [],
        "province": [".R.", "##A"],
        "residence": "EW",
        "legend": {"A": {"building": "temple"}},
        "edges": [{"cell": "c2", "side": "S", "money": 8}],
        "upgrades": [{}, {}],
        "tents": [],
        "palace": [],
        "river": [{"symbol": "moon", "straight": 1, "curve": 1}, {"symbol": "sun", "money": 5}],
        "dice": {
            "purple": ["tea+tea"],
            "green": ["curve"],
            "blue": ["sun", "moon"],
            "orange": ["raja"],
        },
        "goods": {"tea": [1, 1], "silk": [], "spice": []},
        "fame": track,
        "money": track,
    }
    turns = [["sun", "raja"], ["tea+tea"], ["moon"]]
    found = kibitz.solve(kibitz.load({"game": "rajas-combo", "edition": edition, "turns": turns}))
    assert (found.status, found.value) == ("optimal", 11)
