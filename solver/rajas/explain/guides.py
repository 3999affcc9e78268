"""The questions about a road problem and about a combo."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, cast

from kibitz.games.core.language import tr
from kibitz.games.core.position import Move
from kibitz.games.core.words import listing
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.roads.state import Gain
from kibitz.games.rajas.rules.choices import DONE
from kibitz.games.rajas.rules.edition import Die
from kibitz.games.rajas.rules.events import Source
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.marking import SheetMarker
from kibitz.games.rajas.rules.names import GOODS, say_name
from kibitz.games.rajas.rules.narrator import say_die
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.rules.roads import Placement
from kibitz.solver.analysis.problem.guide import BaseGuide
from kibitz.solver.core.solution import say_value
from kibitz.solver.explain.facts import Fact, Must, OnlyWay
from kibitz.solver.rajas.explain.aims import say_site, ways
from kibitz.solver.rajas.explain.exclusions import exclusions
from kibitz.solver.rajas.explain.prospects import pieces_to
from kibitz.solver.rajas.explain.stories import road_aims
from kibitz.solver.rajas.roads.variants import closing

_ARM = 1000
_POINT = 1000 * _ARM  # with targets, a higher score counts for more than any saving of arms


def _or_else(name: str, without: int | None) -> str:
    if without is None:
        return name
    return tr("{name} (else {value} at best)", name=name, value=without)


class Builds(Must):
    verb = "builds"

    @classmethod
    def say_all(cls, musts: Sequence[Self]) -> str:
        cells = listing(_or_else(must.name, must.without) for must in musts)
        return tr("Every best line builds in {cells}.", cells=cells)


@dataclass(frozen=True)
class Picks(Must):
    verb = "picks"
    die: Die = field(kw_only=True)

    @classmethod
    def say_all(cls, musts: Sequence[Self]) -> str:
        (must,) = musts
        die = _or_else(say_die(must.die), must.without)
        return tr("On turn {turn}, every best line takes {die}.", turn=must.turn, die=die)


class RoadGuide(BaseGuide[RoadProblem]):
    def effort(self, before: RoadProblem, move: Any) -> int:
        arms: int = sum(arms.bit_count() for _, arms in move.arms)
        # A pass is less effort than any arm, and the less the later it comes.
        spent = _ARM * arms or len(before.pieces)
        return spent - _POINT * before.tie_break([move])

    def value(self, position: Any) -> int | None:
        if not position.next_pieces:
            return None if position.missing else 0
        return super().value(position)

    def appeal(self, before: RoadProblem, move: Move) -> float:
        if not before.targets:
            return super().appeal(before, move)
        return sum(1 / (1 + pieces) for pieces, _ in self._nearer(before, move))

    def say_appeal(self, before: RoadProblem, move: Move) -> str:
        if not before.targets:
            return super().say_appeal(before, move)
        pieces, cell = min(self._nearer(before, move))
        site = say_site(Source("target", cell))
        return (
            tr("it brings {site} nearer", site=site)
            if pieces
            else tr("it reaches {site}", site=site)
        )

    def _nearer(self, before: RoadProblem, move: Move) -> list[tuple[int, Cell]]:
        """The targets that the move brings nearer, each after the pieces that it then needs."""
        was, now = (pieces_to(at.province, at.roads) for at in (before, before.play(move)))
        return [(now.get(c, 0), c) for c in before.missing if now.get(c, 0) < was.get(c, 0)]

    def shared(self, line: Sequence[Any]) -> Iterator[Fact]:
        problem, played = self.problem, self.problem.played(line)
        reached, way = road_aims(problem, played), ways(problem.roads, played)
        for cell, move in ((cell, max(moves)) for cell, moves in way.items() if moves):
            if cell in problem.targets:
                continue
            closed = closing(problem, cell)
            if (without := self.value(closed)) == self.solution.value:
                continue
            yield Builds(str(cell), without=without)
            for _, source, _ in () if any(aim.move == move for aim in reached) else reached:
                goal = cast(Cell, source.at)
                alone = replace(closed, targets=(goal,), weights=Gain(0, 0))
                if goal != cell and move in way[goal] and self.value(alone) is None:
                    yield OnlyWay(move, str(cell), str(goal), say_site(source))
                    break

    def limits(self, line: Sequence[Move]) -> Iterable[Fact]:
        return () if self.problem.targets else exclusions(self.problem, line, self.value)

    def changes(self) -> Iterator[tuple[str, RoadProblem]]:
        problem = self.problem
        for cell in problem.missing if len(problem.missing) > 1 else ():
            targets = tuple(other for other in problem.targets if other != cell)
            yield tr("no need for {cells}", cells=cell), replace(problem, targets=targets)
        if not problem.free_order and len(set(problem.pieces)) > 1:
            pieces = tuple(sorted(problem.pieces))
            yield tr("the pieces in any order"), replace(problem, pieces=pieces, free_order=True)
        for piece in ("straight", "curve", "half"):
            pieces, name = (*problem.pieces, piece), say_name(piece)
            if problem.free_order:
                pieces, change = tuple(sorted(pieces)), tr("one more {things}", things=name)
            else:
                change = tr("an extra final {pieces}", pieces=name)
            yield change, replace(problem, pieces=pieces)


class ComboGuide(BaseGuide[Combo]):
    def effort(self, before: Combo, move: Move) -> int:
        if isinstance(move, Placement):
            return 1 + sum(arms.bit_count() for _, arms in move.arms)
        return 1 if move == DONE else 2

    def appeal(self, before: Combo, move: Move) -> float:
        """A die tempts with the most that its turn can score."""
        rest = replace(before.play(move), turns=()) if isinstance(move, Pick) else None
        return before.worth([move]) + ((rest and self.value(rest)) or 0)

    def say_appeal(self, before: Combo, move: Move) -> str:
        if (most := round(self.appeal(before, move))) == before.worth([move]):
            return super().say_appeal(before, move)
        return tr("it can bring {things}", things=say_value(most, before.unit))

    def shared(self, line: Sequence[Move]) -> Iterator[Picks]:
        combo, turns = self.problem, self.problem.turns
        for at, die in enumerate(move.die for move in line if isinstance(move, Pick)):
            if others := tuple(other for other in turns[at] if other != die):
                without = self.value(replace(combo, turns=(*turns[:at], others, *turns[at + 1 :])))
                if without != self.solution.value:
                    yield Picks(str(die), at + 1 + bool(combo.work), without, die=die)

    def changes(self) -> Iterator[tuple[str, Combo]]:
        combo = self.problem
        for good in GOODS:
            marker = SheetMarker(combo.edition, combo.sheet, combo.work)
            marker.take(Source("goods"), good)
            # A full row could leave a waiting choice with nothing to choose.
            eased = replace(combo, sheet=marker.sheet)
            if eased != combo and eased.moves():
                yield tr("one more {things}", things=say_name(good)), eased
        if len(combo.turns) == 2 and combo.turns[0] != combo.turns[1]:
            yield tr("the two turns' dice swapped"), replace(combo, turns=combo.turns[::-1])
