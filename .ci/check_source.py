"""Type-check the source and check the direction of its imports.

Neither mypy nor import-linter can follow the package's folder mapping, so both are given a copy
that is laid out as it is installed. With --link, lay it out in build/editor for an editor.
"""

import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SETTINGS = ROOT / "pyproject.toml"


def lay_out(folder: Path, link: bool) -> int:
    """Returns the number of source files."""
    mapping = tomllib.loads(SETTINGS.read_text("utf-8"))["tool"]["setuptools"]["package-dir"]
    count = 0
    for package, source in mapping.items():
        for file in (ROOT / source).rglob("*.py"):
            copy = folder.joinpath(*package.split("."), file.relative_to(ROOT / source))
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.symlink_to(file) if link else shutil.copy2(file, copy)
            count += 1
    return count


def check(folder: Path) -> int:
    count = lay_out(folder, link=False)
    mypy = [sys.executable, "-m", "mypy", "--strict", "--config-file", SETTINGS, "-p", "kibitz"]
    mypy += ["--cache-dir", ROOT / ".mypy_cache"]
    typed = subprocess.run(mypy, cwd=folder, stdout=subprocess.PIPE, text=True, check=False)
    print(typed.stdout, end="", flush=True)
    if not re.search(rf"\b{count} source files", typed.stdout):
        print(f"mypy did not check all {count} source files")
        return 1
    shutil.copy(SETTINGS, folder)
    linter = [Path(sysconfig.get_path("scripts"), "lint-imports"), "--no-cache"]
    return subprocess.run(linter, cwd=folder, check=False).returncode or typed.returncode


if __name__ == "__main__":
    if sys.argv[1:] == ["--link"]:
        shutil.rmtree(ROOT / "build/editor", ignore_errors=True)
        lay_out(ROOT / "build/editor", link=True)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            sys.exit(check(Path(scratch)))
