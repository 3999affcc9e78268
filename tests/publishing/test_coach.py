"""The page's help and feedback, and that nothing of an attempt is lost."""

import datetime
import json
import shutil
import threading
import time
from dataclasses import replace
from itertools import count, product
from pathlib import Path

import pytest

import kibitz
from kibitz.games.ids import write_id
from kibitz.puzzles.check import judging
from kibitz.puzzles.editing.composing import published as as_published
from kibitz.puzzles.kinds import KINDS
from kibitz.puzzles.site.days import Source, make_day
from kibitz.puzzles.site.lessons import LESSONS
from kibitz.puzzles.wording import say_theme
from kibitz.solver.core.budget import Budget
from support.browsers import needs_chromium
from support.page import (
    activate,
    disagreements,
    follow_the_light,
    go,
    moves,
    open_puzzle,
    play,
    progress,
    tool,
    tour,
)
from support.puzzles import MONDAY, daily

TUESDAY = "2027-01-05"
LATER = f"{TUESDAY}T12:00:00Z"
RELEASED = Path(__file__).parent.parent / "release" / "site-folder"
FIRST_ROAD = [str(daily(MONDAY, "roads").solution[0])]


def said(page):
    return page.inner_text(".talk")


def test_still_on_par_agrees_with_check(visit):
    page, solved = visit("#help", LATER), set()
    for puzzle in (daily(date, kind) for date in (MONDAY, TUESDAY) for kind in KINDS):
        results = list(disagreements(page, puzzle, 8))
        assert [fault for _, fault in results if fault] == []
        solved |= {(puzzle.kind, ok) for ok, _ in results}
    assert solved == {(kind, ok) for kind in KINDS for ok in (False, True)}


@pytest.mark.parametrize("question", [{"order": "free"}, {"targets": ["a1"]}])
def test_roads_in_any_order_and_to_targets_are_played_and_coached(visit, question):
    table = daily(MONDAY, "roads").position.to_dict() | question
    position = kibitz.load(table | {"pieces": ["curve", "straight", "halves", "straight"]})
    source = Source(write_id(position.to_dict()), 1, published=True)
    day = make_day(datetime.date(2027, 1, 3), None, "en", {"roads": source})
    page = visit("#help", phone=True)
    page.evaluate("(day) => { Days.add(day); SITE.days[day.date] = day.puzzles; }", day)
    puzzle = replace(as_published(position, 1, Budget()), date=day["date"])
    results = list(disagreements(page, puzzle, 8))
    assert {solved for solved, _ in results} == {False, True}
    assert [fault for _, fault in results if fault] == []
    assert tour(page, f"{day['date']}/roads")["faults"] == []
    assert puzzle.check(moves(page)).solved


def test_the_archive_finds_puzzles_by_grade_and_theme_and_those_that_were_missed(visit):
    page, roads = visit(f"#{MONDAY}/roads", LATER), daily(MONDAY, "roads")
    play(page, roads, [f"pass {piece}" for piece in roads.position.pieces])
    open_puzzle(page, "archive")
    every = [daily(date, kind) for date in (TUESDAY, MONDAY) for kind in KINDS]
    for label, option, wanted in [
        ("Grade", "2", [one for one in every if one.grade == 2]),
        ("Theme", say_theme(roads.themes[0]), [p for p in every if roads.themes[0] in p.themes]),
        ("Puzzles", "missed", [roads]),
    ]:
        chooser = page.get_by_role("combobox", name=label)
        chooser.select_option(option)
        links = [link.get_attribute("href") for link in page.locator(".archive a").all()]
        assert wanted and links == [f"#{one.date}/{one.kind}" for one in wanted]
        chooser.select_option("")


def test_a_first_visit_begins_with_a_lesson_and_hints_lead_on_to_every_puzzle(visit):
    page = visit(f"#{MONDAY}", phone=True, new=True)
    for kind in KINDS:
        page.wait_for_selector(f".game.{kind} .lesson")
        follow_the_light(page)
        assert daily(MONDAY, kind).id not in progress(page).get(MONDAY, {})
        tool(page, "On to the puzzle")
        page.wait_for_selector("[data-tool=hint]")
        follow_the_light(page)
        assert daily(MONDAY, kind).check(moves(page)).solved
        if kind != "duel":
            activate(page, "a.onwards")
    page.reload()
    page.wait_for_selector(".verdict")


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_shows_a_best_line(name):
    position, line = LESSONS[name].position, LESSONS[name].line
    budget = Budget()
    assert judging.check(position, judging.par_of(position, budget), line, budget).solved


