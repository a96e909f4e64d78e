"""Reads a faction pack, from TOML or from a spreadsheet of stat lines."""

from collections import Counter
from typing import Any

from rules.core.armies.armoury import PackForm
from rules.core.armies.importers import pack_files
from rules.core.refusals import Malformed
from rules.core.text import data_files, spelling
from rules.core.text.faults import Faults
from rules.core.text.spreadsheets import Row, items, whole_number
from rules.core.text.words import quoted
from rules.regiments.armies import pack_checks
from rules.regiments.armies.factions import COMMANDERS
from rules.regiments.armies.packs import Contents, PackEntry, PackFile
from rules.regiments.mechanics.effects import STAT_LINE

_COLUMNS = {
    **pack_files.COLUMNS,
    "section": ("category", "role"),
    "type": ("troop type", "unit type"),
    "min": ("min models", "minimum", "fewest"),
    "max": ("max models", "maximum", "most"),
    "skill": ("skl",),
    "power": ("pow",),
    "defense": ("def",),
    "attacks": ("att",),
    "wounds": ("wnd",),
    "discipline": ("dis",),
    "properties": ("equipment", "gear", "special rules"),
    "abilities": (),
    "spells": (),
    "retinues": (),
}
LAYOUT = pack_files.Layout(_COLUMNS, ("name", "cost", *STAT_LINE), priced_per_model=True)
_LEADERS = (COMMANDERS, "Hero", "Character", "Leader", "Lord")
_KEYWORDS = {"change", "reroll", "grant", "when", "kind", "targets", "lasts", "per"}


def form_of(text: str) -> PackForm | None:
    return pack_files.form_of(text, _COLUMNS)


def read(raw: bytes, file_name: str) -> Contents:
    text, name = data_files.read_text(raw), pack_files.name_of(file_name)
    match form_of(text):
        case PackForm.TOML:
            document = _lowered(data_files.parse_toml(raw))
            pack = data_files.validate(PackFile, document, pack_files.MOST_FAULTS)
            return pack_checks.check(pack, {}, Faults())
        case PackForm.CSV:
            found = pack_files.read_sheet(text, name, LAYOUT, _entry)
            pack = data_files.validate(PackFile, found.document)
            return pack_checks.check(pack, found.places, found.faults)
    raise pack_files.not_a_pack(LAYOUT.required)


def _lowered(value: Any, key: str = "") -> Any:
    """Keys, and the words that effects are made of, may be in any case."""
    if isinstance(value, dict):
        for name, times in Counter(map(_keyword, value)).items():
            if times > 1:
                raise Malformed(f"A table has the key {quoted(name)} twice, in two spellings.")
        return {_keyword(name): _lowered(each, _keyword(name)) for name, each in value.items()}
    if isinstance(value, list):
        return [_lowered(each) for each in value]
    return _keyword(value) if key in _KEYWORDS and isinstance(value, str) else value


def _keyword(word: str) -> str:
    return word.strip().lower().replace("defence", "defense")


def _entry(row: Row) -> PackEntry:
    entry: dict[str, Any] = {k: row[k] for k in ("name", "about", "section", "type") if k in row}
    entry |= {k: items(row.get(k, "")) for k in ("properties", "abilities", "spells", "retinues")}
    entry["stats"] = {stat.value: whole_number(row[stat]) for stat in STAT_LINE if stat in row}
    entry["options"] = pack_files.read_options(row.get("options", ""))
    if "cost" in row:
        entry["cost"] = whole_number(row["cost"])
    if ends := [whole_number(row[key]) for key in ("min", "max") if key in row]:
        if "models" in row:
            raise Malformed("It has both Models, and Min or Max. Give its size once.")
        if len(ends) == 1 and ends != [1]:
            raise Malformed("It has only one of Min and Max. Give both.")
        entry["models"] = ends[0], ends[-1]
    elif "models" in row:
        entry["models"] = row["models"]
    if spelling.match(row.get("type", ""), _LEADERS):
        entry |= {"section": COMMANDERS, "type": None}
    elif spelling.match(row.get("section", ""), _LEADERS):
        entry["section"] = COMMANDERS
    return data_files.validate(PackEntry, entry)
