"""The plan of a solo game, in words."""

from kibitz.games.core.language import marktr, marktrc, tr, trc
from kibitz.games.core.words import listing
from kibitz.games.touria.rules.names import say_item_name, say_place, say_word, say_words
from kibitz.solver.explain.facts import render
from kibitz.solver.touria.explain import solo_details as d
from kibitz.solver.touria.explain.wording import the

_HOPES = {
    "refill": marktr("{at} gets {results}"),
    "order": marktr("the next order for {at} gold asks for {results}"),
    "draw": marktr("the thief draws {results}"),
    "roll": marktr("the die shows {results}"),
}
_ACTIONS = {
    ("swordmaster", None): marktrc("advice", "take the swords"),
    ("trader", None): marktrc("advice", "fill the order for {order} gold"),
    ("fairy", None): marktrc("advice", "take the {item}"),
    ("fountain", None): marktrc("advice", "get rid of a black gem"),
    ("thief", None): marktrc("advice", "draw"),
    ("dragon", None): marktrc("advice", "roll for a heart"),
    ("goldsmith", "hearts"): marktrc("advice", "trade a pair for hearts"),
    ("goldsmith", "gold"): marktrc("advice", "sell a gem"),
    ("tournament", "hearts"): marktrc("advice", "pay a sword for a heart"),
    ("tournament", "gold"): marktrc("advice", "pay a sword for gold"),
}
_PLAIN_STEPS = {
    "keep": marktrc("advice", "keep the gem that helps most"),
    "pay": marktrc("advice", "pay that gem for a heart"),
    "reroll": marktrc("advice", "roll again"),
    "goal": marktrc("advice", "you have the goal"),
}


@render.register
def _hope(hope: d.Hope) -> str:
    step, at = hope.luck
    if step not in _HOPES:
        items = listing((the(say_item_name(item)) for item in hope.results), "or")
        return tr("the fairy's next item is {items}", items=items)
    if not hope.wanted:
        return tr("{at} gets no {gems}", at=at, gems=listing(map(say_word, hope.results), "or"))
    results = (say_words(result.split("+"), " + ") for result in hope.results)
    return tr(_HOPES[step], at=at, results=listing(results, "or"))


@render.register
def _next_walk(step: d.NextWalk) -> str:
    if step.to is None:
        return trc("advice", "next turn, only turn a tower")
    return trc("advice", "next turn, go to the {place}", place=say_place(step.to))


@render.register
def _flight(step: d.Flight) -> str:
    return trc("advice", "fly to the {place}", place=say_place(step.to))


@render.register
def _action(step: d.Action) -> str:
    item = step.item and say_item_name(step.item)
    return trc("advice", _ACTIONS[step.place, step.prize], order=step.order, item=item)


@render.register
def _again(step: d.Again) -> str:
    action = str(step.action)
    if step.item is None:
        return trc("advice", "pay a purple gem and {action}", action=action)
    return trc(
        "advice", "use the {item} and {action}", item=say_item_name(step.item), action=action
    )


@render.register
def _hand_in(step: d.HandIn) -> str:
    items = listing(the(say_item_name(item.partition(" (")[0])) for item in step.items)
    return trc("advice", "hand in {items}", items=items)


@render.register
def _plain_step(step: d.PlainStep) -> str:
    return trc("advice", _PLAIN_STEPS[step.name])
