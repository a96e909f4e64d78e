"""What every importer takes and gives: a file in, and a pack, a list or both out."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from rules.core.armies.lists import ArmyList, Pack
from rules.core.text import data_files
from rules.core.text.faults import Faults

MOST_BYTES = 4 * 1024 * 1024
"""An army's or a faction's file may be this big. A typed list or pack has a lower limit."""


class FileKind(Enum):
    ZIP = auto()
    XML = auto()
    JSON = auto()
    TEXT = auto()


@dataclass(frozen=True)
class File:
    """Something that a player attached or pasted. What it holds decides how it is read."""

    raw: bytes
    name: str = ""

    def __post_init__(self) -> None:
        data_files.require_size(len(self.raw), MOST_BYTES)

    @cached_property
    def kind(self) -> FileKind:
        if self.raw.startswith(b"PK\3\4"):
            return FileKind.ZIP
        start = re.sub(rb"[\0\s\xef\xbb\xbf\xfe\xff]", b"", self.raw[:400])
        if re.match(rb"<[?!A-Za-z]", start):
            return FileKind.XML
        return FileKind.JSON if re.match(rb'\[?\{["}]', start) else FileKind.TEXT

    @cached_property
    def text(self) -> str:
        """Decode it, or refuse it if it is not text."""
        limit = data_files.MAX_FILE_BYTES if self.kind is FileKind.TEXT else MOST_BYTES
        return data_files.read_text(self.raw, limit)


@dataclass(frozen=True)
class Reading:
    """A list that was understood, whether or not its army is legal."""

    army: ArmyList
    faults: Faults
    differences: list[str]
    """This has a sentence for each printed price that is not ours."""
    is_draft: bool
    """This is true if the list itself says that it is not legal yet."""
    passed_over: tuple[str, ...] = ()
    """This has a sentence for each line that was taken for a builder's own words."""


@dataclass(frozen=True)
class Imported:
    """What a file held. A roster that brings its own profiles has both a pack and a list."""

    ruleset: str
    pack: Pack | None = None
    reading: Reading | None = None
    notes: tuple[str, ...] = ()
    """Each is a sentence for the import's account, such as what was passed over."""
    kept: File | None = None
    """A server keeps this as the pack's file, if it is not to keep the one that was sent."""
