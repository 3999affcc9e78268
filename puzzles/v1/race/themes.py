"""What a line of a race may be about."""

from collections.abc import Iterator, Sequence

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.rules.walking import Walk
from kibitz.puzzles.v1.theme import Theme

Line = Sequence[Turn]


def _walks(race: Race, line: Line) -> Iterator[tuple[Race, Walk]]:
    steps = zip(race.replay(line), line, strict=False)
    return ((before, turn.walk) for before, turn in steps if isinstance(turn.walk, Walk))


def _blacks(race: Race, path: tuple[str, ...]) -> int:
    mines = zip(race.edition.mines, race.board.mines, strict=True)
    return sum(mine in path and "black" in gems for mine, gems in mines)


def black_on_purpose(race: Race, line: Line) -> bool:
    """A walk takes a black gem that another to the same place, costing no more, would avoid."""
    for before, walk in _walks(race, line):
        pawn, path = before.board.pawn, walk.path(before.board.pawn)
        steps = max(len(path), race.edition.free_steps)
        others = [r.path for r in race.edition.map.routes(pawn, walk.to) if len(r.path) <= steps]
        if any(_blacks(before, other) < _blacks(before, path) for other in others):
            return True
    return False


def paid_detour(race: Race, line: Line) -> bool:
    """Gold is paid for a walk that is longer than the shortest."""
    edition = race.edition
    for before, walk in _walks(race, line):
        free = edition.free_steps + sum(edition.item[name].steps for name in walk.items)
        shortest = edition.map.distance[before.board.pawn][walk.to]
        if len(walk.path(before.board.pawn)) > max(free, shortest):
            return True
    return False


def sword_turn(race: Race, line: Line) -> bool:
    return any(walk.sword for _, walk in _walks(race, line))


def purple_double(race: Race, line: Line) -> bool:
    return any(len(turn.actions) > 1 and not turn.actions[1].repeat for turn in line)


def quiet_turn(race: Race, line: Line) -> bool:
    """A turn before the last does no action."""
    return any(not turn.actions for turn in line[:-1])


def dragon_heart(race: Race, line: Line) -> bool:
    return any(a.place == "dragon" and a.gem for turn in line for a in turn.actions)


def fairy_gift(race: Race, line: Line) -> bool:
    """An item is taken, and handed in."""
    used = [use.partition(" (")[0] for turn in line for use in turn.items]
    used += [name for _, walk in _walks(race, line) for name in walk.items]
    taken = [action.item for turn in line for action in turn.actions if action.item]
    return any(used.count(name) > race.hand.items.count(name) for name in taken)


def joust(race: Race, line: Line) -> bool:
    return any(action.place == "tournament" for turn in line for action in turn.actions)


def flight(race: Race, line: Line) -> bool:
    """The observatory leads to a place on the map."""
    return any(turn.flight not in (None, "tournament") for turn in line)


def lucky_pair(race: Race, line: Line) -> bool:
    """The goldsmith gets a pair of the die's colour."""
    return any(
        action.place == "goldsmith" and action.prize == "hearts" and action.gem == before.board.die
        for before, turn in zip(race.replay(line), line, strict=False)
        for action in turn.actions
    )


def _in_sight(race: Race, colour: str) -> int:
    places = (race.hand.gems, race.future.draws, *race.board.mines)
    return sum(gems.count(colour) for gems in places)


THEMES = {
    "black-on-purpose": Theme(
        black_on_purpose, lambda race: any("black" in gems for gems in race.board.mines)
    ),
    "paid-detour": Theme(paid_detour),
    "dragon-heart": Theme(dragon_heart, lambda race: bool(race.future.rolls)),
    "quiet-turn": Theme(quiet_turn, least_grade=2),
    "purple-double": Theme(purple_double, lambda race: _in_sight(race, "purple") > 0),
    "sword-turn": Theme(sword_turn, lambda race: race.hand.swords > 0),
    "joust": Theme(joust, lambda race: race.hand.swords > 0),
    "flight": Theme(flight),
    "fairy-gift": Theme(
        fairy_gift, lambda race: any(not race.edition.item[name].door for name in race.board.offer)
    ),
    "lucky-pair": Theme(
        lucky_pair, lambda race: race.board.die != "black" and _in_sight(race, race.board.die) >= 2
    ),
}
