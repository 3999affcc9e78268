"""One Chromium for each module. KIBITZ_CHROMIUM names the program if PATH has none."""

import os
import shutil

import pytest

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    program = os.environ.get("KIBITZ_CHROMIUM") or next(filter(None, found), None)
    if not program:
        pytest.skip("no chromium on PATH, and KIBITZ_CHROMIUM is not set")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=FLAGS)
