"""Inside Touria's castle: how long the search takes, and who wins it."""

from collections.abc import Sequence
from fractions import Fraction

import sympy

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import marktr, takes_lang, tr, trn
from kibitz.games.core.nouns import noun
from kibitz.games.core.position import Position
from kibitz.games.core.words import Vocabulary, capital, listing, quoted
from kibitz.games.touria.rules.edition import Door, Edition
from kibitz.games.touria.rules.hand import Hand, say_good, say_goods
from kibitz.games.touria.rules.names import GOODS, OTHER_NAMES
from kibitz.games.touria.table.notation import read_door
from kibitz.games.touria.table.position import Touria
from kibitz.games.touria.table.state import PLAYER_COUNTS
from kibitz.solver.odds import arguments
from kibitz.solver.odds.answer import Odds
from kibitz.solver.touria.odds import situation
from kibitz.solver.touria.odds.opening import Purse, winning_turns

n, j, r, i = sympy.symbols("n j r i")  # closed doors, keys, racers, and those who open earlier

_HABIT = marktr("A demand is paid whenever it can be, and otherwise a key is used.")


@takes_lang
def doors(
    position: Position | None = None,
    *,
    leftovers: str | None = None,
    opened: str | None = None,
    player: str | int | None = None,
    lang: str | None = None,
) -> Odds:
    """The mean of the turns that one player needs to find the couple, and each number's chance."""
    game = situation.game(position)
    edition, seat = situation.edition(game), situation.seat(game, player)
    closed = _closed(game, opened)
    if game and leftovers is None:
        purse = _purse(game, seat)
    else:
        purse = _typed_purse(edition, "" if leftovers is None else leftovers)
    facing = game.step.door if game and seat == game.turn else None
    turns = winning_turns(closed, [purse], facing)
    keys = min(len(purse.keys), len(closed) - 1)
    formula = 1 + (n - j) * (n - j - 1) / (2 * n) if keys else (n + 1) / 2
    alone = trn(
        "Alone with {n} closed door and {things} left over.",
        "Alone with {n} closed doors and {things} left over.",
        len(closed),
        things=_said(purse, closed),
    )
    cases = {turn: f"{turn + 1} turn{'s' * (turn > 0)}" for turn in turns}
    return Odds(
        tr("Turns for {player} to find the royal couple, on average", player=game.say_seat(seat))
        if game
        else tr("Turns to find the royal couple, on average"),
        sum(((turn + 1) * chance for turn, chance in turns.items()), Fraction(0)),
        f"{alone} {tr(_HABIT)}",
        None if facing or _pays(purse, closed) else formula,
        {"n": len(closed)} | ({"j": keys} if keys else {}),
        {cases[turn]: chance for turn, chance in turns.items()},
        "turns",
        {case: trn("{n} turn", "{n} turns", turn + 1) for turn, case in cases.items()},
    )


@takes_lang
def castle(
    position: Position | None = None,
    *,
    leftovers: Sequence[str] | None = None,
    opened: str | None = None,
    player: str | int | None = None,
    lang: str | None = None,
) -> Odds:
    """Each player's chance in a race for the couple. The value is `player`'s, or the next opener's.

    `leftovers` has one text for each racer, in the order in which they open doors.
    """
    game = situation.game(position)
    closed = _closed(game, opened)
    if game and leftovers is None:
        racers, facing = _racers(game), game.step.door
        labels = {name: game.say_seat(game.seats.index(name)) for name in racers}
    else:
        racers, facing = _typed_racers(situation.edition(game), leftovers), None
        labels = {name: tr("player {n}", n=at) for at, name in enumerate(racers, 1)}
    names, purses = list(racers), list(racers.values())
    chances = dict.fromkeys(names, Fraction(0))
    for turn, chance in winning_turns(closed, purses, facing).items():
        chances[names[turn % len(names)]] += chance
    name = names[0]
    if player is not None:
        seated = game and leftovers is None and zip(game.numbers, game.seats, strict=True)
        others = {str(at): seat for at, seat in seated or enumerate(names, 1)}
        others |= {label: name for name, label in labels.items()}
        words = Vocabulary(marktr("a racer"), names, others, labels.__getitem__)
        name = arguments.word("player", words, player)
    plain = not facing and not any(purse.keys or _pays(purse, closed) for purse in purses)
    holdings = listing(f"{labels[who]} ({_said(purse, closed)})" for who, purse in racers.items())
    order = trn(
        "With {n} door closed, the order is {racers}. Nobody else arrives.",
        "With {n} doors closed, the order is {racers}. Nobody else arrives.",
        len(closed),
        racers=holdings,
    )
    return Odds(
        tr("{player} finds the royal couple", player=capital(labels[name])),
        chances[name],
        f"{order} {tr(_HABIT)}",
        sympy.ceiling((n - i) / r) / n if plain else None,
        {"n": len(closed), "r": len(names), "i": names.index(name)},
        chances,
        labels=labels,
    )


