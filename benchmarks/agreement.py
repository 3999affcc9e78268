"""The two exact engines against each other, on random editions with every key."""

import argparse
import random
import sys
from collections import Counter
from pathlib import Path

from measuring import heading, row
from playing import on_all_cores
from second_opinion import second_opinion

import kibitz

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from support.playing import play_game, rare_edition

SECONDS = 2


def problem_of(game: str, seed: int) -> kibitz.Position:
    """From a position of a whole game: a race that is well on, or roads for four pieces."""
    rng, edition = random.Random(seed), rare_edition(game, seed)
    start = kibitz.new(game, 2, seed, edition=edition)
    positions = start.replay(play_game(game, 2, seed, 10**6, edition=edition))
    if game == "rajas":
        pieces = rng.choices(["straight", "curve", "halves", "half"], k=4)
        return kibitz.derive(rng.choice(positions[:60]), 1, pieces=pieces).problem
    walks = [position for position in positions if position.step.name == "walk"]
    table = kibitz.derive(rng.choice(walks[len(walks) // 3 :]), seed=seed).problem.to_dict()
    table["hand"]["items"] = rng.sample([name for name in edition["items"] if "rare" in name], 2)
    table["hand"] |= {"hearts": rng.randint(1, 4), "gold": rng.randint(0, 4)}
    return kibitz.load(
        table | {"goal": 5, "future": table["future"] | {"draws": [], "rolls": "red, black"}}
    )


def compare(game: str, seed: int) -> str:
    problem = problem_of(game, seed)
    one, other = kibitz.solve(problem, "search", SECONDS, 1), second_opinion(problem, SECONDS)
    for a, b in (one, other), (other, one):
        if None not in (a.lower, b.upper) and a.lower > b.upper:
            print(f"{game}, seed {seed}: {a.engine} has {a.lower}, {b.engine} {b.upper}")
            return "disagree"
    return "agree" if one.status == other.status == "optimal" else "open, with bounds that fit"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=100, help="of each")
    asked, faults = parser.parse_args(), 0
    heading()
    for game, name in ("touria", "Races"), ("rajas", "Road problems"):
        compare(game, 0)  # compiles
        found = Counter(on_all_cores(compare, [(game, seed) for seed in range(asked.cases)]))
        row(name, "; ".join(f"{count} {verdict}" for verdict, count in sorted(found.items())))
        faults += found["disagree"]
    sys.exit(faults > 0)
