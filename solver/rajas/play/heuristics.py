"""Rough values of an edition's prizes, set by hand, from which the network's features are made.

They are in units of one money space, or half a fame space, so they mean the same on any sheet.
"""

from functools import lru_cache
from statistics import fmean
from typing import Any

import numpy as np

from kibitz.games.io.checking import MAX_LIST
from kibitz.games.rajas.edition.file import MAX_BUILDINGS, MAX_RIVER
from kibitz.games.rajas.rules.edition import Edition
from kibitz.games.rajas.rules.names import ANY, GOODS
from kibitz.games.rajas.rules.province import ONE_OF, PER, Prize
from kibitz.games.rajas.rules.tasks import Task
from kibitz.solver.jit.decorators import Struct, new_struct
from kibitz.solver.rajas.play.rules import RULES, rules_of
from kibitz.solver.rajas.play.state import BONUSES, CELLS, CHOICE, TASKS, VOYAGE

_VALUES = {
    **{"karma": 1.0, "tea": 1.2, "silk": 1.2, "spice": 1.2, "goods": 1.4, "sell": 1.3},
    **{"straight": 3.5, "curve": 3.5, "halves": 4.5, "half": 1.5, "upgrade": 3.0, "palace": 4.5},
    **{"sail": 1.5},
    **{"mogul": 4.0, "maharani": 3.0, "merchant": 1.4, "portuguese": 3.0},
}
_USUAL_COUNT = 3  # for a bonus that is given per karma, upgrade or market
_FADING = 0.88  # of a bonus on a track, for each unit that it lies ahead
# The tasks that have features of their own. Other sales count as sales of any goods.
_KINDS = (ANY, *GOODS)
FEATURED_TASKS = [
    *TASKS[:VOYAGE],
    *(task for task in TASKS[BONUSES:] if task and task.goods in _KINDS),
]

_HEURISTICS = np.dtype(
    [
        ("per_width", "f8"),  # units in a width of 1
        ("fame", "f8"),  # of one space
        ("money", "f8"),
        ("prize", "f8", RULES["prizes"].shape),
        ("task", "f8", len(TASKS)),
        ("task_feature", "i8", len(TASKS)),
        ("sale", "i8", (len(TASKS), 2)),  # its row of goods, or -1 for any; and how many
        ("fame_bonuses", "f8", MAX_LIST + 1),  # ahead of each space
        ("money_bonuses", "f8", MAX_LIST + 1),
        ("space", "f8", MAX_RIVER + 3),  # the yield of each space of the river
        ("next_die", "f8", MAX_RIVER + 1),  # and of a blue die rolled there, on average
        ("cell_edges", "f8", CELLS),  # the best prize at a cell's edges
        ("buildings", "i8", MAX_BUILDINGS),  # sets of cells
    ]
)
_TABLE_RULES = np.dtype(
    [
        *((name, RULES[name]) for name in RULES.names or ()),
        ("fitted", "i8"),  # whether the weights were trained on this edition
        ("heuristics", _HEURISTICS, (1,)),
    ],
    align=True,
)


@lru_cache(maxsize=64)
def table_rules(edition: Edition, players: int, fitted: bool) -> Struct:
    rules, plain = new_struct(_TABLE_RULES), rules_of(edition, players)
    for name in RULES.names or ():
        rules[name] = plain[name]
    rules["fitted"] = fitted
    _write(rules["heuristics"][0], plain, edition)
    return rules


def _write(rough: Struct, rules: Struct, edition: Edition) -> None:
    fame, money = fmean(edition.fame.widths), fmean(edition.money.widths)
    unit = (fame / 2 + money) / 2
    each = _VALUES | {"fame": fame / unit, "money": money / unit}

    def value(prize: Prize) -> float:
        return sum(part(what, amount) for what, amount in prize)

    def part(what: str, amount: Any) -> float:
        if what == ONE_OF:
            return max(map(value, amount))
        if what == PER:
            return _USUAL_COUNT * value((("fame", amount.fame), ("money", amount.money)))
        return float(each[what] * amount)

    rough["per_width"], rough["fame"], rough["money"] = 1 / unit, each["fame"], each["money"]
    for at, task in enumerate(TASKS):
        like = task if task in FEATURED_TASKS else Task("sell", task.most if task else 0)
        if task:
            rough["task"][at] = each[task.kind] * (task.most or 1)
            rough["task_feature"][at] = FEATURED_TASKS.index(like) if like in FEATURED_TASKS else 0
            rough["sale"][at] = _KINDS.index(like.goods if like else ANY) - 1, task.most
    for at, choice in enumerate(edition.choices, CHOICE):
        rough["task"][at] = part(ONE_OF, choice.options)
    prizes = rules["prizes"]
    rough["prize"] = prizes["bonuses"] @ rough["task"][: prizes["bonuses"].shape[1]]
    rough["prize"] += prizes["goods"].sum(axis=1) * each["tea"]
    rough["prize"] += sum(prizes[what] * each[what] for what in ("fame", "money", "karma"))
    for name, track in (("fame", edition.fame), ("money", edition.money)):
        reach = np.array(track.reach)
        for space, prize in track.prizes:
            fading = _FADING ** ((reach[space] - reach[:space]) / unit)
            rough[f"{name}_bonuses"][:space] += value(prize) * fading
    faces, ahead = edition.faces("blue"), dict[str, float]()
    for ship, (symbol, prize) in reversed(list(enumerate(edition.river))):
        rough["space"][ship + 1] = ahead[symbol] = value(prize)
        rough["next_die"][ship] = fmean(ahead.get(face, 0) for face in faces)
    rough["cell_edges"] = rough["prize"][rules["edge_prize"][:-1]].reshape(CELLS, 4).max(axis=1)
    bits = np.int64(1) << np.arange(CELLS)
    rough["buildings"] = [bits[rules["building"] == kind].sum() for kind in range(MAX_BUILDINGS)]
