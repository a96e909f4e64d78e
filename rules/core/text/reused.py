"""Data that every snapshot repeats, such as a map or a unit's sheet, and that is checked once."""

from threading import Lock
from typing import Any, Self

from cachetools import LRUCache
from pydantic import ModelWrapValidatorHandler, ValidationInfo, model_validator
from pydantic_core import to_json

from rules.core.text.data_files import Data

_KNOWN = LRUCache[tuple[type, bytes], tuple[Any, int]](2**19, lambda known: known[1])
"""The cache counts bytes of JSON, each of which takes about twenty of memory."""
_LOCK = Lock()


class Reused(Data):
    """The same JSON loads as the same object, with all that it has already worked out."""

    @model_validator(mode="wrap")
    @classmethod
    def _load_once(
        cls, written: Any, check: ModelWrapValidatorHandler[Self], info: ValidationInfo
    ) -> Self:
        if info.mode != "json":
            return check(written)
        key = cls, to_json(written)
        with _LOCK:
            known = _KNOWN.get(key)
        loaded: Self = known[0] if known else check(written)
        if not known and len(key[1]) <= _KNOWN.maxsize:
            with _LOCK:
                _KNOWN[key] = loaded, len(key[1])
        return loaded
