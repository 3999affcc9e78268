"""A wrong file gets the place and the cause of every fault, and no key is ignored."""

import json

import pytest

import kibitz
from kibitz.games.core.table import Outcome
from support.in_process import command
from support.stored import EDITIONS, SAMPLES, altered, changed, faults, path_of, table_of

MANY_FAULTS = {
    "touria-race": {
        "pawn": ("m1", "pawn: 'm1' is not a place where the pawn can stand"),
        "mines.m1": ("black, black", "mines.m1: a mine never holds two black"),
        "mines.m3": ("blu", "mines.m3[1]: 'blu' is not a gem colour; did you mean 'blue'?"),
        "hand.gems": ("5 purple", "gems: 6 are purple"),
        "towers.nw": ("dragon", "towers.nw: this tower has no dragon"),
        "towers.ne": ("tradr", "towers.ne: 'tradr' is not an action place; did you mean 'trader'?"),
        "hand.golt": (1, "hand.golt: unknown key; did you mean 'gold'?"),
        "orders.4": ("red", "orders.4: no order for 4 gold asks for red"),
    },
    "rajas-roads": {
        "pieces": ("curve, kurv", "pieces[2]: 'kurv' is not a road piece; did you mean 'curve'?"),
        "roads.a3": ("NS", "roads.a3: this road is cut off from the residence"),
        "edges.0.side": ("S", "edges[1]: the province does not end south of a1"),
        "edges.1.fame": ("two", "edges[2].fame: must be a whole number"),
        "legend.F": (None, "province: b2 is 'F'", "province: c3 is 'F'"),
        "targets": ("e9", "targets: e9 is off the sheet"),
        "wieghts": ({}, "wieghts: unknown key; did you mean 'weights'?"),
    },
    "rajas-combo": {
        "turns.0.1": ("green curb", "turns[1][2]: 'curb' is not a face of the green die"),
        "sheet.fame": (-1, "sheet.fame: must be from 0"),
        "sheet.money": (121, "sheet.money: 121 is too many"),
        "sheet.goods.teas": (1, "sheet.goods.teas: 'teas' is not a kind of goods; did you mean"),
        "sheet.roads.f5": ("NS", "sheet.roads.f5: this road is cut off"),
    },
    "touria": {
        "pawn": ("m2", "pawn: 'm2' is not a place where the pawn can stand"),
        "goal": (21, "goal: "),
        "mines.m2": ("2 black", "mines.m2: a mine never holds two black"),
        "players.0.gems": ("4 purple", "gems: purple: 6 counted, but the box has 5"),
        "players.1.swords": ("some", "players[2].swords: must be a whole number"),
        "turn": ("east", "turn: nobody sits east"),
    },
    "rajas": {
        "dice.0": ("reed", "dice: 3 dice are blue"),
        "players.0.sold.tea": (4, "players[1].sold.tea: 4 is too many"),
        "players.1.levels.fort": (4, "players[2].levels.fort: must be from 1 to 3"),
        "players.1.river": ([1, 1], "players[2].river: a space is listed twice"),
        "turn": ("Bleu", "turn: 'Bleu' is not a player; did you mean 'Blue'?"),
        "elefants": ("raja", "elefants: unknown key; did you mean 'elephant'?"),
    },
    "touria-edition": {
        "free_steps": (None, "free_steps: this key is missing"),
        "roads.1": (["m1", "m1"], "roads[2]: a road joins two different places"),
        "doors.0": ({"gold": 1}, "doors: exactly one door"),
        "items.key.door": ("maybe", "items.key.door: must be true or false"),
        "layout.m1": ([1, 2, 3], "layout.m1: a spot is two numbers"),
        "orders.2.0": ([], "orders.2[1]: an order is 1 to 20 gems"),
    },
    "rajas-edition": {
        "dice.blue.0": ("lotis", "dice.blue[1]: 'lotis' is not a symbol of the river; did you"),
        "tents.0.tea": (1, "tents[1]: a tent covers six boxes"),
        "river.0.mony": (1, "river[1].mony: unknown key; did you mean 'money'?"),
        "fame.bonuses.61": ({}, "fame.bonuses: the track has only 60 spaces"),
        "residence": ("X", "residence: 'X' is not a set of arms"),
        "legend.t.sells": (4, "legend.t: a market sells 1 to 3"),
    },
}


@pytest.mark.parametrize("name", MANY_FAULTS)
def test_faults_of_form_and_contradictions_come_at_once_and_no_others(name):
    found = faults(name, {key: value for key, (value, *_) in MANY_FAULTS[name].items()})
    wanted = [start for _, *starts in MANY_FAULTS[name].values() for start in starts]
    assert [start for start in wanted if not any(f.startswith(start) for f in found)] == []
    assert len(found) == len(wanted), found


def tables_in(value, key=""):
    if isinstance(value, dict):
        yield key
    if isinstance(value, dict | list):
        for step, part in value.items() if isinstance(value, dict) else enumerate(value[:2]):
            yield from tables_in(part, f"{key}{step}.")


