import json
import pickle
import random
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import pytest

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.games.core.position import say_move
from kibitz.games.core.reading import read_steps
from kibitz.games.core.table import Outcome
from kibitz.games.io.checking import keys_of
from kibitz.games.touria.edition.file import house, read_edition
from kibitz.games.touria.edition.keys import KEY_NAMES
from kibitz.games.touria.edition.tables import TouriaTable
from kibitz.games.touria.rules import names
from kibitz.games.touria.table import setup
from kibitz.games.touria.table.state import CHANCES, DECISIONS, OVER
from kibitz.games.touria.table.step_file import StepTable
from support.playing import rare_edition
from support.races import house_table, race_at, random_race
from support.touria import alone, table, table_dict

FAR = tomllib.loads((Path(__file__).parents[1] / "editions/touria-far.toml").read_text())
ENGLISH = re.compile(
    r"\b(the|a|and|or|to|of|for|with|is|not|no|you|may|then|via|none|nothing|empty|turns?|gems?"
    r"|items?|any|used|pay|roll|draw|door|royal|elixirs?|hearts?|swords?|south|west|ne|se|nw|sw"
    rf"|boots|purse|charm|locket|{'|'.join((*names.COLOURS, *names.STANDS, names.TOURNAMENT))})\b"
)
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def named_like_the_notation():
    """Items and places that are German keywords, or hold them, or are nouns of the other game."""
    text = json.dumps(rare_edition("touria", 1))
    own = {
        "rare0": "drehe",
        "rare1": "Die Fähre zum Schloss",
        "rare2": "Pfeil und Bogen",
        "rare3": "der Ring mit Stein",
        "rare4": "Gold für Rot",
        "rare5": "Tür + Gegenstand",
        "riddle": "passe",
        "purse": "red",
        "banner": "temple",
        "m1": "über",
        "m2": "Weg zum See",
        "m3": "mill",
        "m4": "Rot",
        "x1": "nutze",
    }
    for old, new in own.items():
        text = text.replace(f'"{old}"', f'"{new}"')
    edition = json.loads(text)
    return edition | {
        "doors": edition["doors"][:5] + [{"item": i, "gold": 1} for i in edition["items"]]
    }


EDITIONS = {
    "house": house_table(),
    "far": FAR,
    "rare": rare_edition("touria", 0),
    "keywords": named_like_the_notation(),
}


def random_game(edition, players, seed, steps=110):
    """Each position and its move. All hold items, and with an odd seed the last has the goal."""
    rng = random.Random(seed)
    start = {"hearts": 4, "gold": 2, "swords": 2, "elixirs": 2, "purple": 1, "red": 2}
    edition = edition | {"start": start, "refill_below": 0}
    written = kibitz.new("touria", players=players, seed=seed, edition=edition, goal=5).to_dict()
    spare = [name for name in edition["items"] if name not in written["offer"]]
    for at, player in enumerate(written["players"]):
        player["items"] = spare[at::players][:5]
    if seed % 2 and players > 1:
        written["players"][-1] |= {"hearts": 7, "gold": 7}
    position = kibitz.load(written)
    for _ in range(steps):
        if not (moves := position.moves()):
            return
        yield position, (move := rng.choice(moves))
        position = position.play(move)


def assert_typed_back(position, move):
    stored = str(move)
    with kibitz.language("de"):
        said = say_move(move)
        assert str(move) == stored != said
        assert position.parse(said) == move, said
    for typed in said, said.upper(), said.lower().translate(_SPELT_OUT):
        assert position.parse(typed) == move, typed


def read_in(svg):
    return " ".join(ElementTree.fromstring(svg).itertext())


def assert_german(text):
    assert not ENGLISH.findall(text), text


