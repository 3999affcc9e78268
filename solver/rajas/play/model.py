"""What the player believes: rough worths read off an edition, and the fitted weights."""

import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import resources
from statistics import fmean
from typing import Any

import numpy as np

from kibitz.games.io.schema import MAX_LIST
from kibitz.games.rajas.edition import Edition
from kibitz.games.rajas.edition_file import MAX_BUILDINGS, MAX_RIVER
from kibitz.games.rajas.province import Prize
from kibitz.solver.core.jit import Struct
from kibitz.solver.rajas.play.rules import RULES, rules_of
from kibitz.solver.rajas.play.state import CELLS, TASKS

HORIZON = 28  # a player with more turns left than this plans for this many

# The order in which `features.describe` writes them.
FEATURE_NAMES = (
    *("unit", "fame_bonuses", "money_bonuses", "karma_held", "karma_left", "karma_fame"),
    *("first_goods", "second_goods", "more_goods", "next_prices", "free_boxes", "tent"),
    *("tent_in_stock", "next_die", "river_left", "river_near", "ahead", "behind"),
    *("mogul", "maharani", "merchant", "raja", "builder", "portuguese", "persons_gone", "groups"),
    *("levels", "buildings_left", "markets_left", "upgrade_bonus", "one_end", "three_ends"),
    *("best_end", "second_end", "all_ends", "beyond_ends", "beside_roads", "best_edge", "edges"),
)
FEATURES = len(FEATURE_NAMES)

# Rough worths, in units: a unit is the width of a money space, or half that of a fame space.
_WORTH = {
    **{"karma": 1.0, "tea": 1.2, "silk": 1.2, "spice": 1.2, "goods": 1.4, "sell": 1.3},
    **{"straight": 3.5, "curve": 3.5, "halves": 4.5, "half": 1.5, "upgrade": 3.0, "palace": 4.5},
    **{"mogul": 4.0, "maharani": 3.0, "merchant": 1.4, "portuguese": 3.0},
}
_FADING = 0.93  # of a bonus on a track, for each unit of width that it lies ahead

# The greedy player's weights, set by hand. They fade over its last turns.
_BY_HAND = {
    **{"first_goods": 0.55, "second_goods": 0.45, "more_goods": 0.25, "tent": 0.5},
    **{"karma_left": 0.7, "river_left": 4.0, "groups": 0.5, "levels": 0.25, "upgrade_bonus": 0.5},
    **{"one_end": 1.5, "three_ends": 0.5, "best_end": 0.3, "best_edge": 0.3},
    **{"fame_bonuses": 0.5, "money_bonuses": 0.5},
}
_FADING_TURNS = 6

# The spread is fitted on the quick player's games, but careful players turn more games round.
# These two were chosen to fit the results of two searching players.
_CARE = 1.7  # times the square of the spread
HASTE = 10.0  # is added to that square for each turn that a seat played quickly

MODEL = np.dtype(
    [
        ("unit", "f8"),
        ("fame", "f8"),  # the mean width of a space
        ("money", "f8"),
        ("prize", "f8", RULES["prizes"].shape),
        ("task", "f8", len(TASKS)),
        ("fame_bonuses", "f8", MAX_LIST + 1),  # ahead of each space
        ("money_bonuses", "f8", MAX_LIST + 1),
        ("space", "f8", MAX_RIVER + 3),  # the yield of each space of the river
        ("next_die", "f8", MAX_RIVER + 1),  # and of a blue die rolled there, on average
        ("cell_edges", "f8", CELLS),  # the best prize at a cell's edges
        ("buildings", "i8", MAX_BUILDINGS),  # sets of cells
        ("markets", "i8"),
        ("weights", "f8", (HORIZON + 1, FEATURES)),  # by the turns left
        ("spread", "f8", 2),  # its square in units: at the end, and more for each turn left
        ("initiative", "f8"),  # in units: the worth of being next to pick
    ]
)


@cache
def fitted() -> Mapping[str, Any]:
    text = resources.files(__package__).joinpath("weights.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)


@lru_cache(maxsize=32)
def fitted_model(edition: Edition, players: int) -> Struct:
    model, table = hand_model(edition), fitted()
    model["weights"][1:] = np.transpose([table["weights"][name] for name in FEATURE_NAMES])
    *model["spread"], model["initiative"] = table["chances"][str(players)]
    model["spread"] *= _CARE
    return model


def hand_model(edition: Edition) -> Struct:
    model, rules = np.zeros(1, MODEL)[0], rules_of(edition)
    fame, money = fmean(edition.fame.widths), fmean(edition.money.widths)
    unit = (fame / 2 + money) / 2
    each = {what: unit * worth for what, worth in _WORTH.items()} | {"fame": fame, "money": money}

    def worth(prize: Prize) -> float:
        return sum(each[what] * amount for what, amount in prize)

    model["unit"], model["fame"], model["money"] = unit, fame, money
    model["task"] = [each[task.kind] * (task.most or 1) if task else 0 for task in TASKS]
    prizes = rules["prizes"]
    model["prize"] = prizes["bonuses"] @ model["task"][: prizes["bonuses"].shape[1]]
    model["prize"] += prizes["goods"].sum(axis=1) * each["tea"]
    model["prize"] += sum(prizes[what] * each[what] for what in ("fame", "money", "karma"))
    for name, track in (("fame", edition.fame), ("money", edition.money)):
        reach = np.array(track.reach)
        for space, prize in track.prizes:
            fading = _FADING ** ((reach[space] - reach[:space]) / unit)
            model[f"{name}_bonuses"][:space] += worth(prize) * fading
    faces, ahead = edition.faces("blue"), dict[str, float]()
    for ship, (symbol, prize) in reversed(list(enumerate(edition.river))):
        model["space"][ship + 1] = ahead[symbol] = worth(prize)
        model["next_die"][ship] = fmean(ahead.get(face, 0) for face in faces)
    model["cell_edges"] = model["prize"][rules["edge_prize"][:-1]].reshape(CELLS, 4).max(axis=1)
    bits = np.int64(1) << np.arange(CELLS)
    model["buildings"] = [bits[rules["building"] == kind].sum() for kind in range(MAX_BUILDINGS)]
    model["markets"] = bits[rules["market"] > 0].sum()
    fading = np.minimum(np.arange(HORIZON + 1) / _FADING_TURNS, 1)
    model["weights"] = np.outer(fading, [_BY_HAND.get(name, 0) for name in FEATURE_NAMES])
    return model
