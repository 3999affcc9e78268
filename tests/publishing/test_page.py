"""The site in Chromium, as players use it. KIBITZ_SHOTS=FOLDER keeps screenshots to look at."""

import json
import re
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path

import pytest

from kibitz.puzzles.generate.calendar import daily
from kibitz.puzzles.kinds import KINDS, PROBLEMS
from support.browsers import needs_chromium
from support.page import (
    PHONES,
    activate,
    go,
    moves,
    open_puzzle,
    play,
    press,
    progress,
    shoot,
    tap,
    tool,
    tour,
)
from support.puzzles import english_in

MONDAY, TUESDAY = "2027-01-04", "2027-01-05"
STORED = Path(__file__).with_name("progress-1.json")
ALL_TEXT = """() => [document.body.innerText, ...[...document.querySelectorAll("body *")].flatMap(
  (one) => [one.ariaLabel, one.title, one.matches("textarea, text, title") && one.textContent],
)].filter(Boolean).join(" ")"""
SOLVED = "✓ Solved"


@cache
def puzzle(kind, date=MONDAY):
    return daily(date, kind, workers=1)


def every_form():
    return [*(puzzle(kind) for kind in KINDS), puzzle("duel", TUESDAY)]


def show(page, one):
    open_puzzle(page, f"{one.date}/{one.kind}")


@pytest.mark.parametrize("use", [pytest.param(tap, marks=needs_chromium), press])
def test_each_kind_is_solved_by_touch_and_by_keys(visit, use):
    page = visit(now=f"{TUESDAY}T12:00:00Z", phone=use is tap)
    for one in every_form():
        show(page, one)
        shoot(page, f"{one.position.game}-{use.__name__}")
        assert not page.get_by_role("button", name=re.compile("^$")).count()
        play(page, one, use=use)
        assert SOLVED in page.inner_text(".verdict")
        assert one.check(moves(page)).solved
    show(page, puzzle("race"))
    assert page.input_value(".share").splitlines()[1:5] == [
        *(f"✓ {kind.capitalize()}: at par" for kind in PROBLEMS),
        "✓ Duel: solved",
    ]
    assert page.text_content("#streak") == "2"


@needs_chromium
def test_every_step_fits_a_small_phone_in_german(visit, german):
    """benchmarks/page.py goes through four weeks, at both sizes in both languages."""
    viewport = dict(zip(("width", "height"), PHONES[-1], strict=True))
    page = visit("#help", f"{TUESDAY}T12:00:00Z", True, german.as_uri(), viewport=viewport)
    places = ["learn/touria-duel", *(f"{one.date}/{one.kind}" for one in every_form())]
    assert {where: found for where in places if (found := tour(page, where)["faults"])} == {}


def test_a_german_site_has_no_english_and_the_same_progress(visit, german):
    page = visit(f"#{MONDAY}", f"{TUESDAY}T12:00:00Z", True, german.as_uri())

    def read():
        assert not english_in(page.evaluate(ALL_TEXT))
        assert page.evaluate("document.documentElement.scrollWidth <= visualViewport.width")

    def read_and_tap(page, selector):
        read()
        activate(page, selector)

    assert page.get_attribute("html", "lang") == "de"
    assert page.inner_text("#date").startswith("Mo., 4. Jan.")
    for one in every_form():
        show(page, one)
        while page.locator("[data-tool=hint]:enabled").count():
            activate(page, "[data-tool=hint]")
            read()
        play(page, one, use=read_and_tap)
        assert one.check(moves(page)).solved
        read()
        tool(page, "Lösung")
        tool(page, "Weiter")
        read()
        shoot(page, f"{one.position.game}-german")
    for where in ("archive", "help", "streak", f"{MONDAY}/print", "learn/race", "2020-01-01"):
        before = page.inner_text("main")
        page.evaluate("(where) => { location.hash = where; }", where)
        page.wait_for_function(
            "(old) => document.querySelector('main').innerText !== old", arg=before
        )
        read()
    stored = progress(page)[MONDAY]
    assert stored[puzzle("roads").id]["moves"] == [str(move) for move in puzzle("roads").solution]


def another_best_line():
    for date, kind in product((MONDAY, TUESDAY), PROBLEMS):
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
    play(page, puzzle(kind, date), line)
    assert SOLVED in page.inner_text(".verdict")


def test_a_drag_makes_no_move(visit):
    page = visit("#today/roads")
    page.locator(".cell.choice").first.drag_to(page.locator(".pieces"))
    assert not moves(page) and not page.locator(".shapes").count()


