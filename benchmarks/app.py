"""How soon the app answers, in Chromium at a phone's size.

screens whole random games at every player count, with each screen compared with the referee
start   from the command until a first tap is answered, on an empty kernel cache
taps    from a tap until the page is drawn again, and until advice shows, through whole games
"""

import argparse
import os
import random
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

from measuring import heading, row
from playwright.sync_api import Browser, sync_playwright

import kibitz

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from support.app import Server, User
from support.browsers import FLAGS
from support.screens import play_through

# Timed in the page, so that the driver is off the clock.
TAP = """async (target) => {
  const [main, began] = [document.querySelector("main"), performance.now()];
  const until = async (done) => {
    do {
      await new Promise((go) => setTimeout(go, 1));
      if (performance.now() - began > 10000) throw Error(`no answer: ${main.innerText}`);
    } while (!done());
    return performance.now() - began;
  };
  target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  const tap = await until(() => !main.hasAttribute("aria-busy") && main.offsetHeight);
  const searching = main.querySelector(".advice") && !main.querySelector(".moves li");
  return [tap, searching ? await until(() => main.querySelector(".moves li")) : null];
}"""


@contextmanager
def serving() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            yield server
        finally:
            server.kill()


def start(browser: Browser, runs: int) -> None:
    home, tapped = [], []
    for _ in range(runs):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
            os.environ["KIBITZ_CACHE"] = cache
            began = perf_counter()
            with serving() as server:
                user = User(browser, server)
                home.append(perf_counter() - began)
                user.press(".rajas a[href$=follow]")
                user.choose("Start")
                user.press(".choice")
                tapped.append(perf_counter() - began)
                user.context.close()
    for measure, times in (("The first page", home), ("A new game's first tap", tapped)):
        row(measure, f"median {median(times):.1f} s, worst {max(times):.1f} s, of {runs}")


def taps(browser: Browser, game: str, players: int, most: int) -> None:
    """Random taps follow a game with advice on, so that each lands on a running search."""
    rng, answered, advised = random.Random(1), [], []
    with serving() as server:
        server.put("game", kibitz.new(game, players, 1))
        user = User(browser, server)
        user.open("game/game")
        user.wait(".moves li")
        sleep(5)  # the other kernels load
        while len(answered) < most and not user.page.locator(".result").count():
            shapes = user.page.locator(".shape")
            choices = shapes if shapes.count() else user.page.locator(".choice:visible")
            tap, advice = choices.nth(rng.randrange(choices.count())).evaluate(TAP)
            answered.append(tap)
            advised += [advice] if advice else []
        steps = len(server.moves("game"))
        user.context.close()
    for measure, times in (("tap", answered), ("first advice", advised)):
        figures = median(times), quantiles(times, n=20)[-1], max(times)
        said = "median {:.0f} ms, 95% within {:.0f} ms, worst {:.0f} ms".format(*figures)
        row(f"{game}, {players} players, {steps} steps: {measure}", f"{said}, of {len(times)}")


def screens(browser: Browser, seed: int, most: int) -> None:
    """The smaller phone, either language and the engine take turns. A wrong screen raises."""
    tables = [*(("touria", n) for n in range(1, 5)), *(("rajas", n) for n in range(2, 6))]
    for at, (game, players) in enumerate(tables, seed):
        way, lang, engines = ("phone", "small")[at % 2], ("en", "de")[at // 2 % 2], at % 3 == 0
        with serving() as server:
            user = User(browser, server, way, lang)
            seen = play_through(user, game, players, at, most, engines=engines, lang=lang)
            user.context.close()
        assert user.faults == []
        said = "{screens} screens, {advised} with advice, {implied} after implied passes"
        row(f"{game}, {players} players, {way}, {lang}", said.format_map(seen))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("part", choices=["screens", "start", "taps"])
    parser.add_argument("--seed", type=int, default=100, help="for screens")
    parser.add_argument("--runs", type=int, default=5, help="for start")
    parser.add_argument("--taps", type=int, default=500, help="in each game, at most")
    asked = parser.parse_args()
    heading()
    with sync_playwright() as driver:
        program = os.environ.get("KIBITZ_CHROMIUM") or shutil.which("chromium")
        chromium = driver.chromium.launch(executable_path=program, args=FLAGS)
        if asked.part == "start":
            start(chromium, asked.runs)
        elif asked.part == "screens":
            screens(chromium, asked.seed, asked.taps)
        else:
            for game in ("touria", "rajas"):
                taps(chromium, game, 3, asked.taps)
