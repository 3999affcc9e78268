"""An ID gives back its position, or a KibitzError."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kibitz
from kibitz.games import ids
from kibitz.games.ids.digits import Reader, Tree, Writer
from kibitz.games.io.files import parse_table
from kibitz.games.rajas.edition import file as rajas
from kibitz.games.touria.edition import file as touria
from support.puzzles import KINDS, MONDAY, daily

RACE = "race1-1cdae6pswmgs1ahxc1jy2scf02y6cvt8"


@pytest.mark.parametrize("kind", KINDS)
def test_a_daily_has_a_short_id_that_survives_being_passed_on(kind):
    puzzle = daily(MONDAY, kind)
    assert re.fullmatch(rf"{kind}1-[0-9a-z]{{10,55}}", puzzle.id)
    head, body = puzzle.id.split("-")
    misread = f"{head}-{body[:5]}-{body[5:]}".replace("0", "O")
    for typed in (puzzle.id, puzzle.id.upper(), f" {puzzle.id}\n", misread):
        assert kibitz.load(typed) == puzzle.position


@pytest.mark.parametrize("game", ids.KINDS.values())
def test_any_problem_has_an_id(game):
    problem = kibitz.example(game)
    for position in (problem, problem.play(problem.moves()[1])):
        assert kibitz.load(ids.write_id(position.to_dict())) == position


@pytest.mark.parametrize("kind", KINDS)
def test_an_id_holds_all_of_an_own_edition(kind, tmp_path):
    box = tmp_path / "box.toml"
    text = touria.house_text() if kind == "race" else rajas.house_text("house")
    for old, new in (('"house"', '"Zoë\'s"'), ("free_steps = 3", "free_steps = 4"), ("= 7", "= 9")):
        text = text.replace(old, new)
    box.write_text(text, "utf-8")
    puzzle = kibitz.practice(kind, grade=1, edition=box)
    box.unlink()
    assert kibitz.load(puzzle.id) == puzzle.position
    assert len(puzzle.id) > 100
    assert puzzle.check(puzzle.solution).solved


def test_one_slip_in_typing_is_always_caught():
    start, slips = RACE.index("-") + 1, {RACE.replace("race", "roads")}
    for at in range(start, len(RACE)):
        before, after = RACE[:at], RACE[at + 1 :]
        slips |= {before + letter + after for letter in "0123456789abcdefghjkmnpqrstuvwxyz"}
        slips |= {before + after, before + after[:1] + RACE[at] + after[1:]}
        slips.add(before + RACE[at] * 2 + after)
    for slip in slips - {RACE}:
        with pytest.raises(kibitz.KibitzError, match="a character wrong, missing or extra"):
            kibitz.load(slip)


def test_a_newer_version_and_the_limit_are_named():
    with pytest.raises(kibitz.KibitzError, match="version 3, from a newer release"):
        kibitz.load(RACE.replace("race1", "race3"))
    with pytest.raises(kibitz.KibitzError, match="a character wrong"):
        kibitz.load("race1-".ljust(ids.MAX_LENGTH, "7"))
    with pytest.raises(kibitz.KibitzError, match="limited to 8,000 characters"):
        kibitz.load("race1-".ljust(ids.MAX_LENGTH + 1, "7"))
    with pytest.raises(kibitz.KibitzError, match="the limit is 8,000"):
        ids.write_id(kibitz.example().to_dict() | {"edition": {"name": "x" * 8000}})


def test_a_file_never_changes_the_meaning_of_an_id(tmp_path, monkeypatch):
    meant = kibitz.load(RACE)
    monkeypatch.chdir(tmp_path)
    kibitz.save(kibitz.example(), "other.toml")
    for name in (RACE, "race1-final"):
        (tmp_path / name).write_text((tmp_path / "other.toml").read_text())
    assert kibitz.load(RACE) == meant
    assert kibitz.load("race1-final") == kibitz.example()
    (tmp_path / "box.toml").write_text(touria.house_text())
    with pytest.raises(kibitz.KibitzError, match="an edition that it does not spell out"):
        kibitz.load(ids.write_id(meant.to_dict() | {"edition": "box.toml"}))


PLAIN = st.recursive(
    st.booleans() | st.integers(0) | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=6,
)


@settings(max_examples=60)
@given(PLAIN)
def test_plain_data_comes_back_from_its_number(data):
    writer = Writer()
    Tree().write(writer, data)
    assert Tree().read(Reader(writer.number())) == data


def number_of(name):
    letters = str.maketrans("0123456789abcdefghjkmnpqrstvwxyz", "0123456789abcdefghijklmnopqrstuv")
    return int(name.partition("-")[2][:-4].translate(letters), 32)


def test_damage_with_sound_check_characters_raises_only_kibitz_errors():
    box = parse_table(touria.house_text()) | {"name": "mine"}
    tables = [kibitz.example(game).to_dict() for game in ids.KINDS.values()]
    names = [*map(ids.write_id, [*tables, tables[0] | {"edition": box}]), RACE]
    names.append(daily(MONDAY, "roads").id)
    outcomes = set()
    for name in names:
        kind, number = name.partition("1-")[0], number_of(name)
        assert ids.sealed(kind, number) == name
        for bit in range(0, number.bit_length(), 1 + number.bit_length() // 100):
            try:
                outcomes.add(bool(str(kibitz.load(ids.sealed(kind, number ^ 1 << bit)))))
            except kibitz.KibitzError:
                outcomes.add(False)
    assert outcomes == {True, False}


@given(st.sampled_from(KINDS), st.integers(1, 1 << 400), st.text("019azUO- é", max_size=12))
def test_noise_raises_only_kibitz_errors(kind, number, text):
    for typed in (ids.sealed(kind, number), f"{kind}1-{text}"):
        with suppress(kibitz.KibitzError):
            assert kibitz.load(typed).game == ids.KINDS[kind]
