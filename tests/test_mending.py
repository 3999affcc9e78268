"""Corrections, names, resigning, dates and notes."""

import pickle
import random

import pytest

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.games.touria.table import file as audit
from support.in_process import command
from support.playing import COUNTS, check_step, play_game, rare_edition
from support.touria import table


def stored(record):
    assert kibitz.load_record(record.to_dict()) == record == pickle.loads(pickle.dumps(record))
    assert record.start.replay(record.moves)[-1] == record.position
    return record


def game(name, players, seed, **options):
    start = kibitz.new(name, players, seed, **options)
    return kibitz.Record(start, play_game(name, players, seed, 9999, **options))


@pytest.mark.parametrize(
    ("text", "path", "value"),
    [
        ("set west gold 4", ("players", 1, "gold"), 4),
        ("Set 2 Gold +2", ("players", 1, "gold"), 5),
        ("set west gold none", ("players", 1, "gold"), 0),
        ("set west rot 2", ("players", 1, "gems"), ["red", "red"]),
        ("set south gems blue, black", ("players", 0, "gems"), ["blue", "black"]),
        ("set south items key", ("players", 0, "items"), ["key"]),
        ("set west name Bo Li", ("players", 1, "name"), "Bo Li"),
        ("set pawn thief", ("pawn",), "thief"),
        ("set nw fountain", ("towers", "nw"), "fountain"),
        ("set m1 red, black", ("mines", "m1"), ["red", "black"]),
        ("set orders 4 green+blue", ("orders", "4"), ["green", "blue"]),
        ("set south elixirs 0; set west elixirs 2", ("players", 1, "elixirs"), 2),
    ],
)
def test_a_typed_correction(text, path, value):
    record = stored(kibitz.Record(table()).play(text))
    found = record.position.to_dict()
    for key in path:
        found = found[key]
    assert found == value and record.undo() == kibitz.Record(table())


