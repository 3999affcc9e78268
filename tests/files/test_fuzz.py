"""Whatever goes in, a sound position or a KibitzError comes out."""

import json
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kibitz
from support.seeds import seeds
from support.stored import POSITIONS, SAMPLES, changed, path_of, read, table_of

QUICK = settings(max_examples=len(seeds(50)))
ODD = [
    "",
    " ",
    ",",
    "+",
    "²",
    "\u0663",
    "ß",
    "\u0130",
    "\ud800",
    "\0",
    "9" * 5000,
    "-1",
    "1e3",
    "2 red",
    "z9",
]


def parts_of(value, key=""):
    """Each key, such as 'players.0.gems', with its value."""
    if isinstance(value, dict | list):
        for step, part in value.items() if isinstance(value, dict) else enumerate(value[:4]):
            yield f"{key}{step}", part
            yield from parts_of(part, f"{key}{step}.")


@cache
def sample(name):
    """It is cut short where it is a long record."""
    table = table_of(name)
    return (
        changed(table, "record.moves", table["record"]["moves"][:12])
        if "record" in table
        else table
    )


MID_TURN = ["now", "bonuses", "rerolled", "over", "step.name", "step.place", "step.actor"]
MID_TURN += ["step.drawn", "step.door", "step.mine", "doors", "selling", "targets"]
PARTS = [part for name in SAMPLES for part in parts_of(sample(name))]
WORDS = sorted({part for _, part in PARTS if isinstance(part, str)} | {*ODD})
WORDS += [
    "keep",
    "draw",
    "elixir",
    "demand",
    "refill",
    "door",
    "over",
    "royal",
    "sell 2",
    "upgrade",
]
KEYS = sorted({key.rpartition(".")[2] for key, _ in PARTS})
VALUES = st.sampled_from([part for _, part in PARTS]) | st.recursive(
    st.sampled_from(WORDS)
    | st.integers(-1, 9)
    | st.integers()
    | st.floats()
    | st.booleans()
    | st.none(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=2)
    ),
    max_leaves=4,
)


def sound_or_refused(name, source):
    try:
        position = read(name, source).position
    except kibitz.KibitzError as error:
        assert str(error)
        return
    assert kibitz.load(json.loads(json.dumps(position.to_dict()))) == position
    assert str(position)
    if position.game in ("touria", "rajas"):
        assert bool(moves := position.moves()) == (position.shares is None)
        assert all(position.play(str(move)) == position.play(move) for move in moves[:2])


@pytest.mark.parametrize("name", SAMPLES)
@QUICK
@given(data=st.data())
def test_a_file_with_other_values(name, data):
    table = sample(name)
    for _ in range(data.draw(st.integers(1, 3))):
        keys = [key for key, _ in parts_of(table) if key not in ("game", "edition")]
        keys = [key for key in keys if not {"", "."} & set(key.split("."))] + MID_TURN
        try:
            table = changed(table, data.draw(st.sampled_from(keys)), data.draw(VALUES))
        except (TypeError, ValueError):  # an earlier change left no table there
            break
    sound_or_refused(name, table)


@pytest.mark.parametrize("name", ["touria-race", "rajas-roads", "rajas-record"])
@QUICK
@given(data=st.data())
def test_a_file_with_other_bytes(name, data, tmp_path_factory):
    text = path_of(name).read_bytes() if name in POSITIONS else json.dumps(sample(name)).encode()
    slips = st.binary(max_size=3) | st.text("\"'[]{}=,.#\\\n\u201cü", max_size=3).map(str.encode)
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(slips) + text[at + data.draw(st.integers(0, 3)) :]
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_bytes(text)
    sound_or_refused(name, path)


@QUICK
@given(
    st.text("..#RTFta ,\n") | st.lists(st.text(".#RT,u\u0308 ", max_size=4) | st.text(max_size=3))
)
def test_any_province(rows):
    bare = {"game": "rajas-roads", "pieces": "curve", "legend": table_of("rajas-roads")["legend"]}
    for residence in ("a1", "b1"):
        sound_or_refused("rajas-roads", bare | {"province": rows, "roads": {residence: "ES"}})


@cache
def steps(name):
    """Positions of each kind of step, each with moves that are legal there."""
    kinds = {}
    for position in read(name, path_of(name)).positions:
        moves = [str(move) for move in position.moves()[:40]] or ["pass"]
        kinds.setdefault((moves[0].split()[0], moves[-1].split()[0]), (position, moves))
    return list(kinds.values())


@pytest.mark.parametrize(
    "name", ["touria-race", "rajas-roads", "rajas-combo", "touria-record", "rajas-record"]
)
@settings(max_examples=len(seeds(100)))
@given(data=st.data())
def test_a_move_with_other_words(name, data):
    position, moves = data.draw(st.sampled_from(steps(name)))
    words = data.draw(st.sampled_from(moves)).split()
    known = [word for _, some in steps(name) for word in some[-1].split()]
    others = st.sampled_from([*known, *ODD, ";", "(", ")", "again", "elephant"]) | st.text(
        max_size=2
    )
    at = data.draw(st.integers(0, len(words)))
    words[at : at + data.draw(st.integers(0, 2))] = data.draw(st.lists(others, max_size=3))
    try:
        after = position.play(" ".join(words))
    except kibitz.KibitzError as error:
        assert str(error)
    else:
        assert after == position.play(str(position.parse(" ".join(words))))
        assert kibitz.load(after.to_dict()) == after
