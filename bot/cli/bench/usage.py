"""What the bot and its painter use between them. The studio must be open."""

import sys
import time

from rendering.worker import WORKER


def cpu_seconds() -> float:
    return time.process_time() + WORKER.run(time.process_time)


def peak_megabytes() -> int | None:
    """The sum of their peaks, with the libraries that they share counted twice."""
    if sys.platform == "win32":
        return None
    import resource

    own = resource.getrusage(resource.RUSAGE_SELF)
    painter = WORKER.run(resource.getrusage, resource.RUSAGE_SELF)
    unit = 1 if sys.platform == "darwin" else 1024
    return round((own.ru_maxrss + painter.ru_maxrss) * unit / 1e6)
