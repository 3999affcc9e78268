"""The puzzle page, on a new site in each language, in Chromium at two phones' sizes.

It taps through every puzzle, its hints, replies and solution, and judges each screen by what is
painted where. It prints each day, and plays random lines of every puzzle to compare the page's
coach with `check`. With --axe, the file axe.min.js of the npm package axe-core, it also checks
each screen's accessibility. A fault, a disagreement or a serious finding fails the run.
"""

import argparse
import base64
import datetime
import json
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from measuring import heading, row
from playwright.sync_api import Browser, Page, sync_playwright

import kibitz
from kibitz.puzzles.kinds import KINDS
from kibitz.puzzles.site.lessons import LESSONS

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from support.browsers import launch
from support.page import (
    EXPORTS,
    PHONES,
    activate,
    disagreements,
    follow_the_light,
    open_puzzle,
    tour,
)

SPOILERS = f"async (day) => (await {EXPORTS}.Days.load(day)).puzzles.map((one) => one.spoilers)"
AXE = """async () => (await axe.run()).violations
  .map((found) => [found.impact, found.id, found.nodes[0].target.join(" ")])"""


def agreement(page: Page, days: list[datetime.date], lines: int, calendar: str) -> bool:
    agreed = True
    for kind in KINDS:
        puzzles = (kibitz.daily(day, kind, calendar=calendar) for day in days)
        judged = [one for puzzle in puzzles for one in disagreements(page, puzzle, lines)]
        faults, solved = [fault for _, fault in judged if fault], sum(won for won, _ in judged)
        measured = f"{len(judged) - len(faults)} of {len(judged)}; {solved} make par"
        row(f"Random `{kind}` lines that the page judges as `check` does", measured)
        for fault in faults:
            print(fault, file=sys.stderr)
        agreed &= not faults
    texts = (text for day in days for text in page.evaluate(SPOILERS, str(day)))
    partial = sum(bool(json.loads(base64.b64decode(text)).get("open")) for text in texts)
    row("Puzzles whose graph of best lines is cut short", f"{partial} of {len(days) * len(KINDS)}")
    return agreed


def screens(page: Page, days: list[datetime.date]) -> Iterator[str]:
    for where in (f"{day}/{kind}" for day in days[:2] for kind in KINDS):
        open_puzzle(page, where)
        yield where
        activate(page, "[data-tool=hint]")
        yield f"{where}, with a hint"
        follow_the_light(page)
        yield f"{where}, solved"
        activate(page, "[data-tool=solution]")
        yield f"{where}, the solution"
    for where in ("learn/race", "archive", "streak", "help", f"{days[0]}/print"):
        open_puzzle(page, where)
        yield where


def accessibility(page: Page, days: list[datetime.date], axe: Path) -> bool:
    page.evaluate(axe.read_text("utf-8"))
    found = {screen: page.evaluate(AXE) for screen in screens(page, days)}
    impacts = Counter(impact for some in found.values() for impact, *_ in some)
    row(f"Findings of axe-core on {len(found)} screens", str(dict(impacts) or "None"))
    for screen, some in found.items():
        for finding in some:
            print(screen, *finding, file=sys.stderr)
    return not (impacts["serious"] or impacts["critical"])


def visit(browser: Browser, folder: Path, size: tuple[int, int]) -> Page:
    """As a player who has had the lessons."""
    viewport = {"width": size[0], "height": size[1]}
    page = browser.new_page(viewport=viewport, is_mobile=True, reduced_motion="reduce")
    page.goto(f"{folder.as_uri()}/index.html?preview#help")
    for form in LESSONS:
        page.evaluate(f"localStorage['kibitz-setting:learnt {form}'] = 'on'")
    page.wait_for_selector(".page")
    return page


def fitting(page: Page, days: list[datetime.date], tries: int, name: str) -> bool:
    places = [f"learn/{form}" for form in LESSONS] + [f"{d}/{k}" for d in days for k in KINDS]
    tours = {where: tour(page, where, seed, tries) for seed, where in enumerate(places, 1)}
    faults, clipped, times = (
        [(where, one) for where, found in tours.items() for one in found[key]]
        for key in ("faults", "clipped", "times")
    )
    slow = quantiles((time for _, time in times), n=20)[-1]
    measured = f"{len(faults)} faults in {len(times):,} taps; after {len(clipped)} the text scrolls"
    row(f"Screens {name}", f"{measured}; 95% of taps take under {slow:.0f} ms")
    for fault in dict(faults).items():
        print(*fault, file=sys.stderr)
    return not faults


def printing(page: Page, days: list[datetime.date], lang: str) -> bool:
    """On letter paper, which is lower than A4."""
    spilt = []
    for day in days:
        open_puzzle(page, f"{day}/print")
        pages = len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter")))
        if pages != len(KINDS):
            spilt.append(str(day))
    row(f"Days in `{lang}` that print on more than a page a puzzle", ", ".join(spilt) or "None")
    return not spilt


def main(folder: Path, days: list[datetime.date], asked: argparse.Namespace) -> bool:
    heading()
    for lang in asked.lang:
        began = perf_counter()
        made = kibitz.site(folder / lang, days[0], days[-1], lang=lang, calendar=asked.calendar)
        added = made["added"]
        row(f"Writing {added} days in `{lang}` from {days[0]}", f"{perf_counter() - began:.0f} s")
    first = folder / asked.lang[0]
    sizes = [file.stat().st_size / 1000 for file in (first / "days").iterdir()]
    row("A day's file", f"median {median(sizes):.0f} kB, largest {max(sizes):.0f} kB")
    passed = True
    with sync_playwright() as driver:
        browser = launch(driver)
        for lang in asked.lang:
            for size in PHONES:
                page = visit(browser, folder / lang, size)
                passed &= fitting(page, days, asked.tries, f"in `{lang}` at {size[0]} by {size[1]}")
            passed &= printing(page, days, lang)
        page = visit(browser, first, PHONES[0])
        passed &= agreement(page, days, asked.lines, asked.calendar)
        return (not asked.axe or accessibility(page, days, asked.axe)) and passed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", type=datetime.date.fromisoformat, default="2028-03-06")
    parser.add_argument("--calendar", default="classic")
    parser.add_argument("--days", type=int, default=28)
    parser.add_argument("--lang", nargs="+", default=["en", "de"])
    parser.add_argument("--tries", type=int, default=1, help="at random, for each puzzle")
    parser.add_argument("--lines", type=int, default=10, help="to judge, for each puzzle")
    parser.add_argument("--folder", type=Path, help="to keep the sites in, for another run")
    parser.add_argument("--axe", type=Path)
    given = parser.parse_args()
    dates = [given.start + datetime.timedelta(day) for day in range(max(given.days, 1))]
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not main((given.folder or Path(temporary)).resolve(), dates, given))
