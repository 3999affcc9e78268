"""Each limit of the manual: a file at the edge is read whole, and one past it is refused."""

import pytest

import kibitz
from kibitz.games.core import position as protocol
from kibitz.games.core.records import MAX_MOVES
from kibitz.games.io import files
from kibitz.games.touria.rules import routes, upkeep
from support import largest
from support.stored import altered, changed, path_of, read, table_of

LARGEST = {
    "touria-race": largest.race,
    "rajas-roads": lambda: largest.roads() | {"pieces": ["half"] * 40},
    "touria-edition": largest.touria_edition,
    "rajas-edition": largest.rajas_edition,
    "rajas-combo": lambda: altered(
        "rajas-combo",
        {
            "turns": [table_of("rajas")["dice"] + ["tea+tea", "mogul"]] * 4,
            "bonuses": ["goods"] * 40,
        },
    ),
    "rajas": lambda: {"game": "rajas", "players": [{"name": letter * 40} for letter in "abcde"]},
}


@pytest.mark.parametrize("name", LARGEST)
def test_a_file_at_every_limit_is_read_shown_and_written(name, tmp_path):
    position = read(name, LARGEST[name]()).position
    kibitz.save(position, tmp_path / "largest.json")
    assert kibitz.load(tmp_path / "largest.json") == position
    assert str(position)


def one_more(table, key):
    for step in key.split("."):
        table = table[int(step) if isinstance(table, list) else step]
    if isinstance(table, dict):
        return table | {"14" if "20" in table else "x": next(iter(table.values()))}
    return table + 1 if isinstance(table, int) else table + table[-1:]


@pytest.mark.parametrize(
    ("name", "key", "limit"),
    [
        *(("touria-race", key, 250) for key in ("future.items", "future.orders.20")),
        ("touria-race", "goal", 20),
        ("touria-race", "hand.gold", 9999),
        ("rajas-roads", "pieces", 40),
        ("rajas-roads", "province", 12),
        ("rajas-roads", "province.0", 12),
        ("rajas-roads", "goods.tea", 24),
        ("rajas-roads", "legend.a.sells", 9),
        *(
            ("rajas-roads", key, 99)
            for key in ("goods.tea.0", "weights.fame", "legend.T.fame", "edges.0.money")
        ),
        ("rajas-combo", "turns", 4),
        ("rajas-combo", "turns.0", 8),
        ("rajas-combo", "bonuses", 40),
        ("rajas", "players", 5),
        ("rajas", "players.0.name", 40),
        ("touria-edition", "name", 80),
        ("touria-edition", "free_steps", 40),
        ("touria-edition", "mines", 12),
        ("touria-edition", "doors", 20),
        ("touria-edition", "seat_bonus", 4),
        ("touria-edition", "bag.red", 99),
        ("touria-edition", "orders", 6),
        ("touria-edition", "orders.20", 99),
        ("touria-edition", "items", 16),
        ("touria-edition", "items.wand.copies", 60),
        *(
            ("touria-edition", key, 20)
            for key in ("items.wings.steps", "items.wish.gain.gold", "start.gold")
        ),
        ("rajas-edition", "karma", 30),
        ("rajas-edition", "river", 60),
        ("rajas-edition", "palace", 12),
        ("rajas-edition", "dice.blue", 12),
        ("rajas-edition", "goods.tea", 24),
        ("rajas-edition", "fame.spaces", 250),
        *(("rajas-edition", key, 20) for key in ("fame.width", "upgrades.0.money", "goods.tea.0")),
        *(("rajas-edition", key, 3) for key in ("edges.1.sell", "legend.a.sells")),
    ],
)
def test_one_more_is_refused_with_the_limit(name, key, limit):
    table = LARGEST[name]()
    with pytest.raises(kibitz.KibitzError, match=rf"{key.split('.')[0]}.*: .*(is|to) {limit}\b"):
        read(name, changed(table, key, one_more(table, key)))


