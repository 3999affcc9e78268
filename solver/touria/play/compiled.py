"""Touria as a `CompiledGame`."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from kibitz.games.core.dice import Dice
from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.games.touria.edition.file import edition_of
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.names import ACTION_PLACES
from kibitz.games.touria.table.position import Touria
from kibitz.games.touria.table.setup import opening
from kibitz.games.touria.table.state import GOALS, SEATS
from kibitz.solver.jit.decorators import Array, Struct
from kibitz.solver.search.compiled import Game
from kibitz.solver.touria.play import steps
from kibitz.solver.touria.play.decoding import decode
from kibitz.solver.touria.play.features import FOR_THE_WIN, MARGIN_UNITS, margin, table_features
from kibitz.solver.touria.play.hand_features import LAYOUT, SUMMARY, hand_features, hand_key
from kibitz.solver.touria.play.rules import pack_rules
from kibitz.solver.touria.play.state import STATE, encode
from kibitz.solver.touria.play.walk_features import walk_features

_TRAINED_TABLES = (2, 2, 2, 2, 2, 2, 2, 3, 3, 4, 4)
_PACE = 2.2  # of shortfall is made up in a turn, as in solo games on the house edition


class Compiled:
    game = Game(
        state=STATE,
        discount=0.96,  # a leader should hurry, since the game could go on for ever
        mover=steps.mover,
        starts_turn=steps.starts_turn,
        list_moves=steps.list_moves,
        play=steps.play,
        list_outcomes=steps.list_outcomes,
        apply_outcome=steps.apply_outcome,
        is_sampled=steps.is_sampled,
        winners=steps.winners,
        margin=margin,
        summary=SUMMARY,
        holdings_key=hand_key,
        holdings_features=hand_features,
        table_features=table_features,
        move_features=walk_features,
    )
    layout, lead_unit, lead_step = LAYOUT, "turns", 0.4
    systematic_error, playout_error = 0.055, 0.01
    shipped = Path(__file__).parent

    def __init__(self, position: Touria) -> None:
        self.players = len(position.players)
        self.name = "touria_solo" if position.solo else "touria"
        self._position = position

    @property
    def edition_name(self) -> str:
        return self._position.edition.name

    def rules(self, fitted: bool) -> Struct:
        position = self._position
        return pack_rules(position.edition, position.goal, position.sides, fitted)

    def encode(self, position: TablePosition) -> Array:
        assert isinstance(position, Touria)
        return encode(position)

    def decode(self, position: TablePosition, code: int) -> Move:
        assert isinstance(position, Touria)
        return decode(position, code)

    def leads(self, margins: Array) -> Array:
        ahead = np.arctanh(np.clip(margins, -0.99999, 0.99999)) * MARGIN_UNITS
        return (ahead - np.clip(ahead, -FOR_THE_WIN, FOR_THE_WIN)) / _PACE

    def is_edition(self, written: str | Mapping[str, Any]) -> bool:
        own = self._position.edition
        return replace(edition_of(written, Path()), name=own.name, layout=own.layout) == own

    def openings(self, dice: Dice, count: int, shuffled: bool) -> list[TablePosition]:
        edition = _shuffled(self._position.edition, dice) if shuffled else self._position.edition
        players, goal = dice.choice(_TRAINED_TABLES), dice.choice((*GOALS, max(GOALS)))
        players = 1 if self._position.solo else players
        sides = SEATS if dice.below(3) else dice.shuffled(SEATS)
        seats = sorted(sides[:players], key=SEATS.index)
        return [opening(edition, seats, goal, dice) for _ in range(count)]


def _shuffled(edition: Edition, dice: Dice) -> Edition:
    """Another box of the same parts: the places change about on the map and on the towers."""
    on_map, on_towers = (
        dict(zip(ACTION_PLACES, dice.shuffled(ACTION_PLACES), strict=True)) for _ in range(2)
    )
    return replace(
        edition,
        free_steps=max(edition.free_steps + dice.choice((-1, 0, 0, 1)), 0),
        refill_below=dice.choice((edition.refill_below, 1, 2)),
        roads=tuple((on_map.get(a, a), on_map.get(b, b)) for a, b in edition.roads),
        towers=tuple(tuple(dice.shuffled(map(on_towers.__getitem__, t))) for t in edition.towers),
    )
