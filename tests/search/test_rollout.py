"""`rollout`, the interval of a loss, and coaching in a game that is decided."""

import json
import threading
from pathlib import Path

import numpy as np
import pytest

import kibitz
from kibitz.solver.analysis.results import verdict_of
from kibitz.solver.analysis.table import rolling_out
from kibitz.solver.analysis.table.decision import Judged
from kibitz.solver.analysis.table.playouts import Tally
from kibitz.solver.analysis.table.posterior import corrected
from kibitz.solver.search.self_play import UNFINISHED, Plan
from support.cases import cases
from support.engines import engine_for
from support.in_process import command
from support.sheets import table

LOST = kibitz.load_record(Path(__file__).parent.parent / "positions" / "lost-game.toml")
START = 165  # Ada is 50 points behind
# The last pick. Karma on a purple die wins in 2 of 3, and a purple die itself loses.
ENDING = table(
    [
        {"money": 32},
        {"money": 30, "river": [2], "roads": {"a1": "NESW", "a2": "NS", "b2": "NS", "c1": "NW"}},
    ],
    turn=2,
    dice=["tea+tea", "tea+tea", "curve", "curve"],
    elephant="moon",
)


@pytest.mark.parametrize(("game", "players"), [("touria", 1), ("touria", 2), ("rajas", 3)])
def test_a_rollout_repeats_on_any_number_of_threads(game, players):
    position = kibitz.new(game, players, 2, goal=5 if game == "touria" else None)
    one, other = (kibitz.rollout(position, games=20, top=2, workers=n) for n in (1, 3))
    assert one.moves == other.moves and one.games == 20
    best, second = one.moves
    assert (best.loss, best.loss_lower, best.loss_upper) == (0, 0, 0)
    assert second.loss_lower < second.loss < second.loss_upper
    assert second.loss == pytest.approx(abs(best.value - second.value))
    assert best.lower < best.value < best.upper and (best.value > 3) == (players == 1)
    assert "own level of play" in str(one) and json.dumps(one.to_dict())


def test_an_ending_is_exact_and_playing_it_out_agrees(monkeypatch):
    named = ["pick purple", "karma purple"]
    exact = kibitz.rollout(ENDING, named, games=100)
    assert (exact.status, exact.games, float(exact.moves[1].loss)) == ("proved", 0, 2 / 3)
    monkeypatch.setattr(rolling_out, "_PROOF_STEPS", 1)
    played = kibitz.rollout(ENDING, named, games=100)
    assert played.games == 100 and str(played.moves[1].move).startswith("pick")
    assert played.moves[1].loss_lower <= 2 / 3 <= played.moves[1].loss_upper


def test_taking_the_luck_out_keeps_the_mean_and_narrows_the_spread():
    position = kibitz.new("touria", 2, 0, goal=5)
    engine = engine_for(position)
    results, _ = engine.play_games(engine.compiled.encode(position), 150, Plan(1, 1, 99, seat=1))
    luck = results["share"] - results["chance"]
    assert abs(luck.mean()) < 3 * luck.std() / 150**0.5
    assert results["chance"].std() < 0.8 * results["share"].std()


def test_games_end_when_they_are_told_to():
    position = kibitz.new("touria", 2, 0)
    engine, plan = engine_for(position), Plan(1, 1, 99, stop=np.ones(1, np.int64))
    results, _ = engine.play_games(engine.compiled.encode(position), 3, plan)
    assert results["turns"].tolist() == [UNFINISHED] * 3


def test_the_margin_of_a_difference_counts_what_the_games_share():
    rng, tally = np.random.default_rng(0), Tally(2)
    results = rng.normal(0, 1, 4000) + rng.normal(0, 0.1, (2, 4000))
    for part in np.split(results, 4, axis=1):
        tally.add(part)
    wanted = 1.96 * (results[0] - results[1]).std() / 4000**0.5
    assert tally.margin(0, 1) == pytest.approx(wanted, rel=0.03) and tally.margin(0) > 5 * wanted


def after_playouts(*means, spread=0.3):
    """The search has 50%, 49% and 40%, each 10 points either way, and a twin of the second."""
    judged = [
        Judged(at, [chance, 0.75 - chance, 0.25], 0.1, 0.5 - chance, 0.04, False, twin=twin)
        for at, chance, twin in ((7, 0.5, None), (3, 0.49, None), (5, 0.49, 3), (1, 0.4, None))
    ]
    noise, tally = np.random.default_rng(0).normal(0, spread, (2, 2000)), Tally(2)
    tally.add(noise - noise.mean(axis=1, keepdims=True) + np.array(means)[:, None])
    return corrected(judged, 0, {7: 0, 3: 1}, tally, 0.01)


