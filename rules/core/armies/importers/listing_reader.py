"""The part of `Armoury` that makes a pack of a list builder's profiles, by the game's columns."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from rules.core.armies.importers import pack_files
from rules.core.armies.importers.imported import Imported
from rules.core.armies.importers.listings import Characteristics, Listed, Listing, with_text
from rules.core.armies.importers.pack_reader import PackReader
from rules.core.armies.importers.sheet_rules import SheetRules
from rules.core.armies.recruiting import EntryT, FactionT
from rules.core.refusals import Malformed
from rules.core.text import spelling, spreadsheets
from rules.core.text.allowed_names import as_pack_name
from rules.core.text.faults import Faults
from rules.core.text.spreadsheets import Row
from rules.core.text.words import listing, quoted

Keys = dict[str, Any]
_GEAR_HEADINGS = "equipment", "keywords"
_NOT_IN_A_PROFILE = "name", "cost"


class ListingReader(PackReader[EntryT, FactionT]):
    def fits(self, profile: Characteristics) -> bool:
        """Say whether a profile has every stat that an entry needs, and little that it has not."""
        columns = [self._column(heading) for heading in profile]
        needed = set(self.layout.required).difference(_NOT_IN_A_PROFILE)
        return needed.issubset(columns) and 4 * columns.count("") <= len(columns)

    def row_of(self, profile: Characteristics) -> Row:
        """Give a profile's values by the game's own columns, as a sheet's row has them."""
        cells = {self._column(heading): value for heading, value in profile.items()}
        return {k: v for k, v in cells.items() if k and v.lower() not in spreadsheets.NOTHING}

    def read_listing(self, listed: Listing) -> Imported:
        """Make a pack. A game overrides this if its published armies need more than its columns."""
        faults, entries, texts = Faults(), [], dict(listed.rules)
        sheet_rules = SheetRules(self.built_in_rules(), self.equipment)
        upgrades: dict[str, Keys] = {}
        for each in listed.entries:
            with faults.at(each.name):
                row = self._row_entry(sheet_rules, self._listed_row(each))
                entry = row.model_dump(mode="json", by_alias=True, exclude_unset=True)
                own = self._own_rules(each)
                entry["rules"] = [*entry.get("rules", ()), *own]
                texts |= own
                for option in (option for option in each.options if not option.is_standard):
                    self._offer(option, entry, upgrades)
                entries.append(entry)
        faults.refuse()
        built_in = self.built_in_rules()
        rules = [with_text(n, text) for n, text in texts.items() if not spelling.match(n, built_in)]
        document = {
            "name": listed.name,
            "entry": entries,
            "rule": [*sheet_rules.tables, *rules],
            "army_rules": list(listed.rules),
            "upgrade": list(upgrades.values()),
        }
        pack = self.pack_of({key: value for key, value in document.items() if value})
        return Imported(self.ruleset, pack, notes=self._not_read(listed))

    def _column(self, heading: str) -> str:
        return str(self._headings.get(spelling.match(heading, self._headings) or "", ""))

    @cached_property
    def _headings(self) -> Mapping[str, str]:
        return pack_files.headings(self.layout.columns)

    def _listed_row(self, entry: Listed) -> Row:
        row = self.row_of(entry.profile) | {"name": as_pack_name(entry.name)}
        fewest, most = entry.models or (1, 1)
        if not (self.layout.priced_per_model and entry.models):
            cost, most = entry.cost + fewest * entry.model_cost, fewest
        elif entry.cost and fewest < most:
            raise Malformed("It has a price for the unit, and this game prices a model.")
        else:
            cost = entry.cost / fewest + entry.model_cost
        row["cost"] = f"{cost:g}"
        if entry.models:
            row["models"] = f"{fewest} to {min(most, self.most_models)}"
        if entry.category and self._column("section"):
            row.setdefault("section", entry.category)
        if entry.in_all and self._column("limit"):
            row["limit"] = f"{entry.in_all.fewest}/{entry.in_all.most or '-'}"
        standard = [each.name for each in entry.options if each.is_standard]
        if gear := [name for name in (*standard, *entry.rules) if self._is_gear(name)]:
            row[self._gear_column] = ", ".join([*filter(None, [row.get(self._gear_column)]), *gear])
        return row

    def _own_rules(self, entry: Listed) -> Mapping[str, str]:
        """Give its rules, and as rules whatever it comes with that the game has not built in."""
        found = {**entry.rules, **{o.name: o.text for o in entry.options if o.is_standard}}
        return {name: text for name, text in found.items() if not self._is_gear(name)}

    def _offer(self, option: Listed, entry: Keys, upgrades: dict[str, Keys]) -> None:
        """Offer the game's own equipment of that name, or else an upgrade that is text alone."""
        cost, name = f"{option.cost:g}", as_pack_name(option.name)
        terms = {
            "per": "model" if option.per_model else "unit",
            "slot": option.slot and option.slot[:40],
            "most": option.in_all.most or None,
        }
        if built_in := self._built_in_gear(option.name):
            entry.setdefault("options", []).append({"name": built_in, "cost": cost, **terms})
        else:
            new: Keys = {**with_text(name, option.text), **terms, "for": [], "costs": {}}
            upgrade = upgrades.setdefault(name, new)
            upgrade["for"].append(entry["name"])
            upgrade["costs"][entry["name"]] = cost

    @property
    def _gear_column(self) -> str:
        return next(filter(None, map(self._column, _GEAR_HEADINGS)), "")

    def _is_gear(self, name: str) -> bool:
        return bool(self._gear_column and self._built_in_gear(name))

    def _built_in_gear(self, name: str) -> str | None:
        return spelling.match(name, self.equipment)

    def _not_read(self, listed: Listing) -> tuple[str, ...]:
        entries = listed.entries
        headings = {quoted(h): 0 for each in entries for h in each.profile if not self._column(h)}
        limited = [
            each.name
            for each in entries
            if each.each_1000 or (each.in_all and not self._column("limit"))
        ]
        notes = {
            f"This game has no stat for {listing(headings)}, which is not read.": headings,
            f"The file's limits on {listing(limited)} are not applied.": limited,
        }
        return tuple(note for note, applies in notes.items() if applies)
