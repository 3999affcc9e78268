"""What is painted while a solution or a reply is stepped through, against the referee."""

import json
import struct

from kibitz.games.rajas.rules import events as rajas
from kibitz.games.rajas.rules.names import GOODS
from kibitz.games.touria.rules.names import COLOURS, TOWERS
from kibitz.puzzles.duels.reading import duel_of
from support.browsers import needs_chromium
from support.page import activate, moves, open_puzzle, play, tool
from support.puzzles import MONDAY, daily

TUESDAY = "2027-01-05"
LATER = f"{TUESDAY}T12:00:00Z"
# Icons are read by the symbol that they paint, and numbers as they stand.
PAINTED = """() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const icons = (one) => all("use", one).map((use) => use.getAttribute("href").slice(6));
  const amount = (one) =>
    Number(one.querySelector("b:not(.badge)")?.innerText ?? icons(one).length);
  const held = (row) => Object.fromEntries(all(".count, .pile", row)
    .map((one) => [icons(one)[0].replace("item-", ""), amount(one)]).filter(([, n]) => n));
  const pawn = document.querySelector(".pawn");
  const nearest = pawn && all(".place").find((one) => one.style.cssText === pawn.style.cssText);
  return {
    towers: ["nw", "ne", "se", "sw"].flatMap((name) => all(`.${name} .face`).map(icons))
      .map(([face]) => face),
    pawn: nearest?.querySelector("[data-spot]").dataset.spot.slice(6),
    mines: all(".mine").map(icons),
    hands: all(".holdings, .touria-duel .seat").map(held),
    points: all(".seat .points").map((one) => parseInt(one.innerText)),
    score: parseInt(document.querySelector(".score > b")?.innerText.slice(2)),
    sold: all(".price.sold").length,
    used: all(".piece.past").length,
    lit: all(".changed").map((one) => one.dataset.spot),
    seat: all("button.seat").findIndex((one) => one.ariaPressed === "true"),
    said: document.querySelector(".talk").innerText,
  };
}"""


def frames_of(page):
    while True:
        yield page.evaluate(PAINTED)
        if page.is_disabled("[data-tool=next]"):
            return
        activate(page, "[data-tool=next]")


def solution(visit, puzzle):
    page = visit(f"#{puzzle.date}/{puzzle.kind}", LATER, True)
    tool(page, "Solution")
    tool(page, "Show it")
    return list(frames_of(page))


def holdings(hand, **more):
    amounts = {name: hand.amount(name) for name in ("hearts", "gold", "swords", *COLOURS)}
    amounts |= {item: hand.items.count(item) for item in hand.items} | more
    return {name: amount for name, amount in amounts.items() if amount}


def assert_board(painted, edition, board):
    assert painted["towers"] == [board.shows(edition, tower) for tower in TOWERS]
    assert painted["pawn"] == board.pawn
    assert sorted(painted["mines"]) == sorted(map(list, board.mines))


def test_a_race_is_told_a_step_at_a_time(visit):
    puzzle = daily(TUESDAY, "race")
    race, frames = puzzle.position, solution(visit, puzzle)
    held = holdings(race.hand)
    steps = race.narrate(puzzle.solution)
    for painted in frames:
        while steps and steps[0].text in painted["said"]:
            step = steps.pop(0)
            for event in (one for one in step.events if one.kind in ("pay", "gain")):
                change = event.amount if event.kind == "gain" else -event.amount
                held[event.what] = held.get(event.what, 0) + change
        assert painted["hands"] == [{what: n for what, n in held.items() if n}]
        if not steps or steps[0].move > step.move:
            assert_board(painted, race.edition, race.replay(puzzle.solution)[step.move + 1].board)
    assert not steps and len(frames) > puzzle.par


def test_a_road_solution_crosses_out_what_is_used_and_sold(visit):
    puzzle, events = daily(MONDAY, "roads"), []
    played = puzzle.position.played(puzzle.solution)
    for one, painted in zip(played, solution(visit, puzzle), strict=True):
        events += one.events
        sold = sum(len(sale.goods) for sale in rajas.only(rajas.Sold, events))
        assert (painted["used"], painted["sold"]) == (one.number + 1, sold)
        assert painted["score"] == rajas.points(events)
        assert {f"cell {cell}" for cell in one.move.cells} <= set(painted["lit"])
    assert sold and painted["score"] == puzzle.par


