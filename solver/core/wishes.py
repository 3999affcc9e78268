"""What a user asks of a line, beyond the problem itself."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.words import quoted
from kibitz.solver.core.budget import check_whole

Function = Callable[[Any], Any]  # of a CP-SAT model
Functions = Function | Mapping[str, Function] | list[Function] | tuple[Function, ...] | None

_MOST = 1 << 30


class Objective(NamedTuple):
    function: Function
    sign: int  # 1 to minimise, -1 to maximise
    name: str


@dataclass(frozen=True)
class Wishes:
    named: Mapping[str, Function] = field(default_factory=dict)
    unnamed: tuple[Function, ...] = ()
    objectives: tuple[Objective, ...] = ()
    within: int | None = None  # the worst value that is accepted
    several: bool = False  # the objectives came as several, and so do their values

    @classmethod
    def of(
        cls,
        constrain: object,
        minimize: object = None,
        maximize: object = None,
        within: object = None,
    ) -> Self:
        """From the arguments of `solve`."""
        constraints = _listed("constrain", constrain)
        named = dict(constraints) if isinstance(constrain, Mapping) else {}
        unnamed = () if named else tuple(function for _, function in constraints)
        objectives = [Objective(it, 1, name) for name, it in _listed("minimize", minimize)]
        objectives += [Objective(it, -1, name) for name, it in _listed("maximize", maximize)]
        limit = None if within is None else check_whole("within", within, 0, _MOST)
        listed = any(type(given) in (list, tuple) for given in (minimize, maximize))
        return cls(named, unnamed, tuple(objectives), limit, listed or len(objectives) > 1)

    @property
    def constrains(self) -> bool:
        return bool(self.named or self.unnamed)

    @property
    def needs_model(self) -> bool:
        return self.constrains or bool(self.objectives)

    def only(self, names: Collection[str]) -> Self:
        """With only these of the named constraints, and no objective."""
        named = {name: function for name, function in self.named.items() if name in names}
        return replace(self, named=named, objectives=())

    @staticmethod
    def doubt(cause: str) -> str:
        """Why a line of the best value is not proved optimal."""
        return tr("{cause} before the objective was proved", cause=cause)

    def add_to(self, model: Any) -> list[Any]:
        """Add the constraints. Gives an expression to minimise for each objective."""
        for function in self.unnamed:
            model.require(function(model))
        for name, function in self.named.items():
            try:
                model.require(function(model))
            except KibitzError as error:
                raise KibitzError(f"the constraint {quoted(name)}: {error}") from None
        return [sign * model.objective(function(model)) for function, sign, _ in self.objectives]


def _listed(argument: str, given: object) -> list[tuple[str, Function]]:
    """Each function with its name, which is empty unless they come in a dict."""
    pairs: list[tuple[Any, Any]] = [] if given is None else [("", given)]
    if isinstance(given, Mapping):
        pairs = list(given.items())
    elif isinstance(given, list | tuple) and not callable(given):
        pairs = [("", function) for function in given]
    for name, function in pairs:
        if not isinstance(name, str):
            raise KibitzError(f"in {argument}, a name must be text, not {quoted(name)}")
        if not callable(function):
            what = f"{argument}[{quoted(name)}]" if name else argument
            raise KibitzError(f"{what} must be a function of the model, not {quoted(function)}")
    return pairs
