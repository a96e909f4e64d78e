"""A second process that draws the boards, so that drawing and the rules each have a core.

It only makes things quicker. When there is none, or it fails, the caller draws for itself.
"""

import logging
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, Popen
from threading import Lock
from typing import Any, TypeVar

from rendering import board
from rules.core.table.scene import Scene

Answer = TypeVar("Answer")

_FAILURES = (OSError, EOFError, ValueError, pickle.UnpicklingError)
_ROOM_FOR_A_BOARD = 2**19
"""In the pipe, so that the painter goes on to the next without waiting to be heard."""

logger = logging.getLogger(__name__)


class _Painter:
    def __init__(self) -> None:
        command, home = [sys.executable, "-m", __name__], Path(__file__).parents[1]
        self._process = Popen(
            command, stdin=PIPE, stdout=PIPE, cwd=home, pipesize=_ROOM_FOR_A_BOARD
        )
        self._asking, self._hearing = Lock(), Lock()

    def ask(self, work: Callable[..., Any], *arguments: object) -> Any:
        """The next thread may ask while this one waits, and they hear in the same order."""
        asks, answers = self._process.stdin, self._process.stdout
        assert asks
        assert answers
        request = pickle.dumps((work, arguments))
        with ExitStack() as held:
            with self._asking:
                asks.write(request)
                asks.flush()
                held.enter_context(self._hearing)
            return pickle.load(answers)

    def dismiss(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            pass  # Leaving the block closes its pipes and waits for it.


class Studio:
    def __init__(self) -> None:
        self._painter: _Painter | None = None
        self._hiring = Lock()

    @contextmanager
    def open(self) -> Iterator[None]:
        self._replace(None)
        try:
            yield
        finally:
            with self._hiring:
                if self._painter:
                    self._painter.dismiss()
                self._painter = None

    def run(self, work: Callable[..., Answer], *arguments: object) -> Answer:
        """`work` has to be a module's own function, and safe to do twice. Any thread may ask."""
        if painter := self._painter:
            try:
                answer: Answer = painter.ask(work, *arguments)
                return answer
            except _FAILURES:
                self._replace(painter)
        return work(*arguments)

    def _replace(self, failed: _Painter | None) -> None:
        with self._hiring:
            if self._painter is not failed:
                return  # Another thread has seen to it, or the studio has closed.
            if failed:
                logger.warning("The process that draws boards has stopped, and is started again")
                failed.dismiss()
            try:
                self._painter = _Painter()
            except OSError as error:
                logger.warning("Boards will be slower, with no process of their own: %s", error)
                self._painter = None


STUDIO = Studio()


def draw_board(scene: Scene) -> bytes:
    return STUDIO.run(board.draw_board, scene)


def _paint() -> None:
    """Until the bot closes the pipe, as even one that is killed does."""
    for stop in (signal.SIGINT, signal.SIGTERM):  # A bot that is stopping still posts its boards.
        signal.signal(stop, signal.SIG_IGN)
    with suppress(EOFError, BrokenPipeError):
        while True:
            work, arguments = pickle.load(sys.stdin.buffer)
            sys.stdout.buffer.write(pickle.dumps(work(*arguments)))
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _paint()
