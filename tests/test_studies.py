"""A designer's questions: variants of an edition, comparisons, events, resuming and habits."""

import random
from pathlib import Path

import pytest

import kibitz
from kibitz.solver.matches.compare import Differences

SHORT = {"extends": "house", "way_round": 12}  # The Dice Charmers, over in a few turns


def first(position):
    return position.moves()[0]


def short_match(players, games, **options):
    return kibitz.match("rajas", players, games, edition=SHORT, workers=1, **options)


def test_an_edition_changes_a_few_keys_of_another(tmp_path):
    (tmp_path / "box").mkdir()
    (tmp_path / "box/base.toml").write_text('extends = "house"\nfree_steps = 2\nitems.key = false')
    (tmp_path / "box/mine.toml").write_text('Erweitert = "base.toml"\nitems.Purse.gain.gold = 3')
    game = kibitz.new("touria", 2, 0, edition=tmp_path / "box/mine.toml", goal=12)
    table = game.to_dict()["edition"]
    assert (table["name"], table["free_steps"], game.goal) == ("house variant", 2, 12)
    assert table["items"]["purse"] == {"copies": 3, "gain": {"gold": 3}}
    assert "key" not in table["items"] and "extends" not in table
    assert kibitz.load(game.to_dict()) == game


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('extends = "mine.toml"', "extends: these editions extend one another in a circle"),
        ('extends = "hose"', "extends: 'hose' is no file .* did you mean 'house'"),
        ('extends = "house"\nfree_step = 2', "did you mean 'free_steps'"),
    ],
)
def test_a_bad_variant(text, fault, tmp_path):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(kibitz.KibitzError, match=fault):
        kibitz.new("touria", edition=tmp_path / "mine.toml")


@pytest.mark.parametrize(("players", "deals"), [([first] * 2, 4), ([first, "random"] * 2, 2)])
def test_no_seating_meets_a_deal_twice(players, deals):
    assert len({row["deal"] for row in short_match(players, 4).rows}) == deals


def test_a_match_from_a_position_gives_its_events():
    start = kibitz.new("rajas", 2, 5, edition=SHORT)
    result = kibitz.match("rajas", [first, first], 3, start=start, records=True, workers=1)
    assert {record.start for record in result.records} == {start}
    assert len({tuple(record.moves) for record in result.records}) == 3
    events = result.events
    for row, record in zip(result.rows, result.records, strict=True):
        for player, name in enumerate(result.players):
            own = [e for e in events if (e["game"], e["player"]) == (row["game"], name)]
            fame = sum(e["amount"] for e in own if e["kind"] == "gain" and e["what"] == "fame")
            assert fame == record.position.sheets[row[f"seat_{player}"]].fame
            assert {e["won"] for e in own} == {row[f"win_{player}"]}
    with pytest.raises(kibitz.KibitzError, match="as many players"):
        kibitz.match("rajas", [first] * 3, start=start)


def test_a_match_resumes_from_its_records(tmp_path):
    whole = short_match([first, "random"], 11)
    short_match([first, "random"], 3, records=tmp_path)
    (tmp_path / "game-1.toml").unlink()
    written = (tmp_path / "game-0.toml").stat().st_mtime_ns
    resumed = short_match([first, "random"], 11, records=tmp_path, resume=True)
    assert resumed.rows == whole.rows and len(list(Path(tmp_path).glob("game-*"))) == 11
    assert (tmp_path / "game-0.toml").stat().st_mtime_ns == written
    for players, seed in ([first, "random"], 1), (["random", first], 0):
        with pytest.raises(kibitz.KibitzError, match="of another match"):
            short_match(players, 11, seed=seed, records=tmp_path, resume=True)


def test_a_comparison_stops_once_it_is_decided():
    options = {"edition": SHORT, "measure": "turns", "workers": 1}
    longer = kibitz.compare(
        "rajas", [first] * 2, other_edition=SHORT | {"way_round": 24}, **options
    )
    assert (longer.verdict, longer.games) == ("higher", 20)
    assert longer.interval[0] < longer.means[1] - longer.means[0] < longer.interval[1]
    deals = [[row["deal"] for row in match.rows] for match in longer.matches]
    assert deals[0] == deals[1]
    same = kibitz.compare("rajas", [first] * 2, other_edition=SHORT, **options)
    assert (same.verdict, same.difference) == ("alike", 0)


def test_looking_after_every_deal_keeps_the_error_rate():
    rng, wrong = random.Random(0), 0
    for _ in range(200):
        differences = Differences()
        while differences.count < 500 and differences.verdict(0) == "open":
            differences.add(rng.choice([-1, 0, 0, 1]))
        wrong += differences.verdict(0) != "open"
    assert wrong <= 10


def test_a_review_of_several_games_adds_up():
    records = short_match(["random"] * 2, 3, records=True).records
    study = kibitz.review(records, nodes=30, player=1, workers=1)
    lost = sum(review.players[0].loss for review in study.reviews)
    assert study.complete and lost > 0
    assert sum(row.loss for row in study.losses) == pytest.approx(lost)
    for habit in study.habits:
        game, turn = habit.worst
        assert any(m.mark and m.turn == turn for m in study.reviews[game - 1].moves)
        assert habit.times >= habit.games > 1
    with pytest.raises(kibitz.KibitzError, match="game 1: "):
        kibitz.review(records, player="Ada")


def test_two_shares_differ_by_one_at_most():
    found = kibitz.compare("touria", ["greedy"] * 2, 4, goal=2, other_goal=3, workers=1)
    assert found.interval == (-1, 1)
