"""Whole games, and the table against the race."""

import random

import pytest

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.games.touria.rules.names import COLOURS
from kibitz.games.touria.table import file as audit
from kibitz.games.touria.table.moves import Act, Fly, Go, Keep, Pass, Pay, Reroll, Use
from kibitz.games.touria.table.setup import new
from support import simple_touria as simple
from support.races import house_table, random_edition
from support.seeds import seeds
from support.touria import alone, play, read, table


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("goal", [5, 7])
def test_games_end_under_the_simple_player(players, goal):
    for seed in seeds(4):
        dice = Dice(seed)
        game = new(players, dice, goal=goal)
        for _ in range(2000):
            if game.shares is None:
                game = game.play(simple.choose(game, dice)).deal(dice)[0]
        assert sum(game.shares) == 1
        assert audit.faults(game) == []


def scarce_edition(rng):
    """One in which the bag and the stacks run out."""
    edition = random_edition(rng)
    for item in edition["items"].values():
        item["copies"] = 1
    return edition | {
        "bag": {colour: rng.choice([0, 1, 2, 5]) for colour in COLOURS},
        "orders": {gold: tiles[: rng.randint(0, 2)] for gold, tiles in edition["orders"].items()},
        "start": {"hearts": rng.randint(0, 5), "gold": rng.randint(0, 5), "elixirs": 2},
        "seat_bonus": [],
    }


@pytest.mark.parametrize("seed", seeds(16))
def test_every_step_is_sound_on_scarce_editions(seed):
    rng, dice = random.Random(seed), Dice(seed)
    game = new(rng.randint(2, 4), dice, scarce_edition(rng), 5)
    for _ in range(100):
        if game.shares:
            break
        moves = game.moves()
        if game.at_chance:
            assert sum(move.probability for move in moves) == 1
        else:
            assert len(moves) > 1 or game.step.name == "walk"
        move = rng.choice(moves)
        if not game.at_chance and rng.random() < 0.5:
            move = simple.choose(game, dice)
        assert game.parse(str(move)) == move
        game = play(game, move)


def as_at_the_table(game, turn, future):
    """Play a turn of the race step by step, on the race's luck. Nobody gives an elixir."""
    draws, rolls, items = iter(future.draws), iter(future.rolls), iter(future.items)
    orders = [iter(tiles) for tiles in future.orders]
    actions, uses, player = list(turn.actions), list(turn.items), game.turn
    game = game.play(Go(turn.walk))
    while game.turn == player:
        move = Pass()
        match game.step.name:
            case "fly" if turn.flight:
                move = Fly(turn.flight)
            case "action" | "again" if actions:
                action = actions.pop(0)
                rerolls, begun = action.rerolls, action._replace(gem=None, rerolls=0)
                move = Act(begun if action.place in ("thief", "dragon") else action, game.step.name)
            case "keep":
                move = Keep(action.gem)
            case "dragon" if rerolls:
                move, rerolls = Reroll(), rerolls - 1
            case "dragon" if action.gem:
                move = Pay(action.gem)
            case "use" if uses:
                move = Use((uses.pop(0),))
            case "draw" | "refill":
                possible = [outcome.result for outcome in game.moves()]
                move = next(gem for gem in draws if gem in possible)
            case "roll":
                move = next(rolls)
            case "item":
                move = next(items)
            case "order":
                move = "+".join(next(orders[game.board.orders.index(())]))
        game = game.play(move)
    return game


@pytest.mark.parametrize("seed", seeds(8))
def test_a_turn_at_the_table_equals_the_races_on_the_same_luck(seed):
    rng = random.Random(seed)
    start = {"gold": 2, "swords": rng.randint(0, 2), "elixirs": 1}
    edition = house_table(start=start, refill_below=rng.randint(1, 2))
    game = new(rng.randint(2, 4), Dice(seed), edition)
    for number in range(14):
        player = game.turn
        race = game.derive(player, number).problem
        walk = simple.choose(game, Dice(seed, number)).walk
        turn = rng.choice([turn for turn, _ in race.turns_after(walk)])
        game, race = as_at_the_table(game, turn, race.future), race.play(turn)
        assert (game.view(player), game.players[player].hand) == (race.board, race.hand)


def test_a_derived_race_is_that_seats_with_the_unseen_components():
    game = table(west={"gems": "red"}, used="key", gone=2, under={"2": ["green", "blue"]})
    race, assumptions = game.derive(1, 5)
    assert (race.hand.gems, race.to_dict()["towers"]["nw"]) == (("red",), "trader")
    assert sorted(race.future.draws) == sorted(game.supply.gems)
    assert (len(race.future.items), race.future.items[-1]) == (14, "key")
    assert race.future.orders[0][3:] == (("green",), ("blue",))
    assert kibitz.load(race.to_dict()) == race == read(game.to_dict()).derive(1, 5).problem
    assert game.derive(1, 6).problem != race
    assert "seed 5" in assumptions[1]
    assert "it is south's turn" in assumptions[-1]


def test_a_race_derived_during_a_refill_has_it_dealt():
    race, assumptions = play(alone(mines={}), "to swordmaster", "pass").derive(1, 0)
    assert ([len(gems) for gems in race.board.mines], len(race.future.draws)) == ([2] * 6, 53)
    assert "still to draw" in assumptions[-1]


def test_what_cannot_be_derived():
    inside = table(south={"hearts": 7, "gold": 7})
    assert inside.derive(1, 0).problem.hand.gold == 3
    for game, player, options, reason in [
        (table(), 2, {}, "players are 0 to 1"),
        (table(), 0, {"pieces": 3}, "no use for 'pieces'"),
        (table().play("to swordmaster"), 0, {}, "finish this one first"),
        (inside, 0, {}, "has reached the castle"),
        (inside.play("royal"), 1, {}, "game is over"),
    ]:
        with pytest.raises(kibitz.KibitzError, match=reason):
            game.derive(player, 0, **options)
