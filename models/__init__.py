"""CP-SAT models of the single-player problems."""
