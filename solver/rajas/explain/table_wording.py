"""The sentences for the facts of The Dice Charmers at the table."""

from kibitz.games.core.language import tr, trn
from kibitz.games.core.words import capital, listing
from kibitz.games.rajas.rules.edition import say_dice
from kibitz.games.rajas.rules.grid import say_beside
from kibitz.games.rajas.rules.names import say_name
from kibitz.games.rajas.rules.province import Building, Edge
from kibitz.games.rajas.rules.text import market_name, say_amount, say_prize
from kibitz.solver.core.percent import odds
from kibitz.solver.explain.table_facts import say_trade
from kibitz.solver.rajas.explain import table_facts as f
from kibitz.solver.rajas.explain.rendering import render, say_thing, with_worth


@say_thing.register
def _marked(thing: f.Marked) -> str:
    if thing.what == "road":
        return tr("a road in {cell}", cell=thing.name)
    name, count = say_name(thing.name), thing.amount
    if thing.what == "upgrade":
        return trn("an upgrade of the {name}", "{n} upgrades of the {name}", count, name=name)
    if thing.what == "visit":
        return trn("a visit to the {name}", "{n} visits to the {name}", count, name=name)
    return say_amount(thing.what, count)


@render.register
def _karma_hope(fact: f.KarmaHope) -> str:
    said = tr(
        "Hope for {dice}: the chance is {odds}.",
        dice=say_dice(fact.dice, "or"),
        odds=odds(fact.chance),
    )
    if fact.better:
        return said
    return said + " " + tr("No face seems better than the best die that is there now.")


@render.register
def _reroll(fact: f.Reroll) -> str:
    names = {"die": fact.die.say(), "odds": odds(fact.chance)}
    if fact.own:
        return tr("The chance of rolling a face that seems better than {die} is {odds}.", **names)
    if not fact.chance:
        return tr("No face that the reroll could show seems better than {die}.", **names)
    return tr(
        "The chance that a reroll shows a face that seems better than {die} is only {odds}.",
        **names,
    )


def _lead(lead: int) -> str:
    if lead > 0:
        return tr("You are {lead} ahead of your best rival.", lead=lead)
    if lead < 0:
        return tr("You are {lead} behind your best rival.", lead=-lead)
    return tr("You are level with your best rival.")


@render.register
def _ending(fact: f.Ending) -> str:
    if fact.crosses:
        return tr("It crosses your tracks, so this round is the last.") + " " + _lead(fact.lead)
    if fact.lead < 0:
        return tr(
            "It keeps the game going. Otherwise this round would be the last, with you {lead}"
            " behind.",
            lead=-fact.lead,
        )
    return tr(
        "It keeps the game going. Otherwise this round would be the last, with you only {lead}"
        " ahead.",
        lead=fact.lead,
    )


@render.register
def _pick(fact: f.Pick) -> str:
    return say_trade(fact.got, fact.paid)


@render.register
def _takes_die(fact: f.TakesDie) -> str:
    names = {"die": fact.pick.die.say(), "player": fact.pick.player, "things": str(fact.pick)}
    if not fact.pick.got:
        said = tr("It denies {player} the die that they would probably take: {die}.", **names)
    else:
        said = tr("It denies {player} the die {die}, which would bring them {things}.", **names)
    return with_worth(fact, said)


@render.register
def _leaves_die(fact: f.LeavesDie) -> str:
    said = tr(
        "It leaves {die} on the table, for your next pick if nobody takes it first.",
        die=fact.pick.die.say(),
    )
    return with_worth(fact, said)


def _target_name(fact: f.Target) -> str:
    what, cell = fact.what, fact.cell
    if isinstance(what, Edge):
        where, prize = say_beside(cell, what.side), say_prize(what.prize)
        return tr("the prize {where} ({prize})", where=where, prize=prize)
    if isinstance(what, Building):
        site, prize = say_name(what.kind), say_amount("fame", what.fame)
        return tr("the {site} at {cell} ({prize})", site=site, cell=cell, prize=prize)
    return tr("the {site} at {cell}", site=market_name(what.goods), cell=cell)


