"""A real `kibitz app` of the test's own, and a user at its page."""

import http.client
import json
import os
import re
import subprocess
import tomllib
from urllib.parse import urlsplit

import tomlkit

import kibitz
from support.command import KIBITZ

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
SMALL = PHONE | {"viewport": {"width": 360, "height": 640}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


class Server:
    def __init__(self, folder, *options):
        self.folder, self.options, self.port = folder, options, 0
        self.start()

    def start(self):
        """A restart keeps the port."""
        where = ["--folder", str(self.folder), "--port", str(self.port)]
        self.process = subprocess.Popen(
            [*KIBITZ, "app", "--no-browser", *where, *self.options],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.address = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.port = urlsplit(self.address).port

    def kill(self):
        """Gives what else it has printed."""
        self.process.kill()
        return self.process.communicate()[0]

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read().decode(), response.headers
        finally:
            connection.close()

    def post(self, call, **keys):
        headers = {"Content-Type": "application/json"}
        status, text, _ = self.request("POST", f"/api/{call}", json.dumps(keys), headers)
        return status, json.loads(text)

    def ask(self, call, **keys):
        status, answer = self.post(call, **keys)
        assert status == 200, answer
        return answer

    def result(self, started):
        seen = {"state": "", "version": 0}
        while seen["state"] != "done":
            seen = self.ask("search/watch", search=started["search"], version=seen["version"])
        return seen["result"]

    def put(self, name, thing, folder="games"):
        (self.folder / folder).mkdir(exist_ok=True)
        kibitz.save(thing, path := self.folder / folder / f"{name}.toml")
        return path

    def against(self, name, *levels, **settings):
        """The engine takes the seats after the first, with luck that is the same in every run."""
        engines = dict(zip(self.record(name).start.seats[1:], levels, strict=False))
        table = {"seed": 1, "engines": engines, "advice": False} | settings
        with (self.folder / "games" / f"{name}.toml").open("a", encoding="utf-8") as file:
            file.write(tomlkit.dumps({"record": {"app": table}}))

    def record(self, name):
        return kibitz.load_record(self.folder / "games" / f"{name}.toml")

    def moves(self, name):
        return [str(move) for move in self.record(name).moves]

    def table(self, folder, name):
        return tomllib.loads((self.folder / folder / f"{name}.toml").read_text("utf-8"))


SETTLED = """() => document.querySelector("main:not([aria-busy]) .bar")"""
# It waits until a tap on the element would not be the second of a double tap.
NO_DOUBLE_TAP = """async (target) => {
  target.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = target.getBoundingClientRect();
  const { clientX, clientY, timeStamp } = window.lastTap ?? {};
  if (Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) > 40) return;
  await new Promise((go) => setTimeout(go, timeStamp + 360 - performance.now()));
}"""


class User:
    """`way` is "phone" or "small" for taps, "desktop" for clicks, or "keyboard"."""

    def __init__(self, browser, server, way="phone", lang="en"):
        self.server, self.way, self.faults, self.taps = server, way, [], 0
        screen = {"phone": PHONE, "small": SMALL}.get(way, DESKTOP)
        self.context = browser.new_context(**screen, reduced_motion="reduce")
        self.context.set_default_timeout(int(os.environ.get("TMO", 60_000)))
        self.home = f"http://127.0.0.1:{server.port}/"
        self.context.add_cookies([{"name": "kibitz-lang", "value": lang, "url": self.home}])
        self.context.add_init_script("addEventListener('click', (e) => { lastTap = e; }, true)")
        self.page = page = self.context.new_page()
        inside = (self.home, "data:")
        page.on("request", lambda one: one.url.startswith(inside) or self.faults.append(one.url))
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._note)
        page.on("dialog", lambda dialog: (self.faults.append(dialog.message), dialog.dismiss()))
        page.goto(server.address)
        self.settle()

    def _note(self, said):
        if "Content Security Policy" in said.text:
            self.faults.append(said.text)

    def settle(self):
        self.page.wait_for_function(SETTLED, polling=5)

    def open(self, where):
        self.page.goto("about:blank")
        self.page.goto(f"{self.home}#{where}")
        self.settle()

    def press(self, selector):
        target = self.page.locator(selector).locator("visible=true").first
        self.taps += 1
        if self.way != "keyboard":
            target.evaluate(NO_DOUBLE_TAP)
        if self.way in ("phone", "small"):
            target.tap()
        elif self.way == "desktop":
            target.click()
        else:
            target.and_(self.page.locator(":not(:disabled)")).press("Enter")
        self.settle()

    def choose(self, words):
        """The button or link with these words, or this label."""
        name = json.dumps(words, ensure_ascii=False)
        self.press(f":is(button, a):is(:text-is({name}), [aria-label={name}])")

    def option(self, value):
        """In a form, by the value that it sets."""
        self.press(f"[data-key$=' {json.dumps(value, separators=(',', ':'))}']")

    def step(self, *keys):
        for key in keys:
            self.press(f'[data-step="{key}"]')

    def write(self, label, text):
        box = self.page.get_by_label(label, exact=True).and_(self.page.locator("input")).first
        box.fill(text)
        box.press("Tab")
        self.settle()

    def start(self, name):
        """Ends the form for a new game, position or box."""
        self.write("Save it as", name)
        self.choose("Start")

    def wait(self, selector):
        self.page.locator(selector).first.wait_for()
        self.settle()

    def text(self, selector="main"):
        return self.page.locator(selector).first.inner_text()