def _closed(game: Touria | None, opened: str | None) -> list[Door]:
    if game and game.solo:
        raise KibitzError(tr("the solo game has no castle"))
    if game and game.shares:
        raise KibitzError(tr("the game is over. {result}", result=game.prompt))
    if game and opened is None:
        return list(game.supply.closed)
    closed = list(situation.edition(game).doors)
    for part in arguments.parts("opened", "" if opened is None else opened):
        try:
            door = read_door(part, situation.edition(game).words["item"])
        except ValueError as error:
            raise KibitzError(f"opened: {error}") from None
        if door.royal:
            raise KibitzError(tr("opened: with the royal door open, the game is over"))
        if door not in closed:
            raise KibitzError(
                tr("opened: no closed door is left that asks for {typed}", typed=quoted(part))
            )
        closed.remove(door)
    return closed


def _purse(game: Touria, seat: int) -> Purse:
    """A player who is still outside has yet to hand over the goal."""
    hand = game.players[seat].hand
    if not game.players[seat].in_castle:
        price = game.goal * game.edition.castle_takes_goal
        hearts, gold = (max(held, game.goal) - price for held in (hand.hearts, hand.gold))
        gems = tuple(gem for gem in hand.gems if gem != "black")
        hand = hand._replace(hearts=hearts, gold=gold, gems=gems)
    return Purse.of(game.edition, hand, game.players[seat].elixirs)


def _racers(game: Touria) -> dict[str, Purse]:
    """Those inside, and those who enter on their next turn, in the order in which they open."""
    first = game.turn + (game.step.name not in ("door", "demand"))
    seats = [(first + later) % len(game.players) for later in range(len(game.players))]
    racers = {
        game.seats[seat]: _purse(game, seat)
        for seat in seats
        if game.players[seat].in_castle or game.players[seat].hand.holds_goal(game.goal)
    }
    if not racers:
        raise KibitzError(
            tr("nobody is in the castle or holds the goal: give each racer's leftovers")
        )
    return racers


def _typed_racers(edition: Edition, leftovers: Sequence[str] | None) -> dict[str, Purse]:
    typed = ["", ""] if leftovers is None else leftovers
    if not isinstance(typed, list | tuple) or not 1 < len(typed) <= max(PLAYER_COUNTS):
        raise KibitzError(
            tr("leftovers: give them once for each of 2 to 4 racers; 'nothing' will do")
        )
    return {f"player {at}": _typed_purse(edition, text) for at, text in enumerate(typed, 1)}


def _typed_purse(edition: Edition, typed: str) -> Purse:
    plurals = {f"{name}s": name for name in edition.item}
    words = Vocabulary(
        marktr("a leftover"), (*GOODS, "elixirs", *edition.item), OTHER_NAMES | plurals
    )
    things = arguments.tally("leftovers", words, typed)
    items = tuple(thing for thing in things.elements() if thing not in (*GOODS, "elixirs"))
    hand = Hand(items=items).gain(tuple((good, things[good]) for good in GOODS))
    return Purse.of(edition, hand, things["elixirs"])


def _pays(purse: Purse, closed: Sequence[Door]) -> bool:
    return any(purse.paying(door, purse) for door in closed)


def _said(purse: Purse, closed: Sequence[Door]) -> str:
    keys, asked = len(purse.keys), {door.item for door in closed}
    held = [say_good(*good) for good in zip(GOODS, purse.goods, strict=True) if good[1]]
    held += [trn("{n} key", "{n} keys", keys)] * bool(keys)
    held += [noun(item) for item in purse.items if item in asked]
    if purse.elixirs and any(door.elixirs for door in closed):
        held.append(say_good("elixirs", purse.elixirs))
    return listing(held) or say_goods(())
