"""The quick player, the chances that it gives, and the race of one who cannot see the future."""

import threading
from dataclasses import replace

import numpy as np
import pytest

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.games.touria.future import Future
from kibitz.games.touria.hand import Hand
from kibitz.games.touria.names import ACTION_PLACES
from kibitz.games.touria.table import audit, flow, setup, simple
from kibitz.games.touria.table.state import Player
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.compiled import OVER
from kibitz.solver.touria.play import sights
from kibitz.solver.touria.play.alone import UNFINISHED, table_of, turns_alone
from kibitz.solver.touria.play.compiled import Compiled
from kibitz.solver.touria.play.kernels import DECISION, WALKS, play_on
from kibitz.solver.touria.play.state import ENDED, encode
from kibitz.solver.touria.play.worth import fitted
from support.races import house_table, race_at
from support.seeds import seeds


def new(players=2, seed=0, goal=7, edition=None):
    return setup.new(players, Dice("player", seed), edition, goal)


def holding(game, *hands):
    players = tuple(Player(seat, hand, 1) for seat, hand in zip(game.seats, hands, strict=True))
    return flow.settled(replace(game, players=players))


def fitted_move(compiled, state):
    return play_on(compiled.rules, fitted(), state, DECISION, 1)[1]


def winner(game, choosers, seed):
    compiled, state = Compiled(game), encode(game)
    for step in range(1500):
        if (seat := compiled.mover(state)) == OVER:
            return int(state["turn"][0])
        state = compiled.deal(choosers[seat](compiled, state), seed * 1500 + step)
    raise AssertionError("the game does not end")


@pytest.mark.parametrize("goal", [5, 7])
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("chooser", [Compiled.greedy, fitted_move])
def test_games_end_and_any_seat_can_win(chooser, players, goal):
    winners = {winner(new(players, n, goal), [chooser] * players, n) for n in seeds(24)}
    assert winners == set(range(players))


def test_greedy_players_do_not_idle_for_ever_among_black_gems():
    """Here every mine comes to hold a black gem, and each player would rather wait."""
    assert winner(new(4, 40, 5), [Compiled.greedy] * 4, 40) in range(4)


def test_the_fitted_player_beats_the_greedy_one():
    pairs = [fitted_move, Compiled.greedy], [Compiled.greedy, fitted_move]
    assert sum(winner(new(seed=n), pairs[n % 2], n) == n % 2 for n in range(300)) > 180


@pytest.mark.parametrize("seed", seeds(6))
def test_each_seat_knows_how_near_a_place_is_to_showing(seed):
    game = replace(new(4, seed), turn=seed % 4)
    rules = np.rec.array(np.array([Compiled(game).rules]))[0]
    board = sights.turned(
        sights.board_of(rules, np.rec.array(encode(game))[0], game.turn), tower := seed % 5
    )
    for seat in range(4):
        views = [face + (at == tower) for at, face in enumerate(game.view(seat).towers)]
        showing = [
            [
                faces[(view + turns) % 4]
                for faces, view in zip(game.edition.towers, views, strict=True)
            ]
            for turns in range(4)
        ]
        for place, near in zip(ACTION_PLACES, rules.nearness[seat, board.towers], strict=True):
            turns = [place in faces for faces in showing].index(True)
            assert near == (0 if showing[0].count(place) > 1 else 1 + turns)