@pytest.mark.parametrize(
    ("name", "key", "value", "cause"),
    [
        ("touria-race", "future.draws", "250 black, red", "the limit is 250"),
        ("touria-race", "hand", dict.fromkeys(map(str, range(251)), 1), "the limit is 250"),
        ("touria-edition", "orders.20.0", "21 red", "1 to 20 gems"),
        ("touria-edition", "roads", [["m1", "m2"]] * 41, "the limit is 40"),
        ("rajas-edition", "province", ["ABCDEFRa."], "8 by 8"),
        ("rajas-edition", "legend.I", {"building": "inn"}, "1 to 8 kinds"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_other_counts(name, key, value, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        read(name, changed(LARGEST[name](), key, value))


@pytest.mark.parametrize(
    ("filler", "room", "cause"),
    [
        ("#", lambda text: files.MAX_BYTES - len(text), "1,000,000 bytes"),
        (",", lambda text: files.MAX_VALUES - sum(map(text.count, ",.=[{")), "30,000 values"),
    ],
    ids=["bytes", "values"],
)
def test_the_size_of_a_file(filler, room, cause, tmp_path):
    text, path = path_of("touria-race").read_text() + "#", tmp_path / "large.toml"
    path.write_bytes((text + filler * room(text)).encode())
    assert kibitz.load(path) == kibitz.load(path_of("touria-race"))
    path.write_bytes(path.read_bytes() + filler.encode())
    with pytest.raises(kibitz.KibitzError, match=cause):
        kibitz.load(path)


@pytest.mark.parametrize(
    "nested",
    [
        lambda n: "a = " + "[" * (n - 1) + "]" * (n - 1),
        lambda n: "a." * (n - 1) + "a = 1",
        lambda n: '{"a":' * n + "1" + "}" * n,
    ],
    ids=["lists", "keys", "JSON"],
)
def test_nesting(nested):
    assert "a" in files.parse_table(nested(20))
    for depth in (21, 5000):
        with pytest.raises(ValueError, match="more than 20 deep"):
            files.parse_table(nested(depth))


def test_the_length_of_a_move():
    position, move = kibitz.example(), "nw to goldsmith"
    assert position.play(move.ljust(5000)) == position.play(move)
    with pytest.raises(kibitz.KibitzError, match="5000 characters"):
        position.play(move.ljust(5001))


def test_the_length_of_a_record():
    """With no free steps and no gold, a player at the castle is stuck for ever."""
    edition = altered("touria-edition", {"free_steps": 0})
    changes = {"edition": edition, "pawn": "castle", "hand": {}, "future": {}}
    start = kibitz.load(altered("touria-race", changes))
    full = kibitz.Record(start, start.moves()[:1] * MAX_MOVES)
    with pytest.raises(kibitz.KibitzError, match="up to 10,000 moves"):
        full.play(full.moves[0])
    with pytest.raises(kibitz.KibitzError, match=r"record.moves: .* the limit is 10,000"):
        kibitz.load(start.to_dict() | {"record": {"moves": ["?"] * (MAX_MOVES + 1)}})


def test_the_walks_of_a_map(monkeypatch):
    """The house map has 2,801."""
    house = kibitz.example().edition
    monkeypatch.setattr(routes, "MAX_WALKS", 2801)
    assert routes.RoadMap(house.roads, house.mines).routes("castle", "thief")
    monkeypatch.setattr(routes, "MAX_WALKS", 2800)
    with pytest.raises(ValueError, match="over 2,800 walks"):
        routes.RoadMap(house.roads, house.mines)


@pytest.mark.parametrize("name", ["touria-race", "touria"])
def test_moves_are_listed_whole_or_not_at_all(name, monkeypatch):
    position = kibitz.load(path_of(name))
    count = len(position.moves())
    monkeypatch.setattr(protocol, "MAX_LISTED", count)
    assert len(position.moves()) == count
    monkeypatch.setattr(protocol, "MAX_LISTED", count - 1)
    with pytest.raises(kibitz.KibitzError, match="the limit for listing"):
        position.moves()


def test_the_ways_to_hand_in_items(monkeypatch):
    position = kibitz.load(altered("touria-race", {"hand.items": "purse, purse, locket"}))
    monkeypatch.setattr(upkeep, "MAX_ITEM_USES", 6)
    assert len(list(upkeep.item_uses(position.edition, position.hand))) == 6
    monkeypatch.setattr(upkeep, "MAX_ITEM_USES", 5)
    with pytest.raises(kibitz.KibitzError, match="over 5 ways"):
        position.moves()


def test_a_record_that_could_not_be_read_back_is_not_written(tmp_path, monkeypatch):
    record = kibitz.load_record(path_of("rajas-record"))
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    with pytest.raises(kibitz.KibitzError, match="could not be read back"):
        kibitz.save(record, tmp_path / "long.json")
    assert not list(tmp_path.iterdir())
