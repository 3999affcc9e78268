"""The Dice Charmers as a `CompiledGame`."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from kibitz.games.core.dice import Dice
from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.games.rajas.edition.file import edition_of
from kibitz.games.rajas.rules.edition import Edition, Track
from kibitz.games.rajas.rules.province import CLOSED, RESIDENCE
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.rajas.table.setup import opening
from kibitz.solver.jit.decorators import Array, Struct
from kibitz.solver.rajas.play import steps
from kibitz.solver.rajas.play.decoding import decode
from kibitz.solver.rajas.play.features import MARGIN_UNITS, margin, table_features
from kibitz.solver.rajas.play.heuristics import table_rules
from kibitz.solver.rajas.play.last_turn import SCRATCH, finish_turn
from kibitz.solver.rajas.play.sheet_features import LAYOUT, SUMMARY, sheet_features, sheet_key
from kibitz.solver.rajas.play.state import STATE, encode
from kibitz.solver.search.compiled import Game

_TRAINED_TABLES = (2, 2, 2, 2, 3, 4, 4, 5)


class Compiled:
    game = Game(
        state=STATE,
        discount=1.0,  # the tracks cross in the end, whatever is played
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
        holdings_key=sheet_key,
        holdings_features=sheet_features,
        table_features=table_features,
        finish_turn=finish_turn,
        scratch=SCRATCH,
    )
    name, lead_unit = "rajas", "points"
    layout = LAYOUT
    systematic_error, playout_error = 0.12, 0.045
    shipped = Path(__file__).parent

    def __init__(self, position: Rajas) -> None:
        self.players = len(position.sheets)
        self._edition = position.edition

    @property
    def edition_name(self) -> str:
        return self._edition.name

    def rules(self, fitted: bool) -> Struct:
        return table_rules(self._edition, self.players, fitted)

    def encode(self, position: TablePosition) -> Array:
        assert isinstance(position, Rajas)
        return encode(position)

    def decode(self, position: TablePosition, code: int) -> Move:
        assert isinstance(position, Rajas)
        return decode(self._edition, code, position.draft.rerolled is not None)

    @property
    def _unit(self) -> float:
        """The points in a unit of the heuristics."""
        return 1 / float(self.rules(True)["heuristics"][0]["per_width"])

    @property
    def lead_step(self) -> float:
        return 2 * self._unit

    def leads(self, margins: Array) -> Array:
        return np.arctanh(np.clip(margins, -0.99999, 0.99999)) * MARGIN_UNITS * self._unit

    def is_edition(self, written: str | Mapping[str, Any]) -> bool:
        return replace(edition_of(written, Path()), name=self._edition.name) == self._edition

    def openings(self, dice: Dice, count: int, shuffled: bool) -> list[TablePosition]:
        edition = _shuffled(self._edition, dice) if shuffled else self._edition
        players = dice.choice(_TRAINED_TABLES)
        return [opening(edition, players, dice) for _ in range(count)]


def _shuffled(edition: Edition, dice: Dice) -> Edition:
    """Another sheet of the same parts, with a shorter or longer way round."""
    province, fixed = edition.province, (RESIDENCE, CLOSED)
    marks = dice.shuffled(mark for row in province.rows for mark in row if mark not in fixed)
    rows = ("".join(m if m in fixed else marks.pop() for m in row) for row in province.rows)
    prizes = dice.shuffled(edge.prize for edge in province.edges)
    edges = (edge._replace(prize=prizes.pop()) for edge in province.edges)
    river = tuple(dice.shuffled(edition.river))
    cut = 3 * dice.below(2)

    def moved(track: Track) -> Track:
        spaces = dice.shuffled(range(1, len(track.widths) * 2 // 3 + 1))
        found = zip(spaces, (prize for _, prize in track.prizes), strict=False)
        return replace(track, prizes=tuple(sorted(found)))

    return replace(
        edition,
        province=replace(province, rows=tuple(rows), edges=tuple(edges)),
        river=river[: len(river) - len(river) * cut // 10],
        prices=tuple(
            tuple(max(price + shift, 1) for price in row)
            for row in dice.shuffled(edition.prices)
            for shift in [dice.below(4) - 2]
        ),
        fame=moved(edition.fame),
        money=moved(edition.money),
        way_round=max(edition.way_round * (70 + dice.below(41)) // 100, 1),
    )
