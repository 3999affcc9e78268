"""One line on what a move is for, read off its line by the referee. Nothing is solved here."""

from collections.abc import Sequence

from kibitz.games.core.position import Move, Position
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import listing
from kibitz.solver.explain.facts import sentence
from kibitz.solver.explain.kinds import part_for


def reason(position: Position, line: Sequence[Move]) -> str:
    """For the first move of the line."""
    if isinstance(position, TablePosition):
        return _at_the_table(position, line)
    return str(next(iter(part_for(position, "story").purposes(position, line))))


def own_part(position: TablePosition, line: Sequence[Move]) -> list[Move]:
    """The start of a line, until chance or another player takes over."""
    movers = [later.mover for later in position.replay(line)]
    others = (at for at, mover in enumerate(movers) if mover != position.mover)
    return list(line[: next(others, len(line))])


def _at_the_table(position: TablePosition, line: Sequence[Move]) -> str:
    own, seat, table = own_part(position, line), position.mover, part_for(position, "table")
    end = position.replay(own)[-1]
    before, after = table.holdings(position, seat), table.holdings(end, seat)
    got, paid = (
        listing(table.say(*thing) for thing in things.items())
        for things in (after - before, before - after)
    )
    if got:
        deed = f"gains {got}" + f" for {paid}" * bool(paid)
    elif paid:
        deed = f"gives up {paid}"
    else:
        deed = "gains nothing before chance acts" if end.at_chance else "gains and costs nothing"
    return sentence("with what follows, " * (len(own) > 1) + deed)
