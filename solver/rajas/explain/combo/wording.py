"""The facts about a combo, in words."""

from collections.abc import Sequence

from kibitz.games.core.language import marktrc, tr, trc, trn
from kibitz.games.core.words import listing
from kibitz.games.rajas.rules.choices import asks
from kibitz.games.rajas.rules.names import say_name
from kibitz.games.rajas.rules.text import say_amount, say_prize
from kibitz.solver.core.solution import say_value
from kibitz.solver.explain.facts import Link
from kibitz.solver.rajas.explain.combo import details as d
from kibitz.solver.rajas.explain.rendering import render, render_alike, render_link
from kibitz.solver.rajas.explain.roads.wording import or_else

_BONUSES = {
    "straight": marktrc("object", "the straight"),
    "curve": marktrc("object", "the curve"),
    "halves": marktrc("object", "the pair of halves"),
    "half": marktrc("object", "the half"),
    "goods": marktrc("object", "the good"),
    "sell": marktrc("object", "the sale"),
    "upgrade": marktrc("object", "the upgrade"),
    "palace": marktrc("object", "the palace visit"),
    "sail": marktrc("object", "the voyage"),
}


@render.register
def _stage(stage: d.Stage) -> str:
    if stage.chief is None:
        if stage.die is None:
            return trc("plan", "finish this turn")
        return trc("plan", "pick {die}", die=stage.die.say())
    gain = {"source": stage.chief.say(), "points": say_value(stage.points, "point")}
    if stage.die is None:
        return tr("finish this turn for {source} ({points} in the turn)", **gain)
    return tr("pick {die} for {source} ({points} in the turn)", die=stage.die.say(), **gain)


@render.register
def _earns(deed: d.Earns) -> str:
    return tr("{source} gives {prize}", source=deed.source.say(), prize=say_prize(deed.prize))


@render.register
def _allows(deed: d.Allows) -> str:
    return tr("lets you {task}", task=asks(deed.task))


@render.register
def _bonuses_unused(_: d.BonusesUnused) -> str:
    return tr("this line has no use for the bonuses that are left")


@render.register
def _alone(one: d.ForSale | d.OneMore) -> str:
    return render_alike(one, [one])[0]


@render_alike.register
def _for_sale(_: d.ForSale, alike: Sequence[d.ForSale]) -> list[str]:
    supplies = (
        tr("{goods} for the sale on move {move}", goods=say_prize(use.goods), move=use.move)
        for use in alike
    )
    return [tr("brings {supplies}", supplies=listing(supplies))]


@render_link.register
def _for_sale_link(use: d.ForSale) -> Link:
    return Link(say_prize(use.goods), use.move, _bonus("sell"))


def _bonus(kind: str) -> str:
    return trc("object", _BONUSES[kind]) if kind in _BONUSES else trc("object", "the bonus")


@render.register
def _bonus_waits(use: d.BonusWaits) -> str:
    return tr("{bonus} waits until move {move}", bonus=_bonus(use.kind), move=use.move)


@render_link.register
def _bonus_waits_link(use: d.BonusWaits) -> Link:
    return Link(_bonus(use.kind), use.move, trc("object", "later use"))


@render.register
def _adds_fame(use: d.AddsFame) -> str:
    return tr(
        "adds 1 fame to the {building} at {cell} on move {move}",
        building=say_name(use.building),
        cell=use.cell,
        move=use.move,
    )


@render_link.register
def _adds_fame_link(use: d.AddsFame) -> Link:
    site = trc("object", "the {site} at {cell}", site=say_name(use.building), cell=use.cell)
    return Link(say_amount("fame", 1), use.move, site)


@render.register
def _leads_on(use: d.LeadsOn) -> str:
    return tr("leads on to {cell} on move {move}", cell=use.cell, move=use.move)


@render_link.register
def _leads_on_link(use: d.LeadsOn) -> Link:
    return Link(trc("object", "a road"), use.move, str(use.cell))


@render.register
def _misses(fault: d.Misses) -> str:
    lost = [f"{one.source.say()} ({say_prize(one.prize)})" for one in fault.prizes]
    return tr("even the best play then misses {sites}", sites=listing(lost))


@render.register
def _falls_behind(fault: d.FallsBehind) -> str:
    return trn(
        "it falls behind on turn {turn}, with {n} point against {best}",
        "it falls behind on turn {turn}, with {n} points against {best}",
        fault.points,
        turn=fault.turn,
        best=fault.best,
    )


@render.register
def _picks(fact: d.Picks) -> str:
    die = or_else(fact.die.say(), fact.without)
    return tr("On turn {turn}, every best line picks {die}.", turn=fact.turn, die=die)


@render_alike.register
def _one_more(_: d.OneMore, alike: Sequence[d.OneMore]) -> list[str]:
    goods = listing((say_name(change.good) for change in alike), "or")
    return [tr("one more {things}", things=goods)]


@render.register
def _dice_swapped(_: d.DiceSwapped) -> str:
    return tr("the two turns' dice swapped")
