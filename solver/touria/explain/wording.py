"""The facts about a race, in words. German has its things and places in the accusative."""

from collections.abc import Sequence

from kibitz.games.core.language import marktr, marktrc, tr, trc, trn
from kibitz.games.core.words import listing
from kibitz.games.touria.rules.hand import say_good
from kibitz.games.touria.rules.names import GOODS, say_item_name, say_place, say_word
from kibitz.solver.explain.facts import Link, render, render_alike, render_link
from kibitz.solver.touria.explain import details as d

_TOWERS = {
    "nw": marktrc("tower", "north-west"),
    "ne": marktrc("tower", "north-east"),
    "se": marktrc("tower", "south-east"),
    "sw": marktrc("tower", "south-west"),
}
_FEES = {
    d.TOWER_FEE: marktrc("object", "turning a tower"),
    d.WALK_FEE: marktrc("object", "the walk"),
    d.FLIGHT_FEE: marktrc("object", "the flight"),
    d.REPEAT_FEE: marktrc("object", "a double action"),
}
_SINGULARS = {"hearts": marktrc("one more", "heart"), "swords": marktrc("one more", "sword")}
# By the kind of source, whether something is got, and whether something is given up.
_GAINS = {
    ("place", True, False): marktr("get {got} at the {source}"),
    ("place", False, True): marktr("shed {shed} at the {source}"),
    ("place", True, True): marktr("get {got} and shed {shed} at the {source}"),
    ("item", True, False): marktr("get {got} with the {source}"),
    ("item", False, True): marktr("shed {shed} with the {source}"),
    ("item", True, True): marktr("get {got} and shed {shed} with the {source}"),
}
_DEALS = {
    ("place", True, False): marktrc("place", "the {source} gives {got}"),
    ("place", False, True): marktrc("place", "the {source} takes {price}"),
    ("place", True, True): marktrc("place", "the {source} gives {got} for {price}"),
    ("item", True, False): marktrc("item", "the {source} gives {got}"),
    ("item", False, True): marktrc("item", "the {source} takes {price}"),
    ("item", True, True): marktrc("item", "the {source} gives {got} for {price}"),
    ("item", False, False): marktrc("item", "the {source} is used up"),
}


def the(name: str) -> str:
    return trc("object", "the {name}", name=name)


def _things(things: d.Things) -> str:
    return listing(say_good(t, n) if t in GOODS else the(say_item_name(t)) for t, n in things)


def _name(where: d.Where) -> str:
    return say_item_name(where.name) if where.kind == "item" else say_place(where.name)


def _tower(tower: str) -> str:
    return trc("tower", _TOWERS[tower])


@render.register
def _gain(stage: d.Gain) -> str:
    message = _GAINS[stage.where.kind, bool(stage.got), bool(stage.shed)]
    shed = say_good("black", stage.shed)
    return tr(message, source=_name(stage.where), got=_things(stage.got), shed=shed)


@render.register
def _just_walk(_: d.JustWalk) -> str:
    return tr("walk to the goal")


@render.register
def _sword_turns(deed: d.SwordTurns) -> str:
    if deed.alone:
        return tr("a sword brings up the {place}", place=say_place(deed.to))
    return tr("a sword helps to bring up the {place}", place=say_place(deed.to))


@render.register
def _item_turns(deed: d.ItemTurns) -> str:
    return trn(
        "an item turns the {towers} tower",
        "items turn the {towers} towers",
        len(deed.towers),
        towers=listing(map(_tower, deed.towers)),
    )


@render.register
def _item_flies(deed: d.ItemFlies) -> str:
    return tr("an item flies you to the {place}", place=say_place(deed.to))


@render.register
def _long_walk(deed: d.LongWalk) -> str:
    return tr("the long walk costs {gold}", gold=say_good("gold", deed.gold))


@render.register
def _deal(deed: d.Deal) -> str:
    kind, got, price = deed.where.kind, _things(deed.got), _things(deed.price)
    message = _DEALS[kind, bool(got), bool(price)]
    deal = trc(kind, message, source=_name(deed.where), got=got, price=price)
    if deed.repeat:
        return tr("{deal} (a double action, for {fee})", deal=deal, fee=_things(deed.repeat))
    return deal


