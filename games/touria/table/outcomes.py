"""The outcomes of chance, as players read them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from kibitz.games.core.language import marktrc, trc
from kibitz.games.core.table import Outcome, outcomes
from kibitz.games.touria.edition import Door
from kibitz.games.touria.labels import say_item_name, say_tile
from kibitz.games.touria.text import say_door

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
