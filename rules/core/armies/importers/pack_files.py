"""Tells the form of a faction pack's file, and gathers entries from its rows."""

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import PurePath
from typing import Any

from rules.core.armies.factions import MOST_OFFERS
from rules.core.armies.lists import PackForm
from rules.core.refusals import Malformed
from rules.core.text import spelling, spreadsheets
from rules.core.text.allowed_names import pack_name
from rules.core.text.faults import Faults
from rules.core.text.spreadsheets import Row, Spreadsheet
from rules.core.text.words import clip, quoted

Columns = Mapping[str, tuple[str, ...]]
"""This maps each column's own heading to the others that it may go by."""

COLUMNS: Columns = {
    "faction": ("army",),
    "name": ("unit", "unit name", "entry", "troop", "troop name", "profile"),
    "models": ("size", "unit size"),
    "cost": (
        "points",
        "pts",
        "gold",
        "cost per model",
        "points per model",
        "points per unit",
        "price",
        "pv",
    ),
    "options": ("upgrades",),
    "rules": ("special rules", "special"),
    "about": ("description",),
}
_EACH = "model|base|stand"


class Lengths(StrEnum):
    INCHES = "inches"
    CENTIMETRES = "centimetres"

    def require(self, value: object) -> None:
        """Refuse a heading, a cell or a document that has a length in the other measure."""
        other = "cm" if self is Lengths.INCHES else r'(?:["”″]|in|inch|inches)'
        if isinstance(value, dict | list):
            for each in value.values() if isinstance(value, dict) else value:
                self.require(each)
        elif isinstance(value, str) and re.fullmatch(
            rf"\d+ ?{other}|.*\( ?{other} ?\)", value, re.I
        ):
            raise Malformed(f"{quoted(value)} is not in {self}, which this game measures in.")


@dataclass(frozen=True)
class Layout:
    """What a game expects of a spreadsheet."""

    columns: Columns
    required: Collection[str]
    priced_per_model: bool
    lengths: Lengths = Lengths.INCHES

    def sheet(self, text: str) -> Spreadsheet:
        sheet = spreadsheets.read(text, headings(self.columns), self.required)
        self.lengths.require(list(sheet.headings.values()))
        ours, other = ("a model", "unit") if self.priced_per_model else ("the whole unit", _EACH)
        if re.search(rf"\b(?:{other})\b", cost := sheet.headings["cost"].replace("_", " "), re.I):
            raise Malformed(f"This game prices {ours}. Put that under Cost, not {quoted(cost)}.")
        return sheet

    def knows(self, words: Collection[str]) -> bool:
        """Say whether nearly all of these words are headings of its columns."""
        known = headings(self.columns)
        return sum(not spelling.match(word, known) for word in words) <= 1

    def defused(self, text: str) -> str:
        return spreadsheets.defused(text, headings(self.columns))


@dataclass
class Gathered:
    """The entries of a file that has one to a line, each checked by itself."""

    name: str
    entries: list[Any] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)
    """This says where in the file each entry is, by its name."""
    faults: Faults = field(default_factory=Faults)

    @property
    def document(self) -> dict[str, Any]:
        return {"name": self.name, "entry": self.entries}


def headings(columns: Columns) -> dict[str, str]:
    return {heading: key for key, others in columns.items() for heading in (*others, key)}


def form_of(text: str, columns: Columns) -> PackForm | None:
    if re.search(r"(?im)^[ \t]*(\[\[ ?(entry|section) ?\]\]|(name|entry)[ \t]*= ?[\"“'[])", text):
        return PackForm.TOML
    return PackForm.CSV if spreadsheets.has_header(text, headings(columns)) else None


def not_a_pack(required: Collection[str]) -> Malformed:
    return Malformed(
        "That is not a faction pack. One is TOML with `[[entry]]` tables, or CSV with the "
        f"headings {', '.join(required)}. `/faction export` gives a template."
    )


def name_of(file_name: str) -> str:
    return PurePath(file_name).stem.replace("_", " ")


def read_sheet(text: str, name: str, layout: Layout, entry: Callable[[Row], Any]) -> Gathered:
    """Gather a sheet. The faction is named by its column, or else the title, or else `name`."""
    sheet = layout.sheet(text)
    rows = sheet.rows
    named = {row["faction"].casefold(): row["faction"] for row in rows.values() if "faction" in row}
    if len(named) > 1:
        first, second, *_ = map(quoted, named.values())
        raise Malformed(f"A pack is one faction, and this has both {first} and {second}.")
    with suppress(ValueError):
        name = pack_name(sheet.title)
    return gather(next(iter(named.values()), name), rows, entry)


def gather(name: str, rows: Mapping[int, Any], entry: Callable[[Any], Any]) -> Gathered:
    """Make an entry of each row, which is given by line number, and note each refusal."""
    if not 1 <= len(rows) <= MOST_OFFERS:
        raise Malformed(f"A pack has 1 to {MOST_OFFERS} entries; this has {len(rows)}.")
    gathered = Gathered(name)
    for number, row in rows.items():
        unit = row.get("name", "") if isinstance(row, dict) else ""
        with gathered.faults.at(f"Line {number}" + (f", {clip(unit, 40)}" if unit else "")):
            gathered.entries.append(made := entry(row))
            gathered.places[made.name] = f"Line {number}, {made.name}"
    if not gathered.entries:
        gathered.faults.refuse()
    return gathered
