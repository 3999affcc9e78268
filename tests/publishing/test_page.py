"""The site in Chromium, as players use it. KIBITZ_SHOTS=FOLDER keeps screenshots to look at."""

import json
import os
import re
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path

import pytest

from kibitz.puzzles.calendar import daily
from kibitz.puzzles.kinds import KINDS
from support.puzzles import english_in

MONDAY, TUESDAY = "2027-01-04", "2027-01-05"
STORED = Path(__file__).with_name("progress-1.json")
TAPS = """async ([date, kind, line]) => {
  const rules = rulesOf((await Days.load(date)).puzzles.find((one) => one.kind === kind));
  return Steps.replay(rules, line).slice(0, -1).flatMap((state, at) =>
    Steps.spell(rules, state, line[at]).map((step) => [step.key, "arms" in step]));
}"""
NEXT_KEY = """(selector) => document.activeElement.matches(selector) ? "Enter"
  : document.activeElement.matches(".game *") ? "ArrowRight" : "Tab"
"""
ALL_TEXT = """() => [document.body.innerText, ...[...document.querySelectorAll("body *")].flatMap(
  (one) => [one.ariaLabel, one.title, one.matches("textarea, text, title") && one.textContent],
)].filter(Boolean).join(" ")"""
SPILT = """() => [...document.querySelectorAll(".water, .rolled, .face, .spin, .shape, .tools *")]
  .filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent)"""
SOLVED = "Solved at par"


@cache
def puzzle(kind, date=MONDAY):
    return daily(date, kind, workers=1)


def activate(page, selector):
    """Quicker than a real click, for the tests that are about something else."""
    page.evaluate("(selector) => document.querySelector(selector).click()", selector)


def click(page, selector):
    page.locator(selector).first.click()


def tap(page, selector):
    page.locator(selector).first.tap()


def press(page, selector):
    for _ in range(80):
        key = page.evaluate(NEXT_KEY, selector)
        page.keyboard.press(key)
        if key == "Enter":
            return
    raise AssertionError(f"the keyboard does not reach {selector}")


def play(page, kind, line=None, use=activate, date=MONDAY):
    line = [str(move) for move in line or puzzle(kind, date).solution]
    for key, in_cell in page.evaluate(TAPS, [date, kind, line]):
        step = f'[data-step="{key}"]'
        if in_cell and not page.locator(step).count():
            use(page, f'[data-cell="{key.split()[1]}"]')
        # A step that leaves no choice has been taken already.
        if key not in ("end", "one half") or page.locator(step).count():
            use(page, step)


def go(page, link, then):
    page.get_by_role("link", name=link).first.click()
    page.wait_for_selector(then)