def test_the_solution_is_explained_and_then_does_not_count(visit):
    page = visit()
    assert "proved best" not in page.inner_html("main")
    tool(page, "Solution")
    tool(page, "Show it")
    told = page.inner_text(".solution")
    assert all(step in told for step in puzzle("race").position.describe(puzzle("race").solution))
    assert "proved best" in told
    page.keyboard.press("ArrowRight")
    assert "The solution, 2 of" in page.inner_text(".prompt")
    tool(page, "Close")
    play(page, puzzle("race"))
    assert "does not count" in page.inner_text(".prompt") and "✓" not in page.inner_text("body")
    assert "saw the solution" in page.input_value(".share")
    assert page.inner_text("#streak") == "0"


@pytest.mark.parametrize(
    ("zone", "now", "day", "days"),
    [
        ("Pacific/Auckland", "2027-01-04T11:30:00Z", "Tue", 2),
        ("America/Los_Angeles", "2027-01-05T07:30:00Z", "Mon", 1),
    ],
)
def test_a_day_opens_at_the_players_own_midnight(visit, zone, now, day, days):
    page = visit(now=now, timezone_id=zone)
    assert page.inner_text("#date").startswith(day)
    go(page, "Archive", ".archive")
    assert page.locator(".archive li").count() == days


def test_a_day_to_come_is_shown_only_in_a_preview(visit):
    page = visit(f"#{TUESDAY}/print")
    assert "open on that day" in page.inner_text("main")
    go(page, "Preview", ".game")
    assert page.inner_text("#date").startswith("Tue")


def test_finishing_after_midnight_solves_the_puzzle_that_was_begun(visit):
    page = visit(now=f"{MONDAY}T23:59:00Z")
    page.clock.set_fixed_time(f"{TUESDAY}T00:01:00Z")
    play(page, puzzle("race"))
    days = progress(page)
    assert {date: list(results) for date, results in days.items()} == {MONDAY: [puzzle("race").id]}
    go(page, "Today", "#date:has-text('Tue')")
    assert not page.locator(".verdict").count() and page.inner_text("#streak") == "1"


def bring(page, text):
    open_puzzle(page, "help")
    open_puzzle(page, "streak")
    file = {"name": "<b>.json", "mimeType": "application/json", "buffer": text.encode()}
    page.set_input_files("[type=file]", file)
    return page.inner_text("main [role=status]:not(:empty)")


def figures(page):
    return page.locator(".figures b").all_inner_texts()


@needs_chromium
def test_progress_is_exported_and_imported_and_a_bad_file_loses_nothing(visit):
    page, stored = visit(), STORED.read_text()
    play(page, puzzle("race"))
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
        (stored.replace("2027-01-03", MONDAY), "not for a puzzle of that day"),
        (stored.replace("race1-first", puzzle("race").id), "not for a puzzle of that day"),
        (stored.replace("2027-01-03", "2027-02-03"), "in the future"),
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


def test_a_streak_runs_through_a_clock_change_and_over_a_day_with_no_puzzles(visit):
    page = visit("#streak", now="2027-03-28T22:30:00Z", timezone_id="Europe/Berlin")
    result = json.loads(STORED.read_text())["days"]["2026-12-30"]
    days = {f"2027-03-{day}": result for day in (25, 27, 28, 29)}
    bring(page, json.dumps({"format": 1, "series": None, "days": days}))
    assert figures(page) == ["4", "4", "4"]


def test_unreadable_progress_is_put_aside_and_refused_storage_is_survived(visit):
    page = visit()
    page.evaluate("localStorage.setItem('kibitz-progress:', '{torn')")
    tool(page, "Hint")
    assert page.evaluate("localStorage.getItem('kibitz-progress::unreadable')") == "{torn"
    assert "could not be read" in page.inner_text(".dock")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    play(page, puzzle("race"))
    assert "export your progress" in page.inner_text(".dock")
    go(page, "Streak", ".figures")
    assert figures(page)[0] == "1" and "could not be saved" in bring(page, STORED.read_text())


@needs_chromium
def test_the_sheet_has_a_page_a_puzzle_and_the_answers_apart(visit):
    def pages():
        return len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter")))

    page = visit(f"#{MONDAY}/print")
    assert "proved best" not in page.inner_text("main") and pages() == 4
    assert "purple" in page.inner_text(".sheet.combo .turns")
    page.get_by_label("Add the answers").check()
    shoot(page, "print")
    assert page.inner_text(".answers").count("proved best") == 3 and pages() > 4


def test_on_a_plain_host_with_a_title_that_stays_text(visit, published):
    handler = partial(SimpleHTTPRequestHandler, directory=published)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            home = f"http://127.0.0.1:{server.server_port}"
            page = visit(home=home)
            play(page, puzzle("race"))
        finally:
            server.shutdown()
    title = "<script>alert(1)</script> & [bold]"
    assert page.title() == page.inner_text("h1") == title
    shared = page.input_value(".share").splitlines()
    assert (shared[0], shared[-1]) == (f"{title}, {MONDAY}", f"{home}/index.html#{MONDAY}")
