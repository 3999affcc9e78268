"""The race by CP-SAT: one model for each horizon (number of turns), from the fewest upward."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from ortools.sat.python.cp_model import CpModel, LinearExpr

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Move
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.notation import Turn
from kibitz.models.race.model import MAX_TURNS, RaceModel
from kibitz.models.running import Run, Status
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.enumeration import each_line
from kibitz.solver.core.solution import Finding
from kibitz.solver.core.wishes import Wishes
from kibitz.solver.touria.race.cpsat_dominance import forbid_waste

if TYPE_CHECKING:
    from kibitz.solver.touria.race.narrowing import Narrowing

# Clause learning does the work here. The linear relaxation and each kind of presolve were
# measured to cost more than they save.
SETTINGS: dict[str, object] = {
    "linearization_level": 0,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
    "new_linear_propagation": False,
    "boolean_encoding_level": 0,
    "also_bump_variables_in_conflict_reasons": True,
}
# With wishes, a whole model is solved in one of these ways on each core, until the first is done.
_WAYS: list[dict[str, object]] = [{"optimize_with_core": True}, {"random_seed": 2}]
_GUESS: dict[str, object] = {
    "max_number_of_conflicts": 3000
}  # for a part of a model, which proves nothing

_PLAIN_TURNS = 3  # so short a horizon is solved sooner than the kernels would load
_BEAM_WIDTHS = 30, 300, 3000  # for the hint
_PROOF_SHARE = 0.5  # of the time limit, spent on lower bounds before looking for any line
_FINDING_SHARE = 0.7  # of the time that is then left, spent looking for one
_EXTRA_TURNS = (2, 4, 8)  # turns beyond the bound; finding a line is easier than refuting one


class Engine:
    """`alone` leaves out all that it shares with the search, so that each can check the other."""

    def __init__(self, race: Race, budget: Budget, alone: bool = False) -> None:
        if race.won:
            raise KibitzError("the race is already won, so it has no turn to constrain")
        self.race, self.budget, self.alone = race, budget, alone
        self._narrowing: Narrowing | None = None

    def best(self, wishes: Wishes) -> Finding:
        return _HorizonSearch(self, wishes).solve()

    def lines(self, wishes: Wishes, best: int) -> Iterator[Sequence[Move]]:
        for turns in range(best, min(wishes.within or best, MAX_TURNS) + 1):
            model, _ = self.model(turns, wishes)
            positions = model.positions()
            for cp, _ in self.parts(model, guesses=False):
                yield from each_line(model, positions, cp, self.budget, SETTINGS)

    def model(self, turns: int, wishes: Wishes) -> tuple[RaceModel, list[LinearExpr]]:
        self.checkpoint()
        model = RaceModel(self.race, turns, checkpoint=self.checkpoint)
        return model, wishes.add_to(model)

    def checkpoint(self) -> None:
        if self.budget.over:
            raise OutOfTimeError

    def narrowing(self, turns: int) -> "Narrowing | None":
        """A short horizon does not wait for the search to be compiled."""
        if self._narrowing is None and not self.alone:
            with self.budget.paused():
                from kibitz.solver.touria.race import narrowing, search
            if turns > _PLAIN_TURNS or search.is_compiled():
                self._narrowing = narrowing.Narrowing(self.race, self.budget)
        return self._narrowing

    def parts(
        self, model: RaceModel, guesses: bool = True, proves: bool = True
    ) -> Iterator[tuple[CpModel, bool]]:
        """Parts of a model with wishes, each with whether it has every solution, as the last does.

        They end before that if the search proves that there is none.
        """
        if narrowing := self.narrowing(model.turns):
            return narrowing.parts(model, guesses, proves)
        return iter([(model.cp, True)])


class _HorizonSearch:
    def __init__(self, engine: Engine, wishes: Wishes) -> None:
        self._engine, self._budget, self._wishes = engine, engine.budget, wishes
        self._last = MAX_TURNS if wishes.within is None else min(wishes.within, MAX_TURNS)
        self._has_wishes = wishes.needs_model
        self._bound = 1  # the first horizon that is not refuted
        self._line: list[Turn] | None = None
        self._objectives: tuple[int, ...] = ()  # of that line
        self._refuted: set[int] = set()
        self._branches = 0

    def solve(self) -> Finding:
        with self._budget.limited(_PROOF_SHARE * self._budget.left):
            self._prove()
        if not self._done:
            with self._budget.limited(_FINDING_SHARE * self._budget.left):
                self._find_line()
            self._prove()
        if self._line is None:
            return self._no_line()
        proved = self._done and self._optimise()
        reason = None if proved or not self._done else self._wishes.doubt(self._budget.cause)
        bound = len(self._line) if proved else self._bound
        return Finding(self._line, bound, proved, reason, self._branches, None, self._objectives)

    def _no_line(self) -> Finding:
        if self._bound <= self._last:
            return Finding(None, self._bound, nodes=self._branches)
        if self._last != self._wishes.within:
            reason = tr(
                "no line has {most} turns or fewer, and CP-SAT looks no further", most=MAX_TURNS
            )
            return Finding(None, self._bound, False, reason, self._branches)
        return Finding(proved=True, nodes=self._branches)

    @property
    def _done(self) -> bool:
        return self._bound >= (len(self._line) if self._line else self._last + 1)

    def _prove(self) -> None:
        with suppress(OutOfTimeError):
            while not self._done:
                if self._has_wishes and (narrowing := self._engine.narrowing(self._bound)):
                    try:
                        narrowing.solve(self._last)
                    finally:
                        self._refute(*range(self._bound, narrowing.lower))
                if not self._done:
                    self._try(self._bound)

    def _find_line(self) -> None:
        """Look for any line, then for shorter ones."""
        with suppress(OutOfTimeError), self._budget.limited(self._budget.left / 2):
            narrowing = self._has_wishes and self._engine.narrowing(self._bound)
            if narrowing and (found := narrowing.suggest(self._last)) and found >= self._bound:
                self._try(found, proves=False)
        for tried, ahead in enumerate(_EXTRA_TURNS):
            turns = min(self._bound + ahead, self._last)
            share = self._budget.left / (len(_EXTRA_TURNS) - tried)
            with suppress(OutOfTimeError), self._budget.limited(share):
                if not self._line and turns not in self._refuted:
                    self._try(turns, proves=False)
        with suppress(OutOfTimeError):
            while self._line and (turns := len(self._line) - 1) > self._bound:
                self._try(turns, proves=False)
                if len(self._line) > turns:
                    break

    def _optimise(self) -> bool:
        """Lexicographic. Only a better line replaces one, so of equal ones the fastest stays."""
        last = self._bound if self._wishes.within is None else self._last
        with suppress(OutOfTimeError):
            for rank in range(len(self._objectives)):
                for turns in sorted(set(range(self._bound, last + 1)) - self._refuted):
                    self._improve(turns, rank)
            return True
        return False

    def _try(self, turns: int, proves: bool = True) -> None:
        """Find a line of so many turns, or refute them. Raises OutOfTimeError."""
        upper = len(self._line) if self._line else None
        self._budget.report(f"trying to finish by turn {turns}", self._bound, upper)
        model, objectives = self._engine.model(turns, self._wishes)
        if self._has_wishes:
            parts = self._engine.parts(model, not model.cp.has_objective(), proves)
        else:
            parts = iter([(self._tuned(model), True)])
        if not any(self._run(model, objectives, *part) for part in parts):
            self._refute(turns)

    def _improve(self, turns: int, rank: int) -> None:
        """Make one objective as good as these turns allow, and keep those before it."""
        self._budget.report(f"improving objective {rank + 1} in {turns} turns", self._bound)
        model, objectives = self._engine.model(turns, self._wishes)
        for objective, best in zip(objectives[:rank], self._objectives, strict=False):
            model.cp.add(objective == best)
        model.cp.add(objectives[rank] < self._objectives[rank])
        model.cp.minimize(objectives[rank])
        for cp, whole in self._engine.parts(model):
            if self._run(model, objectives, cp, whole):
                model.cp.add(objectives[rank] < self._objectives[rank])

    def _run(
        self, model: RaceModel, objectives: list[LinearExpr], cp: CpModel, whole: bool
    ) -> bool:
        """Whether it finds a line, which is then kept. Raises OutOfTimeError."""
        self._engine.checkpoint()
        ways = _WAYS[: self._budget.workers] if self._has_wishes else [{}]
        ways = ways if whole else [_GUESS]
        runs, ended = [Run(cp, 1, **SETTINGS | way) for way in ways], list[tuple[Run, Status]]()

        def race(run: Run) -> None:
            ended.append((run, run.solve()))

        def stop() -> None:
            for run in runs:
                run.stop()

        with self._budget.ending_when(lambda *_: bool(ended)):
            self._budget.run([partial(race, run) for run in runs], stop)
        run, status = ended[0]
        self._branches += sum(run.solver.num_branches for run in runs)
        if found := status in ("optimal", "feasible"):
            self._line = model.read(run.solver.value)
            self._objectives = tuple(map(run.solver.value, objectives))
        if whole and status not in ("optimal", "infeasible"):
            raise OutOfTimeError
        return found

    def _tuned(self, model: RaceModel) -> CpModel:
        """With no wishes. The bounds need one small kernel; the hint waits for all to be cached."""
        race, budget = self._engine.race, self._budget
        if self._engine.alone:
            return model.cp
        forbid_waste(model, race)
        if model.turns > _PLAIN_TURNS:
            with budget.paused():
                from kibitz.solver.touria.race import cpsat_bounds, search
            search.warm_up_database(race, budget)
            cpsat_bounds.add_bounds(model, race, model.cp)
            if search.is_compiled():
                widths = _BEAM_WIDTHS[: model.turns - _PLAIN_TURNS]
                line = search.beam_line(race, budget, model.turns, widths)
                if line and len(line) == model.turns:
                    for variable, value in cpsat_bounds.outline(model, race, line):
                        model.cp.add_hint(variable, value)
        return model.cp

    def _refute(self, *horizons: int) -> None:
        """A model has exactly its number of turns, so this says nothing of shorter lines."""
        self._refuted.update(horizons)
        while self._bound in self._refuted:
            self._bound += 1
