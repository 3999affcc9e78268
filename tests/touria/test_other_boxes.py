"""The keys that the house edition has no use for."""

from fractions import Fraction
from xml.etree import ElementTree

import pytest

import kibitz
from kibitz.games.touria.edition.file import read_edition
from kibitz.games.touria.edition.text import edition_text
from kibitz.games.touria.table.setup import edition_picture
from support.playing import play_game, rare_edition
from support.races import house_table, race_at
from support.seeds import seeds
from support.touria import alone, listed, play, refused, table

ITEMS = house_table()["items"] | {
    "compass": {"turns": 2},
    "carpet": {"flight": True},
    "clover": {"rerolls": 2},
    "wand": {"repeats": 1},
    "prism": {"pay": {"any": 1}, "gain": {"any": 1, "elixirs": 1}},
    "oracle": {"manual": True},
}


def box(**changes):
    return house_table(name="box", items=ITEMS, **changes)


def holding(place, *items, edition=None, **hand):
    return alone(place, south={"items": list(items), **hand}, edition=edition or box())


def test_anticlockwise_towers_show_the_next_face_to_the_next_seat():
    start = {"nw": "trader", "ne": "dragon", "se": "fairy", "sw": "thief"}
    game = kibitz.new("touria", 4, 0, edition=box(turning="anticlockwise", start_towers=start))
    assert game.to_dict()["towers"] == start
    seen = [game.view(seat).shows(game.edition, "nw") for seat in range(4)]
    assert seen == ["trader", "swordmaster", "goldsmith", "fountain"]


def test_starting_gems_come_out_of_the_bag():
    edition = box(start={"red": 2}, seat_bonus=[{}, {"gems": "blue"}])
    game = play(kibitz.new("touria", 2, 0, edition=edition))
    assert [player.hand.gems for player in game.players] == [("red",) * 2, ("red", "red", "blue")]
    with pytest.raises(kibitz.KibitzError, match="too few purple gems for 3"):
        kibitz.new("touria", 3, 0, edition=box(start={"purple": 2}))


def test_a_crossroads_is_a_step_and_no_end():
    roads = [*house_table()["roads"], ["thief", "x1"], ["x1", "swordmaster"]]
    game = table(pawn="thief", edition=box(crossroads=["x1"], roads=roads))
    assert play(game, "nw to swordmaster via x1").board.pawn == "swordmaster"
    refused(game, "nw to x1", "not an action place")


def test_an_item_turns_towers_besides_the_sword():
    game = holding("swordmaster", "compass", swords=1)
    after = play(game, "turn nw; use compass to turn nw, se; nw to fountain via m1, castle")
    assert after.board.towers == (0, *game.board.turned("se").towers[1:])
    refused(game, "use compass to turn se, se, se; nw to swordmaster", "give 2 turns")


def test_a_flight_takes_no_steps_and_no_gems():
    game = alone("fairy", south={"items": ["carpet"], "gold": 0}, pawn="dragon", edition=box())
    after = play(game, "use carpet; fairy")
    assert (after.board.pawn, after.hand.gems, after.supply.used) == ("fairy", (), ("carpet",))
    refused(game, "use carpet; fairy via m4, castle, fountain, m2", "goes straight")


def test_an_item_pays_for_rolls_before_swords_do():
    game = play(holding("dragon", "clover", swords=1), "dragon", "roll", "red", "use clover", "red")
    assert play(game, "reroll", "red").hand.swords == 1
    assert play(game, "reroll", "red", "reroll").hand.swords == 0
    held = holding("dragon", "clover", gems=["red"])
    assert kibitz.odds.dragon(held).value == 1 - Fraction(5, 6) ** 3


def test_an_item_repeats_an_action_but_only_once():
    game = play(holding("swordmaster", "wand", gems=["purple"]), "swordmaster", "take 2 swords")
    assert listed(game) == ["again take 2 swords", "again with wand, take 2 swords", "pass"]
    after = play(game, "again with wand")
    assert (after.players[0].hand.swords, after.players[0].hand.gems) == (4, ("purple",))
    assert after.turn == 1


def test_any_is_chosen_from_the_hand_and_from_the_bag():
    bag = {"red": 1, "green": 1, "yellow": 6}
    game = play(holding("fairy", "prism", gems=["red"], edition=box(bag=bag)), "fairy", "pass")
    assert listed(game) == ["use prism (red for red)", "use prism (red for green)", "pass"]
    refused(game, "use prism (red for blue)", "the bag lacks")
    refused(game, "use prism", "say which colours")
    south = play(game, "use prism (red for green)").players[0]
    assert (south.hand.gems, south.elixirs) == (("green",), 3)


