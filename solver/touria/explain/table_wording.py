"""The sentences for Touria's facts at the table."""

from kibitz.games.core.language import tr, trn
from kibitz.games.core.words import listing
from kibitz.games.touria.rules.hand import Gems, say_good
from kibitz.games.touria.rules.names import say_item_name, say_place, say_word
from kibitz.solver.core.percent import odds
from kibitz.solver.explain.facts import render
from kibitz.solver.explain.table_wording import say_thing, say_things, say_trade, with_worth
from kibitz.solver.touria.explain import table_facts as f


@say_thing.register
def _held(thing: f.Held) -> str:
    if thing.what != "item":
        return say_good(thing.what, thing.amount)
    return trn("the {item}", "the {item} {n} times", thing.amount, item=say_item_name(thing.name))


def _one_of(colours: Gems) -> str:
    return listing(map(say_word, colours), "or")


@render.register
def _blacks(fact: f.Blacks) -> str:
    if fact.change > 0:
        return trn("Picks up {n} black gem.", "Picks up {n} black gems.", fact.change)
    return trn("Gets rid of {n} black gem.", "Gets rid of {n} black gems.", -fact.change)


@render.register
def _sword(fact: f.Sword) -> str:
    names = {"tower": say_word(fact.tower), "was": say_place(fact.was), "now": say_place(fact.now)}
    if fact.player is None:
        return tr("The sword turns the {tower} tower from the {was} to the {now}.", **names)
    names["player"] = fact.player
    if fact.hidden:
        return tr(
            "The sword turns the {tower} tower, so that no tower shows {player} the {was}.", **names
        )
    return tr("The sword makes the {tower} tower show {player} the {now}, not the {was}.", **names)


@render.register
def _skips(fact: f.Skips) -> str:
    if not fact.followers:
        return tr("Does nothing at the {place}.", place=say_place(fact.place))
    return trn(
        "Does nothing at the {place}, so {players} cannot follow with an elixir.",
        "Does nothing at the {place}, so {players} cannot follow with elixirs.",
        len(fact.followers),
        place=say_place(fact.place),
        players=listing(fact.followers),
    )


@render.register
def _follows(fact: f.Follows) -> str:
    if not fact.got:
        return tr("Expect {player} to follow with an elixir.", player=fact.player)
    return tr(
        "Expect {player} to follow with an elixir, and get {things}.",
        player=fact.player,
        things=say_trade(fact.got, fact.paid),
    )


@render.register
def _use(fact: f.Use) -> str:
    return tr(
        "{things} at the {place}",
        things=say_trade(fact.got, fact.paid),
        place=say_place(fact.place),
    )


@render.register
def _thief_hope(fact: f.ThiefHope) -> str:
    said = tr(
        "Hope that the thief draws {colours}: the chance is {odds}.",
        colours=_one_of(fact.colours),
        odds=odds(fact.chance),
    )
    if fact.use is None:
        return said
    use = tr("With {colour} you can get {use}.", colour=say_word(fact.colours[0]), use=fact.use)
    return f"{said} {use}"


@render.register
def _dragon_hope(fact: f.DragonHope) -> str:
    if not fact.colours:
        return tr("You hold no gem that the dragon takes, so the roll only changes the die.")
    if fact.chance == 1:
        return tr("Any roll of the dragon's die buys you a heart.")
    said = tr(
        "A roll of {colours} buys a heart: the chance is {odds}.",
        colours=_one_of(fact.colours),
        odds=odds(fact.chance),
    )
    if not fact.rerolls:
        return said
    more = trn(
        "With {n} more roll, which you can pay for, it is {odds}.",
        "With up to {n} more rolls, which you can pay for, it is {odds}.",
        fact.rerolls,
        odds=odds(fact.with_rerolls),
    )
    return f"{said} {more}"


@render.register
def _door_hope(fact: f.DoorHope) -> str:
    return tr(
        "Opens another door. The chance of the royal couple is {odds}.", odds=odds(fact.chance)
    )


@render.register
def _holds_goal(fact: f.HoldsGoal) -> str:
    return tr("It reaches the goal in this turn.")


@render.register
def _affords(fact: f.Affords) -> str:
    return with_worth(fact, tr("It leaves you the gems to get {use} later.", use=fact.use))


@render.register
def _next_turn(fact: f.NextTurn) -> str:
    names = {"player": fact.player, "place": say_place(fact.place)}
    if fact.goal:
        return tr("Otherwise {player} could go to the {place} and reach the goal.", **names)
    if not fact.got:
        return tr("Otherwise {player} would probably go to the {place}.", **names)
    return tr(
        "Otherwise {player} would probably go to the {place}, and get {things}.",
        things=say_trade(fact.got, fact.paid),
        **names,
    )


def _obstacle(fact: f.Denies) -> str:
    names = {"player": fact.turn.player, "place": say_place(fact.turn.place)}
    if fact.by == "towers":
        return tr("It leaves no tower showing {player} the {place}.", **names)
    if fact.by == "steps":
        far, near = fact.steps
        return tr(
            "It leaves the pawn {far} steps from the {place}, not {near}.",
            far=far,
            near=near,
            **names,
        )
    if fact.by == "taken" or fact.instead is None:
        return tr("It takes what {player} wants from the {place}.", **names)
    names["place"] = say_place(fact.instead.place)
    if not fact.instead.got:
        return tr("It leaves {player} a worse board: probably a walk to the {place}.", **names)
    return tr(
        "It leaves {player} a worse board: probably {things} at the {place}.",
        things=say_trade(fact.instead.got, fact.instead.paid),
        **names,
    )


@render.register
def _denies(fact: f.Denies) -> str:
    return with_worth(fact, _obstacle(fact), render(fact.turn))


@render.register
def _prepares(fact: f.Prepares) -> str:
    place, things = say_place(fact.turn.place), say_trade(fact.turn.got, fact.turn.paid)
    if fact.turn.goal:
        said = tr(
            "As the board stands, your next turn reaches the goal at the {place}.", place=place
        )
    elif things:
        said = tr(
            "A tower now shows you the {place}, where your next turn can get {things}.",
            place=place,
            things=things,
        )
    else:
        said = tr("A tower now shows you the {place}, for your next turn.", place=place)
    return with_worth(fact, said)


@render.register
def _no_following(fact: f.NoFollowing) -> str:
    follows = fact.follows
    if not follows.got:
        said = tr("Otherwise {player} would probably follow with an elixir.", player=follows.player)
    else:
        said = tr(
            "Otherwise {player} would probably follow with an elixir, and get {things}.",
            player=follows.player,
            things=say_trade(follows.got, follows.paid),
        )
    return with_worth(fact, said)


@render.register
def _needs(fact: f.Needs) -> str:
    if fact.in_castle:
        return tr("You are in the castle.")
    if not fact.short and not fact.blacks:
        return tr("You then hold the goal.")
    short = say_things(fact.short)
    if not fact.blacks:
        return tr("You then still need {things}.", things=short)
    if not short:
        return trn(
            "You then only have to get rid of {n} black gem.",
            "You then only have to get rid of {n} black gems.",
            fact.blacks,
        )
    return trn(
        "You then still need {things}, and must get rid of {n} black gem.",
        "You then still need {things}, and must get rid of {n} black gems.",
        fact.blacks,
        things=short,
    )
