"""Makes a pack of a BattleScribe catalogue or roster, by way of wm-selector's kind of army file."""

from collections.abc import Iterator
from typing import Any

from rules.brigades.armies.catalogue_rules import CatalogueRules
from rules.brigades.armies.factions import Entry
from rules.brigades.armies.selector import naming, printed, published
from rules.brigades.armies.selector.army_file import REVOLUTION, ArmyFile, Line
from rules.brigades.armies.selector.conversion import Conversion, Keys
from rules.brigades.profiles import SHOOTING_RANGE, Kind
from rules.brigades.special import published_magic
from rules.core.armies.catalogue import by_name
from rules.core.armies.importers.imported import Imported
from rules.core.armies.importers.listing_reader import ListingReader
from rules.core.armies.importers.listings import Listed, Listing, same_name, with_text
from rules.core.armies.pack_parts import EquipmentKind
from rules.core.refusals import Refusal
from rules.core.text import data_files
from rules.core.text.faults import Faults
from rules.core.text.words import listing

_NO_COMMAND = "*"
"""A catalogue prints this for a character that gives no orders itself."""


class CatalogueConversion:
    def __init__(self, armoury: ListingReader[Entry], listed: Listing) -> None:
        self.armoury, self.listed = armoury, listed
        self.rules = CatalogueRules(listed)
        self.notes: list[str] = []
        self.entries = list(self._readable())
        self.options = by_name(each for entry in self.entries for each in entry.options)

    def imported(self) -> Imported:
        stands = [each for each in self.options.values() if self._is_a_stand(each)]
        upgrades = [o for o in self.options.values() if o not in stands and not _item_name(o)]
        lines = [*map(self._unit, self.entries), *map(self._stand, stands)]
        conversion = Conversion(self._file(lines, list(map(self._line, upgrades))))
        document = conversion.document()
        for entry in self.entries:
            self._complete(entry, conversion, document)
        self.rules.give_texts(document)
        names = (each["name"] for each in document["entry"])
        document |= {"name": naming.faction(self.listed.name, REVOLUTION, names), "about": ""}
        notes = *self.notes, *conversion.notes, *self._lacking()
        pack = self.armoury.pack_of(document)
        return Imported(self.armoury.ruleset, pack, notes=tuple(dict.fromkeys(notes)))

    def _readable(self) -> Iterator[Listed]:
        """One misprint need not cost a player the whole catalogue, and it is never guessed at."""
        faults = Faults()
        for entry in self.listed.entries:
            try:
                line = self._line(entry)
                [keys] = Conversion(self._file([line], [])).document()["entry"]
                self.armoury.validate(Entry, keys).profile()
            except Refusal as fault:
                faults.add(entry.name, Refusal(fault.message.removeprefix(f"{entry.name}: ")))
            else:
                yield entry
        if self.listed.needs_every_entry or 4 * len(faults) > len(self.listed.entries):
            faults.refuse()
        self.notes += [f"Left out until the file is put right: {fault}" for fault in faults]

    def _file(self, units: list[Line], upgrades: list[Line]) -> ArmyFile:
        keys = {"name": self.rules.army, "units": units, "upgrades": upgrades, **self.rules.keys}
        return data_files.validate(ArmyFile, keys)

    def _line(self, listed: Listed, **more: object) -> Line:
        row = self.armoury.row_of(listed.profile)
        shoots = printed.attacks(row.get("attacks")).shots
        keys = {
            "name": listed.name,
            "type": row.get("type", "Special"),
            "attack": row.get("attacks"),
            "range": row.get("range") or (self.rules.reach(listed) if shoots else None),
            "hits": row.get("hits"),
            "armour": row.get("armour"),
            "command": "0" if row.get("command") == _NO_COMMAND else row.get("command"),
            "size": row.get("stands"),
            "points": listed.cost + listed.model_cost * (listed.models or [0])[0],
            "min": listed.each_1000.fewest or None,
            "max": listed.each_1000.most,
            "armyMin": listed.in_all.fewest or None,
            "armyMax": listed.in_all.most,
            "specialRules": self.rules.names_for(listed),
        }
        return data_files.validate(Line, keys | more)

    def _unit(self, entry: Listed) -> Line:
        upgrades = [o.name for o in entry.options if not (self._is_a_stand(o) or _item_name(o))]
        return self._line(entry, upgrades=upgrades)

    def _stand(self, stand: Listed) -> Line:
        hosts = [each.name for each in self.entries if stand.name in by_name(each.options)]
        return self._line(stand, augendUnits=hosts)

    def _is_a_stand(self, option: Listed) -> bool:
        return self.armoury.row_of(option.profile).get("stands", "").startswith("+")

    def _complete(self, entry: Listed, conversion: Conversion, document: Keys) -> None:
        """Add what only a catalogue has: its own items, and its columns of Terror and Flying."""
        keys, stock = conversion.entries[entry.name], document["equipment"]
        self.rules.add_traits(entry, keys, document)
        for option in entry.options:
            name = _item_name(option) or self._offered_as(option, conversion)
            if _item_name(option):
                if name not in (each["name"] for each in stock):
                    stock.append(_item(name, option))
                keys["options"].append({"name": name})
            for offer in (each for each in keys["options"] if each["name"] == name):
                needed = [self._offered_as(self.options[n], conversion) for n in option.only_with]
                offer |= {"cost": f"{option.cost:g}"} | ({"only_with": needed} if needed else {})
            for bought in (each for each in stock if each["name"] == name):
                self.rules.add_traits(option, bought, document)

    def _offered_as(self, option: Listed, conversion: Conversion) -> str:
        is_a_stand = self._is_a_stand(option)
        return naming.entry(option.name) if is_a_stand else conversion.option_name(option.name)

    def _lacking(self) -> Iterator[str]:
        rows = {each.name: self.armoury.row_of(each.profile) for each in self.entries}
        wizards = [name for name, row in rows.items() if row["type"].lower() == Kind.WIZARD]
        if wizards:
            yield (
                f"The file has no spells, so {listing(wizards)} can cast none. "
                "The same army's file from wm-selector has them."
            )
        unranged = [
            f"{each.name} {self.rules.reach(each) or SHOOTING_RANGE} cm"
            for each in self.entries
            if printed.attacks(rows[each.name]["attacks"]).shots
            and not (rows[each.name].get("range") or self.rules.stated_reach(each))
        ]
        if unranged:
            yield f"Where the file gives no range, the game's own applies: {listing(unranged)}."


def _item_name(option: Listed) -> str | None:
    return None if option.profile else same_name(option.name, published.items())


def _item(name: str, option: Listed) -> dict[str, Any]:
    rule = published_magic.item(name).model_dump(mode="json", exclude_defaults=True)
    return rule | with_text(name, option.text) | {"kind": EquipmentKind.ITEM}
