import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kibitz
from support.races import random_race


@pytest.mark.parametrize("seed", range(25))
def test_every_move_reads_back(seed):
    rng = random.Random(seed)
    position = random_race(rng)
    moves = position.moves()
    assert len(set(map(str, moves))) == len(moves)
    for move in rng.sample(moves, min(200, len(moves))):
        assert position.parse(str(move)) == move


@pytest.mark.parametrize(
    "typed",
    [
        "nw to goldsmith via m3 (blue), fountain, castle, m4 (green); pay 2 blue for hearts",
        "  NW  To Goldsmith VIA M3,Fountain , castle,m4 green;PAY blue for heart; ",
        "to the Goldschmied via m3 (blau), Brunnen, Schloss, m4 (gruen); pay 2 blau for Herzen",
    ],
)
def test_a_move_may_be_typed_loosely(typed):
    assert kibitz.example().play(typed).hand[:2] == (6, 2)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "a turn needs a walk; write one like 'nw to goldsmith'"),
        ("nw to goldsmit", "did you mean 'goldsmith'"),
        ("to swordmaster", "no tower shows the swordmaster"),
        ("nw to goldsmith; dance", "at the goldsmith, write one like 'pay red for gold'"),
        ("nw to goldsmith; drop black", "that is the fountain's action; you are at the goldsmith"),
        ("nw to goldsmith; use charm; pay blue for gold", "items are handed in last"),
        ("nw to goldsmith; again", "an action must come before it"),
        ("nw to goldsmith; pay 3 blue for hearts", "2 alike for hearts"),
        ("x" * 6000, "limited to 5000 characters"),
        (42, "not a turn of the race"),
    ],
)
def test_a_malformed_move_gets_its_cause(typed, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        kibitz.example().play(typed)


WORDS = (
    "nw ne to via ; ; , ( ) m3 m4 blue black goldsmith dragon observatory fly again use turn stuck"
    " roll 2 0 times and pay for gold hearts sell order pick charm boots keep drop joust tournament"
)


@given(st.text() | st.lists(st.sampled_from(WORDS.split())).map(" ".join), st.booleans())
def test_any_text_is_a_legal_move_or_a_kibitz_error(text, after_a_walk):
    position = kibitz.example()
    try:
        after = position.play("nw to goldsmith; " * after_a_walk + text)
    except kibitz.KibitzError as error:
        assert str(error)
    else:
        assert kibitz.load(after.to_dict()) == after
