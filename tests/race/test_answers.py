"""What `solve` says at the edges: limits, stops, and races that need no search."""

import threading

import pytest

import kibitz
from support.cases import cases
from support.races import house_table, race

OPENING = cases("touria-race-openings")[3]["position"]
ENDLESS = kibitz.load(OPENING | {"goal": 20})
ENGINES = ["search", "cpsat"]


@pytest.mark.parametrize("engine", ENGINES)
def test_already_at_the_goal_is_no_turns(engine):
    solution = kibitz.solve(race(hand={"hearts": 7, "gold": 7}), engine)
    assert (solution.status, solution.value, solution.lower, solution.line) == ("optimal", 0, 0, [])


@pytest.mark.parametrize("engine", ENGINES)
def test_no_source_of_gold_is_infeasible_with_the_reason(engine):
    solution = kibitz.solve(race(hand={"swords": 9, "gems": "black"}, offer="locket"), engine)
    assert (solution.status, solution.value, solution.lower, solution.upper) == (
        "infeasible",
        None,
        None,
        None,
    )
    assert "no gold can ever be gained" in str(solution)


@pytest.mark.parametrize(
    "source", [{"offer": "purse"}, {"future": {"draws": "red"}}, {"hand": {"gold": 1}}]
)
def test_one_source_of_gold_is_enough(source):
    assert kibitz.solve(race(goal=1, **source)).status == "optimal"


def test_a_horizon_that_ran_out_proves_only_a_bound():
    """The gem can never be reached, but no argument of ours sees that."""
    position = race(edition=house_table(free_steps=0), mines={"m1": "red"})
    solution = kibitz.solve(position, time=2)
    assert (solution.status, solution.value, solution.upper) == ("unknown", None, None)
    assert solution.lower > 1


def test_at_the_limit_the_best_line_and_bounds_come_back():
    solution = kibitz.solve(ENDLESS, time=1)
    assert solution.status == "feasible"
    assert 1 < solution.lower < solution.upper == solution.value == len(solution.line)
    assert "limit of 1 s" in str(solution)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_call_reports_progress_and_can_be_cancelled(engine):
    cancel, seen = threading.Event(), []

    def watch(progress):
        seen.append(progress)
        if progress.lower and progress.lower > 2:
            cancel.set()

    solution = kibitz.solve(ENDLESS, engine, progress=watch, cancel=cancel)
    assert solution.reason == "it was stopped"
    assert solution.lower >= seen[-1].lower > 2


@pytest.mark.parametrize("engine", ENGINES)
def test_an_interrupt_leaves_no_thread_running(engine):
    def interrupt(progress):
        if progress.lower and progress.seconds > 0.3:
            raise KeyboardInterrupt

    threads = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        kibitz.solve(ENDLESS, engine, progress=interrupt)
    for thread in set(threading.enumerate()) - threads:
        thread.join(5)
        assert not thread.is_alive()


@pytest.mark.parametrize("workers", [1, 2, 7])
def test_any_number_of_workers_gives_the_same_value(workers):
    assert kibitz.solve(kibitz.example(), workers=workers).value == 6


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"engine": "serch"}, "did you mean 'search'"),
        ({"time": -1}, "time must be"),
        ({"time": float("nan")}, "time must be"),
        ({"progress": 3}, "progress must be"),
        ({"cancel": True}, "cancel must be"),
        ({"constrain": 3}, "constrain must be"),
        ({"workers": 0}, "workers must be"),
        ({"engine": "search", "constrain": print}, "constraints go on the CP-SAT model"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        kibitz.solve(kibitz.example(), **options)
