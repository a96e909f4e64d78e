"""Reads TOML as people really save it, and names what is wrong with it."""

import codecs
import tomllib
from collections.abc import Mapping
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from rules.core.refusals import Malformed

MAX_FILE_BYTES = 256 * 1024
_MAX_FAULTS_SHOWN = 10


class Data(BaseModel):
    """An unchanging record that is read from a file. A misspelt key is an error."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True
    )


DataT = TypeVar("DataT", bound=BaseModel)


def decode(raw: bytes) -> str:
    """Text with plain line ends, from UTF-8, UTF-16 or a Windows code page."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", errors="replace")
    else:
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = raw.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


def parse_toml(raw: bytes) -> dict[str, Any]:
    if len(raw) > MAX_FILE_BYTES:
        raise Malformed(f"The file is over the limit of {MAX_FILE_BYTES // 1024} KB.")
    try:
        return tomllib.loads(decode(raw))
    except (ValueError, RecursionError) as error:
        raise Malformed(f"The file is not valid TOML: {error}.") from None


def validate(model: type[DataT], document: Mapping[str, Any]) -> DataT:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        faults = [
            f"{_where(fault['loc'])}{fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()[:_MAX_FAULTS_SHOWN]
        ]
        raise Malformed("\n".join(faults)) from None


def load(model: type[DataT], file: Traversable) -> DataT:
    return validate(model, parse_toml(file.read_bytes()))


def load_all(model: type[DataT], folder: Traversable) -> list[DataT]:
    files = sorted(folder.iterdir(), key=lambda file: file.name)
    return [load(model, file) for file in files if file.name.endswith(".toml")]


def _where(location: tuple[int | str, ...]) -> str:
    """("unit", 0, "at") as "unit 1, at: ": people count from one."""
    path = "".join(f" {part + 1}" if isinstance(part, int) else f", {part}" for part in location)
    return f"{path.removeprefix(', ')}: " if path else ""
