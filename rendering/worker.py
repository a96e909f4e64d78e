"""A second process that draws the boards, so that drawing and the rules each have a core."""

import logging
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import fields
from multiprocessing.reduction import ForkingPickler
from operator import attrgetter
from threading import Lock, Thread
from typing import Any, TypeVar

from rendering import board
from rules.core.table.scene import Arrow, Piece, Scene
from rules.core.table.terrain import Table

Answer = TypeVar("Answer")

logger = logging.getLogger(__name__)


class Worker:
    """Runs functions in a process of its own while it is open, and otherwise in the caller's."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._tune: Callable[[], object] = lambda: None
        self._lock = Lock()

    @contextmanager
    def open(self, tune: Callable[[], object]) -> Iterator[None]:
        """Start the process, which calls `tune` once its code is loaded."""
        self._tune, self._pool = tune, _start_pool(tune)
        try:
            yield
        finally:
            with self._lock:
                self._pool.shutdown()
                self._pool = None

    def run(self, work: Callable[..., Answer], *arguments: object) -> Answer:
        """Call a module's function, from any thread. If the process dies, try a new one once."""
        if not (pool := self._pool):
            return work(*arguments)
        try:
            return pool.submit(work, *arguments).result()
        except BrokenProcessPool:
            return self._replace(pool).submit(work, *arguments).result()

    def _replace(self, broken: ProcessPoolExecutor) -> ProcessPoolExecutor:
        with self._lock:
            if self._pool is broken:  # Another thread may have replaced it already.
                logger.warning("The process that draws boards has stopped, and is started again")
                self._pool = _start_pool(self._tune)
            return self._pool or broken


WORKER = Worker()


def draw_board(scene: Scene) -> bytes:
    return WORKER.run(board.draw_board, scene)


def _start_pool(tune: Callable[[], object]) -> ProcessPoolExecutor:
    # A fork would copy the bot's sockets, and any lock that one of its threads holds.
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin, (tune,))
    pool.submit(os.getpid)  # This starts the process now, so that the first board need not wait.
    return pool


def _begin(tune: Callable[[], object]) -> None:
    """Keep drawing for a bot that is stopping, and never outlive one that is killed."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    tune()
    Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _send_by_fields(kind: type[Any]) -> None:
    """Pickle a dataclass as a call to it, which is far quicker than its own way."""
    values = attrgetter(*(field.name for field in fields(kind)))
    ForkingPickler.register(kind, lambda each: (kind, values(each)))


for _kind in (Piece, Arrow):
    _send_by_fields(_kind)
# As JSON, a table arrives as the very object that the drawing's caches already hold.
ForkingPickler.register(
    Table, lambda table: (Table.model_validate_json, (table.model_dump_json(),))
)