def tool(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def moves(page):
    return page.locator(".moves li").all_inner_texts()


def shoot(page, name):
    if folder := os.environ.get("KIBITZ_SHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)


@pytest.mark.parametrize("use", [click, tap, press])
def test_each_kind_is_solved(visit, use):
    page = visit(phone=use is tap)
    for kind in KINDS:
        go(page, kind.capitalize(), f".game.{kind}")
        shoot(page, f"{kind}-{use.__name__}")
        assert page.evaluate("document.documentElement.scrollWidth <= visualViewport.width")
        assert not page.get_by_role("button", name=re.compile("^$")).count()
        play(page, kind, use=use)
        assert SOLVED in page.inner_text(".verdict")
        assert puzzle(kind).check(moves(page)).solved
    shared = page.input_value(".share").splitlines()[1:]
    assert shared == ["✓ Race: at par", "✓ Roads: at par", "✓ Combo: at par"]
    assert page.inner_text("#streak") == "1"


def test_a_german_site_has_no_english_and_the_same_progress(visit, german):
    page = visit(phone=True, home=german.as_uri())

    def read():
        assert not english_in(page.evaluate(ALL_TEXT))
        assert not page.evaluate(SPILT)
        assert page.evaluate("document.documentElement.scrollWidth <= visualViewport.width")

    def read_and_tap(page, selector):
        read()
        activate(page, selector)

    assert page.get_attribute("html", "lang") == "de"
    assert page.inner_text(".day h2") == "Montag, 4. Januar 2027"
    for kind, name in zip(KINDS, ("Wettlauf", "Straßen", "Kombo"), strict=True):
        go(page, name, f".game.{kind}")
        tool(page, "Tipp")
        play(page, kind, use=read_and_tap)
        assert puzzle(kind).check(moves(page)).solved
        while page.locator("[data-tool=hint]:enabled").count():
            tool(page, "Tipp")
        read()
        tool(page, "Lösung")
        tool(page, "Weiter")
        read()
        shoot(page, f"{kind}-german")
    for where in ("archive", "help", "streak", f"{MONDAY}/print", TUESDAY, "2020-01-01"):
        before = page.inner_text("main")
        page.evaluate("(where) => { location.hash = where; }", where)
        page.wait_for_function(
            "(old) => document.querySelector('main').innerText !== old", arg=before
        )
        read()
    stored = json.loads(page.evaluate("Progress.text()"))["days"][MONDAY]
    assert stored[puzzle("roads").id]["moves"] == [str(move) for move in puzzle("roads").solution]


def another_best_line():
    for date, kind in product((MONDAY, TUESDAY), KINDS):
        told = puzzle(kind, date).explain()
        if told.count > 1:
            node, line = 0, []
            while edges := list(told.graph.out_edges(node, data="move")):
                _, node, move = min(edges, key=lambda edge: str(edge[2]) in map(str, told.line))
                line.append(str(move))
            if line != [str(move) for move in told.line]:
                return date, kind, line
    raise AssertionError("every one of these puzzles has a single best line")


def test_another_best_answer_is_accepted(visit):
    date, kind, line = another_best_line()
    page = visit(f"#{date}/{kind}", now=f"{TUESDAY}T12:00:00Z")
    play(page, kind, line, date=date)
    assert SOLVED in page.inner_text(".verdict")


def test_a_miss_undo_hints_and_a_reload(visit):
    page, roads = visit("#today/roads"), puzzle("roads")
    passes = [f"pass {piece}" for piece in roads.position.pieces]
    play(page, "roads", passes)
    assert f"That makes 0 points. Par is {roads.par} points" in page.inner_text(".prompt")
    assert not page.locator(".verdict").count()
    tool(page, "Undo")
    page.keyboard.press("u")
    tool(page, "Hint")
    page.keyboard.press("h")
    page.reload()
    page.wait_for_selector(".game")
    assert moves(page) == passes[:-2]
    assert page.locator(".hints li").all_inner_texts() == list(roads.hints()[:2])
    tool(page, "Restart")
    play(page, "roads")
    assert "✓ Roads: at par, try 2, 2 hints" in page.input_value(".share")


def test_a_drag_makes_no_move(visit):
    page = visit("#today/roads")
    page.locator(".cell.choice").first.drag_to(page.locator(".pieces"))
    assert not moves(page) and not page.locator(".shapes").count()


def test_the_solution_is_explained_and_then_does_not_count(visit):
    page = visit()
    assert "proved best" not in page.inner_html("main")
    tool(page, "Solution")
    tool(page, "Show it")
    line = page.locator(".solution li b").all_inner_texts()
    assert puzzle("race").check(line).solved and "proved best" in page.inner_text(".solution")
    for _ in line:
        page.keyboard.press("ArrowRight")
    assert line[-1] in page.inner_text(".prompt")
    tool(page, "Close solution")
    play(page, "race")
    assert "saw the solution" in page.input_value(".share")
    assert page.inner_text("#streak") == "0"


@pytest.mark.parametrize(
    ("zone", "now", "day", "days"),
    [
        ("Pacific/Auckland", "2027-01-04T11:30:00Z", "Tuesday", 2),
        ("America/Los_Angeles", "2027-01-05T07:30:00Z", "Monday", 1),
    ],
)
def test_a_day_opens_at_the_players_own_midnight(visit, zone, now, day, days):
    page = visit(now=now, timezone_id=zone)
    assert page.inner_text(".day h2").startswith(day)
    go(page, "Archive", ".archive")
    assert page.locator(".archive li").count() == days


def test_a_day_to_come_is_shown_only_in_a_preview(visit):
    page = visit(f"#{TUESDAY}/print")
    assert "open on that day" in page.inner_text("main")
    go(page, "Preview", ".game")
    assert page.inner_text(".day h2").startswith("Tuesday")


def test_finishing_after_midnight_solves_the_puzzle_that_was_begun(visit):
    page = visit(now=f"{MONDAY}T23:59:00Z")
    page.clock.set_fixed_time(f"{TUESDAY}T00:01:00Z")
    play(page, "race")
    days = json.loads(page.evaluate("Progress.text()"))["days"]
    assert {date: list(results) for date, results in days.items()} == {MONDAY: [puzzle("race").id]}
    go(page, "Today", "h2:has-text('Tuesday')")
    assert not page.locator(".verdict").count() and page.inner_text("#streak") == "1"


def bring(page, text):
    page.evaluate("document.querySelector('main [role=status]').textContent = ''")
    file = {"name": "<b>.json", "mimeType": "application/json", "buffer": text.encode()}
    page.set_input_files("[type=file]", file)
    return page.inner_text("main [role=status]:not(:empty)")


def figures(page):
    return page.locator(".figures b").all_inner_texts()


def test_progress_is_exported_and_imported_and_a_bad_file_loses_nothing(visit):
    page, stored = visit(), STORED.read_text()
    play(page, "race")
    go(page, "Streak", ".figures")
    assert "Imported 4 days" in bring(page, stored)
    assert figures(page) == ["3", "3", "5"]
    before = page.evaluate("JSON.stringify(localStorage)")
    for bad, cause in [
        (stored[:200], "not JSON"),
        ("null", "not exported progress"),
        (stored.replace('"format": 1', '"format": 2'), "newer release"),
        (stored.replace("null", '"club"'), "another series"),
        (stored.replace("2027-01-03", "2027-02-30"), "2027-02-30 is damaged"),
        (stored.replace("12-30", "12-31").replace('"misses": 3', '"misses": "3"'), "damaged"),
    ]:
        assert re.match(f"<b>.json was not imported: .*{cause}", bring(page, bad))
    bring(page, stored.replace('"solved": true', '"solved": false'))
    assert page.evaluate("JSON.stringify(localStorage)") == before
    with page.expect_download() as download:
        tool(page, "Export")
    elsewhere = visit("#streak")
    assert figures(elsewhere) == ["0", "0", "0"]
    bring(elsewhere, download.value.path().read_text("utf-8"))
    assert figures(elsewhere) == ["3", "3", "5"]


def test_a_streak_runs_through_a_clock_change(visit):
    page = visit("#streak", now="2027-03-28T22:30:00Z", timezone_id="Europe/Berlin")
    result = json.loads(STORED.read_text())["days"]["2026-12-30"]
    days = {f"2027-03-{day}": result for day in (25, 27, 28, 29)}
    bring(page, json.dumps({"format": 1, "series": None, "days": days}))
    assert figures(page) == ["3", "3", "4"]


def test_unreadable_progress_is_put_aside_and_refused_storage_is_survived(visit):
    page = visit()
    page.evaluate("localStorage.setItem('kibitz-progress:', '{torn')")
    tool(page, "Hint")
    assert page.evaluate("localStorage.getItem('kibitz-progress::unreadable')") == "{torn"
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    play(page, "race")
    go(page, "Streak", ".figures")
    assert figures(page)[0] == "1" and "export your progress" in page.inner_text("main")


def test_the_sheet_has_a_page_a_puzzle_and_the_answers_apart(visit):
    def pages():
        return len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter")))

    page = visit(f"#{MONDAY}/print")
    assert "proved best" not in page.inner_text("main") and pages() == 3
    page.get_by_label("Add the answers").check()
    shoot(page, "print")
    assert page.inner_text(".answers").count("proved best") == 3 and pages() > 3


def test_on_a_plain_host_with_a_title_that_stays_text(visit, published):
    handler = partial(SimpleHTTPRequestHandler, directory=published)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            home = f"http://127.0.0.1:{server.server_port}"
            page = visit(home=home)
            play(page, "race")
        finally:
            server.shutdown()
    title = "<script>alert(1)</script> & [bold]"
    assert page.title() == page.inner_text("h1") == title
    shared = page.input_value(".share").splitlines()
    assert (shared[0], shared[-1]) == (f"{title}, {MONDAY}", f"{home}/index.html#{MONDAY}")
