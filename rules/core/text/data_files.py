"""Reads TOML as people really save it, and names what is wrong with it."""

import codecs
import math
import re
import tomllib
from collections.abc import Mapping
from importlib.resources.abc import Traversable
from itertools import accumulate
from typing import Any, TypeVar

from charset_normalizer import from_bytes
from pydantic import BaseModel, ConfigDict, ValidationError

from rules.core.refusals import Malformed
from rules.core.text import plain_faults

MAX_FILE_BYTES = 256 * 1024
MAX_NESTING = 8
_UTF_16 = ["utf_16", "utf_16_le", "utf_16_be"]
_PREFERENCE = {"utf_8": 0, "utf_16": 0, "cp1252": 1, "latin_1": 2}
_NOT_TEXT = "That is not a text file."
_STRAIGHT_QUOTES = str.maketrans("“”„", '"""')


class Data(BaseModel):
    """An unchanging record that is read from a file. A misspelt key is an error."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True
    )


DataT = TypeVar("DataT", bound=BaseModel)


def decode(raw: bytes) -> str:
    """Give a file's text with plain line ends, from UTF-8, UTF-16 or a Windows code page."""
    if _is_utf_16(raw):
        encodings = _UTF_16
    else:
        raw, encodings = _without_padding(raw), list(_PREFERENCE)
    readings = from_bytes(raw, cp_isolation=encodings, threshold=math.inf)
    # The library's own favourite can be the Windows reading of good UTF-8, such as "2Ã—".
    found = min(readings, key=lambda each: _PREFERENCE.get(each.encoding, 0), default=None)
    if found is None:
        raise Malformed(_NOT_TEXT)
    text = str(found).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return text.replace("\ufeff", "").replace("\u200b", "").removesuffix("\x1a")


def _is_utf_16(raw: bytes) -> bool:
    """Almost any bytes are valid as UTF-16, so it needs its mark, or zero bytes all through."""
    body = raw.rstrip(b"\0")
    has_zeros_all_through = 10 * len(re.findall(rb"\0+", body)) > len(body)
    return raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or has_zeros_all_through


def _without_padding(raw: bytes) -> bytes:
    """Zero bytes at the end do no harm. One within the text may stand where something was lost."""
    if b"\0" in raw and re.search(rb"[\x01-\x08\x0e-\x1a]", raw[:1000]):
        raise Malformed(_NOT_TEXT)
    before, zero, _ = raw.rstrip(b"\0").partition(b"\0")
    if zero:
        raise Malformed(
            f"Line {len((before + zero).splitlines())} has an invisible NUL character, "
            "so the file may be damaged. Type that line afresh, or save the file again."
        )
    return before


def require_size(size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        most = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} KB"
        raise Malformed(f"The file is over the limit of {most}.")


def read_text(raw: bytes, limit: int = MAX_FILE_BYTES) -> str:
    """Read the text of a file that somebody sent."""
    require_size(len(raw), limit)
    if raw.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise Malformed(
            "That is a document or a workbook in a form that I lack. Save it as text, CSV or .xlsx."
        )
    if "\0" in (text := decode(raw)):
        raise Malformed(_NOT_TEXT)
    return text


def parse_toml(raw: bytes) -> dict[str, Any]:
    require_size(len(raw))
    text = re.sub(r"(?m)^```.*", "", decode(raw))
    try:
        try:
            return _loads(text)
        except tomllib.TOMLDecodeError:  # A phone or a word processor may have curled the quotes.
            return _loads(text.translate(_STRAIGHT_QUOTES))
    except (ValueError, RecursionError) as error:
        raise Malformed(f"The file is not valid TOML: {error}.") from None


def _loads(text: str) -> dict[str, Any]:
    """Nesting is measured first, since the parser's work grows with the square of a key's depth."""
    bare = re.sub(r"""(?s:"{3}.*?"{3})|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|#.*""", "", text)
    brackets = accumulate(1 if mark in "[{" else -1 for mark in re.findall(r"[][{}]", bare))
    dots = (key.count(".") for key in re.split(r"[=,\n]", bare))
    if max((*brackets, *dots)) > MAX_NESTING:
        raise ValueError(f"it is nested more than {MAX_NESTING} deep")
    return tomllib.loads(text)


def validate(model: type[DataT], document: Mapping[str, Any], most_faults: int = 10) -> DataT:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        faults = plain_faults.sentences(error, model, document)
        raise Malformed("\n".join(faults[:most_faults])) from None


def load(model: type[DataT], file: Traversable) -> DataT:
    return validate(model, parse_toml(file.read_bytes()))


def load_all(model: type[DataT], folder: Traversable) -> list[DataT]:
    files = sorted(folder.iterdir(), key=lambda file: file.name)
    return [load(model, file) for file in files if file.name.endswith(".toml")]