@pytest.mark.parametrize("name", EDITIONS)
def test_german_moves_at_the_table_are_typed_back(name):
    rng, steps = random.Random(0), set()
    for seed, players in enumerate([1, 2, 2, 3, 3, 4]):
        for position, _ in random_game(EDITIONS[name], players, seed):
            steps.add(position.step.name)
            moves = position.moves()
            for move in rng.sample(moves, min(len(moves), 3 if len(moves) > 20 else 20)):
                assert_typed_back(position, move)
    assert steps >= {*DECISIONS, *CHANCES} - {"refill", "restock"}


@pytest.mark.parametrize("seed", range(20))
def test_german_turns_of_the_race_are_typed_back(seed):
    rng = random.Random(seed)
    race = random_race(rng)
    for _ in range(3):
        if moves := race.moves():
            for move in rng.sample(moves, min(len(moves), 15)):
                assert_typed_back(race, move)
            race = race.play(rng.choice(moves))


@pytest.mark.parametrize("name", EDITIONS)
def test_several_german_steps_are_typed_as_one_text(name):
    played = list(random_game(EDITIONS[name], 2, 7, steps=60))
    for at in range(0, len(played) - 6, 6):
        with kibitz.language("de"):
            text = "; ".join(say_move(move) for _, move in played[at : at + 6])
        assert read_steps(played[at][0], text)[-1][1] == played[at + 6][0], text


@pytest.mark.parametrize(
    ("place", "german", "english"),
    [
        (
            "thief",
            "Räuber; ziehe Rot, Blau, Schwarz; behalte Blau",
            "thief; draw red, blue, black; keep blue",
        ),
        ("dragon", "zum Drachen; würfle und zahle Rot", "dragon; roll and pay red"),
        (
            "dragon",
            "Drache; Wurf Blau; würfle neu Rot; zahle",
            "dragon; roll blue; reroll red; pay",
        ),
        ("dragon", "Drache; Wurf Blau; nochmal: würfle", "dragon; roll blue; pass; again roll"),
        (
            "swordmaster",
            "Schwertmeister; nimm zwei Schwerter; nochmal",
            "swordmaster; take 2 swords; again",
        ),
    ],
)
def test_the_short_forms_work_in_german(place, german, english):
    position = alone(place, south={"swords": 1, "gems": ["red", "purple"]})
    assert read_steps(position, german) == read_steps(position, english)


def test_a_turn_reads_as_german():
    race = race_at("thief", mines={"m3": ["red"]})
    turn = race.parse("turn se; use boots; ne to fairy via m3 (red), fountain, m2; pick key; again")
    with kibitz.language("de"):
        assert say_move(turn) == (
            "drehe SO; nutze Stiefel; NO zur Waldfee über m3 (Rot), Brunnen, m2;"
            " wähle Schlüssel; nochmal: wähle Schlüssel"
        )


@pytest.mark.parametrize("name", ["house", "rare"])
def test_no_english_is_left_at_the_table(name):
    seen = {}
    for seed, players in enumerate([1, 2, 3]):
        for position, move in random_game(EDITIONS[name], players, seed):
            seen[position.step.name, position.solo] = position, move
    typed = [str(move) for _, move in seen.values()]
    with kibitz.language("de"):
        for position, move in seen.values():
            assert_german(f"{position} {say_move(move)}")
            for other in typed:
                try:
                    position.play(other)
                except kibitz.KibitzError as error:
                    assert_german(
                        re.sub(r"^'[^']*'|nicht '[^']*'|Spiele '[^']*' nach", "", str(error))
                    )
            with suppress(kibitz.KibitzError):
                assert_german(" ".join(position.derive(0, 0, alone=True).assumptions))
                assert_german(" ".join(position.derive(0, 0).assumptions))
        position = seen["demand", False][0]
        assert_german(read_in(position.svg()) + " ".join(position.caveats))
        assert_german(read_in(setup.edition_picture(position.edition)))


