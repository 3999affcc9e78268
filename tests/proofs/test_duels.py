"""The duels' pruned searches against brute force with the referee.

The shortcuts in Touria: the bound on a place and the items; routes skipped with a richer hand; the
bag ignored; actions that cannot change the luck; refills judged by a mine of every colour. In The
Dice Charmers: each turn maximised alone; idle arms; ways to draw that earn alike.
"""

from dataclasses import replace

import kibitz
from kibitz.games.touria.edition.file import edition_of
from kibitz.games.touria.rules.hand import Hand
from kibitz.puzzles.duels.checking import check
from kibitz.puzzles.duels.finishing import Finisher, on_turn
from kibitz.puzzles.duels.rajas import RajasDuel
from kibitz.puzzles.duels.reading import duel_of
from kibitz.puzzles.duels.touria import TouriaDuel
from kibitz.solver.core.budget import Budget
from support import wild_rajas
from support.duels import close_games, finisher, winner
from support.races import house_table
from support.trials import TooFarError, trials
from support.wild_touria import wild_duel, wild_table


def house_game(rng):
    """The goal comes down with the gold, so that brute force has few walks to go through."""
    (game,) = close_games(edition_of(None, None), rng.random(), 1)
    hands = (one.hand for one in game.players)
    hands = (Hand(max(h[0] - 5, 0), max(h[1] - 5, 0), min(h[2], 1), *h[3:]) for h in hands)
    players = (one._replace(hand=hand) for one, hand in zip(game.players, hands, strict=True))
    return replace(game, goal=2, players=tuple(players))


def test_the_bound_skips_no_way_to_the_goal():
    def trial(rng):
        game = wild_table(rng, 2) if rng.random() < 0.95 else house_game(rng)
        search = Finisher(game.edition, lambda: None)
        for seat, sure in (0, False), (1, False), (0, True):
            start = on_turn(game, seat)
            expected = finisher(seat, sure, most=400)(start)
            assert (search.line(start, seat, sure) is not None) == expected
            yield expected

    assert set(trials(60, trial, faults=(199, 225))) == {False, True}


def test_a_turn_of_touria_is_judged_over_all_luck():
    def trial(rng):
        game = wild_duel(rng)
        duel, wins = TouriaDuel(game, Budget()), winner(game, most=1500)
        walks = [move for move in game.moves() if move.gems]
        for after in map(game.play, rng.sample(walks, min(len(walks), 4))):
            expected = wins(after)
            assert duel.wins(after) == expected
            yield expected

    assert set(trials(50, trial, faults=(213, 367))) == {False, True}


def test_the_last_picks_are_judged_over_all_replies():
    def trial(rng):
        for game in wild_rajas.wild_positions(rng, 2, 60):
            if game.last_round and game.draft.taken == 2 and game.begins_turn(game):
                break
        else:
            raise TooFarError
        if game.mover is not None:
            duel, wins = RajasDuel(game, Budget(0.1)), winner(game, most=1000)
            for after in map(game.play, game.moves()):
                expected = wins(after)
                assert duel.wins(after) == expected
                yield expected

    assert set(trials(40, trial)) == {False, True}


def duel_on(edition, **changes):
    orders = {"2": edition["orders"]["2"][0], "4": "red, blue", "6": "red, green, blue"}
    table = {"game": "touria", "edition": edition, "turn": "south", "offer": ["key", "key"]}
    players = [{"seat": "south", "gold": 0, "elixirs": 2}, {"seat": "west"} | changes.pop("west")]
    return kibitz.load(table | {"orders": orders, "players": players} | changes)


def test_an_order_can_take_the_rivals_last_black():
    edition = house_table()
    edition["orders"]["2"] = [["black"], ["black"]]
    duel = duel_on(
        edition,
        die="red",
        towers={"nw": "trader", "ne": "observatory", "se": "goldsmith", "sw": "thief"},
        mines={f"m{n}": "red, green" if n < 4 else "blue, yellow" for n in range(1, 7)},
        west={"hearts": 7, "gold": 7, "elixirs": 0, "gems": ["black"]},
    )
    verdict = check(duel_of(duel), ["nw to trader via m1 (red)"])
    assert not verdict.solved and duel.replay(verdict.refutation)[-1].players[1].hand.holds_goal(7)


def test_the_thief_can_be_sure_of_a_colour_in_a_small_bag():
    duel = duel_on(
        house_table(bag={"red": 2, "green": 1, "blue": 1, "yellow": 2, "purple": 0, "black": 4}),
        pawn="fountain",
        die="purple",
        towers={"nw": "fountain", "ne": "trader", "se": "swordmaster", "sw": "thief"},
        mines=dict.fromkeys(["m1", "m2", "m5", "m6"], "black") | {"m3": "yellow", "m4": "green"},
        west={"hearts": 5, "gold": 9, "elixirs": 0, "gems": ["red", "yellow"]},
    )
    answer = ["sw to thief via m3 (yellow)", "draw", "draw red", "draw blue", "keep red"]
    assert check(duel_of(duel), answer).solved
