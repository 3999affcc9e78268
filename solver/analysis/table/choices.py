"""The choices of a decision at the table: its moves, merged by where they lead."""

from collections.abc import Iterable

import numpy as np

from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.core.options import Option, options_of
from kibitz.solver.jit.decorators import Array
from kibitz.solver.search.engine import Engine


class Choices:
    """The different positions that all moves, or the `named` ones, lead to."""

    def __init__(
        self, engine: Engine, position: TablePosition, named: Iterable[Move | str] | None
    ) -> None:
        self._engine, self._position = engine, position
        self.root = engine.compiled.encode(position)
        self._states = self.root[:0]
        self._index: dict[bytes, int] = {}
        self._codes: list[list[int]] = []
        self._options: dict[int, Option[TablePosition]] = {}
        if named is None:
            self._list(lean=True)
            self.sensible = len(self)  # those after these only waste something
            self.complete = self._list(lean=False)
        else:
            for option in options_of(position, named):
                self._options[self._add(self._state(option.after))] = option
            self.sensible, self.complete = len(self), True

    def __len__(self) -> int:
        return len(self._index)

    @property
    def states(self) -> Array:
        if len(self._states) != len(self):
            self._states = np.frombuffer(bytearray().join(self._index), self.root.dtype)
        return self._states

    def find(self, move: Move) -> int:
        """The choice that a legal move makes. It is added if it was not listed."""
        after = self._position.play(move)
        at = self._add(self._state(after))
        if not self._codes[at]:
            self._options.setdefault(at, Option(move, [], after))
        return at

    def name(self, at: int, move: Move) -> None:
        """Let this move stand for the others of its choice."""
        self._options[at] = self.option(at)._replace(move=move)

    def option(self, at: int) -> Option[TablePosition]:
        """The shortest move to write stands for the rest."""
        if at not in self._options:
            decode, codes = self._engine.compiled.decode, self._codes[at]
            moves = dict.fromkeys(decode(self._position, code) for code in codes)
            first, *same = sorted(moves, key=lambda move: len(str(move)))
            self._options[at] = Option(first, same, self._position.play(first))
            if self._index.get(self._state(self._options[at].after)) != at:
                raise AssertionError(f"the kernels and the referee disagree about {first}")
        return self._options[at]

    def _state(self, position: TablePosition) -> bytes:
        return bytes(self._engine.compiled.encode(position))

    def _add(self, state: bytes) -> int:
        at = self._index.setdefault(state, len(self._index))
        if at == len(self._codes):
            self._codes.append([])
        return at

    def _list(self, lean: bool) -> bool:
        codes, states, complete = self._engine.successors(self.root, lean)
        found: dict[int, list[int]] = {}
        for code, state in zip(
            codes.tolist(), states.view(f"V{states.itemsize}").tolist(), strict=True
        ):
            found.setdefault(self._add(state), []).append(code)
        for at, group in found.items():
            self._codes[at] = group
        return complete
