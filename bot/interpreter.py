"""Tunes Python's collector and its threads, so that they waste neither time nor memory."""

import ctypes
import gc
import platform
import sys

_YOUNG_OBJECTS = 20_000
"""Dry runs of orders make many objects that are freed at once, with no need of the collector."""
_SWITCH_INTERVAL = 0.001
"""A busy thread keeps Python to itself for this many seconds. An order waits that at every step."""
_M_ARENA_MAX = -8
"""This is the number of glibc's setting for how many pools of memory the threads share."""


def tune() -> None:
    """Call this once the code is loaded, so that the collector never stops to search the code."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    sys.setswitchinterval(_SWITCH_INTERVAL)
    if platform.libc_ver()[0] == "glibc":  # Or each thread keeps the pictures that it has freed.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
