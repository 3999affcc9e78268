"""The steps of chance: one gem, one roll, one tile or one door at a time."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.events import Log, Luck
from kibitz.games.core.language import marktr, marktrc, tr, trc
from kibitz.games.core.position import say_move
from kibitz.games.core.table import Outcome, outcomes
from kibitz.games.core.words import listing
from kibitz.games.touria.rules import upkeep
from kibitz.games.touria.rules.board import replaced
from kibitz.games.touria.rules.edition import Door
from kibitz.games.touria.rules.events import Won
from kibitz.games.touria.rules.hand import sort_gems
from kibitz.games.touria.rules.names import COLOURS, say_item_name, say_tile
from kibitz.games.touria.rules.text import door_name, say_door, tile_name
from kibitz.games.touria.table import flow, text
from kibitz.games.touria.table.state import OVER, StateT, Step, TouriaState

# A draw and a roll are plain outcomes, which are translated word by word.
_WORDS = (
    marktrc("outcome", "draw"),
    marktrc("outcome", "roll"),
    marktrc("outcome", "red"),
    marktrc("outcome", "green"),
    marktrc("outcome", "blue"),
    marktrc("outcome", "yellow"),
    marktrc("outcome", "purple"),
    marktrc("outcome", "black"),
)


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class TurnedUp(Outcome):
    """An order, an item or a door. It may hold a user's own name, which is not translated."""

    door: Door | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outcome) and str(self) == str(other)

    __hash__ = Outcome.__hash__

    def say(self) -> str:
        match self.event:
            case "order":
                return trc("outcome", "order {gems}", gems=say_result(self))
            case "door":
                return trc("outcome", "door {demand}", demand=say_result(self))
            case _:
                return trc("outcome", "item {item}", item=say_result(self))


def turned_up(
    event: str, results: Iterable[str], doors: Mapping[str, Door] | None = None
) -> list[Outcome]:
    return [
        TurnedUp(event, each.result, each.probability, doors[each.result] if doors else None)
        for each in outcomes(event, results)
    ]


def say_result(outcome: Outcome) -> str:
    if isinstance(outcome, TurnedUp) and outcome.door:
        return say_door(outcome.door)
    if outcome.event == "item":
        return say_item_name(outcome.result)
    return say_tile(outcome.result.split("+"))


T = TypeVar("T")

_SOURCES = {
    "draw": marktr("the bag can give {results}, not {result}"),
    "roll": marktr("the die can give {results}, not {result}"),
    "door": marktr("a closed door can give {results}, not {result}"),
}


def listed(game: TouriaState) -> list[Outcome]:
    supply = game.supply
    match game.step.name:
        case "draw" | "refill":
            counts = [(gem, n) for gem, n in zip(COLOURS, supply.bag, strict=True) if n]
            if _refuses_black(game):
                # Drawing until a gem fits gives each of the others its share of the rest.
                counts = [(gem, n) for gem, n in counts if gem != "black"]
            total = sum(n for _, n in counts)
            return [_draw(gem, n, total) for gem, n in counts]
        case "roll":
            return outcomes("roll", game.edition.die)
        case "order":
            return turned_up("order", map(tile_name, supply.orders[_stack(game)]))
        case "door":
            doors = {door_name(door): door for door in supply.closed}
            return turned_up("door", map(door_name, supply.closed), doors)
        case _:
            return turned_up("item", supply.items)


@lru_cache(maxsize=4096)
def _draw(gem: str, count: int, total: int) -> Outcome:
    return Outcome("draw", gem, Fraction(count, total))


def _refuses_black(game: TouriaState) -> bool:
    return game.step.name == "refill" and not upkeep.fits(game.board, game.step.mine, "black")


def _stack(game: TouriaState) -> int:
    return flow.empty_stack(game) or 0


def after(game: StateT, outcome: Outcome, log: Log | None) -> StateT:
    _check(game, outcome)
    if log:
        log.add(Luck, *_luck(game, outcome))
    step, board, supply, result = game.step, game.board, game.supply, outcome.result
    match step.name:
        case "draw":
            step = step._replace(drawn=sort_gems((*step.drawn, result)))
            supply = supply.exchanged(taken=[result])
        case "refill":
            board = upkeep.put_gem(board, step.mine, result)
            supply = supply.exchanged(taken=[result])
        case "roll":
            step, board = step._replace(name="dragon"), board._replace(die=result)
        case "order":
            at, tile = _stack(game), tuple(result.split("+"))
            board = board.with_order(at, tile)
            unseen = _less(supply.orders[at], tile)
            supply = supply._replace(orders=replaced(supply.orders, at, unseen))
        case "door":
            door = next(door for door in supply.closed if door_name(door) == result)
            step = Step(OVER) if door.royal else Step("demand", door=door)
            if log and door.royal:
                log.add(Won, "door")
            opened = tuple(sorted((*supply.opened, door)))
            supply = supply._replace(closed=_less(supply.closed, door), opened=opened)
        case _:
            board = board.with_offer(result)
            supply = supply._replace(items=_less(supply.items, result))
    return flow.settled(game.at(step, board=board, supply=supply), log)


def _luck(game: TouriaState, outcome: Outcome) -> tuple[str, str, str | int | None]:
    if game.step.name == "refill":
        return "refill", outcome.result, game.edition.mines[game.step.mine]
    gold = game.edition.stacks[_stack(game)].gold if outcome.event == "order" else None
    return outcome.event, outcome.result, gold


def _check(game: TouriaState, outcome: Outcome) -> None:
    possible = listed(game)
    if outcome.event != possible[0].event:
        raise IllegalMoveError(text.not_now(game, say_move(outcome)))
    if outcome in possible:
        return
    if outcome.result == "black" and _refuses_black(game):
        raise IllegalMoveError(
            tr("a second black for one mine goes back: give the gem drawn after it")
        )
    message = _SOURCES.get(outcome.event, marktr("the stack can give {results}, not {result}"))
    results = listing(map(say_result, possible), "or")
    raise IllegalMoveError(tr(message, results=results, result=say_result(outcome)))


def _less(things: tuple[T, ...], thing: T) -> tuple[T, ...]:
    at = things.index(thing)
    return things[:at] + things[at + 1 :]
