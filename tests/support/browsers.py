"""One browser for each module: Chromium, or the Firefox that KIBITZ_FIREFOX names."""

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
FIREFOX = os.environ.get("KIBITZ_FIREFOX")
needs_chromium = pytest.mark.skipif(bool(FIREFOX), reason="needs touch, downloads or PDF")


def chromium():
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("KIBITZ_CHROMIUM") or next(filter(None, found), None)


def launch(driver):
    if not FIREFOX:
        return driver.chromium.launch(executable_path=chromium(), args=FLAGS)
    # This channel drives an ordinary Firefox, over WebDriver BiDi.
    prefs = {"ui.prefersReducedMotion": 1}
    return driver.firefox.launch(
        channel="moz-firefox", executable_path=FIREFOX, firefox_user_prefs=prefs
    )


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (FIREFOX or chromium()):
        pytest.skip("no chromium on PATH, and KIBITZ_CHROMIUM is not set")
    with playwright.sync_playwright() as driver:
        yield launch(driver)