@pytest.mark.parametrize("name", SAMPLES)
def test_no_table_ignores_a_key(name):
    for key in tables_in(table_of(name)):
        assert "remark" in "".join(faults(name, {f"{key}remark": 1})), key


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("touria-race", "PAWN"),
        ("touria-race", "Figur"),
        ("touria-race", "towers.north-west"),
        ("rajas-roads", "roads.C 1"),
        ("rajas", "players.0.goods.Tee"),
        ("touria-edition", "orders.02"),
        ("touria-edition", "items.Boots"),
        ("rajas-edition", "fame.bonuses.+5"),
    ],
)
def test_two_spellings_of_a_key_do_not_hide_each_other(name, key):
    assert "given twice" in "".join(faults(name, {key: {}}))


@pytest.mark.parametrize("name", SAMPLES)
def test_a_newer_format_is_refused(name):
    assert faults(name, {"format": 2, "novelty": 1}) == [
        "format: format 2 is from a newer Kibitz; this one reads format 1"
    ]


@pytest.mark.parametrize("name", SAMPLES)
def test_the_command_names_the_file_on_every_line_and_exits_2(name, tmp_path):
    path = tmp_path / "wrong.json"
    path.write_text(json.dumps(altered(name, {"fromat": 1, "colour": 1})))
    result = command("edition" if name in EDITIONS else "show", path)
    assert (result.status, result.out) == (2, "")
    second, first = sorted(result.err.splitlines())
    guess = "did you mean 'format'? The choices are format, game"
    assert first.startswith(f"kibitz: {path}: fromat: unknown key; {guess}")
    assert second.startswith(f"kibitz: {path}: colour: unknown key; choose from format, game")


def test_a_key_below_a_table_is_told_where_it_belongs():
    for key in ("hand.goal", "mines.goal"):
        assert "above the first [table]" in faults("touria-race", {key: 5, "goal": None})[0]
        assert "TOML" not in faults("touria-race", {key: 5})[0]


def test_only_keys_that_can_stand_there_are_suggested():
    assert "did you mean 'record'?" in faults("touria", {"recrod": {}})[0]
    assert "record" not in faults("touria-edition", {"recrod": {}})[0]
    assert "did you mean 'fame'?" in faults("rajas-roads", {"legend.F.fam": 1})[0]
    assert faults("rajas-edition", {"legend.F.fam": 1})[0].endswith("building, market or sells")


def test_a_fault_in_an_edition_names_that_file(tmp_path):
    (tmp_path / "box.json").write_text(json.dumps(altered("touria-edition", {"die": "pink"})))
    (tmp_path / "race.json").write_text(json.dumps(altered("touria-race", {"edition": "box.json"})))
    with pytest.raises(kibitz.KibitzError, match=r"box.json: die\[1\]: 'pink'"):
        kibitz.load(tmp_path / "race.json")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", path_of("touria-edition")], "this is an edition, not a position"),
        (["best", path_of("rajas-edition")], "this is an edition, not a position"),
        (["edition", path_of("rajas")], "this is a position, not an edition"),
        (["new", "touria", "--edition", path_of("rajas-edition")], "game: 'rajas' is not the game"),
        (["edition", "turia"], "did you mean 'touria'?"),
        (["new", "rajas", "--out", "-"], "name a file to write"),
    ],
)
def test_the_wrong_kind_of_file_gets_one_line(arguments, cause):
    result = command(*arguments)
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert cause in result.err


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("rajas-combo", {"turns": ["curve", "raja"]}, "turns: a plain list of dice is ambiguous"),
        ("rajas-roads", {"province": "T . R t, a F ."}, "province: is ragged"),
        ("touria-record", {"record.moves.2": "dance"}, "record.moves: move 3, 'dance'"),
        ("touria-record", {"record.moves.2": 3}, "record.moves[3]: must be a valid string"),
    ],
)
def test_what_is_unclear_is_not_guessed(name, changes, cause):
    assert faults(name, changes)[0].startswith(cause)


def test_a_comment_in_json_is_named(tmp_path):
    (tmp_path / "a.json").write_text('// mine\n{"game": "rajas"}')
    with pytest.raises(kibitz.KibitzError, match=r"line 1.*JSON: it has no comments"):
        kibitz.load(tmp_path / "a.json")


def test_sell_alone_does_not_let_a_market_go():
    sheet = changed(table_of("rajas-combo"), "now", "sell 2 silk")
    position = kibitz.load(sheet)
    with pytest.raises(kibitz.KibitzError, match="say what is sold"):
        position.play("sell")
    assert position.play("pass") == position.play("sell nothing")


def test_a_roll_of_the_other_game_is_refused():
    with pytest.raises(kibitz.KibitzError, match="not a die"):
        kibitz.load({"game": "rajas", "players": [{}, {}]}).play(Outcome("roll", "red"))