def test_a_hint_names_the_move_that_lost_par_and_goes_back_there(visit):
    page, roads = visit("#today/roads"), daily(MONDAY, "roads")
    line = [*FIRST_ROAD, *(f"pass {piece}" for piece in roads.position.pieces[1:])]
    lost = roads.check(line).lost_at
    play(page, roads, line[: lost + 1])
    assert "out of reach" not in said(page)
    page.keyboard.press("h")
    assert f"After move {lost}, par is out of reach. You had chosen: “Pass the" in said(page)
    tool(page, "Go back there")
    assert moves(page) == line[: lost - 1]
    page.get_by_label("Feedback at each move").check()
    assert "Still on par" in said(page)
    for _ in line[lost - 1 :]:
        activate(page, ".tray .quiet")
        assert f"After move {lost}, par is out" in said(page)
    assert f"Par is {roads.par} points" in said(page)
    tool(page, "Show a right move")
    assert "chosen: “Pass the" in said(page) and "Right: " in said(page)
    assert page.get_attribute(".advised", "data-cell") in roads.solution[lost - 1].cells
    follow_the_light(page)
    assert "✓ Roads: at par, try 2" in page.input_value(".share")


def test_each_games_duel_has_its_own_lesson_which_leads_to_that_game(visit):
    page = visit("#help", LATER, new=True)
    result = {"kind": "duel", "solved": False, "shown": False, "hints": 1, "misses": 0, "moves": []}
    begun = {TUESDAY: {daily(TUESDAY, "duel").id: result}, "2027-01-03": {"duel1-other": result}}
    stored = json.dumps({"format": 1, "series": None, "days": begun})
    page.evaluate("(text) => { localStorage['kibitz-progress:'] = text; }", stored)
    for date, lessons in ((TUESDAY, 0), (MONDAY, 1)):
        open_puzzle(page, f"{date}/duel")
        assert page.locator(".lesson").count() == lessons
    open_puzzle(page, "learn/rajas-duel")
    tool(page, "Skip")
    page.wait_for_selector(".game.rajas-duel [data-tool=hint]")


@needs_chromium
def test_a_double_tap_acts_once(visit):
    page = visit("?preview#help", None, phone=True, new=True)
    devtools, seconds = page.context.new_cdp_session(page), count(time.time())

    def twice(selector):
        box = page.locator(selector).first.bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        began = next(seconds)  # the taps carry their own times, as a busy machine delays them
        for later, kind in product((0, 0.2), ("mousePressed", "mouseReleased")):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": began + later}
            devtools.send("Input.dispatchMouseEvent", event | point)

    open_puzzle(page, f"{MONDAY}/roads")
    follow_the_light(page)
    twice(".onwards")
    page.wait_for_selector("[data-tool=hint]")
    assert not progress(page)
    twice(".tray .quiet")
    activate(page, ".tray .quiet")
    assert len(moves(page)) == 2
    twice("[data-tool=undo]")
    assert len(moves(page)) == 1
    twice(".cell.choice[aria-expanded]")
    assert page.locator(".shapes").count() == 1
    twice(".shape")
    assert len(moves(page)) == 2
    twice("[data-tool=hint]")
    assert progress(page)[MONDAY][daily(MONDAY, "roads").id]["hints"] == 1
    twice("#menu")
    assert page.get_by_role("link", name="Archive").is_visible()
    open_puzzle(page, "help")
    page.locator(".setting").scroll_into_view_if_needed()
    twice(".setting")
    assert page.is_checked(".setting input")


@needs_chromium
def test_a_tap_says_what_a_thing_does(visit):
    page = visit(phone=True)
    page.tap('[data-spot="place fountain"]')
    assert "Get rid of one black gem" in said(page)
    go(page, "Combo", ".game.combo")
    tool(page, "What's this?")
    page.locator(".rolled").first.tap()
    assert not moves(page) and page.locator(".said b").count()


