"""The page's rules against the referee: the same legal moves, and the same positions after them.

The page refuses the keys that `puzzles/site/limits.py` lists. It is the German one, whose moves
have a second form to compare.
"""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.edition.file import edition_of
from kibitz.games.rajas.rules.edition import Die, sort_dice
from kibitz.games.rajas.rules.markets import best_sales
from kibitz.games.rajas.rules.names import COLOURS
from kibitz.games.rajas.rules.sheet import blank_sheet
from kibitz.games.rajas.rules.tasks import Task, Work
from kibitz.puzzles.site.positions import for_page
from support import provinces, races
from support.altered_sheets import altered_edition
from support.seeds import seeds

# Every way through the taps to a whole move. A tap that leads to none would be a dead end.
BEGIN = """([kind, position]) => {
  const { rulesOf } = Object.assign({}, ...Object.values(modules));
  window.puzzle = { kind, position: JSON.parse(position) };
  window.rules = rulesOf(puzzle);
  window.here = rules.start;
  window.explore = () => {
    const found = new Map();
    const onwards = (state) => {
      const steps = rules.steps(state);
      if (!steps.length && state !== here) throw new Error("a dead end");
      if (new Set(steps.map(({ key }) => key)).size < steps.length) throw new Error("a key twice");
      for (const next of steps.map((step) => step.after())) {
        if (next.line.length > here.line.length) found.set(next.line.at(-1), next);
        else onwards(next);
      }
    };
    onwards(here);
    return found;
  };
}"""
MOVES = "() => JSON.stringify([...(window.found = explore()).keys()])"
AFTER = """(moves) => JSON.stringify(moves.map((move) =>
  [found.get(move), rules.value(found.get(move)), rules.over(found.get(move))]))"""
# A step that the picture keeps out of the tray must have its button there.
PLAY = """(move) => {
  const { Choices, create, FORMS, html, pictured, Steps } =
    Object.assign({}, ...Object.values(modules));
  for (const step of Steps.spell(rules, here, move)) {
    const choices = new Choices(rules.steps(here), null, { cell: step.spot?.split(" ")[1] });
    const { board } = FORMS[puzzle.kind].view(puzzle, pictured(puzzle, here), choices, null);
    const drawn = create(html("div", board)).querySelector(`button[data-step="${step.key}"]`);
    if (choices.shown.has(step.key) && !drawn) throw new Error(`no button for ${step.key}`);
    here = step.after();
  }
}"""


@pytest.fixture
def page(visit, german):
    return visit("#help", home=german.as_uri())


def walk(page, kind, start, rng, most):
    """Gives each position on the way, with the page's moves there and the one that was played."""
    page.evaluate(BEGIN, [kind, json.dumps(for_page(start))])
    position, line = start, []
    for _ in range(most):
        ours, theirs = json.loads(page.evaluate(MOVES)), {str(move) for move in position.moves()}
        assert theirs <= set(ours)
        # The referee lists one of the routes, and of the orders of items, that come to the same.
        others = sorted(set(ours) - theirs)
        assert kind == "race" or not others
        if not ours:
            return
        tried = rng.sample(ours, min(len(ours), 10)) + rng.sample(others, min(len(others), 5))
        for move, (state, value, over) in zip(
            tried, json.loads(page.evaluate(AFTER, tried)), strict=True
        ):
            after = position.play(move)
            expected = json.loads(json.dumps(for_page(after)["start"]))
            assert {key: state[key] for key in expected} == expected, move
            assert state["said"][-1] == position.say(move, lang="de")
            assert over == (after.won if kind == "race" else not after.moves())
            if kind == "combo":
                with kibitz.language("de"):
                    earned = position.earned_by(position.parse(move))
                assert state["earned"] == json.loads(json.dumps(earned))
            if kind == "roads":
                sales = best_sales(after.stock, after.markets_at(after.selling))
                assert +Counter(state["sold"]) == Counter(g for sale in sales for g, _ in sale)
            if move == tried[0]:
                assert value == start.worth([*line, move])
        yield position, ours
        page.evaluate(PLAY, tried[0])
        line.append(tried[0])
        position = position.play(tried[0])


def words_met(page, kind, starts, most):
    moves = set()
    for seed, start in enumerate(starts):
        for _, ours in walk(page, kind, start, random.Random(seed), most):
            moves.update(ours)
    return {word.strip(",;") for move in moves for word in move.split()}


def test_the_race(page):
    starts = [races.random_race(random.Random(seed), (2, 3, 7), rare=False) for seed in seeds(12)]
    met = words_met(page, "race", [kibitz.example(), *starts], 3)
    clauses = "turn use stuck via fly again take sell pick drop keep pay roll times and joust"
    assert met >= set(clauses.split())


def test_the_roads(page):
    problems = (provinces.random_problem(random.Random(seed), 8, rare=False) for seed in seeds(11))
    starts = [*problems, provinces.random_problem(random.Random(1), 8, targets=True, rare=False)]
    assert {start.free_order for start in starts} == {False, True}
    assert words_met(page, "roads", starts, 9) >= {"pass", "halves", "half", "curve"}


def long_combo(seed):
    """More turns than a puzzle has, so that a walk fills the sheet."""
    dice = Dice(seed)
    edition = edition_of(
        altered_edition(dice, small=True, rare=False) if seed % 4 else "house", None
    )
    turns = (
        sort_dice([Die(colour, dice.choice(edition.faces(colour))) for colour in COLOURS])
        for _ in range(30)
    )
    return Combo(edition, blank_sheet(edition), tuple(turns), Work(), pair_halves=bool(seed % 2))


def test_the_combo(page):
    halves = replace(long_combo(1), work=Work(None, (Task("half"),) * 3), turns=())
    starts = [kibitz.example("rajas-combo"), halves, *map(long_combo, seeds(3))]
    met = words_met(page, "combo", starts, 50)
    verbs = "pick take sell nothing upgrade visit sail back done pass half halves straight curve"
    assert met >= set(verbs.split())
