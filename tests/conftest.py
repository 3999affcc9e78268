import signal

import pytest
from hypothesis import settings

from support.compiling import compile_kernels

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=300
)
settings.load_profile("seeded")

# A run started in the background ignores Ctrl-C, and so would every command that it tests.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    compile_kernels()
