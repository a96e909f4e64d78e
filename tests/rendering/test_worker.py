"""The second process, which may fail at any time without costing a board."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from rendering import worker
from rendering.board import draw_board
from rendering.worker import Studio
from tests.rendering import scenes
from tests.support.paths import ROOT


@pytest.fixture
def opened():
    with (each := Studio()).open():
        yield each


def test_the_painter_draws_the_same_board(opened):
    assert opened.run(os.getpid) != os.getpid()
    assert opened.run(draw_board, scenes.melee()) == draw_board(scenes.melee())


def test_each_thread_gets_its_own_answer(opened):
    sizes = [5, 3_000_000, 7, 900_000] * 5
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda size: len(opened.run(bytes, bytes(size))), sizes)) == sizes


def test_a_painter_that_is_killed_is_replaced(opened, caplog):
    first = opened.run(os.getpid)
    os.kill(first, signal.SIGKILL)
    assert opened.run(abs, -3) == 3
    assert opened.run(os.getpid) not in (first, os.getpid())
    assert "is started again" in caplog.text


def test_a_fault_in_the_work_reaches_the_caller(opened):
    with pytest.raises(ValueError, match="invalid literal"):
        opened.run(int, "many")
    assert opened.run(os.getpid) != os.getpid()


def test_a_painter_works_on_while_the_bot_is_stopping(opened):
    painter = opened.run(os.getpid)
    os.kill(painter, signal.SIGTERM)
    assert opened.run(os.getpid) == painter


def test_the_caller_draws_if_no_process_can_be_started(monkeypatch, caplog):
    monkeypatch.setattr(worker.sys, "executable", "no-such-python")
    with (each := Studio()).open():
        assert each.run(os.getpid) == os.getpid()
    assert "Boards will be slower" in caplog.text


def test_closing_ends_the_painter():
    with (each := Studio()).open():
        painter = each.run(os.getpid)
    with pytest.raises(ProcessLookupError):
        os.kill(painter, 0)


def test_a_painter_does_not_outlive_a_bot_that_is_killed():
    bot = (
        "import os\n"
        "from rendering.worker import STUDIO\n"
        "with STUDIO.open():\n"
        "    STUDIO.run(os.getpid)\n"
        "    os.kill(os.getpid(), 9)\n"
    )
    # The two share a standard error, which ends only when both have gone.
    ended = subprocess.run([sys.executable, "-c", bot], capture_output=True, cwd=ROOT, timeout=60)
    assert (ended.returncode, ended.stderr) == (-signal.SIGKILL, b"")
