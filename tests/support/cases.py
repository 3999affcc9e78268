"""The positions with known answers."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "cases"


def cases(name):
    return [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text().splitlines()]


def name_of(case):
    return case["name"]
