"""Setting up a game or a solo game, and what an owner of the box needs to type in theirs."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from kibitz.games.core.arguments import as_whole
from kibitz.games.core.dice import Dice
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.words import Vocabulary, listing, quoted
from kibitz.games.touria.edition.board_file import MAX_GOAL
from kibitz.games.touria.edition.file import edition_of, house_text
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import upkeep
from kibitz.games.touria.rules.board import OFFER, Board, replaced
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.hand import Hand
from kibitz.games.touria.rules.names import CASTLE, FACES, TOWERS, say_word
from kibitz.games.touria.table import flow
from kibitz.games.touria.table.position import Touria
from kibitz.games.touria.table.state import (
    GOALS,
    PLAYER_COUNTS,
    SEATS,
    Player,
    Step,
    quarter_turns,
    starting_goods,
    supply_of,
)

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
    "players": "One for each seat. What is left out is as at set-up. "
    'Also: name = "Ada", in_castle = true',
    "gone": "How many black gems have left the game: gone = 2",
    "used": 'Items handed in since the stack was last shuffled: used = ["boots"]',
    "under": 'Filled orders under each stack, oldest first: under = { 4 = [["red", "blue"]] }',
    "doors": 'The open doors of the castle, by their demand: doors = ["gold", "red"]',
    "step": 'Only in the middle of a turn: step = { name = "action", place = "thief" }',
}


def new(players: int, dice: Dice, edition: object = None, goal: int | None = None) -> Touria:
    """A game that is ready for its first decision."""
    if as_whole(players) not in PLAYER_COUNTS:
        raise KibitzError(
            tr("Touria is for 2 to 4 players, or 1 alone, not {count}", count=quoted(players))
        )
    if goal is not None and as_whole(goal) not in range(1, MAX_GOAL + 1):
        raise KibitzError(
            tr("the goal is from 1 to {most}, not {goal}", most=MAX_GOAL, goal=quoted(goal))
        )
    return opening(edition_of(edition, Path()), SEATS[:players], int(goal or max(GOALS)), dice)


def opening(edition: Edition, seats: Sequence[str], goal: int, dice: Dice) -> Touria:
    starts = [starting_goods(edition, at, len(seats)) for at in range(len(seats))]
    bag = Counter(dict(edition.bag))
    bag.subtract(gem for start in starts for gem in start.gems)
    if lacking := -bag:
        raise KibitzError(
            tr(
                "the bag has too few {colours} gems for {count} to start",
                colours=listing(map(say_word, lacking)),
                count=len(seats),
            )
        )
    board = _board(edition, list(bag.elements()), seats[0], dice)
    seated = tuple(
        Player(seat, Hand(start.hearts, start.gold, start.swords, start.gems), start.elixirs)
        for seat, start in zip(seats, starts, strict=True)
    )
    game = Touria(edition, goal, board, seated, 0, supply_of(edition, board, seated), Step())
    # An edition may deal the goal itself, and then the first thing to happen is a door.
    return flow.settled(game).deal(dice)[0]


def _board(edition: Edition, bag: list[str], seat: str, dice: Dice) -> Board:
    items = dice.shuffled(item.name for item in edition.items for _ in range(item.copies))
    board = Board(
        pawn=CASTLE,
        towers=tuple(dice.below(FACES) for _ in TOWERS),
        die=dice.choice(edition.die),
        mines=((),) * len(edition.mines),
        offer=tuple(sorted(items[:OFFER])),
        orders=tuple(dice.choice(stack.tiles) if stack.tiles else () for stack in edition.stacks),
    )
    for tower, place in edition.start_towers:
        at = TOWERS.index(tower)
        face = (edition.towers[at].index(place) - quarter_turns(edition, seat)) % FACES
        board = board._replace(towers=replaced(board.towers, at, face))
    for mine in range(len(edition.mines)):
        for _ in range(upkeep.FULL_MINE):
            if fitting := [gem for gem in bag if upkeep.fits(board, mine, gem)]:
                bag.remove(gem := dice.choice(fitting))
                board = upkeep.put_gem(board, mine, gem)
    return board


def edition_template(name: str | None) -> str:
    """A built-in edition as a file to type over."""
    try:
        Vocabulary(
            marktr("a built-in edition of Touria"), ["house"], {"Hausausgabe": "house"}
        ).read("house" if name is None else name)
    except ValueError as error:
        raise KibitzError(str(error)) from None
    return house_text()


def edition_picture(edition: Edition) -> str:
    from kibitz.games.touria.pictures.edition import edition_svg

    return edition_svg(edition)


def solo_game(race: Race, dice: Dice) -> Touria:
    return without_future(race, dice).deal(dice)[0]


def without_future(race: Race, dice: Dice) -> Touria:
    """All that the race does not show is in the bag and the stacks. A missing order is dealt, and
    short mines and a short offer wait to be filled."""
    board, players = race.board, (Player(SEATS[0], race.hand, elixirs=0),)
    for at, stack in enumerate(race.edition.stacks):
        if stack.tiles and not board.orders[at]:
            board = board.with_order(at, dice.choice(stack.tiles))
    supply = supply_of(race.edition, board, players)
    return flow.settled(Touria(race.edition, race.goal, board, players, 0, supply, Step("restock")))
