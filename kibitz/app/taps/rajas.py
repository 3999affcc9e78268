"""The taps of The Dice Charmers."""

from collections.abc import Iterable, Iterator
from functools import partial

from kibitz.app.taps.menus import Menu, Tap, Way, in_order, opening, said, tap
from kibitz.games.core.language import tr, trc
from kibitz.games.core.position import Move, say_move
from kibitz.games.core.table import Outcome
from kibitz.games.core.words import capital, listing
from kibitz.games.rajas.rules import choices
from kibitz.games.rajas.rules.choices import DONE, Choice
from kibitz.games.rajas.rules.edition import Die
from kibitz.games.rajas.rules.grid import sides_of
from kibitz.games.rajas.rules.marking import SheetMarker
from kibitz.games.rajas.rules.names import say_name
from kibitz.games.rajas.rules.narrator import SIDE_NAMES
from kibitz.games.rajas.rules.notation import Karma, Pick
from kibitz.games.rajas.rules.roads import Placement, Roads
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.games.rajas.table.position import Rajas

_MOST_SALES = 8  # as buttons; with more, the goods are tapped one by one
_SPOTS = {"take": "good", "upgrade": "building", "visit": "person"}


def table_menu(game: Rajas) -> Menu:
    return Menu(capital(game.prompt), list(_ways(game, game.sheets[game.turn])))


def _ways(position: Rajas, sheet: Sheet) -> Iterator[Way]:
    moves = position.moves()
    sales = [m for m in moves if isinstance(m, Choice) and m.verb == "sell" and m.words]
    for move in moves:
        if isinstance(move, Placement):
            yield _placement(sheet.roads, move)
        elif isinstance(move, Choice) and len(sales) > _MOST_SALES and move in sales:
            yield _sale_by_goods(move)
        elif not isinstance(move, Karma):
            yield Way((_tap(position, sheet, move),), (move,))
    if karma := [move for move in moves if isinstance(move, Karma)]:
        first = tap("karma", tr("Spend karma"), icons=["karma"])
        prompt = tr("Tap the die that is rolled again, with the elephant's.")
        asked = tr("Tap the die that goes on the elephant.") if karma[0].elephant else prompt
        yield opening(first, asked, partial(in_order, prompt, list(_karma(karma))))


def _karma(moves: Iterable[Karma]) -> Iterator[tuple[list[Tap], Move]]:
    for move in moves:
        label = tr("Roll {die} again", die=move.die.say())
        taps = [tap(f"reroll {move.die}", label, f"die {move.die}")]
        if kept := move.elephant:
            label = tr("Put {die} on the elephant", die=kept.say())
            taps.insert(0, tap(f"elephant {kept}", label, f"die {kept}"))
        yield taps, move


def _tap(position: Rajas, sheet: Sheet, move: Move) -> Tap:
    label = said(position, move)
    match move:
        case Outcome():
            die = Die(*move.result.split(" ", 1))
            return tap(move, label, icons=[{"die": list(die)}], brief="")
        case Pick(die):
            return tap(move, label, f"die {die}")
        case Choice("sell", goods) if goods:
            return tap(move, label, icons=[*goods, "→", "money"], brief="")
        case Choice("take" | "upgrade" | "visit" as verb, (word,)):
            icon, spot = f"building-{word}" if verb == "upgrade" else word, _SPOTS[verb]
            brief = capital(say_name(word))
            return tap(move, label, f"{spot} {word}", icons=[icon], brief=brief, tray=True)
        case Choice("sail" | "back"):
            marker = SheetMarker(position.edition, sheet, position.work)
            choices.do(marker, move)
            (space,) = set(marker.sheet.river) - set(sheet.river)
            return tap(
                move,
                label,
                f"river {space}",
                icons=["ship"],
                brief=capital(say_move(move)),
                tray=True,
            )
        case Choice("choose"):
            return tap(move, label, brief=capital(say_move(move)))
        case _:
            brief = tr("Give up the rest") if move == DONE else capital(say_move(move))
            return tap(move, label, brief=brief, tone="quiet")


def _sale_by_goods(sale: Choice) -> Way:
    goods = (
        tap(f"sell one {good}", capital(Choice("sell", (good,)).say()), icons=[good, "→", "money"])
        for good in sale.words
    )
    return Way(tuple(goods), (sale,), closing=tap("sell", tr("Sell these"), tone="primary"))


def _placement(roads: Roads, move: Placement) -> Way:
    """A piece that starts a cell is one choice there. Added arms are chosen one by one."""
    if not move.arms:
        label = tr("Leave out: {piece}", piece=say_name(move.piece))
        return Way((tap(move, label, tone="quiet"),), (move,))
    parts = move.arms
    if parts[0][0] in dict(roads):
        parts = tuple((cell, side) for cell, arms in parts for side in sides_of(arms))
    taps = tuple(_road(Placement(move.piece, (part,))) for part in parts)
    if move.piece == "halves" and sum(arms.bit_count() for _, arms in parts) == 1:
        return Way(taps, (move,), closing=tap("one half", tr("Only this half"), tone="quiet"))
    return Way(taps, (move,))


def in_problem(move: Move) -> list[Tap]:
    """Where a move of a road problem or a combo lies on the picture."""
    if isinstance(move, Placement):
        return [_road(Placement(move.piece, (part,))) for part in move.arms]
    return [tap(move, "", f"die {move.die}")] if isinstance(move, Pick) else []


def _road(part: Placement) -> Tap:
    ((cell, arms),) = part.arms
    sides = listing(trc("side", SIDE_NAMES[side]) for side in sides_of(arms))
    label = tr("Draw in {cell}: {sides}", cell=cell, sides=sides)
    return tap(part, label, f"cell {cell}", arms=arms, piece=part.piece)
