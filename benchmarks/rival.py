"""Another installed version of Kibitz as a player. It runs this file, and gets JSON lines."""

import json
import subprocess
import sys
import tempfile
from functools import cache
from typing import Any

import kibitz


@cache
def _process(python: str) -> subprocess.Popen[str]:
    # -I keeps this checkout out of its path.
    pipe, command = subprocess.PIPE, [python, "-I", __file__]
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=tempfile.gettempdir())


def rival_best(python: str, position: kibitz.Position, **limits: Any) -> tuple[str, float]:
    """Its move, and the winning chance that it gives the mover."""
    process = _process(python)
    print(json.dumps([position.to_dict(), limits]), file=process.stdin, flush=True)
    move, chance = json.loads(process.stdout.readline())
    return move, chance


if __name__ == "__main__":
    for line in sys.stdin:
        table, limits = json.loads(line)
        first = kibitz.best(kibitz.load(table), 1, **limits).moves[0]
        print(json.dumps([str(first.move), float(first.value)]), flush=True)