def test_the_towers_stay_as_they_stand_when_the_turn_is_corrected():
    after = kibitz.Record(table()).play("set turn west").position
    assert after.turn == 1 and after.view(0) == table().board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("set west purple 6", "purple: 6 counted"),
        ("set west elixirs 3", "only change hands"),
        ("set west gould 4", "did you mean 'gold'"),
        ("set gold 4", "say whose it is, as in 'set south gold 4'$"),
        ("set edtion x", "unknown key; choose from goal, pawn, .*, doors or step$"),
        ("set west used key", "unknown key; choose from hearts, .* or in_castle$"),
        ("set west gold", "no correction|needs a value"),
        ("set", "no correction"),
        ("set edition mine.toml", "cannot set `edition`"),
        ("set west red many", "how many red"),
    ],
)
def test_a_correction_is_checked_like_any_position(text, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        kibitz.Record(table()).play(text)


@pytest.mark.parametrize(("name", "players"), [("touria", 1), ("touria", 3), ("rajas", 2)])
@pytest.mark.parametrize("rare", [False, True])
def test_any_position_of_a_game_can_be_corrected_to_any_other(name, players, rare):
    rng = random.Random(players)
    positions = game(name, players, 3, edition=rare_edition(name, 3) if rare else None).positions
    record = kibitz.Record(positions[0])
    for wanted in rng.sample(positions, 12):
        record = record.correct(wanted)
        assert record.position == wanted
    stored(record)


@pytest.mark.parametrize("other", [kibitz.new("touria", 3, 0), kibitz.new("rajas", 2, 0), "west"])
def test_a_correction_keeps_the_game(other):
    with pytest.raises(kibitz.KibitzError, match="a correction"):
        kibitz.Record(table()).correct(other)


@pytest.mark.slow
def test_a_review_counts_a_correction_as_neither_luck_nor_skill():
    record = kibitz.Record(table()).play("swordmaster; take 2 swords; pass")
    record = record.play("set west hearts 6; set west gold 9")
    review = kibitz.review(record.play(record.position.moves()[0]), nodes=200)
    south, west = review.accounts
    assert len(review.moves) == 4 and west.corrections > 0.2 and west.luck == 0
    assert south.corrections == pytest.approx(-west.corrections, abs=1e-4)
    assert "Corrections" in str(review)


def test_names_do_wherever_seats_do():
    named = kibitz.new("touria", 2, 1, names=["Ada", "McBo"])
    assert named.seats == ("Ada", "McBo") and named.prompt.startswith("Ada chooses")
    later = kibitz.load(named.to_dict() | {"turn": "mcbo"})
    assert later.prompt.startswith("McBo") and "McBo (west)" in str(later) and "McBo" in later.svg()
    assert kibitz.derive(named, "west") == kibitz.derive(named, "McBo")
    for names in ["Ada", "ada"], ["west", "Bo"], ["Ada"]:
        with pytest.raises(kibitz.KibitzError, match="name"):
            kibitz.new("touria", names=names)


@pytest.mark.parametrize(("name", "players"), COUNTS)
def test_a_player_can_resign_at_any_step(name, players):
    dice, resigned = Dice(0), 0
    for number, position in enumerate(game(name, players, 2).positions[:-1:7]):
        leaving = position.seats[number % players]
        try:
            after = stored(kibitz.Record(position).play(f"{leaving} resigns")).position
        except kibitz.KibitzError as error:
            assert "before resigning" in str(error)
            continue
        resigned += 1
        if players == 2:
            assert after.shares[number % 2] == 0 and "has resigned" in after.prompt
        else:
            assert leaving not in after.seats and len(after.seats) == players - 1
            assert after.shares or after.play(check_step(after, dice))
        assert name == "rajas" or audit.faults(after) == []
    assert resigned > 10


@pytest.mark.slow
def test_a_review_goes_on_after_one_of_three_resigns():
    record = kibitz.Record(table(north={})).play("swordmaster", "west resigns", "pass", "resign")
    review = kibitz.review(record, nodes=50)
    assert review.result == (1, 0, 0) and review.moves[1].after[1] == 0
    assert all(sum(account[1:-1]) == pytest.approx(account.end) for account in review.accounts)


def test_a_date_and_notes_are_stored_and_follow_their_moves(tmp_path):
    record = (
        kibitz.Record(table()).play("swordmaster").note("a <b>fine</b>\n walk").dated("4.1.2027")
    )
    assert stored(record).notes == {1: "a <b>fine</b> walk"} and record.undo().notes == {}
    for name in "game.toml", "game.json":
        kibitz.save(record, path := tmp_path / name)
        assert command("play", str(path), "take 2 swords", "--note", "two").status == 0
        assert kibitz.load_record(path) == record.play("take 2 swords").note("two")
        assert command("play", str(path), "--undo", "--date", "2027-02-01").status == 0
        assert kibitz.load_record(path) == record.dated("2027-02-01")
    with pytest.raises(kibitz.KibitzError, match=r"record\.notes: there is no move 5"):
        kibitz.load(table().to_dict() | {"record": {"notes": {"5": "lost"}}})


def test_a_second_note_is_added_to_the_first(tmp_path):
    kibitz.save(kibitz.Record(table()).play("swordmaster"), path := tmp_path / "game.toml")
    for note in "A coin was lost", "Tea break", "Tea break":
        assert command("play", path, "--note", note).status == 0
    assert kibitz.load_record(path).notes == {1: "A coin was lost / Tea break"}
    assert "together they would pass" in command("play", path, "--note", "x" * 990).err
    assert "Removed the note: A coin was lost / Tea" in command("play", path, "--note", "").out
    assert kibitz.load_record(path).notes == {}


@pytest.mark.parametrize("name", ["game.toml", "game.json"])
@pytest.mark.parametrize(
    "text", ["a\u200bb\ufeff", "\x9b2J\x7f\u202e", '“a” "b" \\u1 # TRUE ,] ```']
)
def test_a_note_loads_as_it_was_saved_and_prints_as_text(name, text, tmp_path):
    kibitz.save(kibitz.Record(table()).note(text), path := tmp_path / name)
    assert command("play", path, "swordmaster", "--note", text).status == 0
    assert kibitz.load_record(path).notes == {0: text, 1: text}
    removed = command("play", path, "--undo").out.splitlines()[-1]
    assert removed.startswith("Removed the note: ") and removed.isprintable()


@pytest.mark.slow
def test_a_review_prints_no_control_character():
    record = kibitz.Record(table()).play("swordmaster; pass").note("x\x9b2J", 0).note("y\x9b2J")
    review = kibitz.review(record, nodes=200)
    assert "y\\u009b2J" in str(review) and "\x9b" not in str(review) + review.html()
