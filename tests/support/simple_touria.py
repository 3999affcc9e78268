"""A quick player that heads for the goal, and looks no further than its next action."""

from collections.abc import Iterator

from kibitz.games.core.dice import Dice
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.position import Move
from kibitz.games.touria.rules import actions, upkeep, walking
from kibitz.games.touria.rules.actions import Action
from kibitz.games.touria.rules.hand import Hand
from kibitz.games.touria.rules.names import FLIGHTS, TOWERS
from kibitz.games.touria.rules.routes import Route
from kibitz.games.touria.rules.walking import Stuck, Walk
from kibitz.games.touria.table.moves import Act, Fly, Go, Keep, Pass, Pay, Reroll, Use
from kibitz.games.touria.table.position import Touria

# The weights of its evaluation, in no unit.
HEART, GOLD, SWORD, GEM, BLACK, ITEM = 6, 3, 3, 2, -7, 4
SPARE_GOLD, ENOUGH_SWORDS, ENOUGH_GEMS, ENOUGH_ITEMS = 1, 3, 6, 3
NOISE = 4  # added at random to a walk's value, so that no round of turns repeats for ever
ROUTES = 2  # how many of the shortest routes to each place it looks at


def choose(position: Touria, dice: Dice) -> Move:
    """A move for the player who decides now."""
    if position.mover is None:
        raise KibitzError(f"no player decides now. {position.prompt}")
    if position.step.name == "walk":
        return Go(_walk(position, dice))
    return max(position.moves(), key=lambda move: _gain(position, move))


def _evaluate(hand: Hand, goal: int) -> int:
    black = hand.gems.count("black")
    return (
        HEART * min(hand.hearts, goal)
        + GOLD * min(hand.gold, goal + SPARE_GOLD)
        + SWORD * min(hand.swords, ENOUGH_SWORDS)
        + GEM * min(len(hand.gems) - black, ENOUGH_GEMS)
        + BLACK * black
        + ITEM * min(len(hand.items), ENOUGH_ITEMS)
    )


def _gain(game: Touria, move: Move) -> float:
    hand = game.hand
    match move:
        case Act(action, step):
            if step == "again":
                return (
                    _action_gain(
                        game, actions.pay_repeat(game.edition, hand, action.repeat), action
                    )
                    - GEM
                )
            return _action_gain(game, hand, action)
        case Fly(to):
            return _place_estimate(game, hand, to) - GOLD
        case Keep(gem):
            return hand.gems.count(gem)
        case Use((name,)) if game.step.name == "use":
            after = upkeep.use_item(game.edition, hand, name)._replace(items=hand.items)
            return _evaluate(after, game.goal) - _evaluate(hand, game.goal)
        case Reroll():
            return 1 if hand.gems and (hand.hearts < game.goal or "black" in hand.gems) else -1
        case Pass():
            return 0.5
        case Pay():
            return 3
        case _:
            return 2


def _action_gain(game: Touria, hand: Hand, action: Action) -> int:
    if action.place in ("thief", "dragon"):
        return _place_estimate(game, hand, action.place)
    _, after = actions.act(game.edition, game.board, hand, action, ())
    return _evaluate(after, game.goal) - _evaluate(hand, game.goal)


def _place_estimate(game: Touria, hand: Hand, place: str) -> int:
    """A rough value of a place's action, without trying it."""
    gems, hearts, gold = hand.gems, hand.hearts < game.goal, hand.gold < game.goal
    match place:
        case "swordmaster":
            return 2 * SWORD * (hand.swords < ENOUGH_SWORDS - 1)
        case "trader" if gold:
            tiles = zip(game.edition.stacks, game.board.orders, strict=True)
            paid = (s.gold for s, tile in tiles if tile and all(gem in gems for gem in tile))
            return (GOLD - 1) * max(paid, default=0)
        case "fairy":
            return ITEM * (len(hand.items) < ENOUGH_ITEMS)
        case "fountain":
            return -BLACK * ("black" in gems)
        case "thief":
            return GEM * (len(gems) < ENOUGH_GEMS)
        case "goldsmith":
            colours = walking.coloured(gems)
            pair = len(colours) < len(gems) - gems.count("black")
            return 2 * (HEART - GEM) if pair and hearts else int(gold and bool(colours))
        case "dragon":
            return min(len(set(gems)), HEART - GEM) * hearts + ("black" in gems)
        case "tournament" if hand.swords:
            return max(hearts * HEART, gold * GOLD * actions.TOURNAMENT_GOLD) - SWORD
        case "observatory" if hand.gold:
            return max(_place_estimate(game, hand, flight) for flight in FLIGHTS) - GOLD
        case _:
            return 0


def _walk(game: Touria, dice: Dice) -> Walk | Stuck:
    edition, board, hand = game.edition, game.board, game.hand
    boots = tuple(n for n in hand.items if edition.item[n].steps and not edition.item[n].flight)
    free = edition.free_steps + sum(edition.item[name].steps for name in boots)
    finds = {
        mine: GEM * (gems not in ((), ("black",))) + BLACK * ("black" in gems)
        for mine, gems in zip(edition.mines, board.mines, strict=True)
    }
    best: tuple[int, str | None, str, str, Route] | None = None
    for sword, tower, place in _targets(game):
        value = _place_estimate(game, hand, place) - SWORD * bool(sword) + dice.below(NOISE)
        for route in edition.map.routes(board.pawn, place)[:ROUTES]:
            toll = max(len(route.path) - free, 0)
            if toll <= hand.gold:
                total = value - GOLD * toll + sum(map(finds.__getitem__, route.mines))
                if best is None or total > best[0]:
                    best = total, sword, tower, place, route
    if best is None or (best[0] < 0 and walking.is_stuck(edition, board)):
        return Stuck(dice.choice(TOWERS))
    _, sword, tower, place, route = best
    gems = tuple(
        (mine, max(colours, key=hand.gems.count))
        for mine in route.mines
        if (colours := walking.coloured(board.mines[edition.mines.index(mine)]))
    )
    items = boots if len(route.path) > edition.free_steps else ()
    return Walk(tower, place, route.path[:-1], gems, sword, items)


def _targets(game: Touria) -> Iterator[tuple[str | None, str, str]]:
    """The tower that a sword turns first, the tower chosen, and the place that it then shows."""
    for tower in TOWERS:
        yield None, tower, game.board.shows(game.edition, tower)
        if game.hand.swords:
            yield tower, tower, game.board.turned(tower).shows(game.edition, tower)
