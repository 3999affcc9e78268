"""The rules of the table, one test for each. `ruling` marks those that Kibitz had to settle."""

from fractions import Fraction

import pytest

from kibitz import KibitzError
from kibitz.games.core.dice import Dice
from kibitz.games.touria.table.setup import new
from support.races import house_table
from support.touria import alone, chances, listed, play, refused, table

YELLOW_MINES = {f"m{n}": ["yellow"] for n in range(1, 7)}


def bag(position):
    return {gem: position.supply.gems.count(gem) for gem in position.supply.gems}


def box(**gems):
    """An edition whose bag holds only these, besides the six yellow gems on the mines."""
    return house_table(bag={"yellow": 6} | gems)


def hand(position, player=0):
    return position.players[player].hand


@pytest.mark.parametrize("players", [2, 3, 4])
def test_set_up(players):
    for seed in range(20):
        game = new(players, Dice(seed))
        assert game.seats == ("south", "west", "north", "east")[:players]
        assert (game.mover, game.goal, game.board.pawn) == (0, 7, "castle")
        assert {(p.hand, p.elixirs) for p in game.players} == {((0, 3, 0, (), ()), 1)}
        assert all(len(gems) == 2 and gems[0] != "black" for gems in game.board.mines)
        assert (sum(game.supply.bag), len(game.supply.closed)) == (53, 9)
        assert (len(game.board.offer), len(game.supply.items)) == (2, 14)
        assert [len(tiles) for tiles in game.supply.orders] == [5, 5, 5]


def test_ruling_the_towers_start_at_random():
    assert {new(2, Dice(seed)).board.towers[0] for seed in range(30)} == {0, 1, 2, 3}


@pytest.mark.parametrize("arguments", [(0,), (5,), ("2",), (2.0,), (2, None, 21), (2, "nowhere")])
def test_set_up_refuses(arguments):
    with pytest.raises(KibitzError):
        new(arguments[0], Dice(0), *arguments[1:])


def test_a_seat_bonus_is_dealt_in_turn_order():
    edition = house_table(seat_bonus=[{}, {"gold": 1}, {"swords": 1, "elixirs": 1}])
    goods = [(p.hand.gold, p.hand.swords, p.elixirs) for p in new(4, Dice(0), edition).players]
    assert goods == [(3, 0, 1), (4, 0, 1), (3, 1, 2), (3, 0, 1)]


def test_each_seat_sees_its_own_faces_and_play_goes_round():
    game = table(players=[{"seat": seat} for seat in ("east", "north", "west", "south")])
    seen = [game.view(at).shows(game.edition, "nw") for at in range(4)]
    assert seen == ["swordmaster", "trader", "fountain", "goldsmith"]
    after = play(game, "nw to swordmaster", "pass")
    assert (after.seats[after.mover], after.to_dict()["towers"]["nw"]) == ("west", "swordmaster")


def test_an_empty_seat_is_passed_over_and_the_pawn_is_shared():
    game = table(players=[{"seat": "south"}, {"seat": "north"}])
    after = play(game, "nw to swordmaster", "pass")
    assert (after.seats[after.mover], after.to_dict()["towers"]["nw"]) == ("north", "trader")
    assert play(after, "nw to trader via m1").board.pawn == "trader"


def test_a_step_with_no_choice_is_skipped():
    assert play(table("fountain"), "to fountain").mover == 1
    assert play(table("observatory", south={"gold": 0}), "to observatory").mover == 1


def test_ruling_the_stuck_turn_has_items_and_a_refill_but_no_action():
    far = {"nw": "goldsmith", "ne": "dragon", "se": "dragon", "sw": "observatory"}
    game = table(pawn="fairy", towers=far, south={"items": "locket"}, mines={})
    after = play(game, "stuck, turn nw")
    assert listed(after) == ["use locket", "pass"]
    assert play(after, "use locket").prompt == "A gem is drawn for mine 1."
    refused(table(), "stuck, turn nw", "not stuck")


def test_a_purple_repeats_once_and_goes_into_the_bag():
    game = play(alone(south={"gems": "purple, purple"}), "to swordmaster", "take 2 swords")
    assert listed(game) == ["again take 2 swords", "pass"]
    after = play(game, "again")
    assert (hand(after).swords, bag(after)["purple"], after.mover) == (4, 4, 1)


def test_a_purple_just_kept_pays_for_the_repeat():
    game = play(alone("thief"), "to thief", "draw", "purple", "black", "black", "again draw")
    assert chances(game)["purple"] == Fraction(5, 59)


