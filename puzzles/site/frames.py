"""A line as the page steps through it: the referee's positions, and the narrator's words."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from kibitz.games.core.events import Step
from kibitz.games.core.position import Move, Played, Position
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import events as rajas
from kibitz.games.rajas.rules.names import GOODS
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.table.position import Touria
from kibitz.puzzles.site.positions import Table, as_played, rival_of, state_of
from kibitz.puzzles.web.marks import marks_of

_UNDRAWN = ("turns", "now", "bonuses", "selling")


def _you(start: Position) -> int:
    return start.turn if isinstance(start, Touria | Rajas) else 0


def scene(start: Position, played: Sequence[Played]) -> Table:
    """What the picture takes, after these moves, for the player who is to move at the `start`."""
    position, you = played[-1].after if played else start, _you(start)
    events = [event for one in played for event in one.events]
    state = state_of(as_played(position, you))

    def picked(seat: int) -> list[str]:
        return [str(pick.die) for pick in rajas.only(rajas.Picked, events) if pick.seat == seat]

    if isinstance(position, Touria | Rajas):
        state["rival"] = rival_of(position, 1 - you) | {"picked": picked(1 - you)}
    if isinstance(position, RoadProblem):
        sold = Counter(good for sale in rajas.only(rajas.Sold, events) for good in sale.goods)
        gains = rajas.only(rajas.Scored, events)
        state |= {
            what: sum(g.amount for g in gains if g.what == what) for what in ("fame", "money")
        }
        state["sold"] = {good: sold[good] for good in GOODS}
    return _drawn(json.loads(json.dumps(state | {"picked": picked(you)})))


def _drawn(state: Table) -> Table:
    return {
        key: _drawn(value) if key in ("rival", "sheet") else value
        for key, value in state.items()
        if key not in _UNDRAWN
    }


def changes(before: Table, after: Table) -> Table:
    """As `pages/replay.js` merges them."""
    return {
        key: changes(before.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in after.items()
        if value != before.get(key)
    }


def frames(
    start: Position, played: Sequence[Played], steps: Sequence[Step], first: Table
) -> list[Table]:
    """One for each move that the steps tell of. `first` is the scene that the page has before."""
    found, seat, seen = [], _you(start), 0
    for move, run in groupby(steps, lambda step: step.move):
        told = list(run)
        actors = [step.seat for step in told if step.seat is not None]
        seat = actors[0] if actors else seat
        events = [event for step in told for event in step.events]
        marks = marks_of(events, played[seen].before, seat)
        now = scene(start, played[: move + 1])
        found.append(
            {
                "says": [step.text for step in told],
                "changes": changes(first, now),
                "marks": {key: marks[key] for key in ("lit", "badges", "walks") if marks[key]},
                "seat": int(seat != _you(start)),
                **({} if actors else {"isLuck": True}),
                **({"part": marks["part"]} if marks["part"] else {}),
            }
        )
        first, seen = now, move + 1
    return found


def solution_frames(
    start: Position, line: Sequence[Move], remarks: Mapping[int, str]
) -> list[Table]:
    """`remarks` are by the number of moves played."""
    steps = start.narrate(line)
    found = frames(start, start.played(line), steps, scene(start, []))
    counts = sorted({step.move + 1 for step in steps})
    for played, remark in remarks.items():
        if remark:
            found[max(sum(count <= played for count in counts) - 1, 0)]["why"] = remark
    return found
