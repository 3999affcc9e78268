"""A bank's memory at one size and at ten times that size.

python benchmarks/bank.py [PUZZLES]

Real puzzles take too long to make a large bank here, so the file's own cost is also measured with
copies of one puzzle under different fingerprints. Each measure has a process of its own.
"""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from measuring import heading, peak_mib, row

import kibitz
from kibitz.puzzles.bank.file import BankFile

PUZZLES, LINES = 30, 10_000
STORED = Path(__file__).resolve().parent.parent / "tests" / "publishing" / "bank-1.jsonl"


def real(file: Path, count: int) -> dict[str, float]:
    import psutil  # comes with the extra `cluster`

    samples: list[float] = []

    def sample(_: kibitz.Progress) -> None:
        samples.extend(child.memory_info().rss / 2**20 for child in psutil.Process().children())

    kibitz.bank(file, count, progress=sample)
    worker = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    own = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "the caller's peak": peak_mib(),
        "the workers' peak, which the hardest search sets": peak_mib() * worker / own,
        "a worker's median in the last quarter": median(samples[-len(samples) // 4 :]),
    }


def copies(file: Path, count: int) -> dict[str, float]:
    puzzle = json.loads(STORED.read_text().splitlines()[0])
    options, _ = puzzle.pop("bank"), puzzle.pop("draw")
    with BankFile(file, options) as written:
        for number in range(count):
            written.offer(puzzle | {"fingerprint": str(number)})
    with BankFile(file, options) as resumed:
        assert resumed.count == count
    return {"the peak in writing and resuming": peak_mib()}


def measured(name: str, count: int) -> tuple[dict[str, float], float]:
    began = perf_counter()
    peaks = subprocess.check_output([sys.executable, __file__, name, str(count)])
    return json.loads(peaks), perf_counter() - began


def main(puzzles: int) -> None:
    measured("real", 3)  # compiling takes memory of its own
    heading()
    for name, noun, count in (("real", "puzzles", puzzles), ("copies", "copied lines", LINES)):
        (small, _), (large, seconds) = measured(name, count), measured(name, 10 * count)
        for part, peak in small.items():
            row(
                f"Memory, {count:,} and {10 * count:,} {noun}: {part}",
                f"{peak:.0f} and {large[part]:.0f} MiB",
            )
        row(f"Time for {10 * count:,} {noun}", f"{seconds:.0f} s")


if __name__ == "__main__":
    if len(sys.argv) == 3:
        with tempfile.TemporaryDirectory() as folder:
            measure = {"real": real, "copies": copies}[sys.argv[1]]
            print(json.dumps(measure(Path(folder, "bank.jsonl"), int(sys.argv[2]))))
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else PUZZLES)
