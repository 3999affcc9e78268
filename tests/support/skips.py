"""`--list-skipped=FILE` notes the tests that were skipped, so that `pytest @FILE` can run them."""

from pathlib import Path


def pytest_addoption(parser):
    parser.addoption("--list-skipped", type=Path, metavar="FILE", help="note the skipped tests")


def pytest_terminal_summary(terminalreporter, config):
    if (file := config.option.list_skipped) and not hasattr(config, "workerinput"):
        skipped = {report.nodeid for report in terminalreporter.stats.get("skipped", [])}
        file.write_text("".join(f"{test}\n" for test in sorted(skipped)), "utf-8")
