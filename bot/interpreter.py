"""Tunes Python's garbage collector and its threads, so that neither keeps a player waiting."""

import gc
import sys

_YOUNG_OBJECTS = 20_000
"""Dry runs of orders make many objects that are freed at once, with no need of the collector."""
_SWITCH_INTERVAL = 0.001
"""A busy thread keeps Python to itself for this many seconds. An order waits that at every step."""


def tune() -> None:
    """Call this once the code is loaded, so that the collector never stops to search the code."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    sys.setswitchinterval(_SWITCH_INTERVAL)
