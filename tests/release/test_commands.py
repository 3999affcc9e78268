"""A user's script, with every command, option and JSON key."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import kibitz
from support.app import Server
from support.in_process import command

SOLUTION = "game status value lower upper line reason assumptions engine nodes seconds"
NETWORK = f"{SOLUTION} score fame money roads split"
CANDIDATE = (
    "move value loss lower upper fraction exact tied line same reason blind forecast turn facts"
    " steps spread loss_lower loss_upper verdict lead lead_loss"
)
ODDS = "subject value decimal unit formula numbers chances assumed"
FACTS = {
    "verdict": "value unit proved reason",
    "plan": "stages",
    "purpose": "move does links",
    "only_way": "move cell goal site",
    "must": "verb name turn without",
    "choice": "move best",
    "lines": "count positions",
    "why_not": "move value best unit line",
    "setback": "move cause",
    "what_if": "change value unit helps",
    "chance": "move value lower upper exact loss tied verdict reason turn facts steps",
    "standing": "parts gap lead",
    "note": "note",
}


def run(line, status=0):
    """What it prints; as data, with --json. Each file that it names must then exist."""
    words = shlex.split(line)
    result = command(*words)
    assert (result.status, result.err) == (status, "")
    assert all(Path(word).exists() for word in words if re.fullmatch(r"[\w-]+\.[a-z]+", word))
    return json.loads(result.out) if "--json" in words else result.out


def has(data, keys):
    assert sorted(data) == sorted(keys.split())
    return data


def test_the_version_and_help():
    assert run("--version").startswith("kibitz ")
    assert "solve" in run("--help") and run("-h") == run("--help")
    assert command("solve", "no such file").status == 2


def test_solve():
    race = has(run("solve --engine search --time 60 --workers 1 --json"), f"{SOLUTION} hands")
    has(race["hands"][0], "hearts gold swords gems items")
    roads = has(run("solve --example rajas-roads --svg a.svg --json"), NETWORK)
    has(roads["split"][0], "move source cell name fame money score")
    ranked = has(run("solve rajas-roads.toml --top 2 --json"), "game complete reason networks")
    has(ranked["networks"][1], NETWORK)
    front = has(run("solve rajas-roads.toml --trade-off --json"), "game complete reason points")
    has(front["points"][0], "fame money line proved")
    has(run("solve rajas.toml --player Red --seed 1 --turns 2 --json"), f"{SOLUTION} fame money")
    assert "Assumed" in run("solve rajas.toml --pieces curve,half --order free")
    assert {"fraction", "spread", "replies"} < run("solve rajas.toml --rolls 2 --json").keys()
    assert "spread" in run("best rajas.toml --pieces curve --rolls 2 --json")["moves"][0]
    assert run("explain rajas.toml --pieces curve --rolls 2 --json")["status"] == "proved"


def test_solve_with_wishes():
    wishes = run("solve --avoid thief,m6 --visit fairy --least-tolls --within 6 --json")
    has(wishes, f"{SOLUTION} hands objective costs unconstrained")
    has(run("solve rajas-roads.toml --avoid a2 --within 19 --json"), f"{SOLUTION} conflict")
    has(run("solve rajas-roads.toml --lines 2 --json"), "game complete reason value lines")
    front = has(run("solve --reach 1 --json"), "game complete reason turns points")
    has(front["points"][0], "hearts gold blacks line")


def test_best():
    keys = "game status player outlook moves choices ties notes nodes games seconds"
    table = has(run("best rajas.toml --nodes 50 --seed 1 --candidates raja -c reed --json"), keys)
    assert len(table["moves"]) == 2 and has(table["moves"][0], CANDIDATE)
    assert "19 points" in run(
        "best --example rajas-roads --top 1 --time 60 --workers 1 --svg a.svg"
    )
    kibitz.save(kibitz.load(kibitz.example().to_dict() | {"goal": 4, "future": {}}), "blind.json")
    blind = run("best blind.json --top 1 --json")["moves"][0]["blind"]
    has(blind, "mean spread games unfinished")


def test_explain():
    kibitz.save(kibitz.load(kibitz.example().to_dict() | {"goal": 5}), "short.json")
    narrow = {"province": "R . T", "pieces": "straight, curve", "roads": {"a1": "E"}, "edges": []}
    kibitz.save(kibitz.load(kibitz.example("rajas-roads").to_dict() | narrow), "narrow.json")
    answers = [
        run("explain short.json --why-not 'nw to goldsmith' --workers 1 --json"),
        run("explain narrow.json --html a.html --graphml a.graphml --svg a.svg --json"),
        run("explain rajas.toml --time 0.1 --seed 1 --json"),
    ]
    facts = [
        fact
        for told in answers
        for fact in has(told, "game status line count facts seconds")["facts"]
    ]
    causes = [fact for fact in facts if "against" in fact]
    assert all(cause.keys() >= {"kind", "text", "worth", "whole", "unit"} for cause in causes)
    facts = [fact for fact in facts if fact not in causes]
    facts = [fact for fact in facts if fact["kind"] in FACTS]
    assert {has(fact, f"kind text {FACTS[fact['kind']]}")["kind"] for fact in facts} == set(FACTS)
    has(next(link for fact in facts for link in fact.get("links", ())), "what move use")
    assert "18 points" in run("explain --example rajas-combo")


def test_following_a_game():
    assert run("new touria --players 3 --seed 1 --goal 5 --edition house --json")["goal"] == 5
    assert "Wrote" in run("new rajas --seed 1 --out game.toml")
    played = has(run("play rajas.toml 'karma curve' --seed 1 --json"), "undone played position")
    assert len(played["played"]) == 3
    assert has(run("play rajas.toml --back 1 --json"), "undone played position")["undone"]
    assert len(has(run("moves rajas.toml --json"), "moves probabilities")["probabilities"]) > 1
    assert "Took back" in run("play rajas.toml raja --undo --out later.json --svg a.svg")
    assert run("show later.json --json") == kibitz.load("later.json").to_dict()
    assert "Pieces" in run("show --example rajas-roads --svg a.svg")
    assert "pass curve" in run("moves --example rajas-roads")


def test_review():
    kibitz.save(kibitz.load_record("touria-record.toml").undo(52), "start.toml")
    review = run("review start.toml --time 60 --nodes 20 --seed 1 --workers 1 --svg a.svg --json")
    has(review, "complete result players moves unit accounts turns player summary moments swings")
    has(review["players"][0], "player decisions loss luck doubtful mistakes blunders lead_slips")
    has(
        review["moves"][0],
        "turn number player move best loss noise mark exact before after lead_loss weight",
    )


def test_edition():
    assert "Wrote" in run("edition rajas --name house-night --out mine.json")
    assert run("edition mine.json --svg a.svg --json") == {"name": "house-night", "valid": True}
    assert json.loads(Path("mine.json").read_text()) == run(
        "edition rajas --name house-night --json"
    )


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("odds dragon touria.toml --swords 2 --faces 2 --player west --json", "19/27"),
        ("odds thief --want red --bag '1 red, 3 blue' --json", "3/4"),
        ("odds refill --want red --bag '1 red, 3 blue' --json", "1/2"),
        ("odds doors touria.toml --leftovers nothing --opened gold --player 1 --json", "9/2"),
        (
            "odds castle --leftovers nothing --leftovers nothing --opened gold --player 1 --json",
            "1/2",
        ),
        ("odds karma --want 'blue fish' --karma 1 --elephant green --json", "1/6"),
        ("odds break-even touria.toml --find faces --swords 1 --sure 3/4 --player 1 --json", "4"),
        ("odds break-even --find swords --faces 2 --prize 2 --sure 3/2 --json", "3"),
        ("odds break-even --find karma --want 'blue fish' --elephant blue --json", "4"),
    ],
)
def test_odds(line, value):
    assert has(run(line), ODDS)["value"] == value


def test_the_tour():
    moves = shlex.join(run("daily --calendar tour --date 2027-01-04 --json")["solution"])
    assert run("hint --calendar tour --date 2027-01-04 --json")["hints"]
    assert run(f"check --calendar tour --date 2027-01-04 {moves} --json")["solved"]
    assert run("site tour --calendar tour --start 2027-01-04 --end 2027-01-04 --json")["added"]
    assert run("bank tour.jsonl --calendar tour --kind combo --count 1 --json")["added"]


def test_editing():
    name = "roads1-cbq9000zxp1d5j2s6m"
    assert run(f"compose {name} --time 60 --svg a.svg --lang en --json")["id"] == name
    kibitz.save(kibitz.Record(kibitz.load(name), ["pass"]), "passed.toml")
    (found,) = run("mine passed.toml --missed --lang en --json")["puzzles"]
    assert found.keys() >= {"id", "file", "move", "missed"} and found["id"] == name
    assert run("mine rajas.toml --player 1 --json")["puzzles"] == []
    days = "--start 2027-01-04 --end 2027-01-04"
    made = run(f"booklet a.html --start 2027-01-04 --end 2027-01-04 --calendar tour {name} --json")
    assert has(made, "path puzzles")["puzzles"] == 5
    assert run(f"booklet b.html {days} --kind roads --series Club --title Ours --lang en")


def test_puzzles():
    puzzle = run(
        "daily --date 2027-01-04 --kind roads --series Club --workers 1 --svg a.svg --json"
    )
    has(puzzle, "format id kind date series goal par grade themes fingerprint position solution")
    hints = run("hint --date 4.1.2027 --kind roads --series Club --level 2 --time 60 --json")
    assert len(has(hints, "hints levels")["hints"]) == 2
    assert puzzle["solution"][0] in run(f"hint {puzzle['id']} --all")
    verdict = run(f"check {puzzle['id']} {shlex.join(puzzle['solution'])} --time 60 --json")
    assert has(verdict, "solved value par lost_at message")["solved"]
    assert "Not " in run("check --date 2027-01-04 --kind roads --series Club pass", status=1)
    assert run("daily --kind roads --seed 1 --grade 1 --edition house --json")["grade"] == 1
    theme = puzzle["themes"][0]
    assert theme in run(f"daily --kind roads --theme {theme} --json")["themes"]


def test_publishing():
    made = run(
        "site pages --start 2027-01-04 --end 2027-01-04 --today 2027-01-04 --series Club"
        " --title 'Our puzzles' --url https://example.org/ --workers 1 --json"
    )
    assert has(made, "index days added first last gaps own")["days"] == 1
    assert run(
        "site own --start 2027-01-04 --end 2027-01-04 --workers 1 --edition house"
        " --puzzle 2027-01-04=roads1-cbq9000zxp1d5j2s6m --json"
    )["added"]
    filled = run(
        "bank a.jsonl --count 1 --kind roads --seed 1 --grade 1 --edition house --workers 1 --json"
    )
    assert has(filled, "path puzzles added")["puzzles"] == 1
    refused = [
        command(*shlex.split("bank b.jsonl --theme detour")),
        command(*shlex.split("bank b.jsonl --scheduler '' --workers 1")),
    ]
    assert "give the kind too" in refused[0].err and "not both" in refused[1].err


def test_rollout():
    played = run("rollout rajas.toml --candidates raja -c reed --games 2 --nodes 2 --seed 1 --json")
    assert played["games"] == 2 and has(played["moves"][1], CANDIDATE)
    assert "Züge" in run(
        "rollout touria.toml --alone --player west --top 2 --time 0.1 --workers 1 --lang de"
    )
    assert "use best" in command(*shlex.split("rollout --example rajas-roads")).err


def test_train():
    assert "not both" in command(*shlex.split("train house --scheduler x --workers 1")).err
    done = run("train house --game rajas --time 0 --seed 1 --fresh --workers 1 --json")
    assert not has(done, "path edition games seconds improved")["improved"]
    assert run("train house --game touria --solo --time 0")


def test_names_notes_and_resigning():
    run("new touria --names Ada,Bo --seed 1 --out named.toml")
    played = run("play named.toml 'Bo resigns' --note late --date 2027-01-04 --advise --json")
    assert has(played, "undone played position advice")["played"] == ["Bo resigns"]


def test_the_solo_game():
    first = run("best touria.toml --alone --player west --nodes 50 --json")["moves"][0]
    assert has(has(first, CANDIDATE)["forecast"], "spread within games at_least")
    told = run("explain touria.toml --alone --player west --time 0.1 --json")
    facts = {fact["kind"]: fact for fact in told["facts"]}
    assert has(facts["turns"], f"kind text {FACTS['chance']} fraction")
    assert has(facts["branch"], "kind text hope comes_true chance turns then always")
    odds = run("odds finish touria.toml --turns 1 --player west --time 60 --workers 1 --json")
    assert has(odds, f"{ODDS} lower upper move")["value"] == "0"


def test_match():
    played = run(
        "match touria random best --games 1 --seed 1 --edition house --goal 5 --time 9 --nodes 1"
        " --records games --workers 1 --json"
    )
    has(
        played,
        "game players games wins intervals seat_wins seat_intervals by_seat unfinished rows"
        " seconds",
    )
    has(played["rows"][0], "game deal winner win_0 win_1 seat_0 seat_1 turns steps finished")
    assert (
        "not both" in command(*shlex.split("match rajas best best --scheduler x --workers 1")).err
    )


@pytest.mark.parametrize(
    "line",
    [
        "--lang de show touria.toml",
        "show touria.toml --lang de",
        "moves touria.toml --lang de",
        "solve rajas-roads.toml --lang de",
        "best rajas-roads.toml --top 1 --lang de",
        "explain rajas-roads.toml --lang de",
        "review start.toml --nodes 20 --lang de",
        "train house --game rajas --time 0 --lang de",
        "match rajas random random --games 1 --workers 1 --lang de",
        "new rajas --out new.toml --lang de",
        "play rajas.toml raja --lang de",
        "edition rajas --out mine.toml --lang de",
        "daily --date 2027-01-04 --kind roads --lang de",
        "hint --date 2027-01-04 --kind roads --lang de",
        "site pages --start 2027-01-04 --end 2027-01-04 --today 2027-01-04 --workers 1 --lang de",
        "bank a.jsonl --count 1 --kind roads --seed 1 --grade 1 --workers 1 --lang de",
        "odds --lang de dragon",
        "odds dragon --lang de",
        "odds thief --want red --lang de",
        "odds refill --lang de",
        "odds doors --lang de",
        "odds castle --lang de",
        "odds finish touria.toml --turns 1 --lang de",
        "odds karma --want 'blue fish' --lang de",
        "odds break-even --lang de",
    ],
)
def test_german(line):
    kibitz.save(kibitz.load_record("touria-record.toml").undo(52), "start.toml")
    german = "[äöüß]|[Dd](er|ie|as) |Zug|Partie|Mine |Tag|Tipp|wurde|Blau|Grün"
    assert re.search(german, run(line))


def test_a_verdict_in_german():
    assert "Not " not in run("check --date 2027-01-04 --kind roads pass --lang de", status=1)


def test_studies():
    run("new rajas --seed 1 --out from.toml")
    run("match rajas random random --games 1 --start from.toml --records g --resume --workers 1")
    found = run(
        "match rajas random random --games 1 --other-edition house-night --other-player random"
        " --measure seat --workers 1 --json"
    )
    has(found, "measure games means difference interval verdict margin matches")
    kibitz.save(kibitz.load_record("touria-record.toml").undo(52), "start.toml")
    has(run("review start.toml start.toml --nodes 20 --json"), "complete losses habits reviews")


def test_a_review_of_one_player():
    kibitz.save(kibitz.load_record("touria-record.toml").undo(52), "start.toml")
    full = run("review start.toml --nodes 20 --player west --full --html a.html")
    assert len(full) > len(run("review start.toml --nodes 20 --player west"))


def test_compile():
    refused = command(*shlex.split("compile --workers 0 --lang de"))
    assert refused.status == 2 and "workers" in refused.err


def test_the_app_opens_a_stored_folder(tmp_path):
    shutil.copytree(Path(__file__).parent / "app-folder", folder := tmp_path / "folder")
    server = Server(folder)
    try:
        view = server.ask("game/view", name="Friday")
        server.ask("game/redo", name="Friday", revision=view["revision"])
    finally:
        server.kill()
    assert view["tutor"] and [player["level"] for player in view["scene"]["players"]] == [
        None,
        "medium",
    ]
    assert server.moves("Friday")[1] == "take 2 swords"
    line = "app --host 127.0.0.1 --port 70000 --folder folder --no-browser --lang de"
    assert "65535" in command(*shlex.split(line)).err.replace(".", "")


def test_folders():
    assert run("folders --json --lang en").keys() == {"data", "cache"}
