"""What a user's function returns, as constraints."""

from collections.abc import Iterable, Mapping

from ortools.sat.python.cp_model import (
    BoundedLinearExpression,
    Constraint,
    CpModel,
    IntVar,
    NotBooleanVariable,
)

from kibitz.games.core.arguments import plain
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.words import quoted


def require(cp: CpModel, condition: object) -> None:
    """Add a comparison, a literal or a truth value, or each of several.

    None and a `Constraint` come from a function that has added its own.
    """
    condition = plain(condition)
    if isinstance(condition, BoundedLinearExpression | bool):
        cp.add(condition)
    elif isinstance(condition, NotBooleanVariable) or (
        isinstance(condition, IntVar) and condition.is_boolean
    ):
        cp.add_bool_or([condition])
    elif isinstance(condition, Iterable) and not isinstance(condition, str | bytes):
        for part in condition.values() if isinstance(condition, Mapping) else condition:
            require(cp, part)
    elif not (condition is None or isinstance(condition, Constraint)):
        raise KibitzError(
            f"a constraint returned {quoted(condition)}, which is no condition;"
            " return a comparison, a literal or a list of them, or add them to model.cp"
        )