def test_a_combo_shows_the_part_that_each_move_marks(visit):
    puzzle = daily(TUESDAY, "combo")
    played = puzzle.position.played(puzzle.solution)
    spots = {"road": "cell", "sail": "river", "visit": "visit", "upgrade": "level", "sale": "price"}
    for one, painted in zip(played, solution(visit, puzzle), strict=True):
        assert painted["score"] == puzzle.position.worth(puzzle.solution[: one.number + 1])
        marked = [
            spots.get(event.kind) or "price"
            for event in one.events
            if event.kind in spots or getattr(event, "what", None) in GOODS
        ]
        assert set(marked[:1]) <= {spot.split()[0] for spot in painted["lit"]}


def test_a_wrong_pick_is_answered_on_the_rivals_sheet(visit):
    puzzle, page = daily(MONDAY, "duel"), visit(f"#{MONDAY}/duel", LATER, True)
    play(page, puzzle, ["pick blue lotus"])
    game, duel = puzzle.position.replay(moves(page))[-1], duel_of(puzzle.position)
    reply = game.played(duel.reply(game))

    def points(at):
        return [at.rank(seat)[0] + at.edition.way_round for seat in (duel.seat, duel.rival)]

    painted, (yours, theirs) = page.evaluate(PAINTED), points(reply[-1].after)
    assert (painted["points"], painted["seat"]) == ([yours, theirs], 1) and painted["lit"]
    assert f"wins by {theirs} points to {yours}" in painted["said"]
    tool(page, "Step through the reply")
    assert [one["points"] for one in frames_of(page)] == [points(one.after) for one in reply]


def test_a_wrong_turn_is_answered_with_the_rivals_towers_and_holdings(visit):
    puzzle, page = daily(TUESDAY, "duel"), visit(f"#{TUESDAY}/duel", LATER, True)
    play(page, puzzle, ["sw to fairy"])
    start, duel = puzzle.position, duel_of(puzzle.position)
    line = duel.refuted([start.parse("sw to fairy"), start.play("sw to fairy").passing])
    line += duel.reply(start.replay(line)[-1])
    positions, steps = start.replay(line), start.narrate(line)
    ended = page.evaluate(PAINTED)
    tool(page, "Step through the reply")
    rivals = [step for step in steps if step.seat == duel.rival]
    shown = [painted for painted in frames_of(page) if "as North sees" in page.inner_text(".strip")]
    for step in rivals:
        painted = next(one for one in shown if step.text in one["said"])
        at = positions[step.move + 1]
        assert_board(painted, at.edition, at.view(duel.rival))
        rival = at.players[duel.rival]
        assert painted["hands"][1] == holdings(rival.hand, elixirs=rival.elixirs)
    assert rival.hand.holds_goal(start.goal) and ended["hands"] == painted["hands"]


def test_redrawing_keeps_the_focus_and_what_is_open(visit):
    page = visit(f"#{MONDAY}/roads")
    page.click(".how summary")
    page.focus(".tray .quiet")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    page.focus("[data-tool=undo]")
    undo = page.query_selector("[data-tool=undo]")
    page.keyboard.press("Enter")
    assert len(moves(page)) == 1 and undo.evaluate("(one) => one === document.activeElement")
    assert page.locator("details[open]").count() == 1


@needs_chromium
def test_the_site_can_be_installed_and_asks_to_keep_a_streak(visit, published):
    page = visit()
    page.evaluate("() => { navigator.storage.persist = async () => (window.asked = true); }")
    tool(page, "Hint")
    assert not page.evaluate("window.asked")
    play(page, daily(MONDAY, "race"))
    open_puzzle(page, "streak")
    assert "keeps your progress until you delete it" in page.inner_text("main")
    manifest = json.loads((published / page.get_attribute("[rel=manifest]", "href")).read_text())
    assert (manifest["name"], manifest["display"]) == (page.title(), "standalone")
    assert (published / manifest["start_url"]).exists()
    for icon in manifest["icons"]:
        size = struct.unpack(">II", (published / icon["src"]).read_bytes()[16:24])
        assert icon["sizes"] == "{}x{}".format(*size)
