"""What the public models share: conditions, objectives, reading a line, and files."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Real

from ortools.sat.python.cp_model import (
    FEASIBLE,
    OPTIMAL,
    BoundedLinearExpression,
    Constraint,
    CpModel,
    CpSolver,
    CpSolverSolutionCallback,
    IntVar,
    LinearExpr,
    NotBooleanVariable,
)

from kibitz.games.core.arguments import as_path, as_whole, plain
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.position import Move
from kibitz.games.core.words import Vocabulary, quoted
from kibitz.games.io.files import write_whole
from kibitz.models.linear import LinearProgram
from kibitz.models.naming import file_names
from kibitz.models.running import Run

Reader = Callable[[IntVar], int]  # a variable's value in a solution
Checkpoint = Callable[[], None]  # called often while a model is built; may raise to abandon it


def total(terms: Iterable[LinearExpr | int]) -> LinearExpr:
    return LinearExpr.sum(list(terms))


class Model(ABC):
    cp: CpModel

    @abstractmethod
    def read(self, value_of: Reader) -> Sequence[Move]:
        """The line of a solution."""

    @abstractmethod
    def positions(self) -> list[IntVar]:
        """Variables whose values decide the positions that a line passes through."""

    def require(self, condition: object) -> None:
        """Add a comparison, a literal or a truth value, or each of several.

        None and a `Constraint` come from a function that has added its own.
        """
        condition = plain(condition)
        if isinstance(condition, BoundedLinearExpression | bool):
            self.cp.add(condition)
        elif isinstance(condition, NotBooleanVariable) or (
            isinstance(condition, IntVar) and condition.is_boolean
        ):
            self.cp.add_bool_or([condition])
        elif isinstance(condition, Iterable) and not isinstance(condition, str | bytes):
            for part in condition.values() if isinstance(condition, Mapping) else condition:
                self.require(part)
        elif not (condition is None or isinstance(condition, Constraint)):
            raise KibitzError(
                f"a constraint returned {quoted(condition)}, which is no condition;"
                " return a comparison, a literal or a list of them, or add them to model.cp"
            )

    def objective(self, returned: object) -> LinearExpr:
        """What a user's objective returned, checked."""
        if (number := as_whole(returned)) is not None:
            return LinearExpr.constant(number)
        if not isinstance(returned, LinearExpr):
            raise KibitzError(
                "an objective must return an expression, such as model.paid('gold'),"
                f" not {quoted(returned)}; for several, give a list of functions"
            )
        if not returned.is_integer():
            raise KibitzError("an objective must have whole weights, so that it can be proved")
        return returned

    def line(self, solver: CpSolver | CpSolverSolutionCallback | Mapping[str, float]) -> list[Move]:
        """The moves of a solution of `cp`.

        It may come from a solver, a solution callback, or the values of an export's variables.
        """
        if isinstance(solver, Mapping):
            solver = self._solver_for(solver)
        if not isinstance(solver, CpSolver | CpSolverSolutionCallback):
            raise KibitzError(
                "a line is read from a CpSolver, a solution callback or a dict of values,"
                f" not {quoted(solver)}"
            )
        try:
            response = solver.response_proto
        except RuntimeError:
            raise KibitzError("the solver has not run yet: call solver.solve(model.cp)") from None
        values = list(response.solution)
        if response.status not in (OPTIMAL, FEASIBLE) or len(values) != len(
            self.cp.proto.variables
        ):
            raise KibitzError("the solver holds no solution of this model, as it is now")
        return list(self.read(lambda variable: values[variable.index]))

    def _solver_for(self, values: Mapping[str, float]) -> CpSolver:
        """Solvers leave out what is 0, and their whole numbers are only nearly so."""
        fixed = self.cp.clone()
        for index, name in enumerate(file_names(fixed)):
            if not isinstance(value := values.get(name, 0), Real) or not abs(value) < 1e18:
                raise KibitzError(f"the value of {name} must be a number, not {quoted(value)}")
            fixed.add(fixed.get_int_var_from_proto_index(index) == round(value))
        if (run := Run(fixed, 1)).solve() != "optimal":
            raise KibitzError("these values are no solution of this model")
        return run.solver

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write `cp` for another solver: as .lp or .mps, or in CP-SAT's own .pbtxt."""
        file = as_path(path) if isinstance(path, str | os.PathLike) else None
        if file is None or (suffix := file.suffix.lower()) not in (".lp", ".mps", ".pbtxt"):
            raise KibitzError(f"a model's file ends in .lp, .mps or .pbtxt, unlike {quoted(path)}")
        linear = suffix != ".pbtxt"
        write_whole(
            file, LinearProgram(self.cp).text(suffix == ".mps") if linear else str(self.cp.proto)
        )


def number(name: str, value: object, least: int, most: int) -> int:
    if (whole := as_whole(value)) is None or not least <= whole <= most:
        raise KibitzError(
            f"{name} must be a whole number from {least} to {most}, not {quoted(value)}"
        )
    return whole


def word(words: Vocabulary, typed: object) -> str:
    try:
        return words.read(typed)
    except ValueError as error:
        raise KibitzError(str(error)) from None
