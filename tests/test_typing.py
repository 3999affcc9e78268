"""Texts that stand for several steps."""

from itertools import groupby
from pathlib import Path

import pytest

import kibitz
from kibitz.games.core.table import Outcome
from support.in_process import command
from support.playing import play_game
from support.touria import alone, table

WHOLE_GAME = kibitz.load_record(Path(__file__).parent / "positions" / "whole-game.toml")


def typed(position, *texts):
    return [str(move) for move in kibitz.Record(position).play(*texts).moves]


def turns_of(record, starts):
    """One text a turn, with no pass, and with each run of draws or rolls in one clause."""
    turns = []
    for before, move in zip(record.positions, record.moves, strict=False):
        if starts(before) or not turns:
            turns.append([])
        turns[-1] += [move] * (move != before.passing)
    for turn in filter(None, turns):
        clauses = []
        for event, moves in groupby(turn, lambda m: isinstance(m, Outcome) and m.event):
            if event in ("draw", "roll"):
                clauses.append(f"{event} {', '.join(move.result for move in moves)}")
            else:
                clauses += map(str, moves)
        yield "; ".join(clauses)


def test_a_whole_game_of_touria_at_one_text_a_turn():
    texts = list(turns_of(WHOLE_GAME, lambda position: position.step.name == "walk"))
    assert len(WHOLE_GAME.moves) == 296 and len(texts) < 50
    assert kibitz.Record(WHOLE_GAME.start).play(*texts) == WHOLE_GAME


def test_a_whole_game_of_the_dice_charmers_at_one_text_a_turn():
    start = kibitz.new("rajas", 3, 1)
    record = kibitz.Record(start, play_game("rajas", 3, 1, check_one_in=999))
    texts = turns_of(record, lambda game: not (game.work or game.at_chance or game.draft.rerolled))
    retyped = kibitz.Record(start).play(*texts)
    assert retyped.moves == record.moves[: len(retyped.moves)]
    assert set(map(str, record.moves[len(retyped.moves) :])) <= {"done", "sell nothing"}


def test_passes_before_the_next_real_move_are_implied():
    position = table("swordmaster", south={"items": ["purse"]}).play("nw to swordmaster")
    walk = str(position.play("take 2 swords").play("pass").play("pass").moves()[0])
    assert typed(position, "take 2 swords", walk) == ["take 2 swords", "pass", "pass", walk]


@pytest.mark.parametrize(
    ("place", "text", "steps"),
    [
        (
            "thief",
            "draw red, black, blue; keep blue",
            "draw|draw red|draw black|draw blue|keep blue",
        ),
        ("thief", "draw; 2 black red", "draw|draw black|draw black|draw red"),
        ("dragon", "roll green, red; pay red", "roll|roll green|reroll|roll red|pay red"),
        ("dragon", "roll and pay red", "roll|roll red|pay red"),
    ],
)
def test_an_action_with_its_luck(place, text, steps):
    position = alone(place, south={"gems": ["red"], "swords": 1})
    assert typed(position, f"{place}; {text}")[1:] == steps.split("|")


def test_a_walk_with_neither_tower_nor_to():
    position = table("observatory", pawn="fountain")
    assert typed(position, "Observatory via castle, m6") == [
        "ne to observatory via castle, m6 (yellow)"
    ]


def test_two_readings_are_refused_with_both():
    """Either of two players may have given the elixir."""
    position = table("swordmaster", north={}, mines={})
    with pytest.raises(
        kibitz.KibitzError, match=r"can mean '.*swords; elixir.*' or '.*pass; elixir"
    ):
        typed(position, "swordmaster; take 2 swords; elixir; draw red")
    assert typed(position, "swordmaster; take 2 swords; north: elixir")[2:] == [
        "pass",
        "elixir take 2 swords",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("swordmaster; take 2 swords; draw red", "draw red"),
        ("swordmaster; drop black", "that is the fountain's action"),
        ("swordmaster; take 2 swords; east: pass", "east: pass"),
        ("; ".join(["pass"] * 200), "'pass"),
    ],
)
def test_the_step_that_fails_is_named(text, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        typed(table("swordmaster"), text)


def test_a_file_may_hold_whole_turns_and_keeps_them(tmp_path):
    path = tmp_path / "game.toml"
    kibitz.save(table("swordmaster"), path)
    turn = '  "swordmaster; take 2 swords",  # a good start\n'
    path.write_text(f"{path.read_text()}\n[record]\nmoves = [\n{turn}]\n")
    assert command("play", str(path), "elixir").status == 0
    assert "a good start" in path.read_text() and len(kibitz.load_record(path).moves) == 3
    assert command("play", str(path), "--back", "2").status == 0
    assert [str(move) for move in kibitz.load_record(path).moves] == ["nw to swordmaster"]


@pytest.mark.slow
def test_best_is_the_engines_move_but_never_in_a_file():
    race = kibitz.example("rajas-roads")
    assert kibitz.Record(race).play("Best").moves == (kibitz.best(race, 1).moves[0].move,)
    with pytest.raises(kibitz.KibitzError, match="move 1"):
        kibitz.load(race.to_dict() | {"record": {"moves": ["best"]}})