def test_playouts_of_some_moves_correct_all():
    first, second, twin, unplayed = found = after_playouts(0.7, 0.69)
    assert [one.at for one in found] == [7, 3, 5, 1] and twin[1:5] == second[1:5]
    assert [one.chances[0] for one in found] == pytest.approx([0.7, 0.69, 0.69, 0.59], abs=0.015)
    assert all(sum(one.chances) == pytest.approx(1) for one in found)
    assert first.chances[1] == pytest.approx(first.chances[2])
    assert first.doubt < 0.025 < unplayed.doubt < 0.05 and second.noise < unplayed.noise < 0.04


def test_one_move_that_was_far_off_does_not_drag_the_other_along():
    chances = {one.at: one.chances[0] for one in after_playouts(0.5, 0.19)}
    assert (chances[7], chances[3]) == pytest.approx((0.5, 0.19), abs=0.01)


def test_playouts_with_no_luck_in_them_correct_nothing():
    assert [one.chances[0] for one in after_playouts(0, 1, spread=0)] == [0.5, 0.49, 0.49, 0.4]


@pytest.mark.parametrize(("lead", "first"), [(0.02, 7), (0.1, 3)])
def test_only_a_clear_lead_in_playouts_overrules_the_search(lead, first):
    found = after_playouts(0.5, 0.5 + lead)
    assert found[0].at == first and all(one.loss >= 0 for one in found)


def test_a_long_search_corrects_the_network_where_it_is_most_wrong():
    def first(case, nodes):
        position, move = kibitz.load(case["position"]), next(iter(case["moves"]))
        found = kibitz.best(position, candidates=[move], nodes=nodes, seed=1).moves[0]
        return abs(found.value - case["moves"][move]["value"]), found.upper - found.lower

    worst = max(cases("rolled-out")[::4], key=lambda case: first(case, 500)[0])
    (miss, width), (long_miss, long_width) = first(worst, 500), first(worst, 40_000)
    assert miss > 0.08 and long_miss < miss / 2 and long_width < 0.7 * width


def test_the_interval_shrinks_as_it_runs_and_a_stop_keeps_the_games():
    cancel, widths = threading.Event(), []

    def watch(progress):
        if progress.stage.startswith("rolling out"):
            widths.append(progress.moves[1].loss_upper - progress.moves[1].loss_lower)
            if widths[-1] < widths[0] / 2:
                cancel.set()

    done = kibitz.rollout(
        kibitz.new("rajas", 2, 0), games=10**6, top=2, progress=watch, cancel=cancel
    )
    assert done.moves[1].loss_upper - done.moves[1].loss_lower < 0.6 * widths[0]
    assert "before any game" in str(kibitz.rollout(kibitz.new("rajas", 2, 0), time=0))


def test_the_command():
    typed = json.dumps(kibitz.new("rajas", 2, 1).to_dict()).encode()
    named = "-c", "pick orange raja", "-c", "pick blue turtle"
    result = command("rollout", "-", *named, "--games", "4", "--lang", "de", stdin=typed)
    assert result.status == 0 and "4-mal ausgespielt" in result.out
    assert "for touria-race, use best" in command("rollout", "--example", "touria-race").err
    assert "games must be" in command("rollout", "-", "--games", "0", stdin=typed).err


@pytest.mark.parametrize(
    ("loss", "noise", "verdict"),
    [(0.05, 0.02, "worse"), (0.005, 0.01, "about equal"), (0.005, 0.04, "not known")],
)
def test_about_equal_is_told_from_not_known(loss, noise, verdict):
    assert verdict_of(loss, noise, solo=False) == verdict


def test_a_player_far_behind_is_judged_by_the_margin():
    late_game = kibitz.Record(LOST.positions[START], LOST.moves[START:])
    review = kibitz.review(late_game, nodes=1000, player="Ada")
    late = [m for m in review.moves if m.player == "Ada" and m.lead_loss]
    assert late and all(m.mark and m.best != m.move for m in late)
    assert review.players[0].lead_slips >= len(late) and json.dumps(review.to_dict())
    assert "points further behind" in str(review)

    worst = max(late, key=lambda move: move.lead_loss.amount)
    advice = kibitz.best(
        late_game.positions[worst.number - 1], candidates=[worst.move, worst.best], nodes=1000
    )
    assert advice.moves[0].lead.amount < -5 and advice.moves[1].move == worst.move
    assert "points behind" in str(advice) and "points worse" in str(advice)
