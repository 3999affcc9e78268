"""German in the commands, in corrections, in the faults of files and in the odds."""

import pickle
import re
import shlex
from pathlib import Path

import pytest

import kibitz
from kibitz import odds
from kibitz.cli.terminal import say_progress
from kibitz.games import ids
from kibitz.games.core.language import current_language
from kibitz.games.core.position import say_turn
from kibitz.games.core.words import labelled
from kibitz.solver.core.budget import Budget
from support.in_process import answer, command, printed

ENGLISH = re.compile(
    r"(?i)\b(the|and|of|with|is|not|must|be|or|to|for|line|file|turns?|moves?|swords?|red"
    r"|black|nothing|south|player|wins|seat|missing|invalid|expected)\b"
)


@pytest.fixture(autouse=True)
def among_two_games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for game in ("touria", "rajas"):
        kibitz.save(kibitz.new(game, 2, 1), f"{game}.toml")


def test_the_nearest_choice_of_language_holds(monkeypatch):
    german, english = printed("odds", "dragon", "--lang", "de"), printed("odds", "dragon")
    assert german.startswith("Der Drache") and english.startswith("The dragon")
    assert printed("--lang", "de", "odds", "dragon") == german
    assert printed("--lang", "de", "odds", "dragon", "--lang", "en") == english
    assert current_language() == "en"
    monkeypatch.setenv("KIBITZ_LANG", "de_AT.UTF-8")
    assert printed("odds", "dragon") == german
    assert printed("--lang", "en", "odds", "dragon") == english


def test_an_unknown_language_is_refused_in_one_line(monkeypatch):
    refusal = "must be 'en' or 'de', not 'fr'\n"
    assert command("show", "--lang", "fr") == (2, "", f"kibitz: lang {refusal}")
    monkeypatch.setenv("KIBITZ_LANG", "fr")
    assert command("show") == (2, "", f"kibitz: KIBITZ_LANG {refusal}")
    assert command("show", "--lang", "de").status == 0


@pytest.mark.parametrize(
    "line",
    [
        "odds dragon touria.toml --swords 1",
        "odds thief --want 'rot, blau'",
        "odds refill --bag '2 rot, 1 schwarz'",
        "odds doors touria.toml --leftovers '2 Gold, rot, Schlüssel' --opened Gold",
        "odds castle --leftovers nichts --leftovers Gold --player 'Spieler 2'",
        "odds karma --want 'blau Fisch' --karma 2",
        "odds break-even --find Seiten --swords 1 --sure 0,75",
        "match rajas random random --games 2 --workers 1",
        "moves touria.toml",
        "play touria.toml 'set south swords 2' 'south resigns'",
        "play touria.toml --back 3",
        "play touria.toml setze",
        "play touria.toml 'Nord gibt auf'",
        "show nirgends.toml",
        "show race1-abc",
        "new Schach",
    ],
)
def test_no_english_is_left(line):
    result = command(*shlex.split(line), "--lang", "de")
    assert result.out or result.err
    assert ENGLISH.findall(result.out + result.err) == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('Spiel = "touria"\nFigur = Dieb', "Zeile 2, Spalte 9: kein gültiges TOML"),
        ('Spiel = "touria"\nSpiel = 1\n', "ein Schlüssel ist doppelt angegeben"),
        ('{"Spiel": "touria" "Ziel": 5}', "ein Komma oder eine schließende Klammer fehlt"),
        ('Spiel = "Touria-Wettlauf"\nFigr = "Dieb"', "unbekannter Schlüssel; meinst du 'Figur'?"),
        ('Spiel = "Touria-Wettlauf"\nFigur = "Reuber"', "meinst du 'Räuber'?"),
        ('Spiel = "Touria-Wettlauf"\nHand = 3', "muss eine Tabelle mit Schlüsseln sein"),
        (
            'Spiel = "Touria-Wettlauf"\n' + "".join(f"x{n} = 1\n" for n in range(40)),
            "weitere Fehler",
        ),
    ],
)
def test_faults_of_files(text, fault):
    result = command("show", "-", "--lang", "de", stdin=text.encode())
    assert result.status == 2 and fault in result.err
    assert ENGLISH.findall(result.err) == []


