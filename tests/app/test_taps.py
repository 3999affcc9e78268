"""The taps against the referee's legal moves."""

import statistics
from functools import partial

import pytest

import kibitz
from kibitz.app.taps.offers import drawing, offer
from kibitz.games.core.dice import Dice
from support.playing import play_game, rare_edition


def reached(position, seats=(), chance=False, is_tried=lambda key: True):
    """The fewest taps for each list of moves, by breadth-first search."""
    found, seen, level = {}, set(), [()]
    while level:
        further = []
        for tapped in level:
            offered = offer(position, tapped, seats, chance)
            if offered.moves:
                found.setdefault(offered.moves, tapped)
                continue
            keys = [one.key for one in offered.taps]
            assert keys and len(set(keys)) == len(keys), f"stuck after {tapped}"
            state = (tuple(sorted(tapped)), tuple(keys))
            if state not in seen:
                seen.add(state)
                further += [(*tapped, key) for key in keys if is_tried(key)]
        level = further
    return found


def positions_of(game, players, seed, **options):
    moves = play_game(game, players, seed, check_one_in=10**6, **options)
    return kibitz.new(game, players, seed, **options).replay(moves), moves


@pytest.mark.parametrize("rare", [False, True], ids=["house", "rare"])
@pytest.mark.parametrize(("game", "players"), [("touria", 3), ("rajas", 2)])
def test_taps_reach_what_every_legal_move_reaches(game, players, rare):
    edition = rare_edition(game, 3) if rare else "house"
    positions, dice = positions_of(game, players, 3, edition=edition)[0][:-1], Dice("taps")
    sample = [one for one in positions if len(one.moves()) < 150 and not dice.below(4)][:80]
    assert len(sample) > 20
    for position in sample:
        tapped = {position.play(move) for (move,) in reached(position)}
        assert tapped == {position.play(move) for move in position.moves()}


def could_spell(moves, key):
    """Only to keep the search small."""
    kind, *words = key.split()
    return kind not in ("gem", "place") or all(word in moves for word in words)


def test_a_usual_turn_of_touria_takes_about_five_taps():
    positions, moves = positions_of("touria", 3, 2)
    turns, at = [], 0
    while len(turns) < 16:
        coming = " ".join(map(str, moves[at : at + 5]))
        ways = reached(positions[at], (0, 1, 2), True, partial(could_spell, coming))
        fitting = (way for way in ways if positions[at].replay(way)[-1] == positions[at + len(way)])
        way = max(fitting, key=len)
        if any(
            str(move) == str(moves[step]) and positions[step].step.name == "walk"
            for step, move in enumerate(way, at)
        ):
            turns.append(0)
        turns[-1] += len(ways[way])
        at += len(way)
    assert 3 <= statistics.median(turns) <= 6


def test_a_tap_that_is_not_on_offer_is_refused():
    with pytest.raises(kibitz.KibitzError, match="cannot be tapped now"):
        offer(kibitz.new("touria", 2, 1), ["place castle"])


def test_a_walk_is_drawn_along_its_roads():
    start = kibitz.new("touria", 2, 1)
    walk = drawing(start, start.parse("se to swordmaster via m6 (purple), observatory"))["walk"]
    assert walk["path"] == ["castle", "m6", "observatory", "swordmaster"]
