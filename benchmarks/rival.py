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


def rival_best(python: str, position: kibitz.Position, **limits: Any) -> list[Any]:
    """Its move, and the winning chance that it gives the mover; empty if it refuses the file."""
    process = _process(python)
    print(json.dumps([position.to_dict(), limits]), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


if __name__ == "__main__":
    for line in sys.stdin:
        table, limits = json.loads(line)
        try:
            first = kibitz.best(kibitz.load(table), 1, **limits).moves[0]
        except kibitz.KibitzError as error:
            print(error, file=sys.stderr)
            print([], flush=True)
            continue
        print(json.dumps([str(first.move), float(first.value)]), flush=True)