@render.register
def _idle(_: d.Idle) -> str:
    return tr("gains nothing that this line uses; it changes where the next turn can go")


@render_link.register
def _supply_link(use: d.Supply) -> Link:
    serves = trc("object", _FEES[use.where]) if use.where in _FEES else the(_name(use.where))
    return Link(_things(use.things), use.move, serves)


@render.register
def _supply(use: d.Supply) -> str:
    return _supplies(use, [use])[0]


@render_alike.register
def _supplies(_: d.Supply, alike: Sequence[d.Supply]) -> list[str]:
    return [tr("brings {supplies}", supplies=listing(map(_supplied, alike)))]


def _supplied(supply: d.Supply) -> str:
    things, turn, use = render_link(supply)
    if supply.things == ((supply.where.name, 1),):
        return tr("{things} for use on turn {turn}", things=things, turn=turn)
    return tr("{things} for {use} on turn {turn}", things=things, use=use, turn=turn)


@render_link.register
def _tower_link(use: d.TowerTurned) -> Link:
    tower = trc("object", "the {tower} tower", tower=_tower(use.tower))
    return Link(tower, use.move, the(say_place(use.to)))


@render.register
def _tower_turned(use: d.TowerTurned) -> str:
    fields = {"tower": _tower(use.tower), "place": say_place(use.to), "turn": use.move}
    if use.ready:
        return tr("turns the {tower} tower to the {place} for turn {turn}", **fields)
    return tr("turns the {tower} tower towards the {place} for turn {turn}", **fields)


@render.register
def _refused(fault: d.Refused) -> str:
    return tr("the plan then fails on turn {turn}: {rule}", turn=fault.turn, rule=fault.rule)


@render.register
def _falls_short(fault: d.FallsShort) -> str:
    short, blacks = _things(fault.short), say_good("black", fault.blacks)
    if not fault.blacks:
        return tr("the plan then ends {short} short", short=short)
    if not fault.short:
        return tr("the plan then ends with {blacks} left", blacks=blacks)
    return tr("the plan then ends {short} short and with {blacks} left", short=short, blacks=blacks)


@render.register
def _must(fact: d.Visits | d.Passes) -> str:
    return render_alike(fact, [fact])[0]


@render_alike.register
def _visits(first: d.Visits, alike: Sequence[d.Visits]) -> list[str]:
    places, turn = listing(the(say_place(must.name)) for must in alike), first.turn
    if turn:
        return [tr("On turn {turn}, every best line visits {places}.", turn=turn, places=places)]
    return [tr("Every best line visits {places}.", places=places)]


@render_alike.register
def _passes(first: d.Passes, alike: Sequence[d.Passes]) -> list[str]:
    mines, turn = listing(must.name for must in alike), first.turn
    if turn:
        return [tr("On turn {turn}, every best line passes {mines}.", turn=turn, mines=mines)]
    return [tr("Every best line passes {mines}.", mines=mines)]


@render.register
def _spends(fact: d.Spends) -> str:
    if turn := fact.turn:
        return tr("On turn {turn}, every best line spends a sword to turn a tower.", turn=turn)
    return tr("Every best line spends a sword to turn a tower.")


@render.register
def _one_more(change: d.OneMore) -> str:
    return _one_more_of(change, [change])[0]


@render_alike.register
def _one_more_of(_: d.OneMore, alike: Sequence[d.OneMore]) -> list[str]:
    goods = (change.good for change in alike)
    names = (trc("one more", _SINGULARS[g]) if g in _SINGULARS else say_word(g) for g in goods)
    return [tr("one more {things}", things=listing(names, "or"))]


@render.register
def _free_step(_: d.FreeStep) -> str:
    return tr("a free step more each turn")


@render.register
def _no_black(change: d.NoBlack) -> str:
    return trn("your black gem gone", "your black gems gone", change.gems)
