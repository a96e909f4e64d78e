"""Keeps Python's garbage collector from pausing the bot."""

import gc

_YOUNG_OBJECTS = 20_000
"""Trying out orders makes many objects that are freed at once, with no need of the collector."""


def settle() -> None:
    """Once the code is loaded. Left alone, the collector stops to search all of it now and then."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
