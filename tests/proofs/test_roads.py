"""Both engines of the road problem, with their bounds, against trying everything.

The shortcuts: the order of moves; the transposition table; the Lagrangian and Steiner bounds;
targets that plainly cannot be reached; CP-SAT's relaxation and its cuts.
"""

import kibitz
from kibitz.solver.core.budget import Budget
from kibitz.solver.rajas.roads.search import engine, parallel
from support.provinces import by_trying_everything
from support.trials import trials
from support.wild_rajas import wild_roads


def test_each_engine_finds_what_trying_everything_finds(monkeypatch):
    def trial(rng):
        problem = wild_roads(rng)
        expected = by_trying_everything.__wrapped__(problem)
        for name in "search", "cpsat":
            found = kibitz.solve(problem, name, workers=1)
            assert found.status == ("optimal" if expected else "infeasible")
            assert (
                not expected or (found.value, problem.score(found.positions[-1].roads)) == expected
            )
        if expected and (problem.missing or not problem.targets):
            with monkeypatch.context() as patched:  # new multipliers for every state
                patched.setattr(parallel, "_QUICK_WORK", 1)
                patched.setattr(parallel, "_CREDIT_PER_MOVE", 100_000)
                patched.setattr(parallel, "_TT_BYTES", {0: 1, 1: 1 << 14})
                assert engine.solve(problem, Budget(workers=1)).bound == expected[0]
        yield bool(expected)

    assert set(trials(50, trial)) == {False, True}
