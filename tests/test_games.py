import pytest

import kibitz
from kibitz.games.core.dice import Dice
from support.playing import COUNTS, play_game
from support.seeds import seeds

VARIANTS = {"touria": {"goal": 5}, "rajas": {"edition": "house-night"}}


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize(("game", "players"), COUNTS)
def test_a_game_is_sound_and_its_record_replays(game, players, seed, tmp_path):
    odd = (seed + players) % 2
    options = VARIANTS[game] if odd else {}
    moves = play_game(game, players, seed, check_one_in=(players - 1) ** 2, **options)
    record = kibitz.Record(kibitz.new(game, players, seed, **options), moves)
    file = tmp_path / ("game.json" if odd else "game.toml")
    kibitz.save(record, file)
    assert kibitz.load_record(file) == record
    kibitz.save(middle := record.positions[len(record.moves) // 2], file)
    assert kibitz.load(file) == middle


@pytest.mark.parametrize("game", ["touria", "rajas"])
def test_a_seed_settles_the_set_up(game):
    assert kibitz.new(game, 3, seed=1) == kibitz.new(game, 3, seed=1) != kibitz.new(game, 3, seed=2)
    assert kibitz.new(game, 3).mover == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("tourria",), "did you mean 'touria'"),
        (("touria", 5), "2 to 4"),
        (("rajas", 6), "2 to 5"),
        (("rajas", 2, "x"), "a seed is"),
    ],
)
def test_a_bad_set_up_gets_its_cause(arguments, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        kibitz.new(*arguments)


def test_the_dice_are_splitmix64():
    dice = Dice()
    dice._state = 0
    assert [dice.word(), dice.word()] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_undo_takes_back_a_decision_with_the_chance_since():
    record = kibitz.Record(kibitz.new("rajas", 3, 1))
    while not record.position.at_chance:
        before, record = record, record.play(record.position.moves()[0])
    dealt = record.deal(seed=5)
    assert dealt == record.deal(seed=5) != record.deal(seed=6)
    assert (dealt.undo(), dealt.undo(8)) == (before, record)
    with pytest.raises(kibitz.KibitzError, match="cannot take back"):
        kibitz.Record(record.start).undo()


def test_a_wrong_move_in_a_record_is_named():
    stored = kibitz.new("rajas", 2, 1).to_dict() | {"record": {"moves": ["take tea"]}}
    with pytest.raises(kibitz.KibitzError, match=r"record\.moves: move 1, 'take tea'"):
        kibitz.load(stored)
