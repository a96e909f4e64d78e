"""Measures the time and memory that the bot and its drawing process use."""

import math
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from statistics import median

from rendering.worker import WORKER


class Laps:
    """Times in milliseconds. CPU time counts every thread of both processes, and no waiting."""

    def __init__(self) -> None:
        self.wall: list[float] = []
        self.cpu: list[float] = []

    @contextmanager
    def lap(self) -> Iterator[None]:
        cpu, wall = cpu_seconds(), time.perf_counter()
        yield
        self.wall.append((time.perf_counter() - wall) * 1000)
        self.cpu.append((cpu_seconds() - cpu) * 1000)

    def medians(self, name: str) -> dict[str, float]:
        return {
            f"{name}_ms": round(median(self.wall), 1),
            f"{name}_cpu_ms": round(median(self.cpu), 1),
        }

    def over(self, other: "Laps") -> float:
        return round(median(self.wall) / median(other.wall), 3)


def p99(samples: Sequence[float]) -> float:
    """Give the 99th percentile by nearest rank, so that it is a time that was really seen."""
    return round(sorted(samples)[math.ceil(0.99 * len(samples)) - 1], 1)


def cpu_seconds() -> float:
    return time.process_time() + WORKER.run(time.process_time)


def peak_megabytes() -> int | None:
    """Add up the two processes' peaks. The libraries that they share count twice."""
    if sys.platform == "win32":
        return None
    import resource

    own = resource.getrusage(resource.RUSAGE_SELF)
    drawing = WORKER.run(resource.getrusage, resource.RUSAGE_SELF)
    unit = 1 if sys.platform == "darwin" else 1024
    return round((own.ru_maxrss + drawing.ru_maxrss) * unit / 1e6)
