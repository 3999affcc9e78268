"""A line as the page steps through it: the referee's positions, and the narrator's words."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from kibitz.games.core.events import Step
from kibitz.games.core.position import Move, Played, Position
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import events as rajas
from kibitz.games.rajas.rules.names import GOODS
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.notation import Turn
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
        state["drawn"] = len(rajas.only(rajas.Drew, events))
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
    played, steps = start.played(line), start.narrate(line)
    if isinstance(start, Race):
        played, steps = _in_stages(played, steps)
    found = frames(start, played, steps, scene(start, []))
    counts = [played[at].number + 1 for at in sorted({step.move for step in steps})]
    acts = [(n, frame) for n, frame in zip(counts, found, strict=True) if "isLuck" not in frame]
    for count, remark in remarks.items():
        if remark:
            [frame for n, frame in acts if n <= count][-1]["why"] = remark
    if isinstance(start, Race):
        return [frame | {"turn": turn} for frame, turn in zip(found, counts, strict=True)]
    return found


def _in_stages(turns: Sequence[Played], steps: Sequence[Step]) -> tuple[list[Played], list[Step]]:
    """A turn of the race is one move, but too much for one picture. Each step gets its own."""
    played, placed = list[Played](), list[Step]()
    for number, run in groupby(steps, lambda step: step.move):
        turn, told, seen = turns[number], list(run), 0
        stages = list(_stages(turn))
        for step in told:
            seen += len(step.events)
            reached = [after for events, after in stages if events >= seen]
            after = reached[0] if reached and step is not told[-1] else turn.after
            if not played or played[-1].after is not after:
                played.append(turn._replace(after=after))
            placed.append(step._replace(move=len(played) - 1))
    return played, placed


def _stages(turn: Played) -> Iterator[tuple[int, Race]]:
    """The referee plays the turn as far as each of its parts, with no refill to end it."""
    race, whole = turn.before, turn.move
    assert isinstance(race, Race) and isinstance(whole, Turn)
    race = replace(race, edition=replace(race.edition, refill_below=0))
    parts = [
        Turn(whole.walk),
        *(Turn(whole.walk, whole.flight, whole.actions[:n]) for n in range(len(whole.actions) + 1)),
        *(replace(whole, items=whole.items[: n + 1]) for n in range(len(whole.items))),
    ]
    for part in parts:
        yield sum(event in turn.events for event in race.events(part)), race.play(part)