def test_a_move_is_animated_unless_less_motion_is_asked_for(visit):
    for motion, moving in (("no-preference", True), ("reduce", False)):
        page = visit(reduced_motion=motion)
        activate(page, ".face.choice")
        step = "document.querySelector('.map .choice:not(.spin)').click()"
        count = f"() => {{ {step}; return document.querySelector('.pawn').getAnimations().length }}"
        assert bool(page.evaluate(count)) == moving


def test_a_begun_turn_outlives_a_reload_midnight_and_a_restart(visit):
    page = visit(now=f"{MONDAY}T23:58:00Z")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    begun = page.inner_text(".prompt")
    assert "Turn 1" not in begun
    page.clock.set_fixed_time(f"{TUESDAY}T00:03:00Z")
    page.reload()
    assert page.inner_text(".prompt") == begun and "Newer" in page.inner_text("#date")
    tool(page, "Restart")
    assert "Turn 1" in said(page)
    tool(page, "Undo")
    assert page.inner_text(".prompt") == begun


def test_two_tabs_keep_up_with_each_other(visit):
    page, roads = visit(f"#{MONDAY}/roads"), daily(MONDAY, "roads")
    other = page.context.new_page()
    other.goto(page.url)
    other.wait_for_selector(".game")
    play(other, roads, FIRST_ROAD)
    tool(other, "Solution")
    tool(other, "Show it")
    # As when the player comes back to the tab. Two processes need not share storage at once.
    page.wait_for_function(
        "dispatchEvent(new Event('visibilitychange')) && document.querySelector('.moves')",
        polling=200,
    )
    follow_the_light(page)
    assert moves(page)[:1] == FIRST_ROAD and "after seeing the solution" in page.inner_text("main")


def test_an_open_tab_finds_the_days_that_are_added(visit, published, tmp_path):
    folder = shutil.copytree(published, tmp_path / "site")
    day, listing = folder / "days" / f"{TUESDAY}.js", (folder / "site.js").read_text()
    day.rename(tmp_path / "later")
    kibitz.site(folder, MONDAY, MONDAY)
    page = visit(now=LATER, home=folder.as_uri())
    assert page.inner_text("#date").startswith("Mon")
    (tmp_path / "later").rename(day)
    (folder / "site.js").write_text(listing)
    go(page, "Today", "#date:has-text('Tue')")


def test_a_day_of_the_second_format_is_played_until_it_is_upgraded(visit, tmp_path):
    folder = shutil.copytree(RELEASED.with_name("site-folder-2"), tmp_path / "site")
    (stop := threading.Event()).set()
    kibitz.site(folder, MONDAY, MONDAY, cancel=stop)
    page = visit(f"#{MONDAY}/duel", home=folder.as_uri(), phone=True)
    play(page, daily(MONDAY, "duel"), ["pick blue lotus"])
    assert "replies, and wins by" in said(page)
    assert tour(page, f"{MONDAY}/race", tries=0)["faults"] == []
    assert daily(MONDAY, "race").check(moves(page)).solved


def test_a_folder_of_the_first_release_is_upgraded_and_players_keep_their_progress(visit, tmp_path):
    folder, roads = shutil.copytree(RELEASED, tmp_path / "site"), daily(MONDAY, "roads")
    result = {"kind": "roads", "solved": False, "shown": False, "hints": 1, "misses": 0}
    days = {MONDAY: {roads.id: result | {"moves": FIRST_ROAD}}}
    progress = json.dumps({"format": 1, "series": None, "days": days})
    stop = threading.Event()
    for stopped in (True, False):  # a day that is not upgraded yet can be played too
        stop.set() if stopped else stop.clear()
        assert kibitz.site(folder, MONDAY, MONDAY, cancel=stop)["added"] == 0
        page = visit("#help", home=folder.as_uri(), new=True)
        page.evaluate("(text) => { localStorage['kibitz-progress:'] = text; }", progress)
        page.evaluate(f"location.hash = '{MONDAY}/roads'")
        page.wait_for_selector(".moves")
        assert page.title() == "Thursday club" and moves(page) == FIRST_ROAD
        assert page.locator(".tabs a").count() == (3 if stopped else 4)
        tool(page, "Restart")
        play(page, roads)
        assert "Roads: at par, 1 hint" in page.input_value(".share")
