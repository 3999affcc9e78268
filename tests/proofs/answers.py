"""Prints an answer of every search. With KIBITZ_CHECKED=1 it must print the same."""

import kibitz
from kibitz.games.core.dice import Dice

for kind in "touria-race", "rajas-roads", "rajas-combo":
    solution = kibitz.solve(kibitz.example(kind), "search", workers=2)
    print(kind, solution.status, solution.value)

rolled = kibitz.derive(kibitz.new("rajas", 2, 1), pieces="curve", rolls=6)
print("rolls", kibitz.solve(rolled, workers=2).value)

for game, players in ("touria", 1), ("touria", 2), ("touria", 4), ("rajas", 2), ("rajas", 5):
    position, dice = kibitz.new(game, players, seed=1), Dice(1)
    for _ in range(40):
        if position.shares is None:
            found = kibitz.best(position, 1, nodes=200, workers=1).moves[0]
            print(game, players, found.move, f"{found.value:.2f}")
            position = position.play(found.move).deal(dice)[0]
