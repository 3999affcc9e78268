"""Table positions as files, their notation, and editions as text."""

import pickle
import tomllib
from dataclasses import replace

import pytest

from kibitz import KibitzError
from kibitz.games.core.dice import Dice
from kibitz.games.core.faults import BadFileError
from kibitz.games.touria.edition.file import house, read_edition
from kibitz.games.touria.edition.text import edition_text
from kibitz.games.touria.table import file as audit
from kibitz.games.touria.table import setup
from support.races import house_table
from support.touria import ORDERS, play, read, refused, table, table_dict


def test_what_is_left_out_is_as_at_set_up():
    typed = table_dict(edition=house_table(seat_bonus=[{}, {"gold": 2}]))
    del typed["pawn"]
    game = read(typed)
    assert (game.board.pawn, game.goal, game.turn) == ("castle", 7, 0)
    assert [(p.hand.gold, p.elixirs) for p in game.players] == [(3, 1), (5, 1)]


def test_the_bag_and_the_stacks_are_derived():
    hand = {"gems": "red, black", "items": "key", "in_castle": False}
    game = table(south=hand, gone=3, used="key, key", under={"4": ["green+red"]})
    assert game.supply.bag == (9, 10, 10, 4, 5, 16)
    assert (len(game.supply.items), "key" in game.supply.items) == (11, False)
    assert [len(tiles) for tiles in game.supply.orders] == [5, 4, 5]


def test_german_words_and_any_order_of_seats():
    players = [{"Seat": "Osten", "Herzen": 2, "Elixiere": 2}, {"seat": "Süd", "elixirs": 0}]
    game = table(players=players, turn="ost")
    assert (game.seats, game.mover, game.hand.hearts) == (("south", "east"), 1, 2)


def test_contradictions_are_named_all_at_once():
    with pytest.raises(BadFileError) as caught:
        table(
            south={"gems": ["purple"] * 6, "elixirs": 2},
            goal=21,
            turn="east",
            towers={"nw": "thief"},
            used=["locket"] * 3,
            offer=["key"],
            orders={"2": "red", "4": "red, blue"},
            under={"2": ["red"]},
            doors=["red", "red"],
        )
    named = {fault.where for fault in caught.value.faults}
    assert named >= {"gems", "players", "goal", "turn", "towers.nw", "items", "offer"}
    assert named >= {"orders.2", "orders.6", "doors"}
    assert "purple: 6 counted, but the box has 5" in str(caught.value)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"players": []}, "2 to 4 players, or 1 alone, not 0"),
        ({"players": [{"seat": "west"}] * 2}, "already sits west"),
        ({"players": [{}, {}]}, "seat: this key is missing"),
        ({"future": {}}, "unknown key"),
        ({"gone": 21}, "black: 21 counted"),
        ({"doors": "gold"}, "no player has in_castle"),
        ({"doors": [3]}, "a door is written like"),
        ({"doors": "royal", "west": {"in_castle": True}}, "the royal door"),
        ({"west": {"in_castle": True, "gems": "black"}}, "with a black gem"),
        ({"orders": ORDERS | {"2": "purple"}}, "no order for 2 gold asks for purple"),
        ({"step": {"name": "action"}}, "step.place: .* needs this key"),
        ({"step": {"mine": "m1"}}, "step.mine: .* no use"),
        ({"step": {"name": "roll"}}, "the pawn is at the dragon"),
        ({"step": {"name": "door"}}, "south is not"),
        ({"step": {"name": "elixir", "place": "swordmaster", "actor": "south"}}, "other players"),
        ({"pawn": "thief", "step": {"name": "keep", "drawn": "black"}}, "no coloured gem"),
    ],
)
def test_a_fault_is_named(changes, fault):
    with pytest.raises(BadFileError, match=fault):
        table(**changes)


def test_notation_is_read_loosely_and_refused_clearly():
    game = table("trader", south={"gems": "red, blue"})
    refused(game, "to trader; sell order 4", "a move of its own")
    refused(game, 3, "not a move of Touria")
    game = play(game, "TO  Händler", "sell 4")
    assert game.play("order Grün, rot") == game.play("red+green") == game.play("order red green")
    refused(game, "draw red", "The next order for 4 gold")
    refused(game, "", "not a move now")
    refused(game, "order gren", "did you mean 'green'")


def test_a_position_is_hashable_picklable_and_shown_whole():
    game = table(south={"gems": "red"}, gone=2, used="key", under={"2": "blue"})
    assert {pickle.loads(pickle.dumps(game))} == {game}
    for words in ("3 gold, 0 swords, 1 red", "west  nw trader", "2 black out", "2 gold: blue"):
        assert words in str(game)


@pytest.mark.parametrize(
    ("changes", "where"),
    [
        ({"gone": 1}, "gems"),
        ({"bag": (10, 10, 10, 4, 5, 19)}, "gems"),
        ({"used": ("key",)}, "items"),
        ({"orders": ((), (), ())}, "orders"),
        ({"closed": ()}, "doors"),
    ],
)
def test_the_audit_finds_what_is_lost_or_doubled(changes, where):
    game = table()
    assert audit.faults(game) == []
    assert audit.faults(replace(game, supply=game.supply._replace(**changes)))[0].startswith(where)


def test_every_key_has_a_note_and_the_hints_can_be_typed():
    hints = {}
    for key in setup.NOTES.keys() - setup.new(2, Dice(0)).to_dict().keys():
        hints |= tomllib.loads(setup.NOTES[key].partition(": ")[2])
    changes = {"west": {"in_castle": True}, "orders": ORDERS | {"4": "red, green"}}
    assert table("thief", **hints, **changes).to_dict().keys() == setup.NOTES.keys()


def test_the_template_is_the_house_edition():
    edition = read_edition(tomllib.loads(setup.edition_template(None)))
    assert edition == house()
    assert "2 x banner: pay 1 sword, gain 2 hearts" in edition_text(edition)
    with pytest.raises(KibitzError, match="house"):
        setup.edition_template("castle")
