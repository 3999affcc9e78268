"""The race's kernels against the referee, and each kind of pruning against the search without.

The shortcuts: turns built in a kernel; the dominance rules; the quick proof that no gold can come;
the bounds; and CP-SAT's clauses from those rules and bounds.
"""

from dataclasses import replace
from itertools import islice
from operator import ge

import numpy as np

import kibitz
from kibitz.games.touria.edition.board_file import MAX_GOAL
from kibitz.games.touria.rules.hand import Hand, sort_gems
from kibitz.games.touria.rules.names import COLOURS, STANDS
from kibitz.models.running import Run
from kibitz.solver.core.budget import Budget
from kibitz.solver.touria.race import context
from kibitz.solver.touria.race.abstraction import Detail
from kibitz.solver.touria.race.context import SearchContext, TooManySuccessorsError
from kibitz.solver.touria.race.cpsat_bounds import add_bounds
from kibitz.solver.touria.race.cpsat_dominance import forbid_waste
from kibitz.solver.touria.race.ida_star import IdaStar
from kibitz.solver.touria.race.infeasibility import why_infeasible
from kibitz.solver.touria.race.rules import Target
from kibitz.solver.touria.race.state import BLACK, GOLD, HEARTS, decode, encode
from support.race_search import fewest_turns
from support.races import house_table, race_table, random_race
from support.trials import TooFarError, trials
from support.wild_touria import wild_race


def any_race(rng, goals):
    race = (wild_race if rng.random() < 0.75 else random_race)(rng, goals)
    if race.won:
        raise TooFarError
    return race


def use_details(monkeypatch, rng, refills=(0, 2, 5)):
    by_draws = Detail(
        rng.randint(0, 4), rng.choice(refills), 0, rng.randint(0, 5), rng.randint(0, 3)
    )
    by_mines = Detail(rng.randint(0, 2), 0, rng.randint(1, 4), rng.randint(0, 1))
    monkeypatch.setattr(context, "DETAILS", [[by_draws, by_mines]])


def test_the_kernel_and_the_referee_have_the_same_successors():
    def trial(rng):
        position = root = any_race(rng, (2, 3, 4))
        lister = SearchContext(root, Budget(workers=1), dominance=False, bounded=False)
        for _ in range(3):
            if moves := list(islice(position.iter_moves(), 1000)):
                if len(moves) == 1000:
                    return
                states = lister.successors(encode(position, root), 9)
                found = {after for state in states for after in decode(state, root)}
                assert found == set(map(position.play, moves))
                position = position.play(rng.choice(moves))
                yield True

    assert trials(20, trial)


def test_dominance_changes_no_answer():
    def trial(rng):
        race = any_race(rng, (1, 2, 3, 4))
        plain = fewest_turns(race, 4, dominance=False, bounded=False)
        assert fewest_turns(race, 4, bounded=False) == plain
        assert plain is None or not why_infeasible(race)
        yield plain

    assert set(trials(100, trial)) == {1, 2, 3, 4, None}


def test_no_bound_changes_an_answer(monkeypatch):
    """Also from the positions that a random turn leads to."""

    def trial(rng):
        race = any_race(rng, (2, 3, 4, 5, 6))
        use_details(monkeypatch, rng)
        for _ in range(3):
            plain = fewest_turns(race, 5, bounded=False)
            assert fewest_turns(race, 5) == plain
            yield plain
            if (race := race.play(rng.choice(list(islice(race.iter_moves(), 100))))).won:
                return

    assert set(trials(15, trial)) >= {3, 4, 5, None}


def test_the_bounds_let_the_richest_lines_through(monkeypatch):
    """Each end that no other beats in hearts, gold and blacks is a target with nothing to spare."""

    def trial(rng):
        race, turns = any_race(rng, (2, 3, 4)), rng.randint(2, 4)
        lister = SearchContext(race, Budget(workers=1), bounded=False, target=Target(999, 1))
        states = lister.start
        try:
            for left in range(turns, 0, -1):
                states = lister.successors(states, 9, 60 if left > 1 else None, plain=True)
        except TooManySuccessorsError:
            raise TooFarError from None
        ends = set(
            map(tuple, np.unique(states["goods"][:, [HEARTS, GOLD, BLACK]], axis=0).tolist())
        )
        ends = {(hearts, min(gold, MAX_GOAL), -blacks) for hearts, gold, blacks in ends}
        richest = sorted(end for end in ends if sum(all(map(ge, e, end)) for e in ends) == 1)
        use_details(monkeypatch, rng)
        for hearts, gold, blacks in rng.sample(richest, min(len(richest), 4)):
            judge = SearchContext(race, lister.budget, target=Target(hearts, gold, blacks=-blacks))
            assert IdaStar(judge).line_within(judge.start, turns) is not None
            yield blacks

    assert set(trials(40, trial)) >= {0, -1}


