"""What a player has at the table in Touria."""

from collections import Counter

from kibitz.games.core.words import counted, listing
from kibitz.games.touria.hand import say_good
from kibitz.games.touria.names import GOODS, TOWERS
from kibitz.games.touria.table.game import Touria
from kibitz.solver.core.table_facts import Standing
from kibitz.solver.touria.explain.ledger import held


def holdings(game: Touria, seat: int) -> Counter[str]:
    player = game.players[seat]
    return held(player.hand) + Counter({"elixir": player.elixirs})


def say(thing: str, amount: int) -> str:
    return (
        say_good(thing, amount)
        if thing in GOODS
        else counted(amount, thing, thing + "s" * (thing[-1] != "s"))
    )


def standing(before: Touria, after: Touria) -> Standing:
    """What the goal still needs, and what the turned towers offer the next player."""
    seat = before.actor
    player, following = after.players[seat], (seat + 1) % len(after.players)
    short = +Counter(hearts=after.goal - player.hand.hearts, gold=after.goal - player.hand.gold)
    needs = [say_good(*good) for good in short.items()]
    if blacks := player.hand.amount("black"):
        needs.append(f"to shed {blacks} black")
    parts = [f"you still need {listing(needs)}" if needs else "you hold the goal"]
    if player.in_castle:
        parts = ["you are in the castle"]
    whom = "you" if after.solo else after.seats[following]
    for tower in TOWERS:
        was, now = (game.view(following).shows(game.edition, tower) for game in (before, after))
        if was != now:
            parts.append(f"the {tower} tower shows {whom} the {now}")
    return Standing(tuple(parts))