def test_ruling_elixirs_follow_in_turn_order_with_no_purple_repeat():
    game = table(west={"gems": "purple"}, north={}, turn="north")
    game = play(game, "to swordmaster", "take 2 swords")
    assert (game.mover, listed(game)) == (0, ["elixir take 2 swords", "pass"])
    game = play(game, "pass")
    assert game.mover == 1
    game = play(game, "elixir")
    assert [(p.hand.swords, p.elixirs) for p in game.players] == [(0, 1), (2, 0), (2, 2)]
    assert (game.mover, game.step.name) == (0, "walk")


def test_an_elixir_acts_with_its_own_goods_after_the_purple():
    game = table("goldsmith", south={"gems": "red, green, purple"}, west={"gems": "blue, blue"})
    game = play(game, "to goldsmith", "pay red for gold", "again pay green for gold")
    refused(game, "elixir pay red for gold", "you hold 0 red")
    refused(game, "pay 2 blue for hearts", "'elixir pay 2 blue for hearts'")
    assert hand(play(game, "elixir pay 2 blue for hearts"), 1).hearts == 3


def test_a_player_in_the_castle_gives_no_elixir():
    game = play(table(west={"in_castle": True}), "to swordmaster", "take 2 swords")
    assert game.prompt == "West opens a door of the castle."


def test_ruling_an_action_that_is_left_cannot_be_repeated():
    after = play(table(south={"gems": "purple"}), "to swordmaster", "leave")
    assert (after.mover, after.step.name) == (1, "walk")


def test_ruling_an_elixir_repeats_the_action_flown_to_for_no_gold():
    game = table("observatory", west={"gold": 0})
    game = play(game, "to observatory", "fly to swordmaster", "take 2 swords", "elixir")
    assert [(p.hand.gold, p.hand.swords) for p in game.players] == [(2, 2), (0, 2)]
    assert game.board.pawn == "swordmaster"


def test_ruling_after_the_tournament_the_pawn_is_at_the_observatory():
    game = table("observatory", south={"swords": 1}, west={"swords": 1})
    game = play(game, "to observatory", "fly to tournament", "joust for gold")
    game = play(game, "elixir joust for heart")
    assert (game.board.pawn, hand(game).gold, hand(game, 1).hearts) == ("observatory", 5, 1)


def test_ruling_hearts_gold_and_swords_never_run_out():
    game = play(alone(south={"swords": 500}), "to swordmaster", "take 2 swords")
    assert hand(game).swords == 502


def test_a_filled_order_goes_under_its_stack_and_the_next_opens_at_once():
    game = play(table("trader", south={"gems": "red"}), "to trader", "sell order 2")
    assert chances(game) == {
        c: Fraction(n, 5) for c, n in [("blue", 1), ("green", 2), ("yellow", 2)]
    }
    refused(game, "order red", "the stack can give")
    after = play(game, "order green")
    assert (after.to_dict()["under"], bag(after)["red"]) == ({"2": [["red"]]}, 10)


def test_orders_under_a_stack_come_back_in_order():
    under = {"2": ["yellow", "green", "blue", "green", "yellow"]}
    game = play(alone("trader", south={"gems": "red"}, under=under), "to trader", "sell order 2")
    assert game.board.orders[0] == ("yellow",)
    assert game.supply.under[0] == (("green",), ("blue",), ("green",), ("yellow",), ("red",))


def test_the_next_item_replaces_the_one_taken_at_once():
    game = play(table("fairy"), "to fairy", "pick boots")
    assert chances(game)["key"] == Fraction(3, 14)
    assert listed(play(game, "item key")) == ["elixir pick key", "elixir pick purse", "pass"]


def test_ruling_used_items_are_shuffled_when_one_is_needed():
    edition = house_table(items={"boots": {"copies": 3, "steps": 2}, "purse": {"copies": 2}})
    game = alone("fairy", edition=edition, used=["boots", "purse"])
    assert play(game, "to fairy", "pick boots", "item boots").supply.used == ("boots", "purse")
    game = alone("fairy", edition=edition, used=["boots", "boots", "purse"])
    game = play(game, "to fairy", "pick boots")
    assert chances(game) == {"boots": Fraction(2, 3), "purse": Fraction(1, 3)}
    assert game.supply.used == ()


def test_ruling_a_short_offer_is_made_up_at_the_end_of_a_turn():
    edition = house_table(items={"boots": {"steps": 2}, "purse": {"gain": {"gold": 2}}})
    game = play(alone("fairy", edition=edition), "to fairy", "pick purse")
    assert play(game, "pass").board.offer == ("boots",)
    assert play(game, "use purse", "item purse").board.offer == ("boots", "purse")


