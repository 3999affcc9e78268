"""One small real site, and visits to it."""

import shutil

import pytest

from kibitz.publishing import site
from support.browsers import FIREFOX

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
NOON = "2027-01-04T12:00:00Z"
FORMS = ("race", "roads", "combo", "touria-duel", "rajas-duel")
LEARNT = f"for (const one of {list(FORMS)}) localStorage['kibitz-setting:learnt ' + one] = 'on'"


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """Monday 4 and Tuesday 5 January 2027, written on the Monday. Tests leave it as it is."""
    folder = tmp_path_factory.mktemp("published") / "the café's site"
    title = "<script>alert(1)</script> & [bold]"
    site(folder, "2027-01-04", "5.1.2027", title=title, today="2027-01-04", workers=2)
    return folder


@pytest.fixture(scope="session")
def german(published, tmp_path_factory):
    """The same site, rewritten in German."""
    folder = shutil.copytree(published, tmp_path_factory.mktemp("german") / "site")
    site(folder, "2027-01-04", "2027-01-04", title="Treff", today="2027-01-04", lang="de")
    return folder


@pytest.fixture
def visit(browser, published):
    """Opens the site in a new profile. Any script error or outside request fails the test."""
    contexts, faults = [], []

    def open_page(where="", now=NOON, phone=False, home=None, new=False, **options):
        """Only a `new` player gets the lessons."""
        home = home or published.as_uri()
        if FIREFOX and "reduced_motion" in options:
            pytest.skip("Firefox cannot be told to change that")
        usual = {"timezone_id": "UTC"} | ({} if FIREFOX else {"reduced_motion": "reduce"})
        context = browser.new_context(**usual | (PHONE if phone else {}) | options)
        contexts.append(context)
        context.set_default_timeout(20_000)
        if now:
            context.clock.set_fixed_time(now)
        if not new:
            context.add_init_script(
                f"try {{ {LEARNT} }} catch {{ /* a blank page has no storage */ }}"
            )
        page = context.new_page()
        inside = (home[:7] if home.startswith("file:") else home, "data:", "blob:")
        page.on("request", lambda asked: asked.url.startswith(inside) or faults.append(asked.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(f"{home}/index.html{where}")
        page.wait_for_selector(".page")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
