"""`compose`, `mine` and `booklet`."""

import json
from dataclasses import replace

import pytest

import kibitz
from kibitz.games.rajas.rules.notation import Pick

FORKED = {
    "game": "rajas-roads",
    "pieces": ["straight"],
    "province": ["T R F"],
    "roads": {"b1": "EW"},
    "legend": {"T": {"building": "temple", "fame": 2}, "F": {"building": "fort", "fame": 2}},
}


@pytest.mark.parametrize("kind", ["race", "roads", "combo", "duel"])
def test_a_daily_position_composes_to_its_own_puzzle(kind):
    daily = kibitz.daily("2027-01-05", kind)
    puzzle = kibitz.compose(daily.position)
    assert (puzzle.id, puzzle.par, puzzle.themes) == (daily.id, daily.par, daily.themes)
    assert 1 <= puzzle.grade <= 5 and puzzle.check(puzzle.solution).solved


def test_rival_solutions_are_shown_and_make_par():
    problem = kibitz.load(FORKED)
    with pytest.raises(kibitz.KibitzError, match="more than one answer") as error:
        kibitz.compose(problem)
    assert sorted(str(move) for (move,) in error.value.rivals) == [
        "straight a1 EW",
        "straight c1 EW",
    ]
    assert "straight a1 EW" in str(error.value) and "straight c1 EW" in str(error.value)
    better = FORKED | {"legend": FORKED["legend"] | {"F": {"building": "fort", "fame": 3}}}
    assert kibitz.compose(kibitz.load(better)).par == 6


def test_targets_with_two_ways_are_no_puzzle():
    square = {"province": ["R .", ". ."], "roads": {"a1": "ES"}, "targets": ["b2"]}
    square = FORKED | square | {"pieces": ["curve", "curve"]}
    with pytest.raises(kibitz.KibitzError, match="more than one answer"):
        kibitz.compose(kibitz.load(square))
    assert kibitz.compose(kibitz.load(square | {"roads": {"a1": "E"}})).par == 2


def test_a_site_refuses_a_puzzle_with_rivals(tmp_path):
    with pytest.raises(kibitz.KibitzError, match=r"2027-01-04.*more than one answer"):
        own = {"2027-01-04": kibitz.load(FORKED)}
        kibitz.site(tmp_path, "2027-01-04", "2027-01-04", puzzles=own, workers=1)


@pytest.mark.parametrize("day", range(4, 9))
def test_a_race_with_no_toll_or_no_sword_has_one_par_in_both_engines(day):
    race = kibitz.daily(f"2027-01-{day:02}").position
    hand = race.hand._replace(hearts=6, gold=6, swords=1, items=("boots",))
    key, reason = (("tolls", "toll"), ("sword_turns", "tower"))[day % 2]
    strict = kibitz.load(replace(race, hand=hand).to_dict() | {key: False})
    found, second = (kibitz.solve(strict, name, workers=1) for name in ("search", "cpsat"))
    assert (found.status, found.value) == (second.status, second.value)
    paid = (e for one in strict.played(found.line or []) for e in one.events if e.kind == "pay")
    assert reason not in {event.reason for event in paid}
    assert set(strict.moves()) < set(replace(strict, **{key: True}).moves())


def test_a_missed_win_is_mined_first():
    duel = kibitz.daily("2027-01-04", "duel")
    wrong = next(m for m in duel.position.moves() if isinstance(m, Pick) and m != duel.solution[0])
    other = kibitz.daily("2027-01-06", "duel")
    games = [kibitz.Record(other.position, other.solution), kibitz.Record(duel.position, [wrong])]
    assert [puzzle.id for puzzle in kibitz.mine(games)] == [duel.id, other.id]
    assert [puzzle.id for puzzle in kibitz.mine(games, missed=True)] == [duel.id]
    assert kibitz.mine(games, player=2) == []
    with pytest.raises(kibitz.KibitzError, match="nobody"):
        kibitz.mine(games, player="nobody")


def test_a_turn_from_a_game_says_that_it_is_estimated():
    game = kibitz.load("duel1-516x16j0kq6yg807e9znfz5pyw2krj28qhm6vjk1xbc66pesnp")
    puzzle = kibitz.compose(game)
    assert puzzle.kind == "turn" and "estimate" in puzzle.goal and puzzle.to_dict()["estimated"]
    assert puzzle.check(puzzle.solution).solved
    assert puzzle.check("pick purple silk+silk").lost_at == 1
    assert "Not finished" in str(puzzle.check(puzzle.solution[0]))


def test_a_booklet_has_the_rules_once_and_the_answers_last(tmp_path):
    extra = kibitz.daily("2027-01-11", "roads")
    (bank := tmp_path / "bank.jsonl").write_text(json.dumps(extra.to_dict()))
    out = tmp_path / "week.html"
    made = kibitz.booklet(out, [bank], start="2027-01-04", end="2027-01-05", title="<Club>")
    puzzles, answers = out.read_text().split('<section class="answers">')
    assert made["puzzles"] == puzzles.count("<article>") == answers.count("<article>") == 9
    assert puzzles.count("A straight or a curve starts a cell") == 1
    assert "&lt;Club&gt;" in puzzles and extra.id in puzzles
    step = extra.position.describe(extra.solution)[0]
    assert step in answers and step not in puzzles
