"""The road problem with rolls: its file, its moves and its answers."""

import pickle
import threading
from fractions import Fraction
from itertools import product

import pytest

import kibitz
from kibitz.solver.rajas.roads.luck import answers
from support import largest
from support.in_process import answer, command, printed
from support.provinces import problem

# West lies a fort, with a temple behind it that only a straight or two halves can build on to.
FORK = {
    "order": "fixed",
    "province": ["T F R .", "# # # #"],
    "roads": {"c1": "W"},
    "edges": [{"cell": "a1", "side": "W", "money": 6}, {"cell": "b1", "side": "N", "money": 5}],
    "pieces": ["halves"],
    "rolls": 1,
}


def house(**options):
    return kibitz.derive(kibitz.new("rajas", 2, 1), **options).problem


def test_a_small_problem_by_hand():
    """Through the fort (2): the temple (4), with the edge (6) unless a curve comes."""
    through, north = kibitz.best(problem(**FORK), 2).moves
    assert (str(through.move), through.value) == ("halves b1 EW", 2 + Fraction(10 + 4 + 10, 3))
    assert through.spread == pytest.approx(8**0.5) and through.to_dict()["fraction"] == "10"
    assert (str(north.move), north.value, north.spread, north.loss) == ("halves b1 NE", 7, 0, 3)
    solution = kibitz.solve(problem(**FORK))
    assert {face: reply.value for face, reply in solution.replies.items()} == {
        "straight": 12,
        "curve": 6,
        "halves": 12,
    }
    assert solution.to_dict()["replies"]["straight"]["move"] == "straight a1 EW"
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_a_face_may_be_listed_twice():
    curves = problem(**FORK | {"die": "curve, straight, curve, curve, curve, curve, curve"})
    assert str(kibitz.solve(curves).line[0]) == "halves b1 NE"
    assert [str(roll.probability) for roll in curves.play("pass").moves()] == ["1/7", "6/7"]


def test_the_explanation_by_hand():
    told = kibitz.explain(problem(**FORK))
    text = " ".join(str(told).split())
    assert told.status == "proved" and "the score is from 6 to 12" in text
    assert "The edge west of a1: 2 in 3." in text and "The temple at a1: for certain." in text
    assert "The temple at a1: never; with the best move, for certain." in text
    assert "would score 10.33 on average, which is 0.33 more" in text  # north, if a curve comes
    assert "halves b1 NE" in text and "That is 3.00 less." in text
    assert "is the best one" in str(kibitz.explain(problem(**FORK), "b1 EW"))
    assert "pass halves" in str(kibitz.explain(problem(**FORK), "pass"))
    assert "Der Tempel" in kibitz.explain(problem(**FORK), lang="de").html()
    assert pickle.loads(pickle.dumps(told)).to_dict() == told.to_dict()


def test_knowing_the_dice_is_the_mean_of_the_known_problems():
    start = house(pieces="curve", rolls=2)
    known = [
        kibitz.solve(house(pieces=["curve", *rolls]), "search").value
        for rolls in product(("straight", "curve", "halves"), repeat=2)
    ]
    (fact,) = (fact for fact in kibitz.explain(start).facts if fact.kind == "foresight")
    assert fact.value == Fraction(sum(known), 9) == kibitz.solve(start).value + fact.gain


def test_a_game_through_the_commands(tmp_path):
    kibitz.save(problem(**FORK | {"pieces": [], "rolls": 2}), file := tmp_path / "roads.toml")
    assert answer("moves", file)["probabilities"]["roll curve"] == "1/3"
    assert "still to be rolled" in command("best", file).err
    assert set(answer("solve", file)["replies"]) == {"straight", "curve", "halves"}
    assert "Gerade (1 von 3)" in printed("explain", file, "--lang", "de")
    assert answer("play", file, "Wurf Hälften", "best")["played"] == ["roll halves", "halves b1 EW"]
    assert answer("play", file, "--seed", 1)["position"].keys().isdisjoint({"rolls", "die"})
    record = kibitz.load_record(file).play("best")
    assert not record.position.moves() and len(record.undo().moves) == 3
    assert "The roll shows" in record.start.describe(record.moves)[0]
    assert "2 pieces are still to be rolled" in record.start.svg(record.moves)
    for at, move in zip(record.positions, record.moves, strict=False):
        assert at.parse(at.say(move, lang="de")) == move and kibitz.load(at.to_dict()) == at


