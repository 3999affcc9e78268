"""The rules of The Dice Charmers, one test for each. Those of roads are in tests/roads."""

from fractions import Fraction

import pytest

import kibitz
from support.sheets import after, combo, table

IDLE = ["pick tea+tea", "pick sun", "pick moon"]


def refused(position, move, rule):
    with pytest.raises(kibitz.KibitzError, match=rule):
        position.play(move)


def listed(position):
    return [str(move) for move in position.moves()]


def marks(position):
    return position.to_dict()["sheet"]


def test_eight_dice_are_rolled_one_by_one_with_exact_chances():
    position = table(dice=["tea+tea", "tea+silk"])
    assert {str(o): o.probability for o in position.moves()} == {
        "roll green straight": Fraction(1, 4),
        "roll green curve": Fraction(1, 2),
        "roll green halves": Fraction(1, 4),
    }
    rolled = after(
        position,
        *(f"roll {face}" for face in ("raja", "sun", "curve", "halves", "moon", "merchant")),
    )
    assert rolled == table()
    refused(position, "roll tea+tea", "no purple die is being rolled")


def test_the_first_pick_sends_its_twin_to_the_elephant_and_the_others_go_clockwise():
    position = table().play("pick tea+tea")
    assert (position.to_dict()["elephant"], position.mover) == ("purple tea+silk", 1)
    refused(position, "pick tea+silk", "the table has")
    assert "blue moon" in position.play("pick sun").to_dict()["dice"]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_after_a_round_the_next_player_starts(players):
    position, movers = (
        table(players, dice=["tea+tea"] * 2 + ["curve"] * 2 + ["sun"] * 2 + ["raja"] * 2),
        [],
    )
    while not position.at_chance:
        if not position.work:
            movers.append(position.mover)
        position = position.play(position.moves()[0])
    assert movers == ([0, 1, 0, 1] if players == 2 else list(range(players)))
    assert (position.to_dict()["turn"], position.to_dict()["dice"]) == (2, [])


def test_with_two_players_only_the_first_pick_sends_a_die_to_the_elephant():
    stored = after(table(2), *IDLE).to_dict()
    assert (stored["elephant"], len(stored["dice"])) == ("purple tea+silk", 4)


def test_ruling_a_die_may_be_taken_though_its_action_cannot_be_done():
    assert marks(combo("sun", river=[4]).play("pick sun")) == {"river": [4]}


def test_karma_rerolls_the_elephant_and_one_die_and_the_other_goes_back_on_the_elephant():
    position = after(
        table(), "pick tea+tea", "karma green curve", "roll silk+spice", "roll straight"
    )
    assert listed(position) == ["pick purple silk+spice", "pick green straight"]
    refused(position, "pick sun", "after karma you must act with")
    stored = position.play("pick purple").to_dict()
    assert (stored["elephant"], stored["players"][1]["karma_spent"]) == ("green straight", 1)


def test_ruling_to_go_again_one_die_goes_on_the_elephant_and_one_back_on_the_table():
    position = after(
        table([{}, {"karma": 2}, {}]),
        "pick tea+tea",
        "karma curve",
        "roll silk+spice",
        "roll straight",
    )
    refused(position, "karma sun", "to go again, put")
    stored = position.play("karma sun, elephant straight").to_dict()
    assert "purple silk+spice" in stored["dice"]
    assert stored["rerolled"] == ["green", "blue"]


def test_ruling_no_karma_is_spent_while_the_elephant_is_empty():
    refused(table(), "karma sun", "the elephant is empty")
    refused(table([{}, {"karma_spent": 1}]).play("pick tea+tea"), "karma sun", "none left")


def test_purple_takes_two_goods():
    assert marks(combo("tea+silk").play("pick purple")) == {"goods": {"tea": 1, "silk": 1}}


def test_ruling_a_good_with_no_free_box_is_lost():
    assert marks(combo("tea+tea", goods={"tea": 2}).play("pick purple")) == {"goods": {"tea": 3}}


def test_green_draws_a_road_and_a_building_gives_its_level_once():
    position = after(combo("curve", "halves", levels={"temple": 2}), "pick green", "curve a1 ES")
    assert position.sheet.fame == 2
    assert after(position, "pick green", "halves a1 N").sheet.fame == 2


def test_blue_sails_to_the_next_space_ahead_with_its_symbol():
    assert marks(combo("sun", river=[2]).play("pick blue")) == {"money": 3, "river": [2, 3]}


def test_orange_marks_a_box_and_does_nothing_with_none_left():
    assert marks(combo("raja", palace={"raja": 3}).play("pick orange")) == {"palace": {"raja": 3}}


def test_ruling_the_mogul_marks_his_own_box_and_another_persons():
    position = combo("mogul", palace={"raja": 3}).play("pick mogul")
    assert listed(position) == [
        f"visit {p}" for p in ("maharani", "merchant", "builder", "portuguese")
    ]
    assert marks(position.play("visit maharani"))["palace"] == {
        "mogul": 1,
        "maharani": 1,
        "raja": 3,
    }
    refused(position, "visit raja", "no box left")


def test_the_maharani_sails_one_or_two():
    position = combo("maharani", river=[1]).play("pick maharani")
    assert listed(position) == ["sail 1", "sail 2"]
    assert position.play("sail 2").sheet.money == 3


def test_the_merchant_sells_one_or_two_of_any_kinds_or_takes_one():
    position = combo("merchant", goods={"tea": 3, "silk": 1}, sold={"tea": 1}).play("pick merchant")
    assert listed(position) == [
        "sell tea",
        "sell silk",
        "sell tea, tea",
        "sell tea, silk",
        "take silk",
        "take spice",
    ]
    assert position.play("sell 2 tea").sheet.money == 2 + 4
    refused(position, "sell spice", "your stock is 2 tea, 1 silk and 0 spice")


