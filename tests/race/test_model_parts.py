"""Each part of the race model alone, with its variables fixed."""

import pytest
from ortools.sat.python import cp_model

from kibitz.games.touria.rules.actions import Action
from kibitz.games.touria.rules.hand import Hand
from kibitz.models.race.choice import Choice
from kibitz.models.race.draws import Draws
from kibitz.models.race.holdings import Holdings, Trade
from kibitz.models.race.items import Items
from kibitz.models.race.towers import TowerChoice
from kibitz.models.race.turns import TurnSequence
from kibitz.models.running import Run
from support.races import house_table, race


@pytest.fixture
def cp():
    return cp_model.CpModel()


def possible(cp, watched, *fixed):
    """Every value that a choice or a variable can have while the fixed literals hold."""
    cp, found = cp.clone(), set()
    cp.add_bool_and(fixed)
    while (run := Run(cp, 1)).solve() == "optimal":
        if isinstance(watched, Choice):
            found.add(value := watched.read(run.solver.value))
            cp.add(watched[value] == 0)
        else:
            found.add(value := run.solver.value(watched))
            cp.add(watched != value)
    return found


def walk_to(cp, sequence, place):
    choice = TowerChoice(None, None, Choice.among(cp, [place]), {})
    return sequence.pawn.walk(choice, sequence.holdings)


def test_choices_split_join_and_map(cp):
    one, other = Choice.among(cp, [1, 2, 3]), Choice.among(cp, [2, 3])
    sums = one.join(other, lambda a, b: a < b).map(sum)
    assert possible(cp, sums) == {3, 4, 5}
    assert possible(cp, sums, other[3]) == {4, 5}
    assert possible(cp, one) == {1, 2}
    assert possible(cp, one.split(range), one[2]) == {(2, 0), (2, 1)}


def test_a_deal_is_paid_before_it_gains(cp):
    holdings = Holdings(cp, Hand(gold=1))
    dear = Trade(cp.new_bool_var(""), (("gold", 2),), (("gold", 5),))
    cheap = Trade(cp.new_bool_var(""), (("gold", 1),), (("gold", 3),))
    holdings.apply_one([dear, cheap])
    assert possible(cp, holdings.materialise()["gold"]) == {1, 3}


@pytest.mark.parametrize(
    ("sword", "to", "face"), [(None, "goldsmith", 3), ("nw", "fountain", 0), ("se", "goldsmith", 3)]
)
def test_a_tower_turns_for_the_sword_and_for_its_use(cp, sword, to, face):
    sequence = TurnSequence(cp, race(hand={"swords": 1}))
    tower_choice = sequence.towers.choose(sequence.pawn.place, sequence.holdings)
    fixed = tower_choice.sword[sword], tower_choice.tower["nw"]
    assert possible(cp, tower_choice.to, *fixed) == {to}
    assert possible(cp, sequence.towers.faces["nw"], *fixed) == {face}
    assert possible(cp, sequence.holdings.materialise()["swords"], *fixed) == {0 if sword else 1}


@pytest.mark.parametrize(("free_steps", "stuck"), [(1, {0, 1}), (2, {0})])
def test_the_stuck_turn_needs_every_place_out_of_reach(cp, free_steps, stuck):
    sequence = TurnSequence(cp, race(pawn="castle", edition=house_table(free_steps=free_steps)))
    assert (
        possible(cp, sequence.towers.choose(sequence.pawn.place, sequence.holdings).to[None])
        == stuck
    )


@pytest.mark.parametrize(("hand", "tolls"), [({}, set()), ({"gold": 1}, {1}), ({"gold": 3}, {1})])
def test_steps_beyond_the_free_ones_cost_gold(cp, hand, tolls):
    sequence = TurnSequence(cp, race(hand=hand))
    movement = walk_to(cp, sequence, "trader")
    assert possible(cp, movement.toll, movement.route.where(lambda r: len(r[1].path) == 4)) == tolls


def test_boots_pay_for_steps(cp):
    sequence = TurnSequence(cp, race(hand={"gold": 1, "items": ["boots"]}))
    movement = walk_to(cp, sequence, "trader")
    steps = movement.route.map(lambda taken: len(taken[1].path))
    assert possible(cp, steps) == {4, 6}
    assert possible(cp, movement.toll, steps[4]) == {0, 1}
    assert possible(cp, movement.items["boots"], steps[6]) == {1}


@pytest.mark.parametrize(
    ("flight", "lands", "gold"),
    [(None, "observatory", 1), ("thief", "thief", 0), ("tournament", "observatory", 0)],
)
def test_a_flight_costs_gold_and_moves_the_pawn(cp, flight, lands, gold):
    sequence = TurnSequence(cp, race(pawn="observatory", hand={"gold": 1}))
    movement = walk_to(cp, sequence, "observatory")
    assert possible(cp, sequence.pawn.place, movement.flight[flight]) == {lands}
    assert possible(cp, sequence.holdings.materialise()["gold"], movement.flight[flight]) == {gold}


