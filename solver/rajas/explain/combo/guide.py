"""The questions about a combo."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kibitz.games.core.position import Move
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.rules.choices import DONE
from kibitz.games.rajas.rules.events import Source
from kibitz.games.rajas.rules.marking import SheetMarker
from kibitz.games.rajas.rules.names import GOODS
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.rules.roads import Placement
from kibitz.solver.analysis.problem.guide import BaseGuide
from kibitz.solver.rajas.explain.combo import details as d


class ComboGuide(BaseGuide[Combo]):
    def effort(self, before: Combo, move: Move) -> int:
        if isinstance(move, Placement):
            return 1 + sum(arms.bit_count() for _, arms in move.arms)
        return 1 if move == DONE else 2

    def shared(self, line: Sequence[Move]) -> Iterator[d.Picks]:
        combo, turns = self.problem, self.problem.turns
        for at, die in enumerate(move.die for move in line if isinstance(move, Pick)):
            if others := tuple(other for other in turns[at] if other != die):
                without = self.value(replace(combo, turns=(*turns[:at], others, *turns[at + 1 :])))
                if without != self.solution.value:
                    yield d.Picks(str(die), at + 1 + bool(combo.work), without, die=die)

    def changes(self) -> Iterator[tuple[str, Combo]]:
        combo = self.problem
        for good in GOODS:
            marker = SheetMarker(combo.edition, combo.sheet, combo.work)
            marker.take(Source("goods"), good)
            # A full row could leave a waiting choice with nothing to choose.
            eased = replace(combo, sheet=marker.sheet)
            if eased != combo and eased.moves():
                yield str(d.OneMore(good)), eased
        if len(combo.turns) == 2 and combo.turns[0] != combo.turns[1]:
            yield str(d.DiceSwapped()), replace(combo, turns=combo.turns[::-1])