def test_the_raja_gives_money_and_an_upgrade_and_a_kind_is_upgraded_twice():
    position = combo("raja").play("pick raja")
    assert (position.sheet.money, listed(position)) == (1, ["upgrade fort", "upgrade temple"])
    assert marks(combo("raja", levels={"fort": 3}).play("pick raja"))["levels"] == {
        "fort": 3,
        "temple": 2,
    }


def test_the_builder_draws_two_halves():
    assert after(combo("builder"), "pick builder", "halves a1 EW").sheet[:2] == (1, 1)


def test_the_portuguese_goes_back_over_unmarked_spaces_and_the_ship_stays():
    position = combo("portuguese", river=[2, 4]).play("pick portuguese")
    assert listed(position) == ["back 1", "back 2", "take tea", "take silk", "take spice"]
    sheet = position.play("back 2").sheet
    assert (sheet.river, sheet.ship, sheet.money) == ((1, 2, 4), 4, 1)


def test_a_market_sells_its_kind_at_once_and_only_then():
    position = after(
        combo("curve", "halves", goods={"tea": 3, "silk": 1}), "pick green", "curve c1 SW"
    )
    assert listed(position) == ["sell tea", "sell tea, tea", "sell nothing"]
    assert after(position, "sell nothing", "pick green", "halves c1 N").moves() == []


def test_bonus_at_the_edge_is_taken_once():
    position = after(
        combo("straight", "halves"), "pick green", "straight a1 EW", "pick green", "halves a1 N"
    )
    assert position.sheet.money == 1


def test_bonus_for_a_tent_whose_six_goods_are_sold():
    goods = {"tea": 2, "silk": 2, "spice": 2}
    position = combo("merchant", goods=goods, sold=goods | {"tea": 0}).play("pick merchant")
    assert (position.play("sell tea").sheet.fame, position.play("sell 2 tea").sheet.fame) == (0, 2)


@pytest.mark.parametrize(
    ("raja", "builder", "gain"), [(0, 0, (0, 0)), (1, 0, (0, 2)), (1, 1, (0, 0)), (3, 2, (1, 0))]
)
def test_bonus_for_a_palace_column(raja, builder, gain):
    assert (
        combo("builder", palace={"raja": raja, "builder": builder}).play("pick builder").sheet[:2]
        == gain
    )


@pytest.mark.parametrize(("fort", "temple", "fame"), [(1, 1, 0), (2, 1, 1), (3, 2, 3)])
def test_bonus_for_every_kind_upgraded(fort, temple, fame):
    position = combo("raja", levels={"fort": fort, "temple": temple}).play("pick raja")
    assert (position.play("upgrade temple") if position.moves() else position).sheet.fame == fame


def test_bonuses_for_karma_boxes_and_track_spaces_earn_further_bonuses():
    """Money space 12 gives karma, whose box gives fame, whose space 10 gives money."""
    sheet = combo("sun", money=11, karma=2, fame=9).play("pick sun").sheet
    assert sheet[:3] == (11, 14, 3)


def test_bonuses_are_used_in_any_order_and_an_upgrade_before_a_road_is_worth_more():
    position = after(combo("straight"), "pick green", "straight b2 NS")
    assert after(position, "upgrade temple", "curve a1 ES").sheet.fame == 2
    assert after(position, "curve a1 ES", "upgrade temple").sheet.fame == 1


def test_ruling_a_bonus_may_be_let_go():
    position = after(combo("straight"), "pick green", "straight b2 NS", "done")
    assert (position.moves(), position.sheet.levels) == ([], (1, 1))


def test_ruling_plain_gains_are_marked_at_once_and_a_track_stops_at_its_end():
    assert combo("sun", money=39, river=[2]).play("pick sun").sheet.money == 40


def test_ruling_an_action_that_can_be_done_is_done_but_a_road_may_be_passed():
    refused(combo("maharani").play("pick maharani"), "done", "you are to sail")
    assert after(combo("curve"), "pick green", "pass").moves() == []


def test_once_marks_overlap_the_round_is_played_out_and_the_greatest_overlap_wins():
    position = table([{"fame": 15}, {"money": 28, "river": [2]}, {"money": 30}])
    position = position.play("pick sun")
    assert (position.last_round, position.shares) == (True, None)
    position = after(position, "pick tea+tea", "pick raja", "upgrade fort")
    assert (position.shares, position.moves()) == ((Fraction(1, 2), 0, Fraction(1, 2)), [])


def test_marks_that_only_touch_do_not_end_the_game():
    assert after(table([{"fame": 15}, {}, {}]), *IDLE).at_chance


@pytest.mark.parametrize(
    ("first", "second", "shares"),
    [
        ({"money": 33}, {"karma": 3}, (1, 0)),
        ({"karma_spent": 1}, {"karma": 2}, (0, 1)),
        ({"karma_spent": 1}, {}, (1, 0)),
        ({}, {}, (0.5, 0.5)),
    ],
)
def test_ruling_ties_go_to_karma_collected_then_karma_spent_then_are_shared(first, second, shares):
    players = [{"money": 32} | first, {"money": 32} | second]
    assert (
        table(players, turn=2, dice=["sun"] * 2 + ["raja"], elephant="curve", over=True).shares
        == shares
    )


def test_a_combo_spends_no_karma_and_goes_on_when_the_tracks_cross():
    position = combo("sun", "sun", fame=15)
    refused(position, "karma sun", "not spent in a combo")
    assert position.value([position.parse("pick sun")] * 2) == 1 + 3
