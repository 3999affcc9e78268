"""A name that looks like markup stays text. tests/publishing has the site and its feed."""

import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import kibitz
from support.in_process import command, printed
from support.stored import table_of

NAME = "<script>[bold]&\"x'"
ROLES = {
    "touria-race": ["m3", "charm"],
    "rajas-roads": ["temple"],
    "rajas-combo": ["shell", "fort"],
    "touria": ["m3", "boots"],
    "rajas": ["Blue", "lotus"],
}


def renamed(name):
    """With its edition inline, and NAME for some mines, items, buildings, symbols or players."""
    table = table_of(name)
    if name != "rajas-roads":
        table["edition"] = table_of(f"{name.split('-')[0]}-edition") | {"name": NAME}
    text = json.dumps(table)
    for number, word in enumerate(ROLES[name]):
        text = re.sub(
            rf"\b{word}\b", json.dumps(f"{NAME}{number}")[1:-1].replace("\\", "\\\\"), text
        )
    table = json.loads(text)
    if name == "touria-race":
        table["goal"] = 5
    return table


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.text, self.scripts = "", 0
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.scripts += tag == "script"

    def handle_data(self, data):
        self.text += data


def stays_text(path):
    root = ElementTree.parse(path).getroot()
    assert not [element for element in root.iter() if element.tag.endswith("script")]
    return "<script>" in "".join(root.itertext())


@pytest.fixture(params=ROLES)
def file(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / f"{request.param}.json").write_text(json.dumps(renamed(request.param)))
    return path


def test_in_a_position_and_its_picture(file, tmp_path):
    assert NAME in printed("show", file, "--svg", "picture.svg")
    assert stays_text(tmp_path / "picture.svg")


def test_in_an_explanation(file, tmp_path):
    at_table = file.stem in ("touria", "rajas")
    options = ["--time", 0.1] if at_table else ["--graphml", "lines.xml", "--svg", "lines.svg"]
    said = printed("explain", file, "--html", "page.html", *options)
    page = Page(tmp_path / "page.html")
    assert page.scripts <= 1 and "<script>" in page.text
    assert NAME in said or file.stem == "touria"
    if not at_table:
        assert stays_text(tmp_path / "lines.xml")
        stays_text(tmp_path / "lines.svg")


def test_in_a_review(tmp_path):
    kibitz.save(kibitz.Record(kibitz.load(renamed("rajas")), ["raja"]), tmp_path / "game.toml")
    said = printed("review", tmp_path / "game.toml", "--nodes", 20, "--svg", tmp_path / "plot.svg")
    assert NAME in said and stays_text(tmp_path / "plot.svg")


@pytest.mark.parametrize("game", ["touria", "rajas"])
def test_in_an_edition(game, tmp_path):
    (tmp_path / "box.json").write_text(json.dumps(renamed(game)["edition"]))
    assert NAME in printed("edition", tmp_path / "box.json", "--svg", tmp_path / "box.svg")
    assert stays_text(tmp_path / "box.svg")


def test_in_a_message():
    assert "'[bold]<b>' is not a game" in command("new", "[bold]<b>").err
    escaped = command(
        "show", "-", stdin=json.dumps(table_of("rajas") | {"\x1b[1m": 1}).encode()
    ).err
    assert "\\x1b[1m" in escaped and "\x1b" not in escaped
