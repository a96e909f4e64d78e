"""How a Regiments pack differs from the shared form: its columns, and its own rules and spells."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from rules.core.armies.factions import Upgrade
from rules.core.armies.importers import pack_files, pack_rules
from rules.core.armies.importers.pack_files import Gathered, Layout
from rules.core.armies.importers.pack_reader import PackReader
from rules.core.refusals import Malformed
from rules.core.text import data_files, lenient, spelling
from rules.core.text.data_files import DataT
from rules.core.text.spreadsheets import Row, items, whole_number
from rules.core.text.words import quoted
from rules.regiments.armies import pack_checks
from rules.regiments.armies.catalogue import catalogue
from rules.regiments.armies.factions import COMMANDERS, Entry, Faction
from rules.regiments.armies.pack_models import PackFile
from rules.regiments.vocabulary import STAT_LINE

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
    "properties": ("equipment", "gear"),
    "abilities": (),
    "spells": (),
    "retinues": (),
}
_LISTS = ("properties", "abilities", "spells", "retinues")
_LEADERS = (COMMANDERS, "Hero", "Character", "Leader", "Lord")
_KEYWORDS = {"change", "reroll", "grant", "when", "kind", "targets", "lasts", "per", "costs"}


class RegimentsPackReader(PackReader[Entry, Faction]):
    pack_model = PackFile

    @property
    def layout(self) -> Layout:
        """Min and Max count models here, so a sheet has no column for an entry's limit."""
        return Layout(_COLUMNS, ("name", "cost", *STAT_LINE), priced_per_model=True)

    def from_row(self, row: Row) -> dict[str, Any]:
        entry: dict[str, Any] = {
            k: row[k] for k in ("name", "about", "section", "type") if k in row
        }
        entry |= {key: whole_number(row[key]) for key in ("cost", *STAT_LINE) if key in row}
        entry |= {key: items(row.get(key, "")) for key in _LISTS}
        entry["options"] = [Upgrade.fields_of(each) for each in items(row.get("options", ""))]
        if models := _models(row):
            entry["models"] = models
        if spelling.match(row.get("type", ""), _LEADERS):
            entry |= {"section": COMMANDERS, "type": None}
        elif spelling.match(row.get("section", ""), _LEADERS):
            entry["section"] = COMMANDERS
        return entry

    def gear_by_column(self) -> Mapping[str, Collection[str]]:
        known = catalogue()
        return {"properties": [*known.properties, *known.weapons], "abilities": known.abilities}

    def validate(self, model: type[DataT], document: Mapping[str, Any]) -> DataT:
        """Forgive only case. No stat here is a roll, so `4+` is refused and not read as 4."""
        return data_files.validate(model, _lowered(document), lenient.MOST_FAULTS)

    def checked(self, faction: PackFile, found: Gathered) -> Faction:
        faction = pack_checks.with_built_in_spellings(faction)
        faction = faction.model_copy(update={"rules": (*faction.properties, *faction.rules)})
        known = catalogue()
        names = *known.types, *known.abilities, *(each.name for each in faction.abilities)
        vocabulary = replace(self.vocabulary, types=names)
        faction = pack_rules.checked(faction, found, vocabulary, self.built_in_rules())
        return pack_checks.check(faction, found.places, found.faults)


def _models(row: Row) -> object:
    if not (ends := [whole_number(row[key]) for key in ("min", "max") if key in row]):
        return row.get("models")
    if "models" in row:
        raise Malformed("It has both Models, and Min or Max. Give its size once.")
    if len(ends) == 1 and ends != [1]:
        raise Malformed("It has only one of Min and Max. Give both.")
    return ends[0], ends[-1]


def _lowered(value: Any, key: str = "") -> Any:
    """Put keys, and the words that effects are made of, into lower case."""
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
