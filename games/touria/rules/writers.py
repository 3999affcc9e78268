"""Writing moves: in the stored notation, which is English, or in the reader's language."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import NamedTuple

from kibitz.games.core.language import marktrc, trc
from kibitz.games.touria.rules.actions import Action
from kibitz.games.touria.rules.edition import variant_parts
from kibitz.games.touria.rules.names import say_item_name, say_place, say_word
from kibitz.games.touria.rules.walking import Stuck, Walk


class Writer(NamedTuple):
    """Whatever a translation of these phrases says, `keywords.py` must list."""

    phrase: Callable[..., str]
    word: Callable[[str], str]
    place: Callable[[str], str]
    item: Callable[[str], str]

    def walk(self, walk: Walk | Stuck) -> str:
        tower = self.word(walk.tower)
        if isinstance(walk, Stuck):
            return self.phrase(marktrc("touria move", "stuck, turn {tower}"), tower=tower)
        clauses = []
        if walk.sword:
            turn = marktrc("touria move", "turn {tower}")
            clauses.append(self.phrase(turn, tower=self.word(walk.sword)))
        if walk.items:
            clauses.append(self.use(walk.items, walk.turns))
        gems = dict(walk.gems)
        stops = ", ".join(
            f"{self.place(stop)} ({self.word(gems.pop(stop))})"
            if stop in gems
            else self.place(stop)
            for stop in walk.via
        )
        go = (
            marktrc("touria move", "{tower} to {place} via {stops}")
            if stops
            else marktrc("touria move", "{tower} to {place}")
        )
        clauses.append(self.phrase(go, tower=tower, place=self.place(walk.to), stops=stops))
        return "; ".join(clauses)

    def fly(self, to: str) -> str:
        return self.phrase(marktrc("touria move", "fly to {place}"), place=self.place(to))

    def use(self, items: Iterable[str], turns: Iterable[str] = ()) -> str:
        used = ", ".join(map(self.variant, items))
        if towers := ", ".join(map(self.word, turns)):
            turning = marktrc("touria move", "use {items} to turn {towers}")
            return self.phrase(turning, items=used, towers=towers)
        return self.phrase(marktrc("touria move", "use {items}"), items=used)

    def variant(self, use: str) -> str:
        """An item with its colours, if it has any to choose."""
        name, sides = variant_parts(use)
        gems = [self.gems(side) for side in sides]
        if len(gems) == 2:
            trade = marktrc("touria move", "{paid} for {gained}")
            gems = [self.phrase(trade, paid=gems[0], gained=gems[1])]
        return f"{self.item(name)} ({gems[0]})" if gems else self.item(name)

    def gems(self, gems: Iterable[str]) -> str:
        return "+".join(map(self.word, gems))

    def again(self, action: str, item: str | None) -> str:
        if item:
            paid = marktrc("touria move", "again with {item}, {action}")
            return self.phrase(paid, item=self.item(item), action=action)
        return self.phrase(marktrc("touria move", "again {action}"), action=action)

    def action(self, action: Action) -> str:
        words = self.phrase(
            _action_phrase(action),
            gem=self.word(action.gem or ""),
            gems=self.gems(action.gems),
            order=action.order,
            item=self.item(action.item or ""),
            items=", ".join(map(self.item, action.items)),
            times=action.rerolls + 1,
        )
        if action.place == "dragon" and action.gem:
            paying = marktrc("touria move", "{roll} and pay {gem}")
            return self.phrase(paying, roll=words, gem=self.word(action.gem))
        return words


def _action_phrase(action: Action) -> str:
    match action.place:
        case "swordmaster":
            return marktrc("touria move", "take 2 swords")
        case "trader" if action.gems:
            return marktrc("touria move", "sell order {order} with {gems}")
        case "trader":
            return marktrc("touria move", "sell order {order}")
        case "fairy":
            return marktrc("touria move", "pick {item}")
        case "fountain":
            return marktrc("touria move", "drop black")
        case "thief":
            return marktrc("touria move", "keep {gem}")
        case "goldsmith" if action.prize == "hearts":
            return marktrc("touria move", "pay 2 {gem} for hearts")
        case "goldsmith":
            return marktrc("touria move", "pay {gem} for gold")
        case "dragon" if action.rerolls and action.items:
            return marktrc("touria move", "roll {times} times with {items}")
        case "dragon" if action.rerolls:
            return marktrc("touria move", "roll {times} times")
        case "dragon" if action.items:
            return marktrc("touria move", "roll with {items}")
        case "dragon":
            return marktrc("touria move", "roll")
        case _ if action.prize == "hearts":
            return marktrc("touria move", "joust for heart")
        case _:
            return marktrc("touria move", "joust for gold")


def _translated(phrase: str, **fields: object) -> str:
    return trc("touria move", phrase, **fields)


STORED = Writer(str.format, str, str, str)
TRANSLATED = Writer(_translated, say_word, say_place, say_item_name)


class Written:
    """A move that a writer can write."""

    __slots__ = ()

    @abstractmethod
    def _write(self, writer: Writer) -> str:
        """The move in this writer's words."""

    def __str__(self) -> str:
        return self._write(STORED)

    def say(self) -> str:
        """The move in the current language."""
        return self._write(TRANSLATED)
