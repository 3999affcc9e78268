"""The solo game under the referee."""

import pytest

import kibitz
from kibitz.games.touria.table import file as audit
from support.playing import play_game
from support.races import race
from support.solo import solo
from support.touria import play, refused, table


def test_a_whole_game_has_no_elixir_and_no_castle():
    record = kibitz.Record(kibitz.new("touria", 1, 3), play_game("touria", 1, 3, check_one_in=4))
    steps = {position.step.name for position in record.positions}
    assert steps.isdisjoint({"elixir", "door", "demand"})
    assert record.position.hand.holds_goal(7) and record.position.moves() == []
    for picture in str(record.start), record.start.svg():
        assert "elixir" not in picture and "door" not in picture.lower()


def test_it_ends_with_the_turn_that_reaches_the_goal():
    start = solo("fountain", {"hearts": 7, "gold": 7, "gems": ["black"], "items": ["purse"]})
    won = play(start, "nw to fountain", "drop black")
    assert won.step.name == "use" and play(won, "pass").shares == (1,)
    refused(play(won, "pass"), "pass", "the game is over")
    assert solo(hand={"hearts": 7, "gold": 7}).shares == (1,)


def test_a_table_file_cut_down_to_one_player_opens():
    written = kibitz.new("touria", 3, 1).to_dict()
    alone = kibitz.load(written | {"players": written["players"][:1]})
    assert alone == kibitz.new("touria", 1, 1)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"hand": {"in_castle": True}}, "no castle"),
        ({"step": {"name": "door"}}, "no castle"),
        ({"step": {"name": "over"}}, "only once the goal is held"),
        ({"goal": 21}, "from 1 to 20"),
    ],
)
def test_what_it_cannot_have_is_named(changes, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        solo(**changes)


@pytest.mark.parametrize("players", [2, 4])
def test_any_seat_can_go_on_alone_at_any_step(players):
    start = kibitz.new("touria", players, 5)
    for position in kibitz.Record(start, play_game("touria", players, 5, 99)).positions[:-1:3]:
        for seat, player in enumerate(position.players):
            if not player.in_castle:
                alone = kibitz.derive(position, player.seat, alone=True).problem
                assert alone.seats == (player.seat,) and audit.faults(alone) == []
                assert kibitz.load(alone.to_dict()) == alone
                if position.step.name == "walk":
                    assert (alone.hand, alone.board) == (player.hand, position.view(seat))


def test_the_player_on_turn_keeps_the_step():
    position = play(table("thief", west={"gems": ["red"], "items": ["key"]}), "ne to thief")
    alone = kibitz.derive(position, alone=True).problem
    assert (alone.step, alone.supply.used) == (position.step, ("key",))
    assert alone.supply.gems.count("red") == position.supply.gems.count("red") + 1


def test_a_race_loses_its_future_and_gets_what_it_lacks():
    alone = kibitz.derive(race(future={"draws": ["red"]}), alone=True).problem
    assert all(alone.board.orders) and all(alone.board.mines) and len(alone.board.offer) == 2
    assert kibitz.load(alone.to_dict()) == alone


@pytest.mark.parametrize("position", [kibitz.new("rajas", seed=0), kibitz.example("rajas-roads")])
def test_the_dice_charmers_has_none(position):
    with pytest.raises(kibitz.KibitzError, match=r"alone has no use|no solo game"):
        kibitz.derive(position, alone=True)
