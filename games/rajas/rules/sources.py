"""Where on a sheet a prize comes from."""

from typing import NamedTuple

from kibitz.games.core.language import marktrc, trc
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.names import say_name

_SAID = {
    "fame": marktrc("source", "fame space {at}"),
    "money": marktrc("source", "money space {at}"),
    "karma": marktrc("source", "karma box {at}"),
    "sale": marktrc("source", "the sale"),
    "tent": marktrc("source", "tent {at}"),
    "levels": marktrc("source", "all buildings at level {at}"),
    "river": marktrc("source", "river space {at}"),
    "palace": marktrc("source", "palace row {at} of {names}"),
    "raja": marktrc("source", "the raja"),
    "building": marktrc("source", "the {names} at {at}"),
    "edge": marktrc("source", "the edge at {at}"),
    "bonus": marktrc("source", "the bonus"),
}


class Source(NamedTuple):
    kind: str
    at: int | Cell = 0
    names: tuple[str, ...] = ()  # of the persons, or the building

    def say(self) -> str:
        names = "+".join(map(say_name, self.names))
        return trc("source", _SAID[self.kind], at=self.at, names=names)
