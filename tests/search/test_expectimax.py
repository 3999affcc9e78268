"""Proved chances equal those of expectimax on the referee."""

from dataclasses import replace
from fractions import Fraction

import pytest

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.games.touria.rules.hand import Hand
from kibitz.games.touria.table import flow
from kibitz.games.touria.table.state import Player
from support.engines import by_the_referee
from support.playing import PLAYERS
from support.seeds import seeds
from support.sheets import PLAIN


def agrees(position):
    """Whether both could solve it. They must then agree on every move."""
    analysis = kibitz.best(position, top=10_000, nodes=3000)
    if analysis.status != "proved" or by_the_referee(position) is None:
        return False
    for candidate in analysis.moves:
        assert candidate.value == by_the_referee(position.play(candidate.move))[position.mover]
        for before, move in zip(
            position.replay(candidate.line)[1:], candidate.line[1:], strict=False
        ):
            seat = before.mover
            assert by_the_referee(before.play(move))[seat] == by_the_referee(before)[seat]
    return True


@pytest.mark.parametrize("players", [2, 3, 5])
def test_the_last_picks_of_the_dice_charmers(players):
    solved = 0
    for seed in seeds(4):
        position, dice = (
            kibitz.new("rajas", players, seed, edition=PLAIN | {"way_round": 5}),
            Dice(seed),
        )
        seen = []
        while position.shares is None:
            seen.append(position)
            position = position.play(PLAYERS["rajas"](position, dice)).deal(dice)[0]
        solved += sum(map(agrees, seen[-3:]))
    assert solved >= 4


def inside(*hands):
    game = kibitz.new("touria", len(hands), 0)
    players = tuple(Player(seat, hand, 1) for seat, hand in zip(game.seats, hands, strict=True))
    return flow.settled(replace(game, players=players))


@pytest.mark.parametrize("players", [2, 3])
def test_the_race_inside_the_castle(players):
    position = inside(*[Hand(8, 8, 1), Hand(7, 9), Hand(8, 7, 1)][:players])
    while len(position.supply.closed) > 5 or position.at_chance:
        last = position.moves()[0 if position.at_chance else -1]
        safe = [m for m in position.moves() if position.play(m).shares is None]
        position = position.play(safe[-1] if position.at_chance else last)
    assert agrees(position)


def test_a_whole_castle_is_solved():
    """Eight doors are left, and nothing else can be paid, so each opens four whoever begins."""
    position = inside(Hand(8, 7), Hand(7, 7))
    position = position.play(next(m for m in position.moves() if "heart" in str(m)))
    analysis = kibitz.best(position, nodes=10_000)
    assert analysis.status == "proved"
    assert {str(m.move): m.value for m in analysis.moves} == {
        "pay": Fraction(1, 2),
        "pass": Fraction(1, 2),
    }
