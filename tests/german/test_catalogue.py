"""The German catalogue against the messages in the source."""

import ast
import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Formatter

from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from kibitz.games.core.nouns import ARTICLES

ROOT = Path(__file__).parents[2]
KEYWORDS = {"tr": None, "trn": (1, 2), "trc": ((1, "c"), 2)}
METHODS = {".js": "javascript", ".j2": "jinja2.ext:babel_extract"}
LITERALS = {"tr": 1, "marktr": 1, "trn": 2, "trc": 2, "marktrc": 2}  # the leading arguments


def sources(*suffixes):
    # The links in kibitz/ lead to the other four folders.
    folders = [ROOT / name for name in ("games", "models", "solver", "puzzles")]
    folders += [path for path in (ROOT / "kibitz").iterdir() if not path.is_symlink()]
    found = (path for folder in folders for path in (folder, *folder.rglob("*")))
    return sorted(path for path in found if path.suffix in suffixes)


def python_messages(code):
    """By the syntax tree, as Babel overlooks a call inside an f-string or another message."""
    for call in ast.walk(ast.parse(code)):
        if isinstance(call, ast.Call) and (name := getattr(call.func, "id", "")) in LITERALS:
            texts = [getattr(part, "value", None) for part in call.args[: LITERALS[name]]]
            if all(isinstance(text, str) for text in texts):
                yield (texts[0], (texts[1],)) if name.endswith("c") else (None, tuple(texts))


def page_messages(path):
    for _, text, _, context in extract_from_file(METHODS[path.suffix], path, KEYWORDS):
        yield context, forms(text)


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


@cache
def used():
    found = {m: p for p in sources(".py") for m in python_messages(p.read_text("utf-8"))}
    return found | {m: p for p in sources(*METHODS) for m in page_messages(p)}


@cache
def entries():
    found = []
    for file in (files("kibitz") / "locale" / "de").iterdir():
        with file.open("rb") as stream:
            found += (m for m in read_po(stream, abort_invalid=True) if m.id)
    return [((m.context, forms(m.id)), forms(m.string)) for m in found]


def fields(texts):
    return {(name, spec) for text in texts for _, name, spec, _ in Formatter().parse(text) if name}


def test_messages_are_found_wherever_they_stand():
    code = """f"{tr('One')}" + trn("{n} die", "{n} dice", 2, of=trc("turn", "Pass")) + tr(name)"""
    assert set(python_messages(code)) == {
        (None, ("One",)),
        (None, ("{n} die", "{n} dice")),
        ("turn", ("Pass",)),
    }


def test_every_message_has_its_german():
    known = {key for key, german in entries() if all(german) and len(german) == len(key[1])}
    assert len(used()) > 1000
    assert [f"{path.name}: {key}" for key, path in used().items() if key not in known] == []


def test_no_entry_is_unused_or_there_twice():
    keys = [key for key, _ in entries()]
    assert [key for key in keys if key not in used() and key[0] != "noun"] == []
    assert len({(context, english[0]) for context, english in keys}) == len(keys)


def test_the_german_has_the_fields_of_the_english():
    for (_, english), german in entries():
        own, theirs = fields(german), fields(english)
        assert {name for name, _ in own} | {"n"} == {name for name, _ in theirs} | {"n"}, english
        assert all(spec.lower() in ARTICLES for _, spec in own - theirs if spec), english


def test_babel_finds_every_message_of_the_scripts():
    """A page gets only the translations of those that it finds."""
    for path in sources(".js"):
        calls = re.findall(r"""\btr[nc]?\(\s*["'`]""", path.read_text("utf-8"))
        assert len(calls) == len(list(page_messages(path))), path.name
