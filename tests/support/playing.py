"""The one test that every game must pass: play it, and check each step."""

import json
import pickle
import random

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.games.touria.table import file as audit
from support import simple_rajas, simple_touria
from support.altered_sheets import altered_edition
from support.races import house_table, with_rare_keys

COUNTS = [("touria", n) for n in (2, 3, 4)] + [("rajas", n) for n in (2, 3, 4, 5)]
LONGEST = 20_000


def rajas_faults(position):
    """Loading checks the dice and every sheet against the edition."""
    return [] if kibitz.load(position.to_dict()) == position else ["changed by loading"]


PLAYERS = {"touria": simple_touria.choose, "rajas": simple_rajas.choose}
AUDITS = {"touria": audit.faults, "rajas": rajas_faults}


def rare_edition(game, seed):
    """A random one, with every key that the house editions have no use for."""
    if game == "rajas":
        return altered_edition(Dice("rare", seed))
    rng = random.Random(seed)
    edition = with_rare_keys(house_table(name="rare", layout={}), rng, share=1)
    for item in edition["items"].values():
        item["copies"] = 2
    return edition


def check_step(position, dice):
    moves = position.moves()
    assert moves, "an undecided position has no move"
    assert AUDITS[position.game](position) == []
    if position.at_chance:
        assert sum(outcome.probability for outcome in moves) == 1
    move = dice.choice(moves)
    assert position.parse(str(move)) == move
    for copy in (
        kibitz.load(json.loads(json.dumps(position.to_dict()))),
        pickle.loads(pickle.dumps(position)),
    ):
        assert (copy, hash(copy)) == (position, hash(position))
    return move


def play_game(game, players, seed, check_one_in=1, **options):
    """Returns the moves. One checked decision in four is random, and the rest seek the goal."""
    position, dice, moves = kibitz.new(game, players, seed, **options), Dice(seed), []
    while position.shares is None:
        assert len(moves) < LONGEST, "the game does not end"
        checked = None if dice.below(check_one_in) else check_step(position, dice)
        if position.at_chance:
            outcomes = position.moves()
            move = outcomes[dice.weighted([outcome.probability for outcome in outcomes])]
        else:
            move = checked if checked and not dice.below(4) else PLAYERS[game](position, dice)
        position = position.play(move)
        moves.append(move)
    assert (position.moves(), sum(position.shares), AUDITS[game](position)) == ([], 1, [])
    assert kibitz.load(position.to_dict()) == position
    return moves
