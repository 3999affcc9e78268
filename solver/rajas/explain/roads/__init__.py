"""Explaining the road problem."""

# So that any fact of this package can be worded, even one that comes from a pickle.
from kibitz.solver.rajas.explain.roads import wording  # noqa: F401