def test_derive_starts_with_the_piece_in_hand_and_takes_the_editions_die():
    table = kibitz.new("rajas", 2, 1).to_dict()
    table["dice"] = ["tea+tea", "tea+silk", "curve", "curve", "fish", "reed", "raja", "builder"]
    game = kibitz.load(table).play("pick green curve")
    own, other = (kibitz.derive(game, player, rolls=3).problem for player in (1, 2))
    assert (own.pieces, own.rolls, other.at_chance) == (("curve",), 3, True)
    assert sorted(own.die) == sorted(game.edition.faces("green"))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rolls": 21}, "rolls: must be from 0 to 20"),
        ({"pieces": ["half"] * 40}, "rolls: pieces and rolls are limited to 40"),
        ({"die": []}, "die: the die needs at least one face"),
        ({"die": ["curv"]}, r"die\[1\].*did you mean 'curve'"),
        ({"rolls": None, "die": "curve"}, "die: a die needs `rolls`"),
        ({"order": "free"}, "order: with `rolls`, the order is fixed"),
        ({"targets": ["a1"]}, "targets: .*no targets"),
    ],
)
def test_a_bad_file(changes, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        problem(**FORK | changes)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (["roll curve"], "draw or pass the halves before"),
        (["pass", "roll half"], "no such face"),
        (["pass", "curve b1 NE"], "still to be rolled"),
        (["pass", "curve", "pass", "roll curve"], "no roll is left"),
    ],
)
def test_a_bad_move(line, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        problem(**FORK).replay(line)


@pytest.mark.parametrize(
    "call",
    [
        kibitz.model,
        kibitz.networks,
        kibitz.trade_off,
        lambda position: kibitz.solve(position, "cpsat"),
        lambda position: kibitz.solve(position, constrain=lambda model: None),
    ],
)
def test_what_needs_known_pieces_refuses_rolls(call):
    with pytest.raises(kibitz.KibitzError, match="takes no `rolls`"):
        call(problem(**FORK))


def test_a_search_that_is_stopped_has_true_bounds_and_a_move():
    start, stop = house(pieces="halves", rolls=6), threading.Event()
    exact = {one.move: one.value for one in kibitz.best(start, 20).moves}

    def watch(progress):
        if progress.lower:
            stop.set()

    analysis = kibitz.best(start, progress=watch, cancel=stop)
    assert analysis.status == "bounded" and "between" in str(analysis)
    assert all(0 < one.lower < exact[one.move] < one.upper for one in analysis.moves)
    solution = kibitz.solve(start, time=0)
    assert solution.status == "feasible" and solution.lower < max(exact.values()) < solution.upper
    assert kibitz.explain(start, time=0).status == "bounded"


def test_the_best_move_is_found_where_not_all_can_be_listed(monkeypatch):
    start = house(pieces="halves", rolls=3)
    whole = kibitz.best(start)
    monkeypatch.setattr("kibitz.solver.core.options._FEW", 2)
    monkeypatch.setattr(answers, "_LISTING", 0)
    monkeypatch.setattr(answers, "_SAMPLE", 2)
    sampled = kibitz.best(start)
    assert (whole.status, sampled.status) == ("proved", "bounded") and sampled.choices <= 3
    assert sampled.moves[0].exact and sampled.moves[0].value == whole.moves[0].value


def test_the_largest_problem_has_an_answer_at_the_limit():
    die = ["straight"] * 7 + ["curve"] * 11 + ["halves"] * 13 + ["half"] * 6
    table = largest.roads() | {"order": "fixed", "pieces": ["halves"] * 20, "rolls": 20, "die": die}
    solution = kibitz.solve(kibitz.load(table), time=0.5)
    assert solution.status == "feasible" and 0 < solution.lower < solution.upper
    assert len(solution.line) == 20 and "not proved" in str(solution)
