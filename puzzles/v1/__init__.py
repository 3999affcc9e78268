"""The first generator. It is frozen: a change to what it makes would change published puzzles.

A puzzle follows from its seed, the rules, and the code in this package. The solver is reached only
through `oracle.py`, and moves are ordered only by `ordering.py`.
"""
