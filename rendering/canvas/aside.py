"""Threads for the work that Pillow and ISA-L do without holding the GIL."""

from concurrent.futures import ThreadPoolExecutor

ASIDE = ThreadPoolExecutor(4, "aside")
"""They are kept from one picture to the next, since a new thread is slow to start."""
