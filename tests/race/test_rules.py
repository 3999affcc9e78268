"""The rules of a turn, one test for each. `ruling` marks those that Kibitz had to settle."""

import pytest

import kibitz
from support.races import house_table, race, race_at

TO_FOUNTAIN = {"nw": "fountain", "ne": "trader", "se": "dragon", "sw": "thief"}


def stay(place, rest, **changes):
    return race_at(place, **changes).play(f"to {place}; {rest}")


def refused(position, move, rule):
    with pytest.raises(kibitz.KibitzError, match=rule):
        position.play(move)


def test_a_sword_turns_one_tower_before_the_walk():
    after = race(hand={"swords": 2}).play("turn nw; nw to fountain via thief, m3")
    assert after.hand.swords == 1
    assert after.to_dict()["towers"]["nw"] == "trader"
    refused(race(), "turn ne; nw to goldsmith", "turning a tower costs 1 sword")
    refused(race(hand={"swords": 2}), "turn ne; turn se; nw to goldsmith", "only once")


def test_the_walk_ends_where_the_tower_points():
    refused(race(), "nw to thief", "the nw tower shows the goldsmith, not the thief")


def test_a_walk_may_have_no_steps():
    assert race().play("nw to goldsmith").board.pawn == "goldsmith"


def test_a_walk_follows_roads_and_uses_none_twice():
    refused(race(), "se to dragon", "no road leads from goldsmith to dragon.*via m4")
    refused(race(), "nw to goldsmith via thief", "no road twice")


def test_ruling_a_walk_may_pass_the_castle():
    assert race(towers=TO_FOUNTAIN).play("nw to fountain via m4, castle").board.pawn == "fountain"


def test_steps_beyond_the_free_ones_cost_gold_already_held():
    move = "ne to trader via m4, castle, m1"
    assert race(hand={"gold": 2}).play(move).hand.gold == 1
    refused(race(hand={"items": "purse"}), move + "; use purse", r"4 steps \(3 free\) costs 1 gold")


def test_items_with_steps_are_handed_in_before_the_walk():
    position = race(hand={"items": ["boots", "purse"]})
    assert position.play("use boots; ne to trader via m4, castle, m1").hand.items == ("purse",)
    refused(position, "use purse; nw to goldsmith", "gives no steps")
    refused(position, "nw to goldsmith; use boots", "before the walk")


def test_a_mine_gives_one_coloured_gem_and_its_black():
    position = race(towers=TO_FOUNTAIN, mines={"m3": "red, black", "m4": "blue, green"})
    assert position.play("nw to fountain via thief, m3").hand.gems == ("red", "black")
    after = position.play("se to dragon via m4 (green)")
    assert (after.hand.gems, after.to_dict()["mines"]["m4"]) == (("green",), ["blue"])
    refused(position, "se to dragon via m4 (red)", "m4 lets you choose green or blue")


def test_ruling_gems_cannot_be_refused():
    refused(race(mines={"m4": "blue, green"}), "se to dragon via m4", "cannot be refused")


def test_ruling_a_mine_yields_once_a_turn():
    edition = house_table()
    edition["roads"].append(["m4", "m6"])
    position = race(edition=edition, mines={"m4": "red, red"}, hand={"gold": 5})
    assert position.play("se to dragon via m4, castle, m6, m4").hand.gems == ("red",)


def test_the_chosen_tower_turns():
    assert race().play("nw to goldsmith").to_dict()["towers"]["nw"] == "fountain"


def test_ruling_the_action_may_be_left():
    assert race_at("swordmaster").play("to swordmaster").hand.swords == 0


def test_swordmaster():
    assert stay("swordmaster", "take 2 swords").hand.swords == 2


def test_a_purple_repeats_the_action_once():
    position = race_at("swordmaster", hand={"gems": "purple, purple"})
    assert position.play("to swordmaster; take 2 swords; again").hand[2:4] == (4, ("purple",))
    refused(position, "to swordmaster; take 2 swords; again; again", "only once")
    refused(race_at("swordmaster"), "to swordmaster; take 2 swords; again", "costs 1 purple")


def test_a_purple_just_got_repeats_the_action():
    draws = "purple, black, black, red, red, red"
    assert stay("thief", "keep purple; again keep red", future={"draws": draws}).hand.gems == (
        "red",
    )


def test_trader_opens_the_next_order_at_once():
    after = stay(
        "trader",
        "sell order 2; again sell order 2",
        orders={2: "red"},
        future={"orders": {2: [["green"]]}},
        hand={"gems": "red, green, purple"},
    )
    assert (after.hand.gold, after.hand.gems, after.to_dict()["orders"]) == (4, (), {})


def test_fairy_replaces_the_item_at_once():
    after = stay(
        "fairy",
        "pick key; again pick charm",
        offer="key, boots",
        future={"items": "charm"},
        hand={"gems": "purple"},
    )
    assert (after.hand.items, after.board.offer) == (("charm", "key"), ("boots",))


