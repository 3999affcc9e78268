"""Explaining the race."""

# So that any fact of this package can be worded, even one that comes from a pickle.
from kibitz.solver.touria.explain import solo_wording, table_wording, wording  # noqa: F401
