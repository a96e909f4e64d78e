"""Quick copies of units, since every dry run copies them all."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

Copied = TypeVar("Copied")


def shallow_copy(record: Copied) -> Copied:
    """Copy a dataclass shallowly, far more quickly than `copy` or `replace` would."""
    kind: Any = type(record)
    copied: Copied = kind(*_reader(kind)(record))
    return copied


@cache
def _reader(kind: type[Any]) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*(field.name for field in fields(kind)))
