"""The CPU and memory that the bot and its drawing process use. The worker must be open."""

import sys
import time

from rendering.worker import WORKER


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