def test_no_english_is_left_in_the_race():
    race = kibitz.example("touria-race")
    line = [race.moves()[300]]
    line.append(race.play(line[0]).moves()[-1])
    with kibitz.language("de"):
        assert_german(f"{race} {race.report(line)} {race.hindsight}")
        assert_german(read_in(race.svg(line)) + read_in(race.svg(line[:1])))


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"pawn": "Drachn"}, "Drache"),
        ({"towers": {"nw": "fairy"}}, "dieser Turm hat keine Waldfee; er zeigt Händler"),
        ({"orders": {"4": "red"}}, "kein Auftrag für 4 Gold verlangt Rot"),
        ({"used": ["locket"] * 3}, "Medaillon: 3 gezählt"),
        ({"step": {"name": "keep"}}, "der Schritt 'behalten' braucht"),
        ({"turn": "east"}, "auf dem Platz Ost sitzt niemand"),
    ],
)
def test_faults_in_a_file_are_german(changes, fault):
    with kibitz.language("de"), pytest.raises(kibitz.KibitzError, match=fault):
        kibitz.load(table_dict(**changes))


def test_what_is_stored_does_not_depend_on_the_language():
    def stored():
        played = random_game(EDITIONS["rare"], 2, 1)
        return [(position.to_dict(), str(move)) for position, move in played]

    with kibitz.language("de"):
        german = stored()
    assert german == stored() and any("doors" in written for written, _ in german)


def test_what_is_turned_up_equals_the_plain_outcome():
    outcome = alone("fairy").play("fairy").play("pick boots").moves()[0]
    plain = Outcome(outcome.event, outcome.result)
    assert plain == pickle.loads(pickle.dumps(outcome)) and {plain} == {outcome}


def all_tables(base=TouriaTable):
    return [found for kind in base.__subclasses__() for found in (kind, *all_tables(kind))]


def test_every_key_has_a_german_name():
    kibitz.load(table_dict()), race_at("thief")  # their tables are imported late
    alike = {"format", "name", "gold", "start"}
    tables = all_tables()
    assert len(tables) >= 15
    for kind in tables:
        named = {keys_of(kind).find(name) for name in kind.other_names}
        assert kind.model_fields.keys() - named <= alike, kind


def in_german(value):
    """With the last name of each key, which is a German one."""
    if isinstance(value, list):
        return [in_german(part) for part in value]
    if not isinstance(value, dict):
        return value
    german = {key: name for name, key in KEY_NAMES.items() if key not in house().item}
    return {german.get(key, key).translate(_SPELT_OUT): in_german(v) for key, v in value.items()}


def test_files_with_german_keys_are_read():
    assert read_edition(in_german(EDITIONS["rare"])) == read_edition(EDITIONS["rare"])
    race = random_race(random.Random(3))
    assert kibitz.load(in_german(race.to_dict())) == race
    steps = {at.step.name: at for at, _ in random_game(EDITIONS["rare"], 3, 2)}
    for position in steps.values():
        assert kibitz.load(in_german(position.to_dict())) == position


def test_the_values_of_a_file_may_be_german():
    steps = "laufen fliegen Aktion behalten Drache nochmal Elixier nutzen Forderung ziehen würfeln"
    steps += " Auftrag Gegenstand nachlegen auffüllen Tür Ende"
    assert [StepTable(name=step).name for step in steps.split()] == [*DECISIONS, *CHANCES, OVER]
    assert table(edition="Hausausgabe") == table()
    inside = {"south": {"in_castle": True}}
    assert table(doors=["1 Herz", "Rot"], **inside) == table(doors=["heart", "red"], **inside)


def test_a_correction_takes_german_keys():
    position = table(used=["key"])
    after = read_steps(position, "setze benutzt Stiefel; setze West im_schloss ja")[0][1]
    assert after == table(used=["boots"], west={"in_castle": True})


def test_only_the_seats_own_names_are_translated():
    position = setup.new(2, Dice(0))
    named = table(west={"name": "red"})
    with kibitz.language("de"):
        assert [position.say_seat(0), named.say_seat(1)] == ["Süd", "red"]
        assert position.seats == ("south", "west")
