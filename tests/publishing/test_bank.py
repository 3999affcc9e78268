"""The bank: the same bytes however it is made or interrupted, on processes and on a cluster."""

import json
import multiprocessing
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path

import pytest

import kibitz
from kibitz.puzzles.bank import filling
from kibitz.puzzles.bank.file import BankFile
from kibitz.solver.parallel import cluster, processes
from support.command import KIBITZ, run

COUNT = 8
OPTIONS = {"kind": "combo", "grade": 1}
FLAGS = ["--kind", "combo", "--grade", "1"]
STORED = Path(__file__).with_name("bank-1.jsonl")


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    file = tmp_path_factory.mktemp("bank") / "whole.jsonl"
    stages = []
    kibitz.bank(file, COUNT, workers=1, progress=lambda now: stages.append(now.stage), **OPTIONS)
    assert stages[-1] == f"{COUNT} of {COUNT} puzzles"
    return file.read_bytes()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a bänk.jsonl"


def lines(file):
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def until(happened):
    deadline = time.monotonic() + 180
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def grown(file, size=0):
    until(lambda: file.exists() and file.stat().st_size > size)


@contextmanager
def started(*command, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.kill()


def banking(file, count, *more):
    command = [*KIBITZ, "bank", file, "--count", count, *FLAGS, *more]
    return started(*command, start_new_session=True)


def test_a_script_with_no_main_guard_gets_the_same_bytes_from_two_workers(whole, file, tmp_path):
    script = tmp_path / "script.py"
    call = f"kibitz.bank({str(file)!r}, {COUNT}, workers=2, **{OPTIONS})"
    script.write_text(f"import kibitz\nprint({call}['added'])", "utf-8")
    with started(sys.executable, script) as process:
        assert process.communicate() == (f"{COUNT}\n", "")
    assert file.read_bytes() == whole


def test_a_worker_of_a_multiprocessing_pool_gets_the_same_bytes(whole, file):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(kibitz.bank, (file, COUNT), OPTIONS)["added"] == COUNT
    assert file.read_bytes() == whole


def test_the_stored_bank_is_still_read_and_carried_on(file):
    file.write_bytes(STORED.read_bytes())
    result = run("bank", file, "--count", 4, "--grade", 1, "--json")
    assert json.loads(result.stdout) == {"path": str(file), "puzzles": 4, "added": 1}
    assert [line["kind"] for line in lines(file)] == ["race", "roads", "combo", "race"]
    for line in lines(file):
        position = kibitz.load(line["id"])
        assert position == kibitz.load(line["position"])
        assert position.value(line["solution"]) == line["par"]


def test_it_resumes_after_a_kill_and_after_ctrl_c(whole, file):
    with banking(file, 1000, "--workers", 1) as process:
        grown(file)
        with pytest.raises(kibitz.KibitzError, match="being written by another run"):
            kibitz.bank(file, **OPTIONS)
        process.kill()
        assert "Traceback" not in process.communicate()[1]  # which waits for the worker to end
    with banking(file, 1000, "--workers", 1) as process:
        grown(file, file.stat().st_size)
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        said, errors = process.communicate()
    assert (process.returncode, errors) == (130, "") and f"{len(lines(file))} puzzles" in said
    kibitz.bank(file, COUNT, workers=1, **OPTIONS)
    assert file.read_bytes()[: len(whole)] == whole


def test_a_cancelled_bank_ends_its_workers(file):
    cancel = threading.Event()
    made = kibitz.bank(file, 1000, workers=2, cancel=cancel, progress=lambda _: cancel.set())
    assert made["puzzles"] < 1000 and not multiprocessing.active_children()


def test_leaving_the_pool_does_not_wait_for_a_job():
    with processes.ProcessPool(1) as pool:
        first, last = pool.submit(os.getpid, ()), pool.submit(time.sleep, (3600,))
        worker = pool.result(first)
        until(last.running)
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


def test_a_worker_ignores_ctrl_c_from_its_start():
    with processes.ProcessPool(1) as pool:
        job = pool.submit(os.getpid, ())
        (worker,) = multiprocessing.active_children()
        while not pool.wait(job):
            os.kill(worker.pid, signal.SIGINT)
        assert pool.result(job) == worker.pid


def test_a_worker_that_dies_gives_an_error():
    with processes.ProcessPool(1) as pool:
        with pytest.raises(kibitz.KibitzError, match="a worker process was killed"):
            pool.result(pool.submit(os._exit, (1,)))
        with pytest.raises(kibitz.KibitzError, match="a worker process was killed"):
            pool.submit(os.getpid, ())


def test_a_torn_last_line_is_dropped(whole, file):
    options = filling.read_options("combo", 0, 1, None, None).to_dict()
    kept = whole[: whole.rindex(b"\n", 0, -1) + 1]
    for torn in (kept + b"{", kept + b"\0" * 99, whole[:-2], whole[:-200] + b"\0" * 9):
        file.write_bytes(torn)
        with BankFile(file, options) as opened:
            assert (opened.count, opened.draw) == (COUNT - 1, lines(file)[-1]["draw"] + 1)
        assert file.read_bytes() == kept


def draw_from(monkeypatch, puzzles):
    """In this process, so that a test can say what each draw gives."""

    def submit(_, work, options, number):
        future = Future()
        future.set_result(puzzles(number))
        return future

    monkeypatch.setattr(processes.ProcessPoolExecutor, "submit", submit)


def test_a_draw_with_no_puzzle_is_skipped_but_not_for_ever(file, monkeypatch):
    draw_from(monkeypatch, lambda draw: {"fingerprint": str(draw)} if draw in (4, 9) else "rare")
    with pytest.raises(kibitz.KibitzError, match="stops at 2 puzzles: rare"):
        kibitz.bank(file, 3)
    assert [line["draw"] for line in lines(file)] == [4, 9]


def test_duplicates_are_left_out_across_runs_and_a_dry_source_ends_the_run(file, monkeypatch):
    draw_from(monkeypatch, lambda draw: {"fingerprint": str(draw // 2 % 5)})
    kibitz.bank(file, 2)
    with pytest.raises(kibitz.KibitzError, match=r"stops at 5 puzzles: .* nothing new"):
        kibitz.bank(file, 6)
    assert [line["draw"] for line in lines(file)] == [0, 2, 4, 6, 8]


@pytest.mark.parametrize(
    ("spoil", "options", "cause"),
    [
        (lambda text: text[:-9], {"seed": 5}, "line 1 was made with seed 0"),
        (lambda text: text, {"kind": None}, "made with kind 'combo'"),
        (lambda text: text, {"edition": "house-night"}, "edition left out"),
        (lambda text: b"my notes", {}, "line 1 is not a line of a bank"),
        (lambda text: text + b"my notes", {}, f"line {COUNT + 1} is not a line"),
        (lambda text: text + text, {}, f"line {COUNT + 1} is repeated"),
        (lambda text: text.replace(b'"format":1', b'"format":2'), {}, "newer release"),
        (lambda text: text, {"kind": "chess"}, "not a kind of puzzle"),
        (lambda text: text, {"kind": None, "theme": "fork"}, "give the kind too"),
        (lambda text: text, {"count": 0}, "count must be"),
        (lambda text: text, {"scheduler": " "}, "scheduler is an address"),
    ],
)
def test_what_does_not_fit_is_refused_and_left_as_it_is(whole, file, spoil, options, cause):
    file.write_bytes(spoil(whole))
    with pytest.raises(kibitz.KibitzError, match=cause):
        kibitz.bank(file, **OPTIONS | options)
    assert file.read_bytes() == spoil(whole)


def test_a_full_disk_leaves_whole_lines(whole, file):
    resource = pytest.importorskip("resource")
    most = whole.index(b"\n") + 100

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))

    with started(*KIBITZ, "bank", file, *FLAGS, "--workers", 1, preexec_fn=limit) as process:
        errors = process.communicate()[1]
    assert process.returncode == 2 and re.fullmatch("kibitz: .* cannot be written: .*\n", errors)
    assert file.read_bytes() == whole.splitlines(keepends=True)[0]


def test_without_dask_the_error_names_the_extra(file, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(kibitz.KibitzError, match=re.escape("kibitz[cluster]")):
        kibitz.bank(file, scheduler="unused")
    assert not file.exists()


def test_a_scheduler_that_does_not_answer(file, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(kibitz.KibitzError, match="no Dask scheduler answers"):
            kibitz.bank(file, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


def test_a_bad_address_gets_one_line(file):
    pytest.importorskip("distributed")
    result = run("bank", file, "--scheduler", "nothing://")
    assert result.returncode == 2 and re.fullmatch("kibitz: no Dask scheduler .*\n", result.stderr)


def test_a_cluster_that_loses_a_worker_and_then_its_scheduler(whole, file, tmp_path):
    pytest.importorskip("distributed")
    found, log = tmp_path / "scheduler.json", tmp_path / "log"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    local += ["--scheduler-file", found]

    def dask(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *local]
        return started(*command, cwd=tmp_path, stderr=logged)

    worker = ["worker", "--nthreads", 1, "--no-nanny", "--local-directory", tmp_path]
    with (
        log.open("w") as logged,
        dask("scheduler", "--port", 0) as scheduler,
        dask(*worker) as doomed,
        dask(*worker),
    ):
        until(lambda: log.read_text().count("Registered to:") == 2)
        address = json.loads(found.read_text())["address"]
        with banking(file, 1000, "--scheduler", address) as process:
            grown(file)
            doomed.kill()
            # More lines than jobs are handed out at once, so the lost ones must have been redone.
            needed = file.read_bytes().count(b"\n") + 20
            until(lambda: file.read_bytes().count(b"\n") >= needed or process.poll())
            scheduler.kill()
            errors = process.communicate()[1]
    assert process.returncode == 2 and re.fullmatch("kibitz: the cluster at .*\n", errors)
    assert file.read_bytes().startswith(whole)
    assert [line["draw"] for line in lines(file)][:needed] == list(range(needed))


@pytest.mark.parametrize("end", [b"", b"\n\n  \n"])
def test_a_bank_that_an_editor_has_saved_keeps_every_puzzle(end, tmp_path):
    stored = Path(__file__).with_name("bank-1.jsonl").read_bytes()
    (file := tmp_path / "bank.jsonl").write_bytes(stored.rstrip() + end)
    options = json.loads(stored.splitlines()[0])["bank"]
    assert kibitz.bank(file, 1, **options)["puzzles"] == 3
    assert file.read_bytes().startswith(stored)
