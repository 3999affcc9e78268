"""A number or a name means one player for the whole record."""

import pytest

import kibitz
from support.in_process import answer, command

NAMES = ["Ada", "Bo", "Cy", "Di"]
TABLES = [("rajas", None), ("rajas", NAMES), ("touria", None), ("touria", NAMES)]


def without_the_first(game, names):
    start = kibitz.new(game, 4, 2, names=names)
    return kibitz.Record(start).play("1 resigns").deal(seed=1), start.seats


def holders(record, key, amount):
    players = record.position.to_dict()["players"]
    held = zip(record.position.seats, players, strict=True)
    return [name for name, player in held if player.get(key) == amount]


def reloaded(record):
    again = kibitz.Record(record.start, map(str, record.moves))
    assert kibitz.load_record(record.to_dict()) == record == again
    return record


@pytest.mark.parametrize(("game", "names"), TABLES)
def test_numbers_stay_after_a_player_has_left(game, names):
    record, seats = without_the_first(game, names)
    key, german = ("money", "Geld") if game == "rajas" else ("hearts", "Herzen")
    for number in 2, 3, 4:
        name = seats[number - 1]
        for typed in f"set {number} {key} 1", f"setze {number} {german} 1":
            assert holders(reloaded(record.play(typed)), key, 1) == [name]
        turned = reloaded(record.play(f"set turn {number}")).position
        assert turned.seats[turned.mover] == name
        assert name not in reloaded(record.play(f"{number} resigns")).position.seats
        assert reloaded(record.correct(turned)).position == turned
    move = record.position.moves()[0]
    assert record.play(f"2: {move}") == record.play(move)
    for typed in f"set 1 {key} 1", "1 resigns", f"1: {move}", f"{seats[0]} resigns", "set turn 1":
        with pytest.raises(kibitz.KibitzError, match=f"{seats[0]} has left the game"):
            record.play(typed)


@pytest.mark.parametrize("game", ["rajas", "touria"])
def test_a_position_alone_keeps_the_numbers_that_it_can_tell(game):
    record, seats = without_the_first(game, None)
    assert kibitz.derive(record.position, 3) == kibitz.derive(record.position, seats[2])
    with pytest.raises(kibitz.KibitzError, match="1 is not a player"):
        kibitz.derive(record.position, 1)


def test_a_command_takes_the_numbers_of_the_files_record(tmp_path):
    record, _ = without_the_first("touria", NAMES)
    record = record.play("set 2 swords 3; set 2 gems red, green; set 2 name Bob")
    kibitz.save(record, file := tmp_path / "game.toml")
    by_number, *by_name = (answer("odds", "dragon", file, "--player", p) for p in (2, "Bo", "Bob"))
    assert by_name == [by_number] * 2 and "Bob" in str(by_number)
    assert "Ada has left the game" in command("odds", "dragon", file, "--player", 1).err


def test_a_stored_number_keeps_the_meaning_that_it_had():
    """Release 0.1.0 stored numbers as typed, and counted the players who were left."""
    table = without_the_first("rajas", None)[0].to_dict()
    table["record"]["moves"] += ["set 2 money +1", "set turn 3"]
    record = reloaded(kibitz.load_record(table))
    assert holders(record, "money", 1) == ["player 3"]
    assert [str(move) for move in record.moves[-2:]] == [
        "set player 3 money +1",
        "set turn player 4",
    ]


@pytest.mark.parametrize("game", ["rajas", "touria"])
def test_a_name_is_never_passed_on(game):
    record = without_the_first(game, NAMES)[0].play("set Bo name Bob")
    assert reloaded(record.play("Bo resigns")).position.seats == ("Cy", "Di")
    assert record.play("set 2 name Bo").position.seats == ("Bo", "Cy", "Di")
    for typed in "set Cy name Bo", "set Cy name ada", "set Cy name Di; set 4 name Cy":
        with pytest.raises(kibitz.KibitzError, match="already stands for another player"):
            record.play(typed)
    with pytest.raises(kibitz.KibitzError, match="'Ada' already stands"):
        record.correct(record.position.with_names(["Bob", "Ada", "Di"]))


def test_a_player_who_changes_sides_keeps_the_number():
    record = kibitz.Record(kibitz.new("touria", 3, 1, names=NAMES[:3])).play("set Bo seat east")
    assert record.position.seats == ("Ada", "Cy", "Bo")
    assert holders(reloaded(record.play("set 2 hearts 1")), "hearts", 1) == ["Bo"]


@pytest.mark.slow
def test_a_review_follows_a_player_through_a_renaming():
    record = kibitz.Record(kibitz.new("rajas", 3, 2)).play("set 3 name Cy", "1 resigns")
    for typed in [None] * 6 + ["set 2 name Bo"] + [None] * 6:
        record = record.play(typed or record.position.moves()[0]).deal(1)
    review = kibitz.review(record, nodes=5, player="Bo")
    assert review.seats == ("player 1", "Bo", "Cy") and "player 2" not in review.text(full=True)
    assert [review.for_player(who).player for who in (2, "player 2", 3)] == ["Bo", "Bo", "Cy"]
    for move in review.moves:
        position = record.positions[move.number - 1]
        assert move.player == ("Bo", "Cy")[position.mover]
