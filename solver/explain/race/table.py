"""What a player has at the table in Touria."""

from collections import Counter

from kibitz.games.touria.hand import say_good
from kibitz.games.touria.names import GOODS
from kibitz.games.touria.table.game import Touria
from kibitz.games.words import counted
from kibitz.solver.explain.race.ledger import held


def holdings(game: Touria, seat: int) -> Counter[str]:
    player = game.players[seat]
    return held(player.hand) + Counter({"elixir": player.elixirs})


def say(thing: str, amount: int) -> str:
    return (
        say_good(thing, amount)
        if thing in GOODS
        else counted(amount, thing, thing + "s" * (thing[-1] != "s"))
    )
