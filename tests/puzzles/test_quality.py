"""What a puzzle claims, checked by other means than those that made it."""

from dataclasses import replace
from functools import cache
from itertools import islice

import networkx as nx
import pytest

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.puzzles.fingerprints import fingerprint
from kibitz.puzzles.generate.oracle import SolverOracle
from kibitz.puzzles.kinds import kind_of
from kibitz.puzzles.v1 import grading, kinds
from kibitz.solver.core.budget import Budget
from support.puzzles import KINDS, MONDAY, SAMPLE, SUNDAY, WEDNESDAY, daily, golden
from support.seeds import seeds


def studied(problem):
    oracle = SolverOracle(Budget())
    return kinds.KINDS[kind_of(problem)].study(problem, oracle.optimum(problem), oracle)


def candidates(kind, size, count):
    deal = kinds.KINDS[kind]
    dealt = deal.candidates(deal.edition_of(None), size, Dice("test", kind))
    return list(islice(dealt, len(seeds(count))))


def race_keys(race):
    graph = kibitz.explain(race, time=60, workers=1).graph
    keys = {}
    for before, after, notation in graph.edges(data="move"):
        start, end = (graph.nodes[node] for node in (before, after))
        walk = start["position"].parse(notation).walk
        stop = walk.tower, getattr(walk, "to", None), end["position"].board.pawn
        keys.setdefault(start["depth"], set()).add(stop)
    return max(map(len, keys.values()))


def ends(problem):
    """Every position in which a line can end, by the referee alone."""
    layer = {problem}
    for _ in problem.pieces:
        layer = {position.play(move) for position in layer for move in position.moves()}
    return layer


def road_keys(problem):
    scores = {end.roads: problem.score(end.roads) for end in ends(problem)}
    best = max(scores.values())
    return len({tuple(dict(roads)) for roads, score in scores.items() if score == best})


def combo_keys(combo):
    graph = kibitz.explain(combo, time=60, workers=1).graph

    @cache
    def keys(node):
        at, found = graph.nodes[node]["position"], set()
        for _, after, notation in graph.out_edges(node, data="move"):
            earned = {source for source, _ in at.earned_by(at.parse(notation))}
            earned |= {(len(at.turns), notation)} if notation.startswith("pick") else set()
            found |= {key | earned for key in keys(after)}
        return found or {frozenset()}

    assert nx.is_directed_acyclic_graph(graph)
    return len(keys(0))


@pytest.mark.parametrize("date", [MONDAY, WEDNESDAY])
def test_all_best_lines_of_a_daily_share_one_key(date):
    assert race_keys(daily(date, "race").position) == 1
    assert combo_keys(daily(date, "combo").position) == 1


@pytest.mark.parametrize(
    ("kind", "count_keys", "count"),
    [("race", race_keys, 14), ("roads", road_keys, 30), ("combo", combo_keys, 12)],
)
def test_a_candidate_with_two_keys_is_rejected(kind, count_keys, count):
    outcomes = set()
    for problem in candidates(kind, 1, count):
        if kind == "roads":  # short enough for the referee to try every line
            problem = replace(problem, pieces=tuple(p for p in problem.pieces if p != "halves")[:4])
        elif solved := kinds.KINDS[kind].with_par(problem, 1, SolverOracle(Budget())):
            problem = solved[0]
        else:
            continue
        outcomes.add((studied(problem).has_one_key(), count_keys(problem) == 1))
    assert (True, False) not in outcomes
    assert {(True, True), (False, False)} <= outcomes


CORRIDOR = {
    "game": "rajas-roads",
    "pieces": ["straight", "straight"],
    "province": [". R T"],
    "legend": {"T": {"building": "temple", "fame": 2}},
}


def test_a_spare_piece_that_can_build_an_idle_cell_makes_a_second_key():
    assert not studied(kibitz.load(CORRIDOR | {"roads": {"b1": "EW"}})).has_one_key()
    assert studied(kibitz.load(CORRIDOR | {"roads": {"b1": "E"}})).has_one_key()


def greedy_makes_par(puzzle):
    """Whether any line does in which each move gains as much as any could."""

    def gain(before, move):
        if puzzle.kind != "race":
            return before.worth([move])
        hand = before.play(move).hand
        return min(hand.hearts, 7) + min(hand.gold, 7) - hand.gems.count("black")

    layer = {puzzle.position: []}
    while layer:
        onward = {}
        for position, line in layer.items():
            gains = {move: gain(position, move) for move in position.moves()}
            if not gains:
                return True
            most = max(gains.values())
            for move in (move for move in gains if gains[move] == most):
                after = position.play(move)
                if puzzle.position.worth([*line, move]) + kibitz.solve(after).value == puzzle.par:
                    onward[after] = [*line, move]
        layer = onward
    return False