def test_minding_the_towers_wins_more():
    heedless = fitted().copy()
    heedless["rows"][0, sights.NEAR_ROWS :] = 0

    def heedless_move(compiled, state):
        return play_on(compiled.rules, heedless, state, DECISION, 1)[1]

    pairs = [fitted_move, heedless_move], [heedless_move, fitted_move]
    assert sum(winner(new(seed=n // 2), pairs[n % 2], n // 2) == n % 2 for n in range(600)) > 324


@pytest.mark.parametrize("players", [2, 4])
def test_the_chances_hold_from_one_turn_to_the_next(players):
    """They would see-saw if being on turn were given the wrong worth."""
    starts = np.concatenate([encode(new(players, n)) for n in range(500)])
    rules = Compiled(new(players)).rules
    means = [play_on(rules, fitted(), starts, WALKS, n, apart=True)[0].mean(0) for n in range(4)]
    assert np.ptp(means, axis=0).max() < 0.03


def test_a_playout_depends_on_its_seed_and_number_alone():
    game = new(3)
    compiled = Compiled(game)
    states = compiled.successors(encode(game))
    before, chances = states.copy(), compiled.playouts(states, 5, 0, 6)
    assert np.array_equal(compiled.playouts(states[1::2], 5, 4, 2), chances[1::2, 4:])
    assert not np.array_equal(compiled.playouts(states, 6, 0, 6), chances)
    assert np.allclose(chances.sum(axis=2), 1) and chances.min() >= 0
    assert states.tobytes() == before.tobytes()


def test_doors_are_averaged_out():
    """With nothing to pay, the first of two in the castle opens five of the nine doors."""
    game = holding(new(), Hand(7, 7), Hand(7, 7))
    assert np.allclose(Compiled(game).playouts(encode(game), 0, 0, 20), [5 / 9, 4 / 9])


def test_a_lead_is_seen_at_a_glance():
    games = [holding(new(), Hand(hearts, 3), Hand(3, 3)) for hearts in (0, 3, 6)]
    low, level, high = Compiled(games[0]).judge(np.concatenate([*map(encode, games)]))[:, 0]
    assert low + 0.1 < level < high - 0.1


def test_glances_foretell_the_quick_players_results():
    compiled, starts = Compiled(new()), np.concatenate([encode(new(seed=n)) for n in range(2000)])
    _, states = play_on(compiled.rules, fitted(), starts, WALKS, 12, apart=True)
    said = compiled.judge(states)[:, 0]
    won, ends = play_on(compiled.rules, fitted(), states, WALKS, 400, seed=1, apart=True)
    assert (ends["step"] == ENDED).all()
    for fifth in np.array_split(np.argsort(said), 5):
        assert said[fifth].mean() == pytest.approx(won[fifth, 0, 0].mean(), abs=0.05)


def test_alone_every_game_ends_and_a_seed_repeats():
    game = new(4)
    turns = turns_alone(game, 2, 300, 1, Budget())
    assert len(turns) == 300 and turns.min() >= 4 and turns.std() > 0
    assert np.array_equal(turns_alone(game, 2, 150, 1, Budget()), turns[:150])
    assert turns_alone(replace(game, goal=5), 2, 300, 1, Budget()).mean() < turns.mean() - 1


@pytest.mark.parametrize("seed", seeds(2))
def test_alone_starts_from_any_step_for_any_seat(seed):
    game, dice = new(3, seed, goal=5), Dice(seed)
    while not game.shares:
        for seat, player in enumerate(game.players):
            turns = turns_alone(game, seat, 2, seed, Budget())
            assert turns.max() == 0 if player.in_castle else turns.min() >= 0
        game = game.play(dice.choice(game.moves()) if game.at_chance else simple.choose(game, dice))
    with pytest.raises(kibitz.KibitzError, match="the game is over"):
        turns_alone(game, 0, 2, 0, Budget())


@pytest.mark.parametrize(("gems", "turns"), [([], 0), (["black"], 1)])
def test_a_sure_race_takes_its_exact_turns(gems, turns):
    race = race_at("fountain", hand={"hearts": 7, "gold": 7, "gems": gems})
    assert set(turns_alone(table_of(race), 0, 50, 0, Budget())) == {turns}


def test_a_race_at_the_table_forgets_its_future_and_loses_nothing():
    race = new().derive(0, 0).problem
    blind = replace(race, future=Future((), (), (), ((),) * 3))
    assert table_of(race) == table_of(blind)
    assert [fault.where for fault in audit.miscounts(table_of(race))] == ["players"]  # no elixir


def test_games_that_cannot_be_won_are_reported():
    edition = house_table(bag={"black": 20}, items={}, free_steps=40, start={})
    assert turns_alone(new(edition=edition), 0, 3, 0, Budget()).tolist() == [UNFINISHED] * 3


def test_alone_keeps_to_its_budget():
    assert 0 < len(turns_alone(new(), 0, 100_000, 0, Budget(0))) < 100_000
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(OutOfTimeError):
        turns_alone(new(), 0, 10, 0, Budget(cancel=cancel))


@pytest.mark.parametrize(("player", "games", "name"), [(2, 1, "player"), (0, 0, "games")])
def test_alone_names_a_bad_argument(player, games, name):
    with pytest.raises(kibitz.KibitzError, match=f"{name} must be"):
        turns_alone(new(), player, games, 0, Budget())
