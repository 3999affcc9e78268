"""The compiled rules of both games, and the exact searches on them, against the referee.

The shortcuts: expectimax stops at a sure win. In the solo game: the bound on a last walk; Star1;
wasteful walks left out; the board and the bag forgotten after the last walk; the least mean number
of turns, and when a mean is exact.
"""

import pytest

import kibitz
from support import wild_rajas, wild_touria
from support.engines import by_the_referee, check_step
from support.solo import finish_is_right, trying_everything, turns_after
from support.trials import Allowance, trials


@pytest.mark.parametrize(("wild", "least"), [(wild_touria, 1), (wild_rajas, 2)])
def test_every_step_is_the_referees(wild, least):
    def trial(rng):
        allowed = Allowance(3000)
        for game in wild.wild_positions(rng, rng.randint(least, 4), 50):
            allowed.moves(game)
            if not game.at_chance or rng.random() < 0.3:
                check_step(game, most=30)
                yield game.at_chance

    assert set(trials(8, trial)) == {False, True}


@pytest.mark.parametrize("wild", [wild_touria, wild_rajas])
def test_a_proved_chance_is_the_referees(wild):
    def trial(rng):
        games = list(wild.wild_ending(rng))
        for game in [game for game in games if game.mover is not None][-2:]:
            if expected := by_the_referee(game, 500):
                analysis = kibitz.best(game, nodes=200, workers=1)
                if analysis.status == "proved":
                    assert analysis.moves[0].value == expected[game.mover]
                    yield True

    assert trials(10, trial)


def test_the_best_chance_to_finish_alone_is_the_referees():
    """From the start of a turn, and from the steps of a random way through it."""

    def trial(rng):
        game = wild_touria.wild_table(rng, 1)
        for turns in 1, rng.randint(1, 2), 2:
            if not game.shares:
                if (chance := finish_is_right(game, turns, 500)) is not None:
                    yield chance
                game = game.play(rng.choice(game.moves()))

    assert set(trials(20, trial)) >= {0, 1}


def test_no_play_is_done_sooner_than_is_proved():
    """The mean that `best` calls exact is at most three turns, so three turns settle it."""

    def trial(rng):
        game = wild_touria.wild_table(rng, 1)
        saved = trying_everything(800, worth=lambda turns: turns)
        for found in kibitz.best(game, 1, nodes=100, workers=1).moves:
            after = game.play(found.move)
            left = turns_after(game, after, 3)
            cut_off = 4 - (saved(after, left) if not after.shares else 3)
            if found.exact:
                assert found.value == cut_off
            else:
                assert found.forecast.at_least <= cut_off
            yield found.exact

    assert trials(12, trial)[True]