@pytest.mark.parametrize(
    ("gems", "hauls"),
    [
        (["red", "blue"], {("red",), ("blue",)}),
        (["red", "black"], {("red", "black")}),
        (["black"], {("black",)}),
    ],
)
def test_a_mine_on_the_walk_cannot_be_refused(cp, gems, hauls):
    sequence, passes = TurnSequence(cp, race(mines={"m1": gems})), cp.new_bool_var("")
    haul = sequence.mines.take_gems({"m1": passes}, sequence.holdings)["m1"]
    assert possible(cp, haul, passes) == hauls
    assert possible(cp, haul, ~passes) == {()}


@pytest.mark.parametrize(
    ("below", "first", "second"),
    [
        (0, ("black",), ()),
        (1, ("black",), ("red", "black")),
        (2, ("red", "black"), ("blue",)),
    ],
)
def test_refills_skip_a_second_black_and_run_out(cp, below, first, second):
    future = {"draws": ["black", "black", "red", "blue"]}
    edition = house_table(refill_below=below)
    sequence = TurnSequence(cp, race(edition=edition, mines={"m1": ["black"]}, future=future))
    sequence.refill()
    assert possible(cp, sequence.mines.gems["m1"]) == {first}
    assert possible(cp, sequence.mines.gems["m2"]) == {second}


def test_the_thief_draws_on_while_all_are_black(cp):
    draws = Draws(cp, ("black",) * 3 + ("red", "blue", "green", "black", "black"))
    first, second, third = draws.steal(), draws.steal(), draws.steal()
    assert possible(cp, first) == {None, "red"}
    assert possible(cp, second, first["red"]) == {None, "blue", "green"}
    assert possible(cp, third, second["blue"]) == {None}


def acting_at(cp, place, **changes):
    """The course, and the first and second action done, as choices."""
    sequence = TurnSequence(cp, race(**changes))
    trip_to = Choice.among(cp, [place])
    done = []
    for options in sequence.places.act(trip_to)[:2]:
        which = Choice.among(cp, range(len(options) + 1))
        for number, (_, trade) in enumerate(options):
            cp.add(trade.times == which[number])
        done.append(which.map([*(action for action, _ in options), None].__getitem__))
    return sequence, *done


@pytest.mark.parametrize(
    ("action", "good", "amount"),
    [
        (Action("swordmaster"), "swords", 3),
        (Action("trader", order=2), "gold", 2),
        (Action("fairy", item="key"), "item.key", 1),
        (Action("fountain"), "black", 0),
        (Action("thief", "green"), "green", 1),
        (Action("goldsmith", "red", "gold"), "gold", 1),
        (Action("goldsmith", "red", "hearts"), "hearts", 2),
        (Action("goldsmith", "blue", "hearts"), "hearts", 3),
        (Action("dragon", "black", rerolls=1), "hearts", 1),
        (Action("dragon", rerolls=1), "swords", 0),
        (Action("tournament", prize="gold"), "gold", 3),
        (Action("tournament", prize="hearts"), "hearts", 1),
    ],
)
def test_what_each_action_leaves(cp, action, good, amount):
    sequence, first, _ = acting_at(
        cp,
        action.place,
        hand={"swords": 1, "gems": ["red", "red", "blue", "blue", "black"]},
        orders={"2": ["red"]},
        offer=["key"],
        future={"draws": ["green"], "rolls": ["red", "black"]},
    )
    assert possible(cp, sequence.holdings.materialise()[good], first[action]) == {amount}
    assert {done.place for done in possible(cp, first) if done} == {action.place}


def test_a_purple_just_stolen_pays_for_the_repeat(cp):
    future = {"draws": ["purple", "red", "red", "purple"]}
    _, first, second = acting_at(cp, "thief", future=future)
    purple = Action("thief", "purple")
    assert possible(cp, second, first[purple]) == {None, purple}
    assert possible(cp, second, first[Action("thief", "red")]) == {None}
    assert possible(cp, second, first[None]) == {None}


def test_the_next_order_opens_at_once(cp):
    changes = {"orders": {"2": ["red"]}, "future": {"orders": {"2": [["green"]]}}}
    hand = {"gems": ["red", "red", "green", "purple"]}
    sequence, _, second = acting_at(cp, "trader", hand=hand, **changes)
    assert possible(
        cp, sequence.holdings.materialise()["green"], second[Action("trader", order=2)]
    ) == {0}


@pytest.mark.parametrize(("swords", "hearts"), [(0, {0}), (1, {0, 1, 2})])
def test_items_that_feed_each_other_need_a_start(cp, swords, hearts):
    items = {
        "forge": {"pay": {"gold": 1}, "gain": {"swords": 1, "hearts": 1}},
        "pawnshop": {"pay": {"swords": 1}, "gain": {"gold": 1, "hearts": 1}},
    }
    position = race(edition=house_table(items=items), hand={"swords": swords, "items": [*items]})
    holdings = Holdings(cp, position.hand)
    Items(cp, position, holdings).hand_in()
    assert possible(cp, holdings.materialise()["hearts"]) == hearts
