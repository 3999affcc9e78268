"""One line on what a move is for, read off its line by the referee. Nothing is solved here."""

from collections.abc import Sequence

from kibitz.games.core.position import Move, Problem
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import listing
from kibitz.solver.core.entries import problem_entry, table_entry
from kibitz.solver.core.facts import sentence


def reason(position: Problem | TablePosition, line: Sequence[Move]) -> str:
    """For the first move of the line."""
    if isinstance(position, TablePosition):
        return _at_the_table(position, line)
    return str(next(iter(problem_entry(position).story().purposes(position, line))))


def own_part(position: TablePosition, line: Sequence[Move]) -> list[Move]:
    """The start of a line, until chance or another player takes over."""
    movers = [later.mover for later in position.replay(line)]
    others = (at for at, mover in enumerate(movers) if mover != position.mover)
    return list(line[: next(others, len(line))])


def _at_the_table(position: TablePosition, line: Sequence[Move]) -> str:
    own, seat, story = own_part(position, line), position.mover, table_entry(position).story()
    assert seat is not None
    end = position.replay(own)[-1]
    before, after = story.holdings(position, seat), story.holdings(end, seat)
    got, paid = (
        listing(story.say(*thing) for thing in things.items())
        for things in (after - before, before - after)
    )
    if got:
        deed = f"gains {got}" + f" for {paid}" * bool(paid)
    elif paid:
        deed = f"gives up {paid}"
    else:
        deed = "gains nothing before chance acts" if end.at_chance else "gains and costs nothing"
    return sentence("with what follows, " * (len(own) > 1) + deed)
