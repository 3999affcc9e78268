"""The table in words."""

from collections.abc import Iterable

from kibitz.games.core.language import marktr, tr, trc, trn
from kibitz.games.core.position import say_move
from kibitz.games.core.words import capital, labelled, listing, quoted
from kibitz.games.touria.rules import actions
from kibitz.games.touria.rules.edition import Door
from kibitz.games.touria.rules.hand import as_goods, say_good
from kibitz.games.touria.rules.names import TOWERS, say_item_name, say_place, say_tile, say_word
from kibitz.games.touria.rules.narrator import say_mine
from kibitz.games.touria.rules.text import board_rows, say_door
from kibitz.games.touria.table import flow
from kibitz.games.touria.table.state import TouriaState

_HINTS = 6


def prompt(game: TouriaState) -> str:
    step, who = game.step, capital(game.say_seat(game.actor))
    place, drawn = say_place(step.place or ""), listing(map(say_word, step.drawn))
    match step.name:
        case "walk":
            return tr("{player} chooses a tower and walks.", player=who)
        case "fly":
            return tr("{player} may pay 1 gold to fly from the observatory.", player=who)
        case "action":
            return tr("{player} may do the {place}'s action.", player=who, place=place)
        case "again":
            paid = actions.repeat_payments(game.edition, game.hand)
            price = listing(
                (_the(i) if i else trc("accusative", "a purple gem") for i in paid), "or"
            )
            return tr(
                "{player} may pay {price} to do the {place}'s action again.",
                player=who,
                price=price,
                place=place,
            )
        case "elixir":
            return tr(
                "{player} may give {other} an elixir for the {place}'s action.",
                player=who,
                other=game.say_seat(game.turn),
                place=place,
            )
        case "draw" if drawn:
            return tr("{player} draws a gem at the thief, after {gems}.", player=who, gems=drawn)
        case "draw":
            return tr("{player} draws a gem at the thief.", player=who)
        case "keep":
            return tr("{player} keeps one coloured gem of {gems}.", player=who, gems=drawn)
        case "roll":
            return tr("{player} rolls the die at the dragon.", player=who)
        case "dragon":
            return _at_dragon(game, who)
        case "order":
            gold = game.edition.stacks[flow.empty_stack(game) or 0].gold
            return tr("The next order for {gold} gold is turned up.", gold=gold)
        case "item" | "restock":
            return tr("The next item is turned up for the fairy's offer.")
        case "use":
            return tr("{player} may hand in items.", player=who)
        case "refill":
            return tr("A gem is drawn for {mine}.", mine=say_mine(game.edition.mines[step.mine]))
        case "door":
            return tr("{player} opens a door of the castle.", player=who)
        case "demand" if step.door and step.door.can_be_paid:
            return tr(
                "{player} may open another door for {price}, or an item.",
                player=who,
                price=_price(step.door),
            )
        case "demand":
            return tr(
                "{player} has found an empty room, and may open another door with an item.",
                player=who,
            )
        case _ if game.sides[game.turn - 1] in game.resigned:
            return tr(
                "{player} wins, as {other} has resigned.",
                player=who,
                other=game.say_seat(game.turn - 1),
            )
        case _ if game.solo:
            return tr("{player} holds the goal and has won.", player=who)
        case _:
            return tr("{player} has found the royal couple and wins.", player=who)


def _the(item: str) -> str:
    return trc("accusative", "the {item}", item=say_item_name(item))


def _price(door: Door) -> str:
    return listing(
        [*(say_good(*good) for good in door.price), *[_the(door.item)] * bool(door.item)]
    )


def _at_dragon(game: TouriaState, who: str) -> str:
    gem = say_word(game.board.die)
    if actions.dragon_takes(game.edition, game.board.die):
        rolled = tr("{player} has rolled {gem}: that gem buys a heart.", player=who, gem=gem)
    else:
        rolled = tr("{player} has rolled {gem}: that gem buys nothing.", player=who, gem=gem)
    if rolls := game.step.rolls:
        again = trn(
            "An item has paid for {n} more roll.", "An item has paid for {n} more rolls.", rolls
        )
    else:
        again = tr("A sword buys a new roll.")
    return f"{rolled} {again}"


def not_now(game: TouriaState, typed: str) -> str:
    """Why a move does not belong to this step, and some that do."""
    moves = game.moves()
    shown = moves[: 1 if game.step.name == "walk" else _HINTS]
    message = (
        marktr("{typed} is not a move now. {prompt} Play one like {moves}")
        if len(shown) < len(moves)
        else marktr("{typed} is not a move now. {prompt} Play {moves}")
    )
    hint = listing((f"'{say_move(move)}'" for move in shown), "or")
    return tr(message, typed=quoted(typed), prompt=prompt(game), moves=hint)


def game_over(game: TouriaState) -> str:
    return tr("the game is over: {player} has won", player=game.say_seat(game.turn))


def title(game: TouriaState) -> str:
    name = tr("Touria alone") if game.solo else "Touria"
    return trn(
        "{game}, to {n} heart, {n} gold and no black gem",
        "{game}, to {n} hearts, {n} gold and no black gem",
        game.goal,
        game=name,
    )


def table_text(game: TouriaState, brief: bool = False) -> str:
    """`brief` leaves out the title and the supply."""
    edition, supply = game.edition, game.supply
    rows = board_rows(edition, game.board)
    names = [f"{p.name} ({say_word(p.seat)})" if p.name else say_word(p.seat) for p in game.players]
    width = max(len(say_word("south")), *map(len, names)) + 1
    views = [
        f"{seat:<{width}}"
        + ", ".join(f"{say_word(t)} {say_place(game.view(at).shows(edition, t))}" for t in TOWERS)
        for at, seat in enumerate(names)
    ]
    hands = [
        f"{seat:<{width}}{hand}"
        + f", {say_good('elixirs', elixirs)}" * any(one.elixirs for one in game.players)
        + ("; " + tr("in the castle")) * in_castle
        for seat, (_, hand, elixirs, in_castle, _) in zip(names, game.players, strict=True)
    ]
    under = [
        f"{say_good('gold', stack.gold)}: {_joined(map(say_tile, tiles))}"
        for stack, tiles in zip(edition.stacks, supply.under, strict=True)
        if tiles
    ]
    bag = _joined(say_good(*good) for good in as_goods(supply.gems))
    gone = tr("{count} black out of the game", count=supply.gone)
    items = tr(
        "{count} in the stack; used: {items}",
        count=len(supply.items),
        items=_joined(map(say_item_name, supply.used)),
    )
    doors = tr(
        "{count} closed; open: {doors}",
        count=len(supply.closed),
        doors=_joined(map(say_door, supply.opened)),
    )
    rows = [
        (trc("touria", "Turn"), [] if game.solo else [game.say_seat(game.turn)]),
        (trc("touria", "Players"), hands),
        *rows[:2],
        (trc("touria", "Views"), views),
        *rows[2:],
    ]
    if brief:
        return f"{labelled(rows)}\n\n{prompt(game)}"
    rows += [
        (trc("touria", "Bag"), [f"{bag}; {gone}"]),
        (trc("touria", "Items"), [items]),
        (trc("touria", "Under"), under),
        (trc("touria", "Doors"), [] if game.solo else [doors]),
    ]
    return f"{title(game)}\n\n{labelled(rows)}\n\n{prompt(game)}"


def _joined(words: Iterable[str]) -> str:
    return ", ".join(words) or trc("things", "none")
