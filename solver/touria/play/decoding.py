"""From the kernels' codes to the referee's moves."""

from kibitz.games.touria.rules.actions import Action
from kibitz.games.touria.rules.edition import variant_name
from kibitz.games.touria.rules.names import GOODS, TOWERS
from kibitz.games.touria.rules.walking import Stuck, Walk, coloured
from kibitz.games.touria.table.moves import Act, Decision, Fly, Go, Keep, Pass, Pay, Reroll, Use
from kibitz.games.touria.table.position import Touria
from kibitz.solver.touria.play.flow import GAINED, PAID, PASS, PAY, REPEAT, REROLL
from kibitz.solver.touria.play.walks import BOOTS, PICKS, ROUTE, STUCK, SWORD, TURNS
from kibitz.solver.touria.race.choices import GEM_CHOICES, TOWER_TURNS
from kibitz.solver.touria.race.rules import route_table
from kibitz.solver.touria.race.state import NO_TOWER, PLACES, RED


def decode(game: Touria, code: int) -> Decision:
    step, items = game.step.name, list(game.edition.item)
    if step == "walk":
        return Go(_walk(game, code))
    if code == PASS:
        return Pass()
    paid, gained = (GEM_CHOICES[code >> field & 255] for field in (PAID, GAINED))
    payer, code = code >> REPEAT, code & 255
    match step:
        case "fly":
            return Fly(PLACES[code - 1])
        case "keep":
            return Keep(GOODS[code - 1])
        case "dragon" if code > REROLL:
            return Use((items[code - REROLL - 1],))
        case "dragon":
            return Pay(game.board.die) if code == PAY else Reroll()
        case "use":
            return Use((variant_name(items[code - 1], paid, gained),))
        case "demand":
            return Pay("+".join(paid) or None) if code == PAY else Use((items[code - PAY - 1],))
    repeat = items[payer - 1] if payer else None
    return Act(_action(game, code - 1)._replace(gems=paid, repeat=repeat), step)


def _action(game: Touria, deal: int) -> Action:
    place, prize = game.step.place or "", "hearts" if deal & 1 else "gold"
    match place:
        case "trader":
            return Action(place, order=game.edition.stacks[deal].gold)
        case "fairy":
            return Action(place, item=game.edition.items[deal].name)
        case "goldsmith":
            return Action(place, GOODS[RED + (deal >> 1)], prize)
        case "tournament":
            return Action(place, prize=prize)
    return Action(place)


def _walk(game: Touria, code: int) -> Walk | Stuck:
    edition, tower, sword = game.edition, TOWERS[code & 3], code >> SWORD & 7
    if sword == STUCK:
        return Stuck(tower)
    route = route_table(edition, False).listed[(code & (1 << PICKS) - 1) >> ROUTE]
    gems, items, boots = [], list[str](), code >> BOOTS
    for mine in route.mines:
        at = edition.mines.index(mine)
        if colours := coloured(game.board.mines[at]):
            gems.append((mine, colours[code >> PICKS + at & 1]))
    for item in edition.items:
        if item.walks:
            boots, count = divmod(boots, game.hand.items.count(item.name) + 1)
            items += [item.name] * count
    end = route.path[-1] if route.path else game.board.pawn
    turned = None if sword == NO_TOWER else TOWERS[sword]
    times = zip(TOWERS, TOWER_TURNS[code >> TURNS & 255], strict=True)
    turns = tuple(each for each, count in times for _ in range(count))
    return Walk(tower, end, route.path[:-1], tuple(gems), turned, tuple(sorted(items)), turns)
