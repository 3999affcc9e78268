"""`best` and `review` on games at the table."""

import json
import math
import random
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest

import kibitz
from kibitz.solver.analysis.advice import compiled
from kibitz.solver.analysis.estimate import Heats, compare
from kibitz.solver.analysis.expectimax import Expectimax
from kibitz.solver.analysis.reviewed import mark_for
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.compiled import OVER
from support.playing import COUNTS, play_game
from support.sheets import table

# The last pick of a game. The second player is two short, and only three money will do.
ENDING = {"turn": 2, "dice": ["tea+tea", "tea+tea", "curve", "curve"], "elephant": "moon"}
SHEETS = [
    {"money": 32},
    {"money": 30, "river": [2], "roads": {"a1": "NESW", "a2": "NS", "b2": "NS", "c1": "NW"}},
]


def test_an_ending_is_exact_and_a_reroll_has_its_true_chance():
    """Karma rerolls the blue die. Its sun sails to three money, and its moon to the palace, whose
    portuguese goes back to the same space. Only its star loses."""
    analysis = kibitz.best(table(SHEETS, **ENDING), top=9)
    first = analysis.moves[0]
    assert (analysis.status, analysis.player, first.exact) == ("proved", "player 2", True)
    assert (str(first.move).split()[0], first.value) == ("karma", Fraction(2, 3))
    assert (analysis.moves[-1].value, analysis.moves[-1].loss) == (0, Fraction(2, 3))
    assert f"{first.value:.1%}" == "66.7%"
    assert json.loads(json.dumps(analysis.to_dict()))["moves"][0]["fraction"] == "2/3"


@pytest.mark.parametrize(("game", "players"), COUNTS)
def test_an_estimate_has_intervals_and_repeats_on_any_number_of_threads(game, players):
    position = kibitz.new(game, players, seed=4)
    analysis = kibitz.best(position, nodes=600, seed=1, workers=1)
    assert analysis.moves == kibitz.best(position, nodes=600, seed=1, workers=3).moves
    assert analysis.moves != kibitz.best(position, nodes=600, seed=2).moves
    for candidate in analysis.moves:
        assert 0 <= candidate.lower < candidate.value < candidate.upper <= 1
        assert not candidate.exact
        position.replay(candidate.line)
    assert "sampling only" in str(analysis)
    assert ("own win" in str(analysis)) == (players > 2)


@pytest.mark.parametrize("game", ["touria", "rajas"])
def test_every_decision_of_a_game_is_answered_and_reviewed(game):
    record = kibitz.Record(kibitz.new(game, 2, 0), play_game(game, 2, 0, check_one_in=3))
    for position in record.positions[::7]:
        if position.mover is not None:
            assert kibitz.best(position, top=1, nodes=40).moves[0].move in position.moves()
    review = kibitz.review(record, nodes=100)
    assert len(review.moves) == sum(position.mover is not None for position in record.positions)
    assert any(move.mark for move in review.moves)
    assert all(
        move.loss > move.noise and move.best != move.move for move in review.moves if move.mark
    )
    assert sum(tally.luck for tally in review.players) == pytest.approx(0, abs=1e-3)
    assert review.result == tuple(record.position.shares)
    assert ElementTree.fromstring(review.svg()).tag.endswith("svg")
    assert json.dumps(review.to_dict()) and "Luck" in str(review)


def test_a_forced_win_is_exact_though_other_moves_prolong_the_game():
    position = table(
        [{}, {"money": 30, "river": [2]}],
        **ENDING | {"dice": ["sun", "curve", "curve", "raja"], "elephant": "tea+tea"},
    )
    analysis = kibitz.best(position, nodes=500)
    assert (str(analysis.moves[0].move), analysis.moves[0].value, analysis.moves[0].exact) == (
        "pick blue sun",
        1,
        True,
    )
    assert "wins for certain" in str(analysis)
    assert all(other.loss == pytest.approx(1 - other.value) for other in analysis.moves)


