"""Explanations for The Dice Charmers."""

# So that any fact of this package can be worded, even one that comes from a pickle.
from kibitz.solver.rajas.explain import table_wording  # noqa: F401
