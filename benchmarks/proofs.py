"""Every shortcut against brute force, on 100 times the editions that the tests take.

Arguments go to pytest: `python benchmarks/proofs.py -k duels`.
"""

import os
import sys
from pathlib import Path

import pytest

if __name__ == "__main__":
    os.environ.setdefault("KIBITZ_TEST_SCALE", "100")
    tests = Path(__file__).parent.parent / "tests" / "proofs"
    sys.exit(pytest.main([str(tests), "--verbose", "--capture=no", *sys.argv[1:]]))