def test_every_exact_search_is_held_to_the_time_given(monkeypatch):
    limits = []

    def watched(steps, budget):
        limits.append(budget.left)
        return Expectimax(steps, budget)

    monkeypatch.setattr("kibitz.solver.analysis.advice.Expectimax", watched)
    kibitz.best(kibitz.new("touria", seed=1), time=0.1)
    assert limits and all(map(math.isfinite, limits))


def test_a_review_tells_a_blunder_from_bad_luck():
    start = table(SHEETS, **ENDING)
    blunder = kibitz.review(kibitz.Record(start, ["pick purple"])).players[1]
    assert (blunder.blunders, blunder.loss, blunder.luck) == (1, pytest.approx(2 / 3), 0)
    moves = ["karma purple", "roll tea+tea", "roll star", "pick purple"]
    unlucky = kibitz.review(kibitz.Record(start, moves)).players[1]
    assert (unlucky.blunders, unlucky.loss, unlucky.luck) == (0, 0, pytest.approx(-2 / 3))


@pytest.mark.parametrize(
    ("loss", "noise", "mark"),
    [
        (0.019, 0, None),
        (0.02, 0, "doubtful"),
        (0.05, 0.01, "mistake"),
        (0.08, 0.07, "blunder"),
        (0.2, 0.3, None),
    ],
)
def test_marks(loss, noise, mark):
    assert mark_for(loss, noise) == mark


class Coins:
    """A game whose states are true winning chances, with luck that all of them share."""

    players = 2

    def playouts(self, states, seed, first, count):
        luck = [np.random.default_rng([seed, n]).random() for n in range(first, first + count)]
        won = (np.array(luck) < states[:, None]).astype(float)
        return np.stack([won, 1 - won], axis=2)


def test_intervals_cover_the_truth_and_shared_luck_sharpens_a_lead():
    covered = 0
    for seed in range(100):
        heats = Heats(Coins(), np.array([0.3, 0.6, 0.55, 0.1]), np.full((4, 2), 0.5), 0, seed)
        heats.race(2, 600, Budget(workers=1))
        covered += abs(heats.chances(1)[0] - 0.6) <= heats.margin(1)
    assert 88 <= covered < 100
    assert heats.order[:2] == [1, 2]
    assert heats.lead(1, 2)[1] < heats.margin(1)


@pytest.mark.parametrize(("nodes", "first"), [(4, 0), (2000, 1)])
def test_a_glance_outweighs_a_few_playouts_but_not_many(nodes, first):
    heats = Heats(Coins(), np.array([0.4, 0.6]), np.array([[0.7, 0.3], [0.3, 0.7]]), 0, 1)
    heats.race(2, nodes, Budget(workers=1))
    assert heats.order[0] == first
    gap = heats.chances(first)[0] - heats.chances(1 - first)[0]
    assert heats.lead(first, 1 - first)[0] == pytest.approx(gap)


def test_there_is_no_best_move_at_chance_or_after_the_end():
    with pytest.raises(kibitz.KibitzError, match="until chance has acted"):
        kibitz.best(table(dice=[]))
    over = kibitz.best(table(SHEETS, **ENDING).play("pick purple"))
    assert (over.moves, str(over)) == ([], "The game is over: player 1 wins.")


@pytest.mark.parametrize("seed", [0, 3])
def test_a_player_far_ahead_goes_on_to_win(seed):
    """Against random play nearly every move keeps the win, which is no reason to dawdle."""
    game, luck = compiled(kibitz.new("touria", 2, seed), Budget()), random.Random(seed)
    state = game.encode(kibitz.new("touria", 2, seed))
    for step in range(120):
        if (seat := game.mover(state)) == OVER:
            break
        after = game.successors(state)
        field, heats = compare(game, after, seat, 1, 200, step, Budget(workers=1))
        chosen = luck.randrange(len(after)) if seat else field[heats.order[0]]
        state = game.deal(after[chosen : chosen + 1], step)
    assert game.mover(state) == OVER
    assert game.judge(state)[0].tolist() == [1, 0]
