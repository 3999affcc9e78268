"""The race by CP-SAT: one model for each horizon (number of turns), from one upward."""

import math
from collections.abc import Callable
from contextlib import suppress

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.notation import Turn
from kibitz.models.conditions import require
from kibitz.models.race.model import MAX_TURNS, RaceModel
from kibitz.models.running import Run, Status
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.solution import Finding
from kibitz.solver.touria.race.cpsat_dominance import forbid_waste

# Clause learning does the work here. The linear relaxation, each kind of presolve and further
# workers were all measured to cost more than they save.
_WORKERS = 1
_SETTINGS: dict[str, object] = {
    "linearization_level": 0,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
    "new_linear_propagation": False,
    "boolean_encoding_level": 0,
    "also_bump_variables_in_conflict_reasons": True,
}

_PLAIN_TURNS = 3  # so short a horizon is solved sooner than the kernels would load
_BEAM_WIDTHS = 30, 300, 3000  # for the hint
_PROOF_SHARE = 0.5  # of the time limit, spent on lower bounds before looking for any line
_FINDING_SHARE = 0.7  # of the time that is then left, spent looking for one
_EXTRA_TURNS = (2, 4, 8)  # turns beyond the bound; finding a line is easier than refuting one


def solve(
    race: Race,
    budget: Budget,
    constrain: Callable[[RaceModel], object] | None = None,
    alone: bool = False,
) -> Finding:
    """`constrain` is called with every model before it is solved.

    `alone` leaves out all that it shares with the search, so that each can check the other.
    """
    if race.won:
        raise KibitzError("the race is already won, so it has no turn to constrain")
    return _HorizonSearch(race, budget, constrain, alone).solve()


class _HorizonSearch:
    def __init__(
        self,
        race: Race,
        budget: Budget,
        constrain: Callable[[RaceModel], object] | None,
        alone: bool,
    ) -> None:
        self._alone = alone
        self._race = race
        self._budget = budget
        self._constrain = constrain
        self._bound = 1  # the first horizon that is not refuted
        self._line: list[Turn] | None = None
        self._refuted: set[int] = set()
        self._branches = 0

    def solve(self) -> Finding:
        self._prove(self._after(_PROOF_SHARE))
        if not self._done:
            self._find_line(self._after(_FINDING_SHARE))
            self._prove(math.inf)
        reason = None
        if self._bound > MAX_TURNS:
            reason = tr(
                "no line has {most} turns or fewer, and CP-SAT looks no further", most=MAX_TURNS
            )
        proved = self._line is not None and self._done
        return Finding(self._line, self._bound, proved, reason, self._branches)

    @property
    def _done(self) -> bool:
        return self._bound == (len(self._line) if self._line else MAX_TURNS + 1)

    def _after(self, share: float) -> float:
        """The time on the budget's clock at which this share of what is left is spent."""
        return self._budget.spent + share * self._budget.left

    def _prove(self, until: float) -> None:
        while not self._done and self._try(self._bound, until) != "unknown":
            pass

    def _find_line(self, until: float) -> None:
        """Look for any line, then for shorter ones."""
        for tried, ahead in enumerate(_EXTRA_TURNS):
            now = self._budget.spent
            if not self._line and self._bound + ahead <= MAX_TURNS:
                self._try(self._bound + ahead, now + (until - now) / (len(_EXTRA_TURNS) - tried))
        while self._line and len(self._line) > self._bound + 1:
            if self._try(len(self._line) - 1, until) in ("infeasible", "unknown"):
                break

    def _try(self, turns: int, until: float) -> Status:
        """Solve one horizon, and keep what it shows."""

        def checkpoint() -> None:
            if self._budget.over or self._budget.spent >= until:
                raise OutOfTimeError

        status: Status = "unknown"
        with suppress(OutOfTimeError):
            checkpoint()
            upper = len(self._line) if self._line else None
            self._budget.report(f"trying to finish by turn {turns}", self._bound, upper)
            model = RaceModel(self._race, turns, checkpoint=checkpoint)
            if self._constrain:
                require(model.cp, self._constrain(model))
            elif not self._alone:
                forbid_waste(model, self._race)
            if turns > _PLAIN_TURNS and not self._alone:
                self._add_from_search(model)
            checkpoint()
            run = Run(model.cp, _WORKERS, **_SETTINGS)
            [status] = self._budget.run([run.solve], run.stop, until - self._budget.spent)
            self._branches += run.solver.num_branches
            if status == "infeasible":
                self._refute(turns)
            elif status != "unknown":
                self._line = model.line(run.solver)
        return status

    def _add_from_search(self, model: RaceModel) -> None:
        """The bounds need one small kernel. The hint needs them all, so it waits for the cache."""
        with self._budget.paused():
            from kibitz.solver.touria.race import cpsat_bounds, search
        search.warm_up_database(self._race, self._budget)
        cpsat_bounds.add_bounds(model, self._race)
        if search.is_compiled() and not model.cp.proto.solution_hint.vars:
            line = search.beam_line(
                self._race, self._budget, model.turns, _BEAM_WIDTHS[: model.turns - _PLAIN_TURNS]
            )
            if line and len(line) == model.turns:
                cpsat_bounds.add_hint(model, self._race, line)

    def _refute(self, turns: int) -> None:
        """A model has exactly its number of turns, so this says nothing of shorter lines."""
        self._refuted.add(turns)
        while self._bound in self._refuted:
            self._bound += 1
