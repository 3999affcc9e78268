"""The players of a match: the built-in ones by name, and users' own functions."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from kibitz.games.core.dice import Dice
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.numerals import read_integer, read_seconds
from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import Vocabulary, quoted
from kibitz.solver.analysis.best import MAX_NODES, best
from kibitz.solver.core.budget import Budget, check_whole
from kibitz.solver.matches.bot_files import FileBot

Bot = Callable[[Any], Move | str]

BEST_SECONDS = 0.1
_LONGEST_SECONDS = 3600
_BUILT_IN = Vocabulary("", ("best", "greedy", "random"))
_LIMITED = re.compile(r"(?i)\s*best\W+(time|nodes)\s*[= ]\s*([0-9.,]{0,12}[0-9.])\W*")


class Player(NamedTuple):
    name: str
    way: str | Bot
    time: float | None = None
    nodes: int | None = None

    @property
    def identity(self) -> tuple[object, ...]:
        """Equal for players who play alike."""
        way = self.way.typed if isinstance(self.way, FileBot) else self.way
        return way, self.time, self.nodes

    def move(self, position: TablePosition, dice: Dice, budget: Budget) -> Move | str:
        if not isinstance(self.way, str):
            return self.way(position)
        if self.way == "random":
            return dice.choice(position.moves())
        if self.way == "greedy":
            from kibitz.solver.matches.greedy import best_first

            return next(best_first(position, budget))
        limits = budget.part(0)
        limits.update(time=self.time, nodes=self.nodes, workers=1)
        seed = dice.below(1 << 31) if self.nodes else 0  # with one seed, a search can go on
        found = best(position, 1, seed=seed, **limits).moves
        return found[0].move if found else position.moves()[0]  # only if it was cancelled


def read_player(typed: object, time: float | None, nodes: int | None) -> Player:
    """`time` and `nodes` are for a "best" that names no limit of its own."""
    if callable(typed):
        return Player(str(getattr(typed, "__name__", type(typed).__name__)), typed)
    try:
        if isinstance(typed, str) and (limit := _LIMITED.fullmatch(typed)):
            name = f"best {limit[1].lower()}={limit[2]}"
            if limit[1].lower() == "time":
                return _best(name, read_seconds(limit[2]), None)
            return _best(name, None, read_integer(limit[2]))
    except ValueError:
        pass
    if (word := _BUILT_IN.find(typed)) is None:
        raise KibitzError(
            tr(
                "{typed} is not a player: give a function, 'greedy', 'random' or 'best',"
                " which may have a limit, as in 'best time=0.5' or 'best nodes=200'",
                typed=quoted(typed),
            )
        )
    return _best(word, time, nodes) if word == "best" else Player(word, word)


def told_apart(players: Sequence[Player]) -> list[Player]:
    """Players who share a name get their file's, and failing that their place in the list."""

    def shared(named: Sequence[Player]) -> list[bool]:
        return [[other.name for other in named].count(one.name) > 1 for one in named]

    named = [
        one._replace(name=one.way.typed) if same and isinstance(one.way, FileBot) else one
        for one, same in zip(players, shared(players), strict=True)
    ]
    return [
        one._replace(name=f"{one.name} ({place})") if same else one
        for place, (one, same) in enumerate(zip(named, shared(named), strict=True), 1)
    ]


def _best(name: str, time: float | None, nodes: int | None) -> Player:
    if time is not None and Budget(time).left > _LONGEST_SECONDS:
        raise KibitzError(
            tr("time is for one decision, and limited to {most} s", most=_LONGEST_SECONDS)
        )
    if nodes is None:
        return Player(name, "best", BEST_SECONDS if time is None else time)
    return Player(name, "best", time, check_whole("nodes", nodes, 1, MAX_NODES))
