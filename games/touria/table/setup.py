"""Setting up a game, and what an owner of the box needs to type in their own."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from kibitz.games.core.dice import Dice
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.words import Vocabulary, counted, labelled, quoted
from kibitz.games.touria import upkeep
from kibitz.games.touria.board import Board
from kibitz.games.touria.board_file import OFFER
from kibitz.games.touria.edition import Edition, Item, Start
from kibitz.games.touria.edition_file import edition_of, house_text, read_edition
from kibitz.games.touria.hand import Hand, say_goods
from kibitz.games.touria.names import CASTLE, FACES, TOWERS
from kibitz.games.touria.table import flow
from kibitz.games.touria.table.game import Touria
from kibitz.games.touria.table.state import (
    GOALS,
    PLAYER_COUNTS,
    SEATS,
    Player,
    Step,
    starting_goods,
)
from kibitz.games.touria.table.supply import supply_of
from kibitz.games.touria.table.text import door_name, tile_name

__all__ = ["NOTES", "edition_picture", "edition_template", "edition_text", "new", "read_edition"]

NOTES = {
    "format": "The version of this file's format.",
    "game": "Touria at the table.",
    "edition": 'The components: "house", or the path of an edition file.',
    "goal": "The hearts, and the gold, that open the castle: 7, or 5 in the short game.",
    "turn": "Whose turn it is: south, west, north or east.",
    "pawn": "Where the pawn stands.",
    "die": "The colour that the die shows on the goldsmith.",
    "offer": "The fairy's open items.",
    "towers": "What each tower shows to the player whose turn it is.",
    "mines": "The gems on each mine. A mine that is left out is empty.",
    "orders": "The trader's open orders, by the gold that they pay.",
    "players": "One for each seat. What is left out is as at set-up. Also: in_castle = true",
    "gone": "How many black gems have left the game: gone = 2",
    "used": 'Items handed in since the stack was last shuffled: used = ["boots"]',
    "under": 'Filled orders under each stack, oldest first: under = { 4 = [["red", "blue"]] }',
    "doors": 'The open doors of the castle, by their demand: doors = ["gold", "red"]',
    "step": 'Only in the middle of a turn: step = { name = "action", place = "thief" }',
}


def new(players: int, dice: Dice, edition: object = None, goal: int | None = None) -> Touria:
    """A game that is ready for its first decision."""
    if not isinstance(players, int) or players not in PLAYER_COUNTS:
        raise KibitzError(f"Touria is for 2 to 4 players, not {quoted(players)}")
    if goal is not None and (not isinstance(goal, int) or goal not in GOALS):
        raise KibitzError(f"the goal is 7, or 5 in the short game, not {quoted(goal)}")
    box = edition_of(edition, Path())
    board = _board(box, dice)
    starts = [starting_goods(box, at) for at in range(players)]
    seated = tuple(
        Player(seat, Hand(start.hearts, start.gold, start.swords), start.elixirs)
        for seat, start in zip(SEATS, starts, strict=False)
    )
    game = Touria(box, goal or max(GOALS), board, seated, 0, supply_of(box, board, seated), Step())
    # An edition may deal the goal itself, and then the first thing to happen is a door.
    return flow.settled(game).deal(dice)[0]


def _board(edition: Edition, dice: Dice) -> Board:
    items = dice.shuffled(item.name for item in edition.items for _ in range(item.copies))
    board = Board(
        pawn=CASTLE,
        towers=tuple(dice.below(FACES) for _ in TOWERS),
        die=dice.choice(edition.die),
        mines=((),) * len(edition.mines),
        offer=tuple(sorted(items[:OFFER])),
        orders=tuple(dice.choice(stack.tiles) if stack.tiles else () for stack in edition.stacks),
    )
    bag = [gem for gem, count in edition.bag for _ in range(count)]
    for mine in range(len(edition.mines)):
        for _ in range(upkeep.FULL_MINE):
            if fitting := [gem for gem in bag if upkeep.fits(board, mine, gem)]:
                bag.remove(gem := dice.choice(fitting))
                board = upkeep.put_gem(board, mine, gem)
    return board


def edition_template(name: str | None) -> str:
    """A built-in edition as a file to type over."""
    try:
        Vocabulary("a built-in edition of Touria", ["house"]).read(
            "house" if name is None else name
        )
    except ValueError as error:
        raise KibitzError(str(error)) from None
    return house_text()


def edition_text(edition: Edition) -> str:
    """A summary to compare with the box."""
    graph = edition.map.graph
    bonuses = [
        f"player {n}: {_start(b)} more" for n, b in enumerate(edition.seat_bonus, 1) if any(b)
    ]
    refill = f"a mine with fewer than {counted(edition.refill_below, 'gem')} is filled up to two"
    towers = zip(TOWERS, edition.towers, strict=True)
    rows = [
        ("Start", [_start(edition.start), *bonuses]),
        ("Steps", [f"{edition.free_steps} free"]),
        ("Bag", [say_goods(edition.bag)]),
        ("Die", [", ".join(edition.die)]),
        ("Mines", [", ".join(edition.mines) or "none"]),
        ("Refill", [refill if edition.refill_below else "never"]),
        ("Roads", [f"{place}: {', '.join(graph[place])}" for place in sorted(graph)]),
        ("Towers", [f"{tower} {', '.join(faces)}" for tower, faces in towers]),
        ("Orders", [f"{n} gold: {_tally(map(tile_name, tiles))}" for n, tiles in edition.stacks]),
        ("Items", [f"{item.copies} x {item.name}: {_effect(item)}" for item in edition.items]),
        ("Doors", [_tally(map(door_name, edition.doors))]),
    ]
    return f"Touria, edition {edition.name}\n\n{labelled(rows)}"


def edition_picture(edition: Edition) -> str:
    from kibitz.games.touria.pictures import edition_svg

    return edition_svg(edition)


def _start(start: Start) -> str:
    goods = tuple(zip(("hearts", "gold", "swords"), start, strict=False))
    elixirs = (("elixir" if start.elixirs == 1 else "elixirs", start.elixirs),)
    return say_goods(tuple(good for good in goods + elixirs if good[1]))


def _tally(names: Iterable[str]) -> str:
    counts = Counter(names).items()
    return ", ".join(name if n == 1 else f"{name} ({n} times)" for name, n in counts) or "none"


def _effect(item: Item) -> str:
    effects = [
        item.steps and counted(item.steps, "more free step"),
        item.door and "opens another door",
        item.pay and f"pay {say_goods(item.pay)}",
        item.gain and f"gain {say_goods(item.gain)}",
    ]
    return "; ".join(str(effect) for effect in effects if effect) or "no effect"