def test_a_charm_counts_before_its_black_is_picked_up(monkeypatch):
    """The red that makes a pair comes only with a black."""
    monkeypatch.setattr(context, "DETAILS", [[Detail(mines=6)]])
    table = race_table(
        goal=2,
        pawn="dragon",
        towers={"nw": "goldsmith", "ne": "thief", "se": "fairy", "sw": "thief"},
        mines={mine: ["black", "red"] for mine in house_table()["mines"]},
        offer=[],
        hand={"gold": 2, "gems": ["red"], "items": ["charm"]},
        future={},
    )
    judge = SearchContext(kibitz.load(table), Budget(workers=1))
    judge.prepare_bounds(1)
    assert len(judge.successors(judge.start, 1))


def test_no_pair_in_the_colour_of_a_roll_is_overlooked(monkeypatch):
    """Few gems of two colours lie in the hand, on the mines and in the draws. Only hearts lack."""

    def trial(rng):
        edition, colours = house_table(free_steps=rng.randint(3, 6)), ["red", "blue"]
        table = race_table(
            edition=edition,
            goal=rng.choice([3, 3, 4, 6]),
            pawn=rng.choice(STANDS),
            die=rng.choice(colours),
            towers={"nw": "goldsmith", "ne": "dragon", "se": "goldsmith", "sw": "thief"},
            mines={m: rng.choices(colours, k=rng.choice([0, 1])) for m in ("m3", "m4")},
            offer=[],
            hand={"gems": rng.choices(colours, k=rng.randint(0, 3)), "gold": 9},
            future={"draws": rng.choices(colours, k=5), "rolls": colours[: rng.randint(0, 2)]},
        )
        race = kibitz.load(table)
        monkeypatch.setattr(context, "DETAILS", [[Detail(rng.randint(0, 2), pairs=2)]])
        plain = fewest_turns(race, 3, bounded=False)
        judge = SearchContext(race, Budget(workers=1))
        judge.prepare_bounds(3)
        assert not plain or IdaStar(judge).line_within(judge.start, plain) is not None
        yield plain

    assert set(trials(80, trial)) >= {2, 3, None}


def test_no_purple_that_is_drawn_in_time_is_overlooked(monkeypatch):
    """Three pairs are held and six hearts missing, so the best line often waits for a purple."""

    def trial(rng):
        edition = house_table(free_steps=rng.randint(2, 6), refill_below=rng.randint(1, 2))
        draws = rng.choices(["red", "yellow", "black", "black"], k=rng.randint(0, 6))
        table = race_table(
            edition=edition,
            goal=6,
            pawn=rng.choice(STANDS),
            towers={tower: rng.choice(faces) for tower, faces in edition["towers"].items()},
            mines={m: rng.choice(["red", "blue, yellow", "yellow"]) for m in edition["mines"]},
            offer=rng.choice([[], ["boots"]]),
            hand={"gems": ["green"] * 6, "gold": rng.randint(6, 9), "swords": rng.randint(0, 1)},
            future={"draws": [*draws, *["purple"] * rng.randint(1, 2)]},
        )
        race = kibitz.load(table)
        use_details(monkeypatch, rng, range(1, 7))
        plain = fewest_turns(race, 3, bounded=False)
        assert fewest_turns(race, 3) == plain
        yield plain

    assert set(trials(12, trial)) >= {3, None}


def test_no_bound_cuts_a_best_line_of_the_house_edition(monkeypatch):
    """Banners on credit, black rolls and a purple die decide many of these."""

    def trial(rng):
        race = kibitz.derive(kibitz.new("touria", 2, rng.randrange(10**6))).problem
        gems = sort_gems(rng.choices([*COLOURS, "purple", "black"], k=rng.randint(0, 5)))
        items = ("banner",) * rng.choice([0, 0, 1, 2])
        hand = Hand(rng.randint(1, 5), rng.randint(4, 7), rng.choice([0, 0, 1, 2]), gems, items)
        future = race.future._replace(
            draws=tuple(rng.choices([*COLOURS, "purple"], k=12)),
            rolls=tuple(rng.choices(["black", "purple", "red"], k=rng.randint(0, 5))),
            items=("banner",),
        )
        race = replace(race, hand=hand, future=future)
        use_details(monkeypatch, rng)
        plain = fewest_turns(race, 3, bounded=False)
        assert fewest_turns(race, 3) == plain
        yield plain

    assert set(trials(15, trial)) >= {3, None}


def test_the_models_clauses_and_dominance_keep_a_best_line():
    def trial(rng):
        race = any_race(rng, (2, 3, 4))
        if turns := fewest_turns(race, 3, bounded=False):
            model = kibitz.model(race, turns)
            add_bounds(model, race, model.cp)
            forbid_waste(model, race)
            assert Run(model.cp, 1, linearization_level=0).solve() == "optimal"
            if turns > 1:
                assert Run(kibitz.model(race, turns - 1).cp, 1).solve() == "infeasible"
            yield turns

    assert set(trials(40, trial)) >= {2, 3}
