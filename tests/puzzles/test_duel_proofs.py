"""The duels' pruned searches against brute force with the referee."""

import random
from dataclasses import replace
from itertools import islice

from kibitz.games.core.dice import Dice
from kibitz.games.rajas.edition import file as rajas_file
from kibitz.games.touria.edition import file as touria_file
from kibitz.games.touria.rules.hand import Hand
from kibitz.puzzles.duels.finishing import Finisher, on_turn
from kibitz.puzzles.duels.rajas import RajasDuel
from kibitz.puzzles.duels.touria import TouriaDuel
from kibitz.puzzles.v1.duel import rajas_deal
from kibitz.solver.core.budget import Budget
from support import races
from support.altered_sheets import altered_edition
from support.duels import close_games, finisher, winner
from support.seeds import seeds


def box(seed):
    """The house edition, or it with the keys that it has no use for."""
    table = races.with_rare_keys(races.house_table(), random.Random(seed)) if seed % 2 else None
    return touria_file.edition_of(table, None)


def with_little_gold(game, seat):
    """The goal comes down with the gold, so that brute force has few walks to go through."""
    players = [
        one._replace(
            hand=Hand(max(one.hand.hearts - 5, 0), max(one.hand.gold - 5, 0), *one.hand[2:]),
        )
        for one in game.players
    ]
    hand = players[seat].hand
    players[seat] = players[seat]._replace(hand=hand._replace(swords=min(hand.swords, 1)))
    return replace(game, goal=2, players=tuple(players))


def test_the_bound_skips_no_way_to_the_goal():
    found = set()
    for dealt in (game for seed in seeds(4) for game in close_games(box(seed), seed, 5)):
        game = on_turn(with_little_gold(dealt, 0), 0)
        for sure in (False, True):
            line = Finisher(game.edition, lambda: None).line(game, 0, sure)
            assert (line is not None) == finisher(0, sure)(game)
            found.add(line is not None)
    assert found == {False, True}


def test_a_turn_of_touria_is_judged_over_all_luck():
    """The rival's own turn is left to the search that the test above checks."""
    rng, found = random.Random(0), set()
    for dealt in (game for seed in seeds(4) for game in close_games(box(seed), seed, 6)):
        game = with_little_gold(dealt, 1)
        duel, rival = TouriaDuel(game, Budget()), Finisher(game.edition, lambda: None)
        wins = winner(game, lambda at, rival=rival: rival.line(at, 1, False) is not None)
        afters = [game.play(move) for move in game.moves()]
        small = [at for at in afters if sum(not gems for gems in at.board.mines) < 2]
        small = [at for at in small if at.step.place != "thief" and at.step.name != "fly"]
        for after in rng.sample(small, min(len(small), 3)):
            assert duel.wins(after) == wins(after)
            found.add(wins(after))
    assert found == {False, True}


def last_rounds(seed):
    """Halves have too many ways for brute force."""
    dice = Dice("last picks", seed)
    table = altered_edition(dice, small=True) if seed % 2 else "house"
    dealt = islice(rajas_deal.candidates(rajas_file.edition_of(table, None), dice), 200)
    for game in dealt:
        faces = {die.face for die in game.draft.table}
        if game.last_round and not faces & {"halves", "builder", "mogul"}:
            yield from [game] * rajas_deal.is_small(game)


def test_the_last_picks_are_judged_over_all_replies():
    found = set()
    for game in (game for seed in seeds(2) for game in islice(last_rounds(seed), 5)):
        duel, wins = RajasDuel(game, Budget()), winner(game)
        for after in map(game.play, game.moves()):
            assert duel.wins(after) == wins(after)
            found.add(wins(after))
    assert found == {False, True}
