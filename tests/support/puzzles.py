"""The pinned puzzles, made once for all tests."""

import hashlib
import json
from functools import cache
from pathlib import Path

import kibitz

GOLDEN = Path(__file__).parent.parent / "puzzles" / "golden-2027.jsonl"
KINDS = ("race", "roads", "combo")
MONDAY, WEDNESDAY, SUNDAY = "2027-01-04", "2027-01-06", "2027-01-10"
SAMPLE = [(date, kind) for date in (MONDAY, WEDNESDAY, SUNDAY) for kind in KINDS]

daily = cache(kibitz.daily)


@cache
def golden():
    entries = map(json.loads, GOLDEN.read_text("utf-8").splitlines())
    return {(entry["date"], entry["id"].partition("1-")[0]): entry for entry in entries}


def pin(table):
    """A puzzle's line in the golden file. Its wording is left out, as that may be improved."""
    digest = hashlib.sha256(json.dumps([table["solution"], table["fingerprint"]]).encode())
    entry = {key: table[key] for key in ("date", "id", "par", "grade", "themes")}
    return entry | {"digest": digest.hexdigest()[:10]}
