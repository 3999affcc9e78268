"""Every example in the README and the manual runs.

A page's `python` blocks share one namespace. A `toml` block that starts with `# name.toml` is
saved under that name. In a `console` block each `$ kibitz` line runs, and must succeed. A page
that needs OpenSpiel is skipped without it.
"""

import re
import shlex
from pathlib import Path

import pytest

from support.in_process import command

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page):
    return re.findall(r"^```(python|toml|console)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for language, text in blocks(page):
        if language == "python":
            if "import pyspiel" in text:
                pytest.importorskip("pyspiel")
            exec(compile(text, page.name, "exec"), namespace)
        elif language == "toml":
            if named := re.match(r"# (\S+\.toml)", text):
                Path(named[1]).write_text(text, "utf-8")
        else:
            for line in re.findall(r"^\$ kibitz (.*)", text, re.M):
                result = command(*shlex.split(line, comments=True))
                assert result.status == 0, f"{line}: {result.err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
