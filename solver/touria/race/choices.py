"""Tables of the choices that `any` and free turns of towers give, for the rules of both kernels."""

from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np

from kibitz.games.touria.edition.tables import MAX_ANY
from kibitz.games.touria.rules.names import COLOURED, FACES, GOODS, TOWERS
from kibitz.solver.jit.decorators import Array, Struct

MOST_TURNS = len(TOWERS) * (FACES - 1)  # more turn a tower all the way round

GEM_CHOICES = [
    gems for count in range(MAX_ANY + 1) for gems in combinations_with_replacement(COLOURED, count)
]
TOWER_TURNS = sorted(product(range(FACES), repeat=len(TOWERS)), key=sum)
CHOICES = [
    ("any_gems", "i2", (len(GEM_CHOICES), len(GOODS))),
    ("any_from", "i2", MAX_ANY + 2),  # the choices of n gems are those from here to that of n + 1
    ("tower_turns", "u1", (len(TOWER_TURNS), len(TOWERS))),  # how often each tower is turned
    ("total_turns", "u1", len(TOWER_TURNS)),  # and all together, which never falls
    ("turns_within", "i2", MOST_TURNS + 1),  # how many of them need no more turns than so many
]


@cache
def _tables() -> list[Array]:
    sizes, turns = list(map(len, GEM_CHOICES)), list(map(sum, TOWER_TURNS))
    return [
        np.array([[gems.count(good) for good in GOODS] for gems in GEM_CHOICES]),
        np.searchsorted(sizes, range(MAX_ANY + 2)),
        np.array(TOWER_TURNS),
        np.array(turns),
        np.searchsorted(turns, range(MOST_TURNS + 1), "right"),
    ]


def pack_choices(rules: Struct) -> None:
    for (name, _, _), table in zip(CHOICES, _tables(), strict=True):
        rules[name] = table
