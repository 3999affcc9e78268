"""The compiled player: its chances, its luck and its strength."""

import numpy as np
import pytest

from kibitz.games.core.dice import Dice
from kibitz.games.rajas import setup
from kibitz.games.rajas.game import PLAYERS
from kibitz.solver.core.compiled import OVER
from kibitz.solver.rajas.play.compiled import Compiled
from kibitz.solver.rajas.play.model import FEATURE_NAMES, HORIZON, fitted
from support import sheets
from support.altered_sheets import altered_edition, positions
from support.seeds import seeds


def test_every_feature_and_player_count_is_fitted():
    assert {name: len(row) for name, row in fitted()["weights"].items()} == dict.fromkeys(
        FEATURE_NAMES, HORIZON
    )
    assert list(fitted()["chances"]) == [str(players) for players in PLAYERS]


@pytest.mark.parametrize("seed", seeds(12))
def test_chances_sum_to_one_anywhere_on_any_edition(seed):
    dice = Dice("player", seed)
    games = list(positions(2 + seed % 4, altered_edition(dice), dice, most=250))
    compiled = Compiled(games[0])
    states = np.concatenate([compiled.encode(game) for game in games])
    before = states.tobytes()
    for chances in compiled.judge(states), compiled.playouts(states, seed, 0, 2):
        assert chances.min() >= 0
        assert np.allclose(chances.sum(axis=-1), 1)
    assert states.tobytes() == before


def test_a_playout_depends_on_its_seed_and_number_alone():
    game = setup.new(3, Dice(1))
    compiled = Compiled(game)
    after = compiled.successors(compiled.encode(game))
    chances = compiled.playouts(after, 7, 0, 10)
    assert np.array_equal(compiled.playouts(after[::-2], 7, 4, 3), chances[::-2, 4:7])
    assert not np.array_equal(compiled.playouts(after, 8, 0, 10), chances)
    assert len(np.unique(chances[0, :, 0])) > 5


def test_a_lead_counts_and_counts_more_near_the_end():
    def chance(first, second):
        game = setup.new(2, Dice(1))
        blank = game.sheets[0]
        marked = blank._replace(money=first), blank._replace(money=second)
        compiled = Compiled(game := type(game)(**vars(game) | {"sheets": marked}))
        return compiled.playouts(compiled.encode(game), 0, 0, 200)[0, :, 0].mean()

    assert chance(70, 78) < 0.5 < chance(78, 70) < chance(112, 104)


def test_it_takes_the_die_that_wins():
    players = [{"fame": 12, "money": 7}, {"fame": 12, "money": 3}, {"fame": 12, "money": 6}]
    dice = ["tea+tea", "curve", "halves", "tea+silk", "merchant"]
    game = sheets.table(players, dice=dice, elephant="moon", turn=3)
    compiled = Compiled(game)
    after = np.concatenate([compiled.encode(game.play(f"pick {die}")) for die in dice[:2]])
    assert compiled.playouts(after, 0, 0, 4)[:, :, 2].tolist() == [[0] * 4, [1] * 4]


def test_a_win_after_quick_turns_counts_by_its_margin():
    def chance(money):
        players = [{"fame": 12, "money": 7}, {"fame": 12, "money": money}, {}]
        game = sheets.table(
            players,
            dice=["tea+tea", "tea+silk", "curve", "halves", "merchant"],
            elephant="moon",
            turn=3,
        )
        compiled = Compiled(game)
        return compiled.playouts(compiled.encode(game), 0, 0, 1)[0, 0, 1]

    assert 0.5 < chance(8) < chance(12) < 1


def test_a_short_search_beats_the_greedy_player():
    wins, games = 0, 30
    for number in range(games):
        dice, own = Dice("match", number // 2), number % 2
        compiled = Compiled(game := setup.new(2, dice))
        state = compiled.encode(game)
        while (seat := compiled.mover(state)) != OVER:
            if seat == own:
                after = compiled.successors(state)
                after = after[np.argsort(-compiled.judge(after)[:, own], kind="stable")[:4]]
                chances = compiled.playouts(after, dice.word(), 0, 16)[..., own].mean(axis=1)
                state = after[[chances.argmax()]]
            else:
                state = compiled.greedy(state)
            state = compiled.deal(state, dice.word())
        wins += compiled.judge(state)[0, own]
    assert wins >= 0.65 * games
