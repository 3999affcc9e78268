"""Fills the kernel cache before parallel tests start, so that no two workers compile the same."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

FIRST_USES = (
    "for game in ('touria', 2), ('rajas', 2), ('touria', 1): kibitz.best(kibitz.new(*game), 1, 0)",
    "kibitz.solve(kibitz.example('touria-race'))",
    "kibitz.solve(kibitz.example('rajas-roads'))",
    "kibitz.solve(kibitz.example('rajas-combo'))",
)


def compile_kernels():
    def use(call):
        subprocess.run([sys.executable, "-c", f"import kibitz\n{call}"], check=True)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(use, FIRST_USES))