@pytest.mark.parametrize(
    ("game", "german", "stored"),
    [
        ("touria", "setze West Gold 4", "set west gold 4"),
        ("touria", "setze Süd Herzen 2", "set south hearts 2"),
        ("touria", "setze Figur Räuber", "set pawn thief"),
        ("touria", "setze Minen m1 Rot, Schwarz", "set mines m1 red, black"),
        ("touria", "Süd gibt auf", "south resigns"),
        ("rajas", "setze Spieler 2 Ruhm 4", "set player 2 fame 4"),
        ("rajas", "Spieler 2 gibt auf", "player 2 resigns"),
    ],
)
def test_a_correction_is_typed_and_printed_in_german_and_stored_in_english(game, german, stored):
    assert printed("play", f"{game}.toml", german, "--lang", "de").endswith(f"Gespielt: {german}\n")
    assert kibitz.load_record(f"{game}.toml").to_dict()["record"]["moves"] == [stored]


def test_a_german_key_changes_the_entry_that_is_there():
    record = kibitz.load_record("rajas.toml").play("set 1 goods tea 3", "setze 1 Waren Tee +1")
    assert record.position.to_dict()["players"][0]["goods"] == {"tea": 4}


def test_names_are_not_translated_in_a_correction():
    game = kibitz.new("touria", 2, 1, names=["red", "Figur"])
    record = kibitz.Record(game).play("set red gold 1", "set Figur gold 2")
    said = [game.say(move, lang="de") for move in record.moves]
    assert said == ["setze red Gold 1", "setze Figur Gold 2"]


def test_the_best_move_is_asked_for_in_german(monkeypatch):
    monkeypatch.setattr(kibitz.Record, "adviser", lambda position: position.moves()[3])
    record = kibitz.load_record("touria.toml")
    assert record.play("Bester Zug").moves == (record.position.moves()[3],)


def test_a_file_with_german_keys_is_played_on():
    path = Path("touria.toml")
    text = path.read_text().replace("game =", "Spiel =").replace("edition =", "Ausgabe =")
    path.write_text(
        f'{text}\n[Partie]\nZüge = ["setze West Gold 4"]\nDatum = "4.1.2027"\n', "utf-8"
    )
    assert answer("play", path, "West gibt auf", "--lang", "de")["played"] == ["west resigns"]
    record = kibitz.load_record(path)
    assert (len(record.moves), record.date.day) == (2, 4)
    assert "record" not in path.read_text("utf-8")


def test_an_id_names_no_file_under_a_german_key():
    table = kibitz.example().to_dict()
    del table["edition"]
    with pytest.raises(kibitz.KibitzError, match="an edition that it does not spell out"):
        kibitz.load(ids.write_id({"Ausgabe": "touria.toml", "edition": "house", **table, "x": 1}))


@pytest.mark.parametrize("ask", [odds.refill, odds.doors, odds.castle])
def test_odds_keep_their_language_and_their_english_data(ask):
    german, english = pickle.loads(pickle.dumps(ask(lang="de"))), ask()
    assert german.chances == english.chances and german.value == english.value
    assert "Annahme" in str(german) and "Assumed" in str(english)


def test_a_search_thread_has_the_callers_language():
    with kibitz.language("de"):
        assert Budget().run([current_language], lambda: None) == ["de"]


def test_the_progress_line():
    progress = kibitz.Progress("searching", 2.0, 5, 7)
    assert say_progress(progress) == "searching, 2 s, at least 5, at most 7"
    with kibitz.language("de"):
        assert say_progress(progress) == "rechnet, 2 s, mindestens 5, höchstens 7"


def test_german_on_a_terminal_without_umlauts():
    text = printed("odds", "thief", "--want", "grün", "--lang", "de", encoding="ascii")
    assert text.startswith("Der Raeuber bietet Gruen an") and "\\" not in text


def test_a_turn_is_one_line_without_its_passes():
    assert say_turn(["pass", "buy", "pass", "sell"]) == "buy; sell"
    assert say_turn(["pass", "pass"]) == "pass"


def test_a_long_label_moves_all_rows():
    rows = [("Gegenstände", ["a", "b"]), ("Gold", ["c"])]
    assert labelled(rows) == "Gegenstände a\n            b\nGold        c"
