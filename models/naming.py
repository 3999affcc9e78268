"""Names for variables that people can read and that LP files allow: t2.sword(nw)."""

import re
from collections.abc import Hashable
from functools import lru_cache

from ortools.sat.python.cp_model import CpModel, IntVar

_LONGEST = 200  # LP files allow 255


class NamingModel(CpModel):
    """Puts `scope` before the name of each new variable."""

    scope = ""

    def new_bool_var(self, name: str) -> IntVar:
        return super().new_bool_var(self.scope + name)

    def new_int_var(self, lb: int, ub: int, name: str) -> IntVar:  # type: ignore[override]
        return super().new_int_var(lb, ub, self.scope + name)

    def new_constant(self, value: int) -> IntVar:  # type: ignore[override]
        constant = super().new_constant(value)
        constant.name = f"constant({value})"
        return constant


@lru_cache(maxsize=1 << 15)
def named(name: str, *values: Hashable) -> str:
    """A pair among the values counts as two."""
    pairs = (v if type(v) is tuple and len(v) == 2 else (v,) for v in values)
    return f"{name}({','.join(_label(part) for pair in pairs for part in pair)})"


def _label(value: object) -> str:
    value = getattr(value, "path", value)  # of a route
    if not isinstance(value, tuple) or type(value).__str__ is not tuple.__str__:
        return str(value).lower() if value is None or isinstance(value, bool) else str(value)
    fields = getattr(value, "_fields", [""] * len(value))
    parts = (
        field if part is True and field else field * isinstance(part, int) + _label(part)
        for field, part in zip(fields, value, strict=True)
        if part or not field
    )
    return ".".join(parts) or "none"


def file_names(cp: CpModel) -> list[str]:
    """For each variable a name of its own, in the letters that LP and MPS files allow."""
    names: dict[str, None] = {}
    for index, variable in enumerate(cp.proto.variables):
        name = re.sub(r"[^\w.,()]+|^(?![a-z])", "_", variable.name, flags=re.A | re.I)[:_LONGEST]
        while name in names:
            name += f"#{index}"
        names[name] = None
    return list(names)
