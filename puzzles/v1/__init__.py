"""The first generator. It is frozen: a change to what it makes would change past puzzles.

All that it decides follows from our own dice, from its own players on the referee, and from proved
facts. Nothing follows from a clock, an engine's effort, or which best line an engine returns.
"""
