"""The two exact engines for the road problem: Lagrangian branch and bound, and CP-SAT."""
