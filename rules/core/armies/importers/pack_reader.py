"""The part of `Armoury` that turns a file into a checked faction pack."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from importlib.resources import files
from textwrap import indent
from types import MappingProxyType
from typing import Any, ClassVar, get_args

from pydantic import BaseModel

from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import Faction, Upgrade
from rules.core.armies.importers import pack_files, pack_rules
from rules.core.armies.importers.imported import File, Imported
from rules.core.armies.importers.pack_files import Columns, Gathered, Layout, Lengths
from rules.core.armies.importers.sheet_rules import SheetRules
from rules.core.armies.lists import Pack, PackForm
from rules.core.armies.outfitting import AnyFaction
from rules.core.armies.pack_parts import with_equipment_together
from rules.core.armies.recruiting import EntryT, FactionT, Recruiting
from rules.core.refusals import Illegal, Malformed
from rules.core.special_rules import word_list
from rules.core.text import data_files, lenient, spelling
from rules.core.text.data_files import DataT
from rules.core.text.names import plain
from rules.core.text.spreadsheets import Row

_FACTION_LINE = r"(?im)^[ \t]*faction[ \t]*:[ \t]*(.*?)[ \t]*$"


class PackReader(Recruiting[EntryT, FactionT]):
    pack_forms: Sequence[PackForm] = (PackForm.TOML, PackForm.CSV)
    """The game has a template for each of these, such as `templates/pack.toml`."""
    pack_model: type[Faction[Any]] | None = None
    """A new pack is held to this model, if it is stricter than `model`."""
    columns: ClassVar[Columns] = MappingProxyType({})
    """Each field of an entry is a column under its own name, and under these other headings."""
    lengths = Lengths.INCHES

    def template(self, form: PackForm) -> str:
        """Give a small pack that imports as it is."""
        return (files(self.package) / "templates" / f"pack.{form}").read_text(encoding="utf-8")

    def template_to_send(self, form: PackForm) -> str:
        """Give a template as a player gets it. In TOML it ends with the words for special rules."""
        words = "\n\n".join(word_list.paragraphs(self.vocabulary, self.built_in_rules()))
        if form is not PackForm.TOML or not words:
            return self.template(form)
        return f"{self.template(form)}\n# {word_list.TITLE}.\n\n{indent(words, '# ')}\n"

    def pack_form(self, text: str) -> PackForm | None:
        """Say what form of pack a text is, or None if it does not look like a pack."""
        form = pack_files.form_of(text, self.layout.columns)
        return PackForm.PROFILES if form is not PackForm.TOML and self.has_profiles(text) else form

    def read_pack(self, raw: bytes, file_name: str) -> Pack:
        """Read a pack, or refuse it with every fault. A nameless faction takes its file's name."""
        text, name = data_files.read_text(raw), pack_files.name_of(file_name)
        model = self.pack_model or self.model
        match self.pack_form(text):
            case PackForm.TOML:
                return self.pack_of(data_files.parse_toml(raw))
            case PackForm.CSV:
                rules = SheetRules(self.built_in_rules(), self.gear_by_column())
                found = pack_files.read_sheet(
                    text, name, self.layout, partial(self._row_entry, rules)
                )
                own_rules = {"rule": rules.tables} if rules.tables else {}
                written = data_files.validate(model, found.document | own_rules)
            case PackForm.PROFILES:
                found = self._profiles(text, name)
                written = data_files.validate(model, found.document)
            case None:
                raise pack_files.not_a_pack(self.layout.required)
        return self._pack(written, found)

    def pack_of(self, document: dict[str, Any]) -> Pack:
        """Check a faction that has the keys of a TOML pack. An importer makes its pack so."""
        model = self.pack_model or self.model
        self.lengths.require(document)
        own_tables = {each.alias for each in model.model_fields.values() if each.alias}
        written = self.validate(model, with_equipment_together(document, own_tables))
        return self._pack(written, Gathered(written.name))

    def warnings(self, faction: str) -> list[str]:
        """List what the author should know of a pack that was accepted."""
        entries = self.faction(faction).entries
        return [f"{each.name}: {note}" for each in entries for note in self.entry_warnings(each)]

    def passed_over(self, text: str) -> list[str]:
        """List the rows and columns of an accepted pack that were taken for its author's notes."""
        return self.layout.sheet(text).passed_over if self.pack_form(text) is PackForm.CSV else []

    def defused(self, text: str) -> str:
        """Rewrite a CSV pack so that it reads the same, and no cell starts a formula."""
        return self.layout.defused(text)

    def with_profiles(self, old: str, new: str) -> str:
        """Join two accepted texts of profiles. Of two units with one name, the new one stays."""
        profiles = {
            plain(self._profile_entry(profile).name): profile.strip()
            for text in (old, new)
            for profile in self.split_profiles(re.sub(_FACTION_LINE, "", text)).values()
        }
        return "\n\n".join(profiles.values()) + "\n"

    # A game overrides whichever of these its rules need.

    def read_other_form(self, file: File) -> Imported | None:
        """Read a file that another program made for this game, or give None if it is not one."""
        return None

    def entry_faults(self, entry: EntryT) -> Iterable[Illegal]:
        """Check the game's own rules for an entry that its model has accepted."""
        return ()

    def entry_warnings(self, entry: EntryT) -> Iterable[str]:
        """List what the author should know of an entry that is accepted."""
        return ()

    def from_row(self, row: Row) -> dict[str, Any]:
        """Turn a row's cells into an entry's fields. Override this if a column is not one field."""
        return dict(row)

    def gear_by_column(self) -> Mapping[str, Collection[str]]:
        """Give the built-in names that have a column of their own, but may be among the rules."""
        return {}

    def has_profiles(self, text: str) -> bool:
        """Say whether a text is in `PackForm.PROFILES`. A game with that form writes all three."""
        return False

    def split_profiles(self, text: str) -> Mapping[int, str]:
        """Give each unit's text by its line number. Pasted text may arrive all on one line."""
        return {}

    def from_profile(self, profile: str) -> dict[str, Any]:
        """Turn one unit's text into an entry's fields, or refuse it."""
        return {}

    @property
    def layout(self) -> Layout:
        model, shared = self._entry_model, {**pack_files.COLUMNS, "limit": ("quota", "min/max")}
        cells = _cells(model)
        columns = {
            name: (*shared.get(name, ()), *self.columns.get(name, ()))
            for name in (*shared, *cells, *self.columns)
        }
        required = [cell for cell, needed in cells.items() if needed]
        return Layout(columns, required, model.priced_per_model, self.lengths)

    def validate(self, model: type[DataT], document: Mapping[str, Any]) -> DataT:
        """Turn what a pack's author wrote into a faction or an entry."""
        return lenient.validate(model, document)

    def checked(self, faction: Any, found: Gathered) -> Faction[Any]:
        """Refuse a faction that cannot be played, or give it back with its names rightly spelt."""
        faults, rows_are_missing = found.faults, bool(found.faults)
        faction = self.with_rules_checked(faction, found)
        if taken := spelling.match(faction.name, self.catalogue().factions):
            faults.add(faction.name, Illegal(f"{taken} is a built-in name. Choose another."))
        uses = Counter(plain(each.name) for each in (faction, *faction.entries))
        entries = []
        for entry in faction.entries:
            place = found.places.get(entry.name, entry.name)
            if uses[plain(entry.name)] > 1:
                faults.add(place, Illegal("Two things in the pack have this name."))
            options = []
            for option in entry.options:
                with faults.at(place):
                    options.append(self._spelt(option, entry, faction))
            entries.append(entry := entry.model_copy(update={"options": tuple(options)}))
            faults.add(place, *self._size_and_gear_faults(entry), *self.entry_faults(entry))
        if not rows_are_missing:  # The checks between entries would blame the wrong ones.
            faults.add(faction.name, *self._empty_sections(entries))
        faults.refuse()
        spelt: Faction[Any] = faction.model_copy(update={"entries": tuple(entries)})
        return spelt

    def with_rules_checked(self, faction: AnyFaction, found: Gathered) -> AnyFaction:
        """Spell a faction's rules, equipment and spells, and add their faults to `found`."""
        return pack_rules.checked(faction, found, self.vocabulary, self.built_in_rules())

    def _pack(self, written: Faction[Any], found: Gathered) -> Pack:
        faction = self.checked(written, found)
        data = faction.model_dump_json(by_alias=True, exclude_unset=True)
        return Pack(ruleset=self.ruleset, name=faction.name, data=data)

    @property
    def _entry_model(self) -> type[EntryT]:
        entries = (self.pack_model or self.model).model_fields["entries"]
        model: type[EntryT] = get_args(entries.annotation)[0]
        return model

    def _row_entry(self, rules: SheetRules, row: Row) -> EntryT:
        self.lengths.require(row)
        row, names = rules.split(row)
        cells = self.from_row({key: cell for key, cell in row.items() if key != "faction"})
        if at_least := re.fullmatch(r"(\d+) ?(?:\+|or more)", str(cells.get("models"))):
            cells["models"] = f"{at_least[1]} to {self.most_models}"
        if names:
            cells["rules"] = names
        if stats := _stats_model(self._entry_model):
            cells.setdefault("stats", {k: cells.pop(k) for k in stats.model_fields if k in cells})
        return self.validate(self._entry_model, cells)

    def _profiles(self, text: str, name: str) -> Gathered:
        named = {each.casefold(): each for each in re.findall(_FACTION_LINE, text)}
        if len(named) > 1:
            raise Malformed("A pack is one faction, and this has two `Faction:` lines.")
        profiles = self.split_profiles(re.sub(_FACTION_LINE, "", text))
        return pack_files.gather(next(iter(named.values()), name), profiles, self._profile_entry)

    def _profile_entry(self, profile: str) -> EntryT:
        return self.validate(self._entry_model, self.from_profile(profile))

    def _spelt(self, option: Upgrade, entry: EntryT, faction: Faction[Any]) -> Upgrade:
        known = [*self.equipment, *by_name(faction.equipment)]
        spelt = {"name": spelling.require(option.name, known, "option")}
        if replaced := option.replaces:
            spelt["replaces"] = spelling.require(replaced, entry.standard, "equipment to replace")
        return option.model_copy(update=spelt)

    def _size_and_gear_faults(self, entry: EntryT) -> Iterator[Illegal]:
        fewest, most = entry.models
        if not 1 <= fewest <= most <= self.most_models:
            yield Illegal(
                f"Models run from the fewest to the most, within 1 to {self.most_models}."
            )
        elif fewest < most and not entry.priced_per_model:
            yield Illegal("Its cost buys the whole unit, so give one number of models.")
        names = Counter([*entry.standard, *(option.name for option in entry.options)])
        yield from (Illegal(f"It has {name} twice.") for name, n in names.items() if n > 1)

    def _empty_sections(self, entries: list[EntryT]) -> Iterator[Illegal]:
        for section, quota in self.chart.items():
            if quota.fewest and not any(section in entry.sections for entry in entries):
                message = f"An army takes {quota} from {section}, and no entry is one."
                yield Illegal(message, self.chart_rule or self.rule)


def _stats_model(model: type[BaseModel]) -> type[BaseModel] | None:
    """Find the model of an entry's `stats` field, which a sheet spreads over several columns."""
    field = model.model_fields.get("stats")
    kind: object = field and field.annotation
    return kind if isinstance(kind, type) and issubclass(kind, BaseModel) else None


def _cells(model: type[BaseModel]) -> dict[str, bool]:
    """Give each column that an entry's fields make, and whether a sheet must have it."""
    cells = {each.alias or name: each.is_required() for name, each in model.model_fields.items()}
    if stats := _stats_model(model):
        del cells["stats"]
        cells |= _cells(stats)
    return cells