def test_an_order_with_any():
    edition, orders = box(orders={"4": [["red", "any"]]}), {"4": "red, any"}
    race = race_at("trader", edition=edition, orders=orders, hand={"gems": "red, blue, green"})
    assert race.play("trader; sell order 4 with green").hand.gems == ("blue",)
    refused(race, "trader; sell order 4", "4 gold .*; say which gems pay: green or blue")
    refused(race, "trader; sell order 4 with red", "you hold 1 red")


@pytest.mark.parametrize(
    ("door", "hand", "moves"),
    [
        ({}, {}, ["use key"]),
        ({"any": 1}, {"gems": "red, blue"}, ["pay red", "pay blue", "use key"]),
        ({"elixirs": 1}, {}, ["pay", "use key"]),
        ({"item": "boots"}, {"items": ["boots", "key"]}, ["pay", "use key"]),
        ({"item": "boots"}, {}, ["use key"]),
    ],
)
def test_other_doors(door, hand, moves):
    south = {"in_castle": True, "items": ["key"]} | hand
    game = table(south=south, edition=box(doors=[{"royal": True}, door]))
    game = play(game, next(str(m) for m in game.moves() if m.result != "royal"))
    assert listed(game) == [*moves, "pass"] and game.svg()
    assert kibitz.odds.doors(game).value == 1
    assert play(game, moves[0], "royal").shares == (1, 0)


def test_the_two_rulings():
    edition = box(rules={"castle_takes_goal": False, "dragon_takes_black": False})
    assert table(south={"hearts": 7, "gold": 8}, edition=edition).hand[:2] == (7, 8)
    game = holding("dragon", gems=["black"], swords=1, edition=edition)
    refused(play(game, "dragon", "roll", "black"), "pay black", "takes no black")
    assert kibitz.odds.dragon(game).value == 0


def test_a_manual_item_is_handed_in_for_nothing_and_answers_say_so():
    game = play(holding("fairy", "oracle"), "fairy", "pass")
    assert play(game, "use oracle").supply.used == ("oracle",)
    race = race_at("fountain", edition=box(), hand={"hearts": 7, "gold": 7, "gems": "black"})
    answers = kibitz.best(game, nodes=9), kibitz.solve(race), kibitz.explain(race)
    for answer in (*answers, kibitz.odds.finish(race, 1)):
        assert "effect of the oracle" in " ".join(str(answer).split())


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"items": {"hat": {"towers": 1}}}, r"items\.hat\.towers: unknown key; .*steps, turns"),
        ({"items": {"hat": {"step": 1}}}, "did you mean 'steps'\\? The choices are copies, steps"),
        ({"items": {"hat": {"pay": {"elixirs": 1}}}}, "unknown key; choose from hearts, .* or any"),
        ({"items": {"hat": {"manual": True, "steps": 1}}}, "no other effect"),
        ({"doors": [{"royal": True}, {"item": "hat"}]}, "'hat' is not a listed item"),
        ({"start_towers": {"nw": "dragon"}}, "this tower has no dragon"),
        ({"crossroads": ["m1"]}, "already called 'm1'"),
    ],
)
def test_a_fault_is_named(changes, cause):
    with pytest.raises(kibitz.KibitzError, match=cause) as caught:
        read_edition(house_table(**changes))
    assert "TOML" not in str(caught.value)


@pytest.mark.parametrize("game", ["touria", "rajas"])
@pytest.mark.parametrize("seed", seeds(2))
def test_a_whole_game_with_every_key(game, seed):
    edition = rare_edition(game, seed)
    start = kibitz.new(game, 2 + seed % 2, seed, edition=edition)
    record = kibitz.Record(start, play_game(game, 2 + seed % 2, seed, 8, edition=edition))
    assert kibitz.load_record(record.to_dict()) == record
    for position in record.positions[::40]:
        assert ElementTree.fromstring(position.svg()) is not None and str(position)
        assert position.mover is None or kibitz.explain(position, time=0.01).line


def test_the_edition_is_told_and_drawn():
    edition = read_edition(rare_edition("touria", 0))
    assert "anticlockwise" in edition_text(edition) and "empty" in edition_picture(edition)


@pytest.mark.parametrize(
    ("kind", "game"), [("race", "touria"), ("roads", "rajas"), ("combo", "rajas")]
)
def test_practice_puzzles_and_their_ids(kind, game):
    puzzle = kibitz.practice(kind, 1, grade=1, edition=rare_edition(game, 3))
    assert kibitz.load(puzzle.id) == puzzle.position and puzzle.check(puzzle.solution).solved
    assert kibitz.explain(puzzle.position).status == "proved" and puzzle.hints()
