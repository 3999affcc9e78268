"""`best` and `review` on games at the table."""

import json
import threading
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.solver.analysis.review.rows import mark_for
from kibitz.solver.core.percent import about
from support.cases import cases
from support.playing import COUNTS, play_game
from support.sheets import table

POSITIONS = Path(__file__).parent.parent / "positions"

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
    assert [m.value for m in analysis.moves] == sorted(
        (m.value for m in analysis.moves), reverse=True
    )
    assert analysis.moves[0].upper - analysis.moves[0].lower > 0.02  # no first move is known better
    assert "own error" in str(analysis) and "another edition" not in str(analysis)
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
    for account, share in zip(review.accounts, record.position.shares, strict=True):
        assert sum(account[1:-1]) == pytest.approx(account.end) and account.end == share
    assert review.accounts[0].own_moves == pytest.approx(-review.accounts[1].rivals_moves, abs=1e-4)
    assert review.result == tuple(record.position.shares)
    assert ElementTree.fromstring(review.svg()).tag.endswith("svg")
    assert json.dumps(review.to_dict()) and "Luck" in review.text(full=True)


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


@pytest.mark.parametrize("game", ["touria", "rajas"])
def test_a_search_reports_its_best_moves_and_stops_when_told(game):
    position, cancel, seen = kibitz.new(game, seed=1), threading.Event(), []

    def watch(progress):
        if progress.moves:
            seen.append(progress.moves)
            cancel.set()

    analysis = kibitz.best(position, time=1e6, workers=3, progress=watch, cancel=cancel)
    assert len(analysis.moves) == len(seen[-1]) == 3 and analysis.nodes
    assert [(m.move, m.value) for m in seen[-1]] == [(m.move, m.value) for m in analysis.moves]
    assert len(kibitz.best(position, time=0).moves) == 3


def test_every_named_move_is_scored():
    position = kibitz.new("rajas", 2, seed=3)
    named = position.moves()[:5]
    analysis = kibitz.best(position, candidates=named, nodes=100)
    assert {candidate.move for candidate in analysis.moves} == set(named)
    assert "best 2 of the 5" in str(kibitz.best(position, 2, candidates=named, nodes=100))


def test_all_moves_can_be_listed_with_those_that_do_the_same():
    position = kibitz.new("touria", 2, seed=3)
    analysis = kibitz.best(position, top=10_000, nodes=50)
    listed = [move for found in analysis.moves for move in (found.move, *found.same)]
    assert sorted(map(str, listed)) == sorted(map(str, position.moves()))
    assert analysis.choices == len(set(map(position.play, position.moves())))


@pytest.mark.parametrize(
    ("figures", "words"),
    [
        ((0.343, 0.288, 0.401), "about 34% (28% to 41%)"),
        ((0.9991, 0.992, 1), "over 99% (99% to 100%)"),
        ((0.0, 0.0, 0.004), "under 1% (0% to 1%)"),
    ],
)
def test_an_estimate_has_no_more_digits_than_are_known(figures, words):
    assert about(*figures) == words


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


def test_there_is_no_best_move_at_chance_or_after_the_end():
    with pytest.raises(kibitz.KibitzError, match="until chance has acted"):
        kibitz.best(table(dice=[]))
    over = kibitz.best(table(SHEETS, **ENDING).play("pick purple"))
    assert (over.moves, str(over)) == ([], "The game is over: player 1 wins.")


@pytest.mark.parametrize("seed", [0, 3])
def test_a_player_far_ahead_goes_on_to_win(seed):
    """Against random play nearly every move keeps the win, which is no reason to dawdle."""
    position, dice, turns = kibitz.new("touria", 2, seed), Dice(seed), 0
    while position.shares is None:
        turns += position.step.name == "walk" and position.mover == 0
        assert turns <= 18
        if position.mover:
            move = dice.choice(position.moves())
        else:
            move = kibitz.best(position, 1, nodes=100).moves[0].move
        position = position.play(move).deal(dice)[0]
    assert position.shares == (1, 0)


def test_a_player_far_behind_still_plays_for_the_goal():
    """It has hearts to spare, and lacks one gold."""
    position = kibitz.load(POSITIONS / "far-behind.toml")
    assert str(kibitz.best(position, nodes=2000).moves[0].move).endswith("for gold")


@pytest.mark.parametrize("case", cases("swings"), ids=lambda case: case["name"])
def test_the_chance_holds_from_one_decision_to_the_next(case):
    # There the network underrates a reroll, which only a longer search finds a turn ahead.
    position, nodes = (
        kibitz.load(case["position"]),
        40_000 if case["name"] == "rajas-25" else 10_000,
    )
    before = kibitz.best(position, nodes=nodes, candidates=[case["move"]]).moves[0].value
    later = position.play(case["move"])
    after = kibitz.best(later, nodes=nodes).moves[0].value
    assert abs(before - (after if later.mover == position.mover else 1 - after)) < 0.1
