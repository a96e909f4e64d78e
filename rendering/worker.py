"""A second process that draws the boards, so that drawing and the rules each have a core."""

import logging
import multiprocessing
import pickle
import signal
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import fields
from functools import lru_cache
from multiprocessing.connection import Connection
from multiprocessing.reduction import ForkingPickler
from threading import Lock
from typing import Any, TypeVar, cast

from rendering import board
from rendering.units.footprints import KEPT
from rules.core.table.scene import Arrow, Piece, Scene
from rules.core.table.terrain import Table

Answer = TypeVar("Answer")

_PIPE_CLOSED = EOFError, OSError

logger = logging.getLogger(__name__)


class ProcessDied(Exception):
    """The process stopped before it had answered."""


class _Process:
    """A pool would pass each job through two more threads, and each waits its turn at the GIL."""

    def __init__(self, tune: Callable[[], object]) -> None:
        # A fork would copy the bot's sockets, and any lock that one of its threads holds.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, tune))
        self._process.start()
        far_end.close()
        self._sending, self._receiving = Lock(), Lock()
        self.tune = tune

    def ask(self, job: memoryview) -> Any:
        """The next job is sent while this one is done, and the answers are taken in turn."""
        try:
            with ExitStack() as in_turn:
                with self._sending:
                    self._pipe.send_bytes(job)
                    in_turn.enter_context(self._receiving)
                answer, error = self._pipe.recv()
        except _PIPE_CLOSED as closed:
            raise ProcessDied from closed
        if error:
            raise error
        return answer

    def stop(self) -> None:
        with self._sending, self._receiving:
            self._pipe.close()
        self._process.join()


class Worker:
    """Runs functions in a process of its own while it is open, and otherwise in the caller's."""

    def __init__(self) -> None:
        self._process: _Process | None = None
        self._lock = Lock()

    @contextmanager
    def open(self, tune: Callable[[], object]) -> Iterator[None]:
        """Start the process, which calls `tune` once its code is loaded."""
        self._process = _Process(tune)
        try:
            yield
        finally:
            with self._lock:
                self._process.stop()
                self._process = None

    def run(self, work: Callable[..., Answer], *arguments: object) -> Answer:
        """Call a module's function, from any thread. If the process dies, try a new one once."""
        if not (process := self._process):
            return work(*arguments)
        job = ForkingPickler.dumps((work, arguments))
        try:
            return cast(Answer, process.ask(job))
        except ProcessDied:
            return cast(Answer, self._replace(process).ask(job))

    def _replace(self, dead: _Process) -> _Process:
        with self._lock:
            if self._process is dead:  # Another thread may have replaced it already.
                logger.warning("The process that draws boards has stopped, and is started again")
                dead.stop()
                self._process = _Process(dead.tune)
            return self._process or dead


WORKER = Worker()


def draw_board(scene: Scene) -> bytes:
    return WORKER.run(board.draw_board, scene)


def _serve(pipe: Connection, tune: Callable[[], object]) -> None:
    """Keep drawing for a bot that is stopping. If the bot is killed, its pipe closes."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    tune()
    with suppress(*_PIPE_CLOSED):
        while True:
            pipe.send(_done(*pipe.recv()))


def _done(work: Callable[..., object], arguments: tuple[object, ...]) -> tuple[object, object]:
    try:
        return work(*arguments), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # A traceback does not survive being pickled.
        return None, error


# Most of a scene is as it was in the last, so each part is packed once and unpacked once. It then
# arrives as the very object that the drawing's caches already hold.
@lru_cache(maxsize=KEPT)
def _packed(part: Piece | Arrow) -> bytes:
    # A dataclass's own way of pickling is far slower.
    return pickle.dumps((type(part), [getattr(part, field.name) for field in fields(part)]))


@lru_cache(maxsize=KEPT)
def _unpacked(packed: bytes) -> object:
    kind, values = pickle.loads(packed)
    return kind(*values)


@lru_cache(maxsize=32)
def _table_json(table: Table) -> str:
    return table.model_dump_json()


@lru_cache(maxsize=32)
def _table(json: str) -> Table:
    return Table.model_validate_json(json)


for _kind in (Piece, Arrow):
    ForkingPickler.register(_kind, lambda part: (_unpacked, (_packed(part),)))
ForkingPickler.register(Table, lambda table: (_table, (_table_json(table),)))
