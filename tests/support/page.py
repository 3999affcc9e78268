"""Playing the puzzle site in a browser."""

import json
import math
import os
import random
from pathlib import Path

from kibitz.games.core.position import Problem
from kibitz.puzzles.duels.telling import own_moves
from kibitz.puzzles.site.duels import as_turn

EXPORTS = "Object.assign({}, ...Object.values(modules))"
TOUR = Path(__file__).with_name("page_tour.js").read_text("utf-8")
PHONES = ((390, 720), (360, 640))
TAPS = """async ([date, kind, line]) => {
  const { Days, rulesOf, Steps } = Object.assign({}, ...Object.values(modules));
  const rules = rulesOf((await Days.load(date)).puzzles.find((one) => one.kind === kind));
  return Steps.follow(rules, line).map((step) => [step.key, "arms" in step]);
}"""
NEXT_KEY = """(selector) => document.activeElement.matches(selector) ? "Enter"
  : document.activeElement.closest(".game") || document.querySelector(".choice")
  ? "ArrowRight" : "Tab"
"""
FOLLOW = """() => {
  if (document.querySelector(".onwards, .verdict")) return true;
  [".shape.advised", ".advised.choice", "[data-tool=hint]:enabled"]
    .map((selector) => document.querySelector(selector)).find(Boolean).click();
}"""
# Random moves, which keep par with some chance. It gives each line, with what the coach says.
RANDOM_LINES = """async ([date, kind, seeds]) => {
  const { coachOf, Days, rulesOf, Steps } = Object.assign({}, ...Object.values(modules));
  const puzzle = (await Days.load(date)).puzzles.find((one) => one.kind === kind);
  const rules = rulesOf(puzzle);
  const coach = coachOf(puzzle, rules);
  return JSON.stringify(seeds.map((seed) => {
    const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
    const randomMove = (from) => {
      const steps = [];
      for (let at = from; at.line.length === from.line.length; at = steps.at(-1).after()) {
        const open = rules.steps(at).filter(({ key }) => key !== "walk on");
        steps.push(open[below(open.length)]);
      }
      return steps;
    };
    const [taken, least] = [[], below(2) * below(8)];
    let state = rules.start;
    const isOver = () => coach.isSolved(state) || rules.over(state)
      || (rules.hasGoal && rules.value(state) >= puzzle.par);
    while (!isOver() && (coach.keepsPar(state) || (kind === "duel" && below(2)))) {
      const careful = coach.keepsPar(state) && (state.line.length < least || below(3));
      const tries = Array.from({ length: careful ? 8 : 1 }, () => randomMove(state));
      taken.push(...tries.find((steps) => coach.keepsPar(steps.at(-1).after()))
        ?? (careful ? coach.wayOn(state, state).steps : tries[0]));
      state = taken.at(-1).after();
    }
    const lost = coach.lost(Steps.moves(rules, taken));
    const reply = kind === "duel" && isOver() ? coach.reply(state).frames.length : null;
    return [state.line, coach.isSolved(state), lost?.number ?? null, reply];
  }));
}"""


def page_line(puzzle):
    """The solution as the page plays it: a turn of Touria is one move there."""
    line = list(puzzle.solution)
    if puzzle.position.game == "touria":
        line = [as_turn(own_moves(puzzle.position, line))]
    return [str(move) for move in line]


def disagreements(page, puzzle, count, seed=0):
    """Gives for each random line whether it is solved, and None or how `check` differs."""
    rng = random.Random(f"{puzzle.id} {seed}")
    asked = [str(puzzle.date), puzzle.kind, [rng.randrange(1, 2**31 - 1) for _ in range(count)]]
    for line, solved, lost, reply in json.loads(page.evaluate(RANDOM_LINES, asked)):
        verdict = puzzle.check(line)
        if puzzle.kind == "duel" and puzzle.position.game == "touria":
            # A turn on the page is whole, though its text leaves out what was declined.
            for _ in range(3):
                if verdict.value is None and verdict.lost_at is None:
                    verdict = puzzle.check(line := [*line, "pass"])
        agrees = verdict.solved == solved and "cannot be played" not in verdict.message
        if puzzle.position.game != "touria":
            agrees = agrees and verdict.lost_at == lost
        if not isinstance(puzzle.position, Problem) and not solved:
            agrees = agrees and verdict.value == 0 and reply != 0
        yield solved, None if agrees else (puzzle.id, line, solved, lost, verdict)


def open_puzzle(page, where):
    """Such as "2027-01-04/race", or "learn/race"."""
    page.evaluate("document.querySelector('.page').dataset.old = ''")
    page.evaluate("(where) => { location.hash = where; }", where)
    page.wait_for_selector(".page:not([data-old])")


def tour(page, where, seed=1, tries=1):
    """Every pane, random tries with their replies, the hints and the solution."""
    open_puzzle(page, where)
    return page.evaluate(TOUR, {"seed": seed, "tries": tries})


def progress(page):
    return json.loads(page.evaluate(f"{EXPORTS}.Progress.text()"))["days"]


def activate(page, selector):
    """Quicker than a real click, for the tests that are about something else."""
    page.evaluate("(selector) => document.querySelector(selector).click()", selector)


def tap(page, selector):
    """Taps in a row keep apart, or they would be taken for a double tap."""
    target = page.locator(selector).first
    box = target.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if math.dist(middle, getattr(page, "tapped", (-99, -99))) < 30:
        page.wait_for_timeout(360)
    page.tapped = middle
    target.tap()


def press(page, selector):
    for _ in range(80):
        key = page.evaluate(NEXT_KEY, selector)
        page.keyboard.press(key)
        if key == "Enter":
            return
    raise AssertionError(f"the keyboard does not reach {selector}")


def play(page, puzzle, line=None, use=activate):
    asked = [str(puzzle.date), puzzle.kind, line or page_line(puzzle)]
    for key, in_cell in page.evaluate(TAPS, asked):
        step = f'[data-step="{key}"]'
        if page.locator(".verdict").count():
            return
        if in_cell and not page.locator(step).count():
            use(page, f'[data-cell="{key.split()[1]}"]')
        # A step that leaves no choice has been taken already.
        if not key.startswith(("end", "one half", "sell")) or page.locator(step).count():
            use(page, step)


def follow_the_light(page):
    """Takes hints and the steps that they light, until it is solved."""
    while not page.evaluate(FOLLOW):
        pass


def go(page, link, then):
    page.get_by_role("link", name=link, include_hidden=True).first.dispatch_event("click")
    page.wait_for_selector(then)


def tool(page, name):
    page.get_by_role("button", name=name, exact=True).dispatch_event("click")


def moves(page):
    return page.locator(".moves code").all_text_contents()


def shoot(page, name):
    if folder := os.environ.get("KIBITZ_SHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"))
