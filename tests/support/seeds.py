"""Seeds for property tests. KIBITZ_TEST_SCALE=20 runs twenty times as many."""

import os


def seeds(count):
    return range(count * int(os.environ.get("KIBITZ_TEST_SCALE", "1")))
