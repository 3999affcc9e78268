"""Explaining the combo."""

# So that any fact of this package can be worded, even one that comes from a pickle.
from kibitz.solver.rajas.explain.combo import wording  # noqa: F401