@pytest.mark.parametrize("kind", KINDS)
def test_greedy_play_fails_on_wednesday(kind):
    assert not greedy_makes_par(daily(WEDNESDAY, kind))


def test_greedy_play_can_succeed_on_monday():
    assert greedy_makes_par(daily(MONDAY, "roads"))


def test_a_trap_raises_the_player_needed_and_the_grade():
    lure = {
        "game": "rajas-roads",
        "pieces": ["straight", "straight"],
        "province": ["T . R F"],
        "roads": {"c1": "EW"},
        "legend": {"T": {"building": "temple", "fame": 3}, "F": {"building": "fort", "fame": 1}},
    }
    tempted, plain = (studied(kibitz.load(lure | {"province": [row]})) for row in ("T.RF", "TFR."))
    assert [grading.succeeds(tempted, player) for player in grading.PLAYERS] == [False, *[True] * 3]
    assert (grading.traps(tempted), grading.grade(tempted)) == (1, 2)
    assert (grading.traps(plain), grading.grade(plain)) == (0, 1)
    assert grading.grade(tempted, wanted=3) is None


@pytest.mark.parametrize(("date", "kind"), [case for case in SAMPLE if case[0] != SUNDAY])
def test_the_solution_follows_from_the_position_alone(date, kind):
    puzzle = daily(date, kind)
    assert studied(kibitz.load(puzzle.id)).line == puzzle.solution.line


def test_the_pinned_puzzles_are_small_and_could_arise():
    for (_, kind), entry in islice(golden().items(), 42):
        position = kibitz.load(entry["id"])  # which refuses what the box or the sheet cannot hold
        if kind == "race":
            assert 3 <= entry["par"] <= 5
            assert all(set(gems) - {"black"} for gems in position.board.mines)
            assert len(position.future.draws) + len(position.future.rolls) <= 5
        elif kind == "roads":
            assert 5 <= len(position.pieces) <= 9
            assert not position.free_order
        else:
            assert 2 <= len(position.turns) <= 3
            assert position.sheet.overlap(position.edition) <= 0


def swapped(data, one, other):
    if isinstance(data, dict):
        return {swapped(k, one, other): swapped(v, one, other) for k, v in data.items()}
    if isinstance(data, list):
        return [swapped(part, one, other) for part in data]
    if isinstance(data, str):
        return "+".join({one: other, other: one}.get(word, word) for word in data.split("+"))
    return data


def test_a_recoloured_race_has_the_same_fingerprint():
    race = kibitz.example()
    assert fingerprint(kibitz.load(swapped(race.to_dict(), "red", "yellow"))) == fingerprint(race)
    assert fingerprint(replace(race, board=race.board._replace(die="red"))) != fingerprint(race)


def test_a_mirrored_turned_or_recoloured_province_has_the_same_fingerprint():
    table = kibitz.example("rajas-roads").to_dict()

    def laid(rows, roads, *edges):
        prizes = [
            edge | {"cell": cell, "side": side}
            for edge, (cell, side) in zip(table["edges"], edges, strict=True)
        ]
        return table | {"province": rows, "roads": roads, "edges": prizes}

    mirrored = laid(["tR.T", "#.Fa", ".FT."], {"b1": "ESW"}, ("d1", "N"), ("b3", "S"))
    turned = laid([".aT", "TF.", "F.R", ".#t"], {"c3": "NSW"}, ("c1", "E"), ("a3", "W"))
    alike = [table, mirrored, turned, swapped(table, "tea", "spice")]
    unlike = [mirrored | {"roads": {"b1": "ES"}}, table | {"pieces": table["pieces"][::-1]}]
    assert len({fingerprint(kibitz.load(each)) for each in alike}) == 1
    assert len({fingerprint(kibitz.load(each)) for each in (table, *unlike)}) == 3


def test_a_combo_keeps_its_fingerprint_only_if_its_whole_sheet_is_recoloured():
    from kibitz.games.io.files import parse_table
    from kibitz.games.rajas.edition.file import house_text

    table = {"game": "rajas-combo", "turns": [["blue fish"]], "sheet": {"goods": {"tea": 2}}}
    whole = swapped(table | {"edition": parse_table(house_text("house"))}, "tea", "silk")
    own, recoloured, other = (
        fingerprint(kibitz.load(each)) for each in (table, whole, swapped(table, "tea", "silk"))
    )
    assert own == recoloured != other
