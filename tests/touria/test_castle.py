"""The castle and its doors. `ruling` marks what Kibitz had to settle."""

from fractions import Fraction
from functools import cache

import pytest

from support.touria import chances, listed, play, refused, table

GOAL = {"hearts": 7, "gold": 7}


def test_ruling_the_goal_is_handed_over_and_a_door_opens_in_the_same_turn():
    game = table(south={"hearts": 8, "gold": 9})
    assert (game.players[0].in_castle, game.players[0].hand[:2]) == (True, (1, 2))
    assert (chances(game)["royal"], chances(game)["1 gold"]) == (Fraction(1, 9), Fraction(2, 9))


@pytest.mark.parametrize("short", [{"hearts": 6}, {"gold": 6}, {"gems": "black"}])
def test_the_castle_needs_the_whole_goal(short):
    assert table(south=GOAL | short).step.name == "walk"


def test_the_short_game_needs_five_and_five():
    assert table(goal=5, south={"hearts": 5, "gold": 5}).players[0].hand[:2] == (0, 0)


def test_the_goal_counts_only_at_the_start_of_a_turn():
    game = table(south={"hearts": 6, "gold": 7, "items": "locket"})
    game = play(game, "to swordmaster", "pass", "use locket")
    assert (game.mover, game.players[0].in_castle) == (1, False)
    assert play(game, "nw to swordmaster", "pass").prompt == "South opens a door of the castle."


def test_the_royal_couple_wins_at_once():
    game = play(table(west=GOAL, turn="west"), "door royal")
    assert (game.shares, game.mover, game.moves(), game.at_chance) == ((0, 1), None, [], False)
    refused(game, "pass", "the game is over: west has won")


def test_paying_a_demand_opens_another_door_and_a_gem_goes_into_the_bag():
    game = play(table(south=GOAL | {"gems": "red"}), "door red")
    assert listed(game) == ["pay", "pass"]
    assert play(game, "pass").mover == 1
    game = play(game, "pay")
    assert (chances(game)["royal"], game.supply.gems.count("red")) == (Fraction(1, 8), 10)


def test_an_item_with_door_stands_in_for_the_demand():
    game = play(table(south=GOAL | {"items": "key, purse"}), "door gold")
    assert listed(game) == ["use key", "pass"]
    refused(game, "pay", "this door costs 1 gold")
    refused(game, "use purse", "opens no door")
    game = play(game, "use key")
    assert (game.step.name, game.supply.used) == ("door", ("key",))


def test_ruling_a_door_stays_open_for_everyone_and_its_demand_lapses():
    game = play(table(south=GOAL, west=GOAL), "door sword")
    assert (game.turn, chances(game)["royal"]) == (1, Fraction(1, 8))
    refused(game, "door sword", "a closed door can give")
    game = play(game, "door heart")
    assert (game.turn, chances(game)["royal"]) == (0, Fraction(1, 7))


def test_ruling_a_turn_in_the_castle_leaves_the_board_alone():
    before = table(south=GOAL | {"items": "locket"}, mines={})
    after = play(before, "door red")
    assert (after.mover, after.step.name, after.view(0)) == (1, "walk", before.board)


def test_with_nothing_to_pay_nine_doors_take_five_turns():
    @cache
    def turns(game):
        if game.shares:
            return 0
        return 1 + sum(door.probability * turns(game.play(door)) for door in game.moves())

    assert turns(table(south=GOAL, west=GOAL)) == 5
