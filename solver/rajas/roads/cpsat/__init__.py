"""The road problem by CP-SAT."""
