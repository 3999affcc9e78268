import os
import signal

import pytest
from hypothesis import settings

from kibitz.app.first_uses import PARTS
from kibitz.solver.core.budget import all_cores
from kibitz.solver.jit.background import Compiler

pytest_plugins = ["support.browsers", "support.quick", "support.skips"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=300
)
settings.load_profile("seeded")

# A run started in the background ignores Ctrl-C, and so would every command that it tests.
signal.signal(signal.SIGINT, signal.default_int_handler)

# `python -m kibitz` and `python -c` would import the checkout in place of the installed package.
os.environ["PYTHONSAFEPATH"] = "1"

# The tests expect English unless they ask for German.
os.environ.pop("KIBITZ_LANG", None)


@pytest.fixture(autouse=True)
def no_trained_weights(tmp_path_factory, monkeypatch):
    """Weights that the user has trained would change the answers."""
    monkeypatch.setenv("KIBITZ_DATA", str(tmp_path_factory.getbasetemp() / "data"))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes(config):
    """Fills the kernel cache first, so that no two workers compile the same."""
    if not config.option.quick:
        for thread in Compiler().start(PARTS, all_cores(), background=True):
            thread.join()
