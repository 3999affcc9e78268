"""The pinned puzzles, the generator without the shipped calendar, and a search for English."""

import hashlib
import json
import re
from functools import cache
from pathlib import Path

import kibitz
from kibitz.games.core.dates import read_date
from kibitz.games.core.language import catalogue
from kibitz.puzzles.generate.generating import generate_daily
from kibitz.solver.core.budget import Budget

GOLDEN = Path(__file__).parent.parent / "puzzles" / "golden-2027.jsonl"
OTHERS = GOLDEN.with_name("golden-others.jsonl")
KINDS = ("race", "roads", "combo")
MONDAY, WEDNESDAY, SUNDAY = "2027-01-04", "2027-01-06", "2027-01-10"
SAMPLE = [(date, kind) for date in (MONDAY, WEDNESDAY, SUNDAY) for kind in KINDS]

daily = cache(kibitz.daily)


@cache
def golden(file=GOLDEN):
    entries = map(json.loads, file.read_text("utf-8").splitlines())
    return {(entry["date"], entry["id"].partition("1-")[0]): entry for entry in entries}


def golden_duels():
    return golden(GOLDEN.with_name("golden-duels-2027.jsonl"))


@cache
def golden_others():
    """The release's puzzles that are not shipped, by function and arguments."""
    entries = map(json.loads, OTHERS.read_text("utf-8").splitlines())
    return {
        (name, *entry[name]): entry["pin"] for entry in entries for name in entry.keys() - {"pin"}
    }


def regenerated(date, kind):
    return generate_daily(read_date(date), kind, None, Budget())


def pin(table):
    """A puzzle's line in a golden file. Its goal and hints are left out: they may be reworded."""
    digest = hashlib.sha256(json.dumps([table["solution"], table["fingerprint"]]).encode())
    entry = {key: table[key] for key in ("date", "id", "par", "grade", "themes")}
    return entry | {"digest": digest.hexdigest()[:10]}


def _words(text):
    """Without fields, tags, options, IDs and the games' titles."""
    not_prose = r"\{.*?\}|<.*?>|--\w+|\w+1-\w+|Rajas of the Ganges|The Dice Charmers"
    return set(re.findall(r"\b[^\W\d]{3,}\b", re.sub(not_prose, " ", text).lower()))


@cache
def _english_words():
    messages = catalogue("de")
    english = _words(" ".join(text for _, text in messages))
    german = _words(" ".join(text for forms in messages.values() for text in forms))
    return english - german | {"the", "and", "turn", "move", "road", "undefined", "nan"}


def english_in(text):
    """The words that the catalogue has only on its English side."""
    return _words(text) & _english_words()
