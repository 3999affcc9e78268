"""The combo's search against trying everything with the referee."""

import threading
from contextlib import suppress
from dataclasses import replace

import pytest

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.edition.file import HOUSE_SHEETS
from kibitz.games.rajas.rules.edition import Die, sort_dice
from kibitz.games.rajas.rules.names import COLOURS
from kibitz.games.rajas.table import setup
from kibitz.solver.core.budget import Budget
from kibitz.solver.rajas.combo import engines
from kibitz.solver.rajas.combo.search import solve
from support import sheets
from support.altered_sheets import positions
from support.seeds import seeds


class TooManyError(Exception):
    pass


def best_width(combo, known, most):
    if combo not in known:
        most[0] -= len(moves := combo.moves())
        if most[0] < 0:
            raise TooManyError
        widths = [best_width(combo.play(move), known, most) for move in moves]
        known[combo] = max(widths, default=combo.sheet.width(combo.edition))
    return known[combo]


def offers(edition, dice, turns, colours):
    rolls = ({Die(c, dice.choice(edition.faces(c))) for c in colours()} for _ in range(turns))
    return tuple(sort_dice(list(roll)) for roll in rolls)


def random_combo(dice, edition, turns, offered):
    *_, game = positions(2, edition, dice, most=1 + dice.below(120))
    colours = ("green", "orange", *COLOURS)
    listed = offers(game.edition, dice, turns, lambda: dice.shuffled(colours)[:offered])
    return Combo(game.edition, game.sheets[game.turn], listed, game.work, bool(dice.below(2)))


@pytest.mark.parametrize(("turns", "offered"), [(1, 6), (2, 2)])
def test_on_the_house_sheets_it_finds_what_trying_everything_finds(turns, offered):
    compared = 0
    for seed in seeds(24):
        dice = Dice("combo", seed, turns, offered)
        edition = HOUSE_SHEETS[seed % 2]
        combo = random_combo(dice, edition, turns, offered)
        with suppress(TooManyError):
            best = best_width(combo, {}, [1500]) - combo.sheet.width(combo.edition)
            found = solve(combo, Budget())
            assert (found.proved, found.bound, combo.value(found.line)) == (True, best, best), seed
            compared += 1
    assert compared >= 8


@pytest.mark.parametrize("seed", seeds(8))
def test_three_turns_are_worth_their_best_first_turn_and_the_two_after_it(seed):
    """Only a combo of three turns or more bounds its last turn, so this checks the bound."""
    dice = Dice("three", seed)
    combo = random_combo(dice, HOUSE_SHEETS[seed % 2], 3, 3)
    combo = replace(combo, work=type(combo.work)())
    afters = [combo.play(move) for move in combo.moves()]
    widths = [after.sheet.width(combo.edition) + solve(after, Budget()).bound for after in afters]
    found = solve(combo, Budget())
    assert found.proved
    assert combo.sheet.width(combo.edition) + combo.value(found.line) == max(widths)


def line(combo):
    return [str(move) for move in solve(combo, Budget()).line]


def test_a_half_is_drawn_where_a_later_piece_needs_it_and_is_otherwise_passed():
    roads = {"a1": "EW", "c1": "EW", "b2": "NS"}
    assert line(sheets.combo("halves", roads=roads)) == ["pick green halves", "pass halves"]
    _, halves, _, curve = line(sheets.combo("halves", "curve", roads=roads))
    assert halves in ("halves a1 S", "halves b2 W")
    assert curve.startswith("curve a2")


def test_a_bonus_that_gains_nothing_is_let_go():
    typed = sheets.combo().to_dict() | {"bonuses": ["goods", "upgrade", "curve"]}
    upgrade, curve, done = line(kibitz.load(typed))
    assert (upgrade, curve[:8], done) == ("upgrade temple", "curve a1", "done")


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_search_that_is_cut_short_has_a_whole_line_and_a_true_bound(cancelled):
    dice, cancel = Dice("short"), threading.Event()
    game = setup.new(2, dice)
    turns = offers(game.edition, dice, 4, lambda: COLOURS * 2)
    combo = Combo(game.edition, game.sheets[0], turns, game.work)
    best = solve(combo, Budget())
    if cancelled:
        cancel.set()
    found = solve(combo, Budget(60 if cancelled else 0, cancel=cancel))
    assert best.proved and not found.proved
    assert 0 < combo.value(found.line) <= best.bound <= found.bound


def test_a_finished_combo_needs_no_search_and_no_combo_has_a_model():
    assert engines.without_search(sheets.combo()).line == []
    assert engines.without_search(sheets.combo("curve")) is None
    with pytest.raises(kibitz.KibitzError, match="no CP-SAT model"):
        engines.model(sheets.combo("curve"), None)
