"""The release's stored files, as samples of every format."""

import json
import tomllib
from pathlib import Path

import kibitz

FOLDER = Path(__file__).parent.parent / "release" / "stored"
POSITIONS = ["touria-race", "rajas-roads", "rajas-combo", "touria", "rajas"]
EDITIONS = ["touria-edition", "rajas-edition"]
RECORDS = ["touria-record", "rajas-record"]
SAMPLES = POSITIONS + EDITIONS + RECORDS


def path_of(name):
    return next(FOLDER.glob(f"{name}.*"))


def table_of(name):
    path = path_of(name)
    return (json if path.suffix == ".json" else tomllib).loads(path.read_text("utf-8"))


def read(name, source):
    """A position or record as a record; an edition as that of a new game."""
    if name.endswith("edition"):
        return kibitz.Record(kibitz.new(name.split("-")[0], seed=1, edition=source))
    return kibitz.load_record(source)


def changed(table, key, value):
    """A copy with another value under a key such as 'players.0.gems'. None removes the key."""
    first, _, rest = key.partition(".")
    if isinstance(table, list):
        copy, first = list(table), int(first)
    else:
        copy = {first: {}} | table
    copy[first] = changed(copy[first], rest, value) if rest else value
    if copy[first] is None:
        del copy[first]
    return copy


def altered(name, changes):
    table = table_of(name)
    for key, value in changes.items():
        table = changed(table, key, value)
    return table


def faults(name, changes):
    """The lines of the message that refuses a sample with these changes."""
    try:
        read(name, altered(name, changes))
    except kibitz.KibitzError as error:
        return [line.removeprefix("edition.") for line in str(error).splitlines()]
    raise AssertionError("it was not refused")
