"""Reads a faction pack, from TOML or from a spreadsheet of stat lines."""

import re
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from rules.core import datafiles, spelling, spreadsheets
from rules.core.armoury import MOST_OFFERS, PackForm
from rules.core.faults import Faults
from rules.core.naming import pack_name
from rules.core.refusals import Malformed
from rules.core.spreadsheets import Row, items, whole_number
from rules.core.words import quoted
from rules.regiments import pack_checks
from rules.regiments.effects import STAT_LINE
from rules.regiments.factions import COMMANDERS
from rules.regiments.packs import Contents, PackEntry, PackFile

_COLUMNS = {
    "faction": ("army",),
    "name": ("unit", "unit name", "entry"),
    "section": ("category", "role"),
    "type": ("troop type", "unit type"),
    "models": ("size", "unit size"),
    "min": ("min models", "minimum", "fewest"),
    "max": ("max models", "maximum", "most"),
    "cost": ("points", "pts", "cost per model", "points per model"),
    "skill": ("skl",),
    "power": ("pow",),
    "defense": ("def",),
    "attacks": ("att",),
    "wounds": ("wnd",),
    "discipline": ("dis",),
    "properties": ("equipment", "gear", "special rules"),
    "options": ("upgrades",),
    "abilities": (),
    "spells": (),
    "retinues": (),
    "about": ("description",),
}
_HEADINGS = {heading: key for key, others in _COLUMNS.items() for heading in (key, *others)}
_REQUIRED = ("name", "cost", *STAT_LINE)
_MOST_FAULTS = 200
_LEADERS = (COMMANDERS, "Hero", "Character", "Leader", "Lord")
_KEYWORDS = {"change", "reroll", "grant", "when", "kind", "targets", "lasts", "per"}
_OPTION = (
    r"(?P<name>.+?)[ :(+]+(?P<cost>\d{1,4})(?: ?(?:pts|points))?(?: (?:per|a) (?P<per>model|unit))?"
    r"\)?(?: (?:replaces|instead of) (?P<replaces>.+))?"
)


def form_of(text: str) -> PackForm | None:
    if re.search(r"(?im)^[ \t]*(\[\[ ?(entry|section) ?\]\]|(name|entry)[ \t]*= ?[\"“'[])", text):
        return PackForm.TOML
    return PackForm.CSV if spreadsheets.has_header(text, _HEADINGS) else None


def read(raw: bytes, file_name: str) -> Contents:
    text = datafiles.read_text(raw)
    match form_of(text):
        case PackForm.TOML:
            pack = datafiles.validate(PackFile, _lowered(datafiles.parse_toml(raw)), _MOST_FAULTS)
            return pack_checks.check(pack, {}, Faults())
        case PackForm.CSV:
            return _from_spreadsheet(text, PurePath(file_name).stem.replace("_", " "))
    raise Malformed(
        "That is not a faction pack. One is TOML with `[[entry]]` tables, or CSV with the "
        f"headings {', '.join(_REQUIRED)}. `/faction export` gives a template."
    )


def _lowered(value: Any, key: str = "") -> Any:
    """Keys, and the words that effects are made of, may be in any case."""
    if isinstance(value, dict):
        return {_keyword(name): _lowered(each, _keyword(name)) for name, each in value.items()}
    if isinstance(value, list):
        return [_lowered(each) for each in value]
    return _keyword(value) if key in _KEYWORDS and isinstance(value, str) else value


def _keyword(word: str) -> str:
    return word.strip().lower().replace("defence", "defense")


def _from_spreadsheet(text: str, name: str) -> Contents:
    sheet = spreadsheets.read(text, _HEADINGS, _REQUIRED)
    # A row with a single cell is a heading or a footnote.
    rows = {number: row for number, row in sheet.rows.items() if len(row) > 1}
    if not 1 <= len(rows) <= MOST_OFFERS:
        raise Malformed(f"A pack has 1 to {MOST_OFFERS} entries; this has {len(rows)}.")
    factions = {
        row["faction"].casefold(): row["faction"] for row in rows.values() if "faction" in row
    }
    if len(factions) > 1:
        first, second, *_ = map(quoted, factions.values())
        raise Malformed(f"A pack is one faction, and this has both {first} and {second}.")
    with suppress(ValueError):
        name = pack_name(sheet.title)

    faults, entries, places = Faults(), [], {}
    for number, row in rows.items():
        with faults.at(f"Line {number}"):
            entries.append(entry := datafiles.validate(PackEntry, _entry(row)))
            places[entry.name] = f"Line {number}, {entry.name}"
    if not entries:
        faults.refuse()
    document = {"name": next(iter(factions.values()), name), "entry": entries}
    return pack_checks.check(datafiles.validate(PackFile, document), places, faults)


def _entry(row: Row) -> dict[str, Any]:
    entry: dict[str, Any] = {k: row[k] for k in ("name", "about", "section", "type") if k in row}
    entry |= {k: items(row.get(k, "")) for k in ("properties", "abilities", "spells", "retinues")}
    entry["stats"] = {stat.value: whole_number(row[stat]) for stat in STAT_LINE if stat in row}
    entry["options"] = [_option(item) for item in items(row.get("options", ""))]
    if "cost" in row:
        entry["cost"] = whole_number(row["cost"])
    if models := _models(row):
        entry["models"] = models
    if spelling.match(row.get("type", ""), _LEADERS):
        entry |= {"section": COMMANDERS, "type": None}
    elif spelling.match(row.get("section", ""), _LEADERS):
        entry["section"] = COMMANDERS
    return entry


def _models(row: Row) -> tuple[int | str, int | str] | None:
    ends = [row[key] for key in ("min", "max") if key in row]
    if "models" in row and not ends:
        ends = re.split(r" ?(?:[-–—−]|to) ?", row["models"])
        if len(ends) > 2 or not all(isinstance(whole_number(end), int) for end in ends):
            raise Malformed(
                f"models: {quoted(row['models'])} is not a range. "
                "Write `10 to 20`, which a spreadsheet will not take for a date."
            )
    return (whole_number(ends[0]), whole_number(ends[-1])) if ends else None


def _option(item: str) -> dict[str, Any]:
    if not (found := re.fullmatch(_OPTION, item[:200], re.I)):
        raise Malformed(f"options: give {quoted(item)} a cost, as in `War Banner 15 per unit`.")
    return {key: _lowered(value, key) for key, value in found.groupdict().items() if value}
