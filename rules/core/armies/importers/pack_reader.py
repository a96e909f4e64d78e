"""Turns a file into a checked faction, for any ruleset whose entries are `Listed`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, get_args

from pydantic import BaseModel

from rules.core.armies.armoury import PackForm
from rules.core.armies.factions import BaseEntry, Upgrade
from rules.core.armies.importers import pack_files
from rules.core.armies.importers.pack_files import Gathered
from rules.core.refusals import Illegal, Malformed, Refusal
from rules.core.text import data_files, spelling
from rules.core.text.names import plain
from rules.core.text.spreadsheets import Row

if TYPE_CHECKING:
    from rules.core.armies.armoury_kit import Kit

_FACTION_LINE = r"(?im)^[ \t]*faction[ \t]*:[ \t]*(.*?)[ \t]*$"


@dataclass(frozen=True)
class PackReader:
    kit: "Kit[Any, Any]"

    @property
    def columns(self) -> pack_files.Columns:
        own, shared = self.kit.columns, {**pack_files.COLUMNS, "limit": ("quota", "min/max")}
        names = (*shared, *_cells(self._entry_model), *own)
        return {name: (*shared.get(name, ()), *own.get(name, ())) for name in names}

    @property
    def layout(self) -> pack_files.Layout:
        model = self._entry_model
        required = [cell for cell, needed in _cells(model).items() if needed]
        return pack_files.Layout(self.columns, required, model.priced_per_model, self.kit.lengths)

    def form_of(self, text: str) -> PackForm | None:
        form = pack_files.form_of(text, self.columns)
        if form is not PackForm.TOML and self.kit.has_profiles(text):
            return PackForm.PROFILES
        return form

    def read(self, raw: bytes, file_name: str) -> Any:
        text, name = data_files.read_text(raw), pack_files.name_of(file_name)
        match self.form_of(text):
            case PackForm.TOML:
                document = data_files.parse_toml(raw)
                self.kit.lengths.require(document)
                return self._checked(pack_files.validate(self.kit.model, document), Gathered(name))
            case PackForm.CSV:
                found = pack_files.read_sheet(text, name, self.layout, self._entry)
            case PackForm.PROFILES:
                found = self._profiles(text, name)
            case None:
                raise pack_files.not_a_pack(self.layout.required)
        return self._checked(data_files.validate(self.kit.model, found.document), found)

    def merged(self, *texts: str) -> str:
        """Texts of profiles that have each been read already."""
        profiles = {
            plain(self._from_profile(profile).name): profile.strip()
            for text in texts
            for profile in self.kit.split_profiles(re.sub(_FACTION_LINE, "", text)).values()
        }
        return "\n\n".join(profiles.values()) + "\n"

    @property
    def _entry_model(self) -> type[BaseEntry]:
        model: type[BaseEntry] = get_args(self.kit.model.model_fields["entries"].annotation)[0]
        return model

    def _entry(self, row: Row) -> BaseEntry:
        self.kit.lengths.require(row)
        cells: dict[str, Any] = self.kit.from_row({k: v for k, v in row.items() if k != "faction"})
        for name, inner in _blocks(self._entry_model).items():
            block = {key: cells.pop(key) for key in inner.model_fields if key in cells}
            cells.setdefault(name, block)
        return pack_files.validate(self._entry_model, cells)

    def _profiles(self, text: str, name: str) -> Gathered:
        named = {each.casefold(): each for each in re.findall(_FACTION_LINE, text)}
        if len(named) > 1:
            raise Malformed("A pack is one faction, and this has two `Faction:` lines.")
        profiles = self.kit.split_profiles(re.sub(_FACTION_LINE, "", text))
        return pack_files.gather(next(iter(named.values()), name), profiles, self._from_profile)

    def _from_profile(self, profile: str) -> BaseEntry:
        return pack_files.validate(self._entry_model, self.kit.from_profile(profile))

    def _checked(self, faction: Any, found: Gathered) -> Any:
        kit, faults, rows_are_missing = self.kit, found.faults, bool(found.faults)
        if taken := spelling.match(faction.name, kit.catalogue().factions):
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
                    options.append(self._spelt(option, entry))
            entries.append(entry := entry.model_copy(update={"options": tuple(options)}))
            faults.add(place, *self._entry_faults(entry), *kit.entry_faults(entry))
        if not rows_are_missing:  # The checks between entries would blame the wrong ones.
            faults.add(faction.name, *self._chart_faults(entries))
        faults.refuse()
        return faction.model_copy(update={"entries": tuple(entries)})

    def _spelt(self, option: Upgrade, entry: BaseEntry) -> Upgrade:
        name = spelling.require(option.name, self.kit.equipment, "option")
        replaces = option.replaces and spelling.require(
            option.replaces, entry.gear, "equipment to replace"
        )
        return option.model_copy(update={"name": name, "replaces": replaces})

    def _entry_faults(self, entry: BaseEntry) -> Iterator[Refusal]:
        fewest, most = entry.models
        if not 1 <= fewest <= most <= self.kit.most_models:
            yield Illegal(
                f"Models run from the fewest to the most, within 1 to {self.kit.most_models}."
            )
        elif fewest < most and not entry.priced_per_model:
            yield Illegal("Its cost buys the whole unit, so give one number of models.")
        names = Counter([*set(entry.gear), *(option.name for option in entry.options)])
        yield from (Illegal(f"It has {name} twice.") for name, n in names.items() if n > 1)

    def _chart_faults(self, entries: list[BaseEntry]) -> Iterator[Refusal]:
        for section, quota in self.kit.chart.items():
            if quota.fewest and not any(section in entry.sections for entry in entries):
                message = f"An army takes {quota} from {section}, and no entry is one."
                yield Illegal(message, self.kit.chart_rule or self.kit.rule)


def _blocks(model: type[BaseModel]) -> Mapping[str, type[BaseModel]]:
    """A field called `stats` is a model of its own, which a sheet spreads over columns."""
    stats = model.model_fields.get("stats")
    block: object = stats and stats.annotation
    return {"stats": block} if isinstance(block, type) and issubclass(block, BaseModel) else {}


def _cells(model: type[BaseModel]) -> dict[str, bool]:
    """Each column that an entry's fields give, and whether a sheet must have it."""
    blocks = _blocks(model)
    cells = {
        f.alias or n: f.is_required() for n, f in model.model_fields.items() if n not in blocks
    }
    return cells | {cell: need for inner in blocks.values() for cell, need in _cells(inner).items()}