def test_fountain():
    assert stay("fountain", "drop black", hand={"gems": "black, black"}).hand.gems == ("black",)


def test_thief_draws_three_and_more_while_all_are_black():
    edition = house_table(refill_below=0)
    after = stay("thief", "keep red", edition=edition, future={"draws": "red, blue, black, green"})
    assert after.future.draws == ("green",)
    draws = "black, black, black, black, blue, red"
    position = race_at("thief", edition=edition, future={"draws": draws})
    assert position.play("to thief; keep blue").future.draws == ("red",)
    refused(position, "to thief; keep red", "you keep a coloured one of those")
    refused(race_at("thief", future={"draws": "black"}), "to thief; keep red", "cannot act")


@pytest.mark.parametrize(
    ("action", "hearts", "gold"),
    [("pay red for gold", 0, 1), ("pay 2 red for hearts", 2, 0), ("pay 2 blue for hearts", 3, 0)],
)
def test_goldsmith(action, hearts, gold):
    assert stay("goldsmith", action, hand={"gems": "red, red, blue, blue"}).hand[:2] == (
        hearts,
        gold,
    )


def test_goldsmith_takes_no_black():
    position = race_at("goldsmith", hand={"gems": "black, black"})
    refused(position, "to goldsmith; pay 2 black for hearts", "no black")


def test_ruling_the_dragon_takes_black_and_the_die_stays_as_it_lies():
    hand = {"swords": 1, "gems": "black"}
    after = stay("dragon", "roll 2 times and pay black", hand=hand, future={"rolls": "red, black"})
    assert (after.hand[:4], after.board.die) == ((1, 0, 0, ()), "black")


def test_the_dragon_needs_a_listed_roll_and_a_roll_counts_as_the_action():
    refused(race_at("dragon"), "to dragon; roll", "needs a listed roll")
    hand = {"gems": "purple, green"}
    after = stay(
        "dragon", "roll; again roll and pay green", hand=hand, future={"rolls": "red, green"}
    )
    assert after.hand.hearts == 1


def test_ruling_a_purple_repeats_the_action_after_a_flight_for_no_more_gold():
    after = stay(
        "observatory",
        "fly to swordmaster; take 2 swords; again",
        hand={"gold": 1, "gems": "purple"},
    )
    assert (after.board.pawn, after.hand[:3]) == ("swordmaster", (0, 0, 4))
    refused(race_at("observatory"), "to observatory; fly to fairy", "costs 1 gold")
    refused(race(hand={"gold": 1}), "nw to goldsmith; fly to fairy", "only the observatory")


def test_ruling_after_the_tournament_the_pawn_stands_at_the_observatory():
    hand = {"gold": 1, "swords": 2, "gems": "purple"}
    after = stay(
        "observatory", "fly to tournament; joust for gold; again joust for heart", hand=hand
    )
    assert (after.board.pawn, after.hand[:3]) == ("observatory", (1, 3, 0))


def test_ruling_items_are_handed_in_last_even_one_just_taken_and_paid_in_full():
    assert stay("fairy", "pick purse; use purse", offer="purse").hand.gold == 2
    refused(race(hand={"items": "banner"}), "nw to goldsmith; use banner", "costs 1 sword")


def test_ruling_short_mines_are_refilled_in_order_and_a_second_black_goes_back():
    after = race(future={"draws": "black, black, red, blue"}).play("nw to goldsmith")
    assert after.to_dict()["mines"] == {"m1": ["red", "black"], "m2": ["blue"]}


def test_a_mine_with_one_gem_is_refilled_only_where_the_edition_says():
    changes = {"mines": {"m1": "red"}, "future": {"draws": "blue"}}
    assert race(**changes).play("nw to goldsmith").board.mines[0] == ("red",)
    topped = race(edition=house_table(refill_below=2), **changes).play("nw to goldsmith")
    assert topped.board.mines[0] == ("red", "blue")


def test_ruling_the_stuck_turn_ignores_what_is_held():
    towers = {"nw": "goldsmith", "ne": "dragon", "se": "dragon", "sw": "observatory"}
    position = race(pawn="fairy", towers=towers, hand={"gold": 9, "items": "purse, boots"})
    after = position.play("stuck, turn ne; use purse")
    assert (after.board.pawn, after.to_dict()["towers"]["ne"], after.hand.gold) == (
        "fairy",
        "thief",
        11,
    )
    refused(position, "stuck, turn ne; pick boots", "no action")
    refused(race(), "stuck, turn ne", "not stuck")


def test_the_goal_needs_hearts_gold_and_no_black_and_ends_the_race():
    assert race(hand={"hearts": 7, "gold": 7, "gems": "black"}).moves()
    won = race(hand={"hearts": 7, "gold": 7})
    assert won.moves() == []
    refused(won, "nw to goldsmith", "over")
