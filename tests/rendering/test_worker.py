"""The second process, which may fail at any time without costing a board."""

import gc
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from rendering.board import draw_board
from rendering.worker import ProcessDied, Worker
from tests.rendering import scenes
from tests.support.paths import ROOT


@pytest.fixture
def opened():
    with (each := Worker()).open(gc.freeze):
        yield each


def test_the_process_draws_the_same_board(opened):
    assert opened.run(os.getpid) != os.getpid()
    assert opened.run(draw_board, scenes.melee()) == draw_board(scenes.melee())


def test_each_thread_gets_its_own_answer(opened):
    sizes = [5, 3_000_000, 7, 900_000] * 5
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda size: len(opened.run(bytes, bytes(size))), sizes)) == sizes


def test_a_process_that_is_killed_is_replaced(opened, caplog):
    first = opened.run(os.getpid)
    os.kill(first, signal.SIGKILL)
    assert opened.run(abs, -3) == 3
    assert opened.run(os.getpid) not in (first, os.getpid())
    assert "is started again" in caplog.text


def test_a_fault_in_the_work_reaches_the_caller(opened):
    with pytest.raises(ValueError, match="invalid literal") as raised:
        opened.run(int, "many")
    assert "Traceback" in raised.value.__notes__[0]
    assert opened.run(os.getpid) != os.getpid()


def test_a_process_works_on_while_the_bot_is_stopping(opened):
    pid = opened.run(os.getpid)
    os.kill(pid, signal.SIGTERM)
    assert opened.run(os.getpid) == pid


def test_threads_that_find_the_process_dead_share_one_new_one(opened):
    os.kill(opened.run(os.getpid), signal.SIGKILL)
    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(opened.run, [os.getpid] * 6))) == 1


def test_work_that_kills_every_process_fails_alone(opened):
    with pytest.raises(ProcessDied):
        opened.run(os._exit, 1)
    assert opened.run(abs, -3) == 3


def test_a_worker_that_is_not_open_runs_in_the_callers_process():
    assert Worker().run(os.getpid) == os.getpid()


def test_closing_ends_the_process():
    with (each := Worker()).open(gc.freeze):
        pid = each.run(os.getpid)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_a_process_does_not_outlive_a_bot_that_is_killed():
    bot = (
        "import os\n"
        "from rendering.worker import WORKER\n"
        "with WORKER.open(os.getpid):\n"
        "    WORKER.run(os.getpid)\n"
        "    os.kill(os.getpid(), 9)\n"
    )
    # They share a standard error, which ends only when all have gone. Python's own helper process
    # would say there that it has cleaned up after them.
    command = [sys.executable, "-W", "ignore:resource_tracker", "-c", bot]
    ended = subprocess.run(command, capture_output=True, cwd=ROOT, timeout=60)
    assert (ended.returncode, ended.stderr) == (-signal.SIGKILL, b"")
