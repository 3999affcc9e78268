"""The table in words."""

from collections.abc import Iterable

from kibitz.games.core.words import capital, counted, labelled, listing, quoted
from kibitz.games.touria import actions
from kibitz.games.touria.hand import as_goods, say_good
from kibitz.games.touria.names import TOWERS
from kibitz.games.touria.table import flow
from kibitz.games.touria.table.state import TouriaState
from kibitz.games.touria.text import board_rows, door_name, tile_name

_HINTS = 6


def prompt(game: TouriaState) -> str:
    step, who = game.step, capital(game.seats[game.actor])
    match step.name:
        case "walk":
            return f"{who} chooses a tower and walks."
        case "fly":
            return f"{who} may pay 1 gold to fly from the observatory."
        case "action":
            return f"{who} may do the {step.place}'s action."
        case "again":
            paid = actions.repeat_payments(game.edition, game.hand)
            price = listing((f"the {item}" if item else "a purple gem" for item in paid), "or")
            return f"{who} may pay {price} to do the {step.place}'s action again."
        case "elixir":
            return (
                f"{who} may give {game.seats[game.turn]} an elixir for the {step.place}'s action."
            )
        case "draw":
            so_far = f", after {listing(step.drawn)}" if step.drawn else ""
            return f"{who} draws a gem at the thief{so_far}."
        case "keep":
            return f"{who} keeps one coloured gem of {listing(step.drawn)}."
        case "roll":
            return f"{who} rolls the die at the dragon."
        case "dragon":
            buys = "a heart" if actions.dragon_takes(game.edition, game.board.die) else "nothing"
            again = f"and an item has paid for {counted(step.rolls, 'more roll')}"
            again = again if step.rolls else "a sword a new roll"
            return f"{who} has rolled {game.board.die}: that gem buys {buys}, {again}."
        case "order":
            gold = game.edition.stacks[flow.empty_stack(game) or 0].gold
            return f"The next order for {gold} gold is turned up."
        case "item" | "restock":
            return "The next item is turned up for the fairy's offer."
        case "use":
            return f"{who} may hand in items."
        case "refill":
            return f"A gem is drawn for {game.edition.mines[step.mine]}."
        case "door":
            return f"{who} opens a door of the castle."
        case "demand" if step.door and step.door.can_be_paid:
            price = listing(door_name(step.door).replace("item ", "the ").split(" + "))
            return f"{who} may open another door for {price}, or an item."
        case "demand":
            return f"{who} has found an empty room, and may open another door with an item."
        case _ if game.sides[game.turn - 1] in game.resigned:
            return f"{who} wins, as {game.seats[game.turn - 1]} has resigned."
        case _ if game.solo:
            return f"{who} holds the goal and has won."
        case _:
            return f"{who} has found the royal couple and wins."


def not_now(game: TouriaState, typed: str) -> str:
    """Why a move does not belong to this step, and some that do."""
    moves = game.moves()
    shown = moves[: 1 if game.step.name == "walk" else _HINTS]
    like = "one like " if len(shown) < len(moves) else ""
    hint = listing((f"'{move}'" for move in shown), "or")
    return f"{quoted(typed)} is not a move now. {prompt(game)} Play {like}{hint}"


def title(game: TouriaState) -> str:
    name = "Touria alone" if game.solo else "Touria"
    return f"{name}, to {counted(game.goal, 'heart')}, {game.goal} gold and no black gem"


def table_text(game: TouriaState) -> str:
    edition, supply = game.edition, game.supply
    rows = board_rows(edition, game.board)
    names = [f"{p.name} ({p.seat})" if p.name else p.seat for p in game.players]
    width = max(len("south"), *map(len, names)) + 1
    views = [
        f"{seat:<{width}}" + ", ".join(f"{t} {game.view(at).shows(edition, t)}" for t in TOWERS)
        for at, seat in enumerate(names)
    ]
    hands = [
        f"{seat:<{width}}{hand}"
        + f", {counted(elixirs, 'elixir')}" * (not game.solo)
        + "; in the castle" * in_castle
        for seat, (_, hand, elixirs, in_castle, _) in zip(names, game.players, strict=True)
    ]
    under = [
        f"{stack.gold} gold: {_joined(map(tile_name, tiles))}"
        for stack, tiles in zip(edition.stacks, supply.under, strict=True)
        if tiles
    ]
    bag = _joined(say_good(*good) for good in as_goods(supply.gems))
    doors = f"{len(supply.closed)} closed; open: {_joined(map(door_name, supply.opened))}"
    rows = [
        ("Turn", [] if game.solo else [game.seats[game.turn]]),
        ("Players", hands),
        *rows[:2],
        ("Views", views),
        *rows[2:],
        ("Bag", [f"{bag}; {supply.gone} black out of the game"]),
        ("Items", [f"{len(supply.items)} in the stack; used: {_joined(supply.used)}"]),
        ("Under", under),
        ("Doors", [] if game.solo else [doors]),
    ]
    return f"{title(game)}\n\n{labelled(rows)}\n\n{prompt(game)}"


def _joined(words: Iterable[str]) -> str:
    return ", ".join(words) or "none"