@render.register
def _target(fact: f.Target) -> str:
    target = capital(_target_name(fact))
    if fact.taken:
        return trn(
            "{target} is still there for later, {n} piece away.",
            "{target} is still there for later, {n} pieces away.",
            fact.pieces,
            target=target,
        )
    if fact.otherwise is None:
        return trn(
            "{target} stays within reach, {n} piece away.",
            "{target} stays within reach, {n} pieces away.",
            fact.pieces,
            target=target,
        )
    return trn(
        "{target} is then {n} piece away, not {otherwise}.",
        "{target} is then {n} pieces away, not {otherwise}.",
        fact.pieces,
        target=target,
        otherwise=fact.otherwise,
    )


@render.register
def _nearer(fact: f.Nearer) -> str:
    return with_worth(fact, tr("It leaves you better roads."), *map(render, fact.targets))


@render.register
def _upgraded(fact: f.Upgraded) -> str:
    gives = tr(
        "Each {building} then gives {level} fame.",
        building=say_name(fact.building),
        level=fact.level,
    )
    distance = trn("{n} piece", "{n} pieces", fact.pieces)
    left = trn(
        "{n} is still to be reached, {distance} away.",
        "{n} are still to be reached, the nearest {distance} away.",
        fact.left,
        distance=distance,
    )
    return with_worth(fact, gives, left)


@render.register
def _buyer(fact: f.Buyer) -> str:
    said = trn(
        "It leaves you more {good} for the market at {cell}, {n} piece away.",
        "It leaves you more {good} for the market at {cell}, {n} pieces away.",
        fact.pieces,
        good=say_name(fact.good),
        cell=fact.cell,
    )
    return with_worth(fact, said)


@render.register
def _stock(fact: f.Stock) -> str:
    said = tr(
        "It leaves you goods that will sell for {money} money, not {otherwise}.",
        money=fact.money,
        otherwise=fact.otherwise,
    )
    return with_worth(fact, said)


@render.register
def _bonus(fact: f.Bonus) -> str:
    prize, missing = say_prize(fact.prize), fact.missing
    if fact.by == "sales":
        said = trn(
            "Selling {n} more good then completes a tent, for {prize}.",
            "Selling {n} more goods then completes a tent, for {prize}.",
            missing,
            prize=prize,
        )
    elif fact.by == "upgrades":
        said = trn(
            "With {n} more upgrade you then earn {prize}.",
            "With {n} more upgrades you then earn {prize}.",
            missing,
            prize=prize,
        )
    else:
        said = trn(
            "With {n} more visit to the palace ({persons}) you then earn {prize}.",
            "With {n} more visits to the palace ({persons}) you then earn {prize}.",
            missing,
            persons=listing(map(say_name, fact.persons)),
            prize=prize,
        )
    return with_worth(fact, said)


@render.register
def _free_boxes(fact: f.FreeBoxes) -> str:
    said = trn(
        "It saves the last visit to the {person} for later.",
        "It saves {n} visits to the {person} for later.",
        fact.boxes,
        person=say_name(fact.person),
    )
    return with_worth(fact, said)


@render.register
def _river_left(fact: f.RiverLeft) -> str:
    said = trn(
        "It saves the river for later: {n} space lies ahead of your ship, not {otherwise}.",
        "It saves the river for later: {n} spaces lie ahead of your ship, not {otherwise}.",
        fact.spaces,
        otherwise=fact.otherwise,
    )
    return with_worth(fact, said)


@render.register
def _next_space(fact: f.NextSpace) -> str:
    said = tr(
        "Your ship is better placed: {die} then brings {prize}, in place of {otherwise}.",
        die=fact.die.say(),
        prize=say_prize(fact.prize),
        otherwise=say_prize(fact.otherwise),
    )
    return with_worth(fact, said)


@render.register
def _tracks(fact: f.Tracks) -> str:
    if fact.gap <= 0:
        said = tr("Your tracks have then crossed.")
    else:
        said = tr("Your tracks then need {gap} more to cross.", gap=fact.gap)
    return f"{said} {_lead(fact.lead)}"