def test_the_thief_draws_three_and_the_rest_go_back():
    game = play(alone("thief"), "to thief")
    refused(game, "keep red", "Play 'draw' or 'pass'")
    game = play(game, "draw", "draw red")
    assert chances(game)["red"] == Fraction(9, 58)
    game = play(game, "draw black", "draw blue")
    assert listed(game) == ["keep red", "keep blue"]
    refused(game, "keep black", "a coloured one")
    refused(game, "pass", "keeps one")
    after = play(game, "keep blue")
    assert (hand(after).gems, sum(after.supply.bag)) == (("blue",), 58)


def test_the_thief_draws_on_while_all_are_black():
    game = play(alone("thief"), "to thief", "draw", *["black"] * 4, "green")
    assert (hand(game).gems, bag(game)["black"]) == (("green",), 20)


def test_ruling_the_thief_draws_what_a_short_bag_holds():
    game = play(alone("thief", edition=box(red=1, blue=1)), "to thief", "draw", "red", "blue")
    assert listed(game) == ["keep red", "keep blue"]


def test_ruling_the_thief_cannot_act_on_a_bag_with_no_coloured_gem():
    assert play(table("thief", edition=box(black=5)), "to thief").step.name == "walk"


def test_ruling_the_purple_for_a_repeat_is_in_the_bag_when_the_thief_draws():
    game = play(alone("thief", edition=box(purple=1)), "to thief", "draw", "purple", "again")
    assert chances(game) == {"purple": 1}


def test_each_sword_rolls_again_and_ruling_the_die_stays_as_it_lies():
    game = play(alone("dragon", south={"swords": 1, "gems": "red"}), "to dragon", "roll")
    assert set(chances(game).values()) == {Fraction(1, 6)}
    game = play(game, "roll green")
    assert listed(game) == ["reroll", "pass"]
    refused(game, "pay red", "the colour rolled")
    game = play(game, "reroll", "roll red")
    refused(game, "reroll", "costs 1 sword")
    after = play(game, "pay red")
    assert (hand(after)[:4], after.board.die) == ((1, 3, 0, ()), "red")


def test_ruling_a_black_paid_to_the_dragon_goes_into_the_bag():
    game = play(alone("dragon", south={"gems": "black"}), "to dragon", "roll", "black", "pay")
    assert (bag(game)["black"], game.supply.gone) == (20, 0)


def test_the_fountain_puts_a_black_out_of_the_game():
    game = play(alone("fountain", south={"gems": "black"}), "to fountain", "drop black")
    assert (bag(game)["black"], game.supply.gone) == (19, 1)


def test_ruling_a_black_paid_with_an_item_leaves_the_game():
    game = alone(south={"gems": "black", "items": "charm, locket"})
    game = play(game, "to swordmaster", "pass", "use charm, locket")
    assert (bag(game)["black"], game.supply.gone) == (19, 1)
    assert game.supply.used == ("charm", "locket")


def test_items_for_steps_join_the_used_ones():
    assert play(table(south={"items": "boots"}), "use boots; to swordmaster").supply.used == (
        "boots",
    )


def test_ruling_an_item_gives_gems_as_far_as_the_bag_has_them():
    wand = {"pay": {"red": 1, "black": 1}, "gain": {"red": 2, "blue": 2, "black": 1}}
    edition = box(red=1, blue=1, black=1) | {"items": {"wand": wand}}
    game = alone(edition=edition, offer=[], south={"items": "wand", "gems": "red, black"})
    game = play(game, "to swordmaster", "pass", "use wand")
    assert (hand(game).gems, bag(game), game.supply.gone) == (("red", "blue"), {}, 1)


def test_ruling_mines_are_refilled_in_order_at_the_end_of_the_turn():
    game = play(table(mines=YELLOW_MINES | {"m2": [], "m5": []}), "to swordmaster", "pass")
    game = play(game, "red", "green", "blue", "black")
    assert (game.board.mines[1], game.board.mines[4]) == (("red", "green"), ("blue", "black"))
    assert (game.board.mines[0], game.mover) == (("yellow",), 1)


def test_ruling_a_second_black_for_one_mine_goes_back():
    game = play(table(mines=YELLOW_MINES | {"m2": []}), "to swordmaster", "pass")
    assert chances(game)["black"] == Fraction(20, 60)
    game = play(game, "draw black")
    assert chances(game)["red"] == Fraction(10, 40)
    refused(game, "draw black", "a second black")


def test_ruling_with_no_coloured_gem_a_refill_stops_at_one_black_or_none():
    game = table(edition=house_table(bag={"black": 2}), mines={})
    game = play(game, "to swordmaster", "pass", "black", "black")
    assert (game.board.mines[:3], game.mover) == ((("black",), ("black",), ()), 1)
