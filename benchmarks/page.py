"""The puzzle page, on a new site, in Chromium at a phone's size.

It reports the sizes of the days' files, and plays random lines of every puzzle to compare the
page's coach with `check`. With --axe, the file axe.min.js of the npm package axe-core, it also
checks each screen's accessibility. A disagreement or a serious finding fails the run.
"""

import argparse
import base64
import datetime
import json
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from measuring import heading, row
from playwright.sync_api import Page, sync_playwright

import kibitz
from kibitz.puzzles.kinds import KINDS

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from support.browsers import launch
from support.page import activate, disagreements, follow_the_light

SPOILERS = "async (date) => (await Days.load(date)).puzzles.map((one) => one.spoilers)"
AXE = """async () => (await axe.run()).violations
  .map((found) => [found.impact, found.id, found.nodes[0].target.join(" ")])"""


def agreement(page: Page, days: list[datetime.date], lines: int) -> bool:
    agreed = True
    for kind in KINDS:
        puzzles = (kibitz.daily(day, kind) for day in days)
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
    def go(where: str, shown: str) -> str:
        page.evaluate("(where) => { location.hash = where; }", where)
        page.wait_for_timeout(200)
        page.wait_for_selector(shown)
        return where

    for where in (f"{day}/{kind}" for day in days[:2] for kind in KINDS):
        yield go(where, ".game")
        if page.locator("[data-tool=skip]").count():
            activate(page, "[data-tool=skip]")
            yield f"{where}, after the lesson"
        activate(page, "[data-tool=hint]")
        yield f"{where}, with a hint"
        follow_the_light(page)
        yield f"{where}, solved"
    for where in ("archive", "streak", "help", f"{days[0]}/print"):
        yield go(where, "main > *")


def accessibility(page: Page, days: list[datetime.date], axe: Path) -> bool:
    page.evaluate(axe.read_text("utf-8"))
    found = {screen: page.evaluate(AXE) for screen in screens(page, days)}
    impacts = Counter(impact for some in found.values() for impact, *_ in some)
    row(f"Findings of axe-core on {len(found)} screens", str(dict(impacts) or "None"))
    for screen, some in found.items():
        for finding in some:
            print(screen, *finding, file=sys.stderr)
    return not (impacts["serious"] or impacts["critical"])


def main(folder: Path, days: list[datetime.date], lines: int, axe: Path | None) -> bool:
    began = perf_counter()
    kibitz.site(folder, days[0], days[-1])
    heading()
    row(f"Writing {len(days)} days from {days[0]}", f"{perf_counter() - began:.0f} s")
    sizes = [file.stat().st_size / 1000 for file in (folder / "days").iterdir()]
    row("A day's file", f"median {median(sizes):.0f} kB, largest {max(sizes):.0f} kB")
    with sync_playwright() as driver:
        phone = {"width": 390, "height": 720}
        page = launch(driver).new_page(viewport=phone, reduced_motion="reduce")
        page.goto(f"{folder.as_uri()}/index.html?preview")
        agreed = agreement(page, days, lines)
        return (not axe or accessibility(page, days, axe)) and agreed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", type=datetime.date.fromisoformat, default="2028-03-06")
    parser.add_argument("--days", type=int, default=28)
    parser.add_argument("--lines", type=int, default=10, help="for each puzzle")
    parser.add_argument("--axe", type=Path)
    asked = parser.parse_args()
    dates = [asked.start + datetime.timedelta(day) for day in range(max(asked.days, 1))]
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not main(Path(temporary), dates, asked.lines, asked.axe))
