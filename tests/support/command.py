"""Running the `kibitz` command as a user does."""

import os
import subprocess
import sys

KIBITZ = [sys.executable, "-m", "kibitz"]


def run(*arguments, cwd=None, stdin=None, **environment):
    return subprocess.run(
        [*KIBITZ, *map(str, arguments)],
        capture_output=True,
        cwd=cwd,
        input=stdin,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        check=False,
    )
