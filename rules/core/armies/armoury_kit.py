"""A whole armoury from one entry model and a few hooks. Start here for a new ruleset's armies.

    class Entry(Listed):                     # which has name, cost, models, limit and options
        type: Kind                           # enums, numbers (`4+`, `6"`) and tuples (`a, b`) are
        move: int = Field(ge=0, le=30)       # read from CSV and TOML in any case or spelling

        @property
        def sections(self) -> tuple[str, ...]:
            return (self.type.title(),)

    class SkirmishArmoury(Kit[Entry, Faction[Entry]]):
        ruleset, package, model = "skirmish", "rules.skirmish", Faction[Entry]
        sizes, rule = (500,), "S4"
        example = "10 Spears"
        columns = {"move": ("mv",)}
        chart = {"Troop": Quota(fewest=3, most=6)}

        def stats(self, recruit): return {"Mv": recruit.entry.move, "Sv": "4+"}
        def piece(self, recruit, unit_id): ...

The package then needs these files:

    data/factions/*.toml       `name`, `about` and `[[entry]]` tables: the same form as a pack
    data/armies/*.toml         `[[army]]` tables: see `ArmyList`
    data/maps/*.toml           see `Table`
    templates/pack.toml, .csv  small packs that import as they are; `pack.txt` for profiles
    glossary/chapters/*.toml   see `glossary.read_chapters`

and its `Ruleset` answers with:

    maps, armies   `SkirmishArmoury.catalogue().maps` and `.armies`
    armoury        `SkirmishArmoury(packs)`
    faults         `SkirmishArmoury.of(army).faults(army)`
    start          `SkirmishArmoury.of(army).recruits(army)`, a `Recruit` for each unit
    glossary       `SkirmishArmoury().rulebook(facts)`, cached. `{movement.PACE}` needs no fact

Everything under "Hooks" below has a default, apart from `stats` and `piece`. For a cell with a
form of its own, such as `14/4`, give the field a `BeforeValidator`, so that TOML takes it too.
It must let its own JSON through, since a pack is kept as JSON. `rules/brigades/armies/armoury.py` is a
whole example.
"""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from types import MappingProxyType
from typing import Any, ClassVar, Generic, TypeVar

from rules.core.armies import army_faults, catalogue, faction_pages, factions, menus
from rules.core.armies.armoury import (
    Armoury,
    MenuItem,
    Offer,
    PackForm,
    ParadeUnit,
    StatLine,
    UnitMenu,
)
from rules.core.armies.catalogue import Catalogue, by_name
from rules.core.armies.factions import GENERAL, EntryT, Faction, Recruit, Upgrade
from rules.core.armies.force_chart import Quota
from rules.core.armies.importers.pack_files import Columns, Lengths
from rules.core.armies.importers.pack_reader import PackReader
from rules.core.armies.lists import ArmyList, Choice, Pack
from rules.core.glossary import listings
from rules.core.glossary.articles import Article, chapter_keys, read_chapters
from rules.core.refusals import Illegal, if_legal
from rules.core.sides import Side
from rules.core.table.scene import Piece
from rules.core.text import spelling
from rules.core.text.allowed_names import STORED
from rules.core.text.spreadsheets import Row

FactionT = TypeVar("FactionT", bound=Faction[Any])
_NONE: Mapping[str, Any] = MappingProxyType({})


class Kit(Armoury, Generic[EntryT, FactionT]):
    model: type[FactionT]
    chart: ClassVar[Mapping[str, Quota]] = _NONE
    """How many units an army takes from each section."""
    chart_rule = ""
    """The number of the rule for the chart and for entries' limits, if it is not `rule`."""
    limits_per: int | None = None
    """With 1000, the limits of entries and options are for each full 1000 points."""
    most_models = 60
    lengths = Lengths.INCHES
    equipment: ClassVar[Mapping[str, str]] = _NONE
    """Every option that an entry may offer, and what it does."""
    columns: ClassVar[Columns] = _NONE
    """Other headings for the entry's fields, which are all columns under their own names."""

    # Hooks.

    @abstractmethod
    def stats(self, recruit: Recruit[EntryT]) -> Mapping[str, int | str]:
        """As equipped, each under a heading of about three letters."""

    @abstractmethod
    def piece(self, recruit: Recruit[EntryT], unit_id: str) -> Piece:
        """The unit on parade: Red's, anywhere, facing 0."""

    def options(self, entry: EntryT) -> Sequence[Upgrade]:
        """Add those that the rules offer to every entry of a kind."""
        return entry.options

    def may_be_general(self, entry: EntryT) -> bool:
        """Such an entry gets the option `General`. A list names one general, or none."""
        return False

    def widths(self, entry: EntryT, models: int) -> Sequence[int]:
        """The widths that it may stand in, if it stands in ranks."""
        return ()

    def usual_width(self, widths: Sequence[int]) -> int:
        return min(widths, key=lambda width: abs(width - 5))

    def recruit_faults(self, recruit: Recruit[EntryT]) -> Iterable[Illegal]:
        """Beyond its size, width and options."""
        return ()

    def list_faults(self, army: ArmyList, recruits: Sequence[Recruit[EntryT]]) -> Iterable[Illegal]:
        """Beyond its cost, its number of units, the chart and the limits."""
        return ()

    def entry_faults(self, entry: EntryT) -> Iterable[Illegal]:
        """What refuses a pack's entry, beyond what its model does."""
        return ()

    def entry_warnings(self, entry: EntryT) -> Iterable[str]:
        """What a pack's author should know of an entry that is accepted."""
        return ()

    def notes(self, entry: EntryT) -> Iterable[str]:
        """More lines for its page in the glossary, which links to the entries for its `gear`."""
        return ()

    def from_row(self, row: Row) -> dict[str, Any]:
        """An entry's fields from its cells, for a column that is not one field."""
        return dict(row)

    def has_profiles(self, text: str) -> bool:
        """Whether text is in a form of the ruleset's own. If any can be, add `PackForm.PROFILES`
        to `pack_forms` and write the next two. The kit reads a `Faction:` line for you."""
        return False

    def split_profiles(self, text: str) -> Mapping[int, str]:
        """Each unit's text, by its line number. A pasted one may arrive all on one line."""
        return {}

    def from_profile(self, profile: str) -> dict[str, Any]:
        """An entry's fields from one unit's text, or a refusal."""
        return {}

    # For the ruleset.

    @classmethod
    def catalogue(cls) -> Catalogue[FactionT]:
        built_in: Catalogue[FactionT] = _catalogue(cls.package, cls.model)
        return built_in

    def faction(self, name: str) -> FactionT:
        name = self.find_faction(name)
        pack = self.packs.get(name)
        return _contents(self.model, pack) if pack else self.catalogue().factions[name]

    def entry(self, faction: str, name: str) -> EntryT:
        entries: dict[str, EntryT] = by_name(self.faction(faction).entries)
        return entries[spelling.require(name, entries, f"{faction} entry", self.rule)]

    def any_entry(self, name: str) -> EntryT:
        """Find an entry of any built-in faction, for a position file."""
        factions = self.catalogue().factions.values()
        entries: dict[str, EntryT] = by_name(each for f in factions for each in f.entries)
        return entries[spelling.require(name, entries, "entry")]

    def recruits(self, army: ArmyList) -> list[Recruit[EntryT]]:
        return [self.enlist(army.faction, choice) for choice in army.units]

    def enlist(self, faction: str, choice: Choice) -> Recruit[EntryT]:
        """It refuses an unknown name or an absurd size. `unit_faults` finds the rest."""
        entry = self.entry(faction, choice.entry)
        models = entry.models[0] if choice.models is None else choice.models
        if not 1 <= models <= self.most_models:
            raise Illegal(factions.size_fault(entry.name, entry.models, models) or "", self.rule)
        offered, kind = self.offered(entry), f"option for {entry.name}"
        names = [spelling.require(name, offered, kind, self.rule) for name in choice.options]
        widths = self.widths(entry, models)
        width = self.usual_width(widths) if widths and choice.width is None else choice.width
        return Recruit(faction, entry, models, width, tuple(offered[name] for name in names))

    def rulebook(
        self, facts: Mapping[str, object], more: Iterable[listings.Listing] = ()
    ) -> tuple[Article, ...]:
        """The chapters, and then an entry for each of `more`, each map, faction and unit."""
        folder = files(self.package) / "glossary" / "chapters"
        written = tuple(read_chapters(self.ruleset, folder, listings.Facts(self.package, facts)))
        things = [*more, *map(listings.of_map, self.catalogue().maps)]
        for name in self.catalogue().factions:
            things += faction_pages.chapter(self, name)
        return *written, *listings.articles(self.ruleset, things, {each.key for each in written})

    def offered(self, entry: EntryT) -> dict[str, Upgrade]:
        general = [Upgrade(name=GENERAL, cost=0)] * self.may_be_general(entry)
        return by_name((*self.options(entry), *general))

    def price(self, entry: EntryT) -> str:
        return factions.price(self.money(entry.cost), entry.models, entry.priced_per_model)

    def label(self, option: Upgrade, entry: EntryT) -> str:
        says_per = entry.priced_per_model and entry.models != (1, 1)
        return factions.option_label(option, self.money(option.cost), says_per)

    # The armoury's answers.

    def factions(self) -> Mapping[str, str]:
        own = (_contents(self.model, pack) for pack in self.packs.values())
        return {each.name: each.about for each in (*self.catalogue().factions.values(), *own)}

    def offers(self, faction: str) -> Mapping[str, Offer]:
        return {
            entry.name: Offer(
                entry.name,
                entry.sections[0],
                self.price(entry),
                entry.models,
                options=tuple(self.offered(entry)),
                standard=entry.gear,
                per_model=factions.per_model(self.options(entry) if entry.priced_per_model else ()),
                fixed=entry.models[0] == entry.models[1],
                most_units=self._most_units_of(entry),
            )
            for entry in self.faction(faction).entries
        }

    def cost(self, army: ArmyList, choice: Choice) -> int:
        recruit = if_legal(self.enlist, army.faction, choice)
        return recruit.cost if recruit else 0

    def unit_faults(self, army: ArmyList, choice: Choice) -> list[Illegal]:
        return army_faults.of_unit(self, army, choice)

    def army_faults(self, army: ArmyList) -> list[Illegal]:
        return army_faults.of_army(self, army)

    def recruit(self, army: ArmyList, entry: str) -> Choice:
        recruit = self.enlist(army.faction, Choice(entry=entry))
        fewest, most = recruit.entry.models
        models = recruit.models if fewest < most else None
        return Choice(entry=recruit.entry.name, models=models, width=recruit.width)

    def unit_menus(self, army: ArmyList, choice: Choice) -> list[UnitMenu]:
        bare = self.enlist(army.faction, choice.model_copy(update={"options": ()}))
        entry, widths = bare.entry, self.widths(bare.entry, bare.models)
        options = (
            MenuItem(self.label(o, entry), n, self.equipment.get(n, ""), n in choice.options)
            for n, o in self.offered(entry).items()
        )
        offered = (
            menus.models(entry.models, bare.models, lambda size: self.money(size * entry.cost)),
            menus.width(() if list(widths) == [bare.width] else widths, bare.width, bare.models),
            UnitMenu("options", "Options", tuple(options), many=True),
        )
        return [menu for menu in offered if menu.items]

    def pick(self, army: ArmyList, choice: Choice, menu: str, values: Sequence[str]) -> Choice:
        entry = self.entry(army.faction, choice.entry)
        choice = menus.pick(choice, menu, values, self.offered(entry).values())
        widths = self.widths(entry, choice.models or entry.models[0])
        if menu == "models" and choice.width not in widths:
            return choice.model_copy(update={"width": self.usual_width(widths) if widths else None})
        return choice

    def parade(self, army: ArmyList) -> list[ParadeUnit]:
        return [
            self._exhibit(self.enlist(army.faction, choice), Side.RED.unit_id(number))
            for number, choice in enumerate(army.units, 1)
            if not self.unit_faults(army, choice)
        ]

    def pack_form(self, text: str) -> PackForm | None:
        return PackReader(self).form_of(text)

    def read_pack(self, raw: bytes, file_name: str) -> Pack:
        faction = PackReader(self).read(raw, file_name)
        data = faction.model_dump_json(by_alias=True, exclude_unset=True)
        return Pack(ruleset=self.ruleset, name=faction.name, data=data)

    def passed_over(self, text: str) -> list[str]:
        is_sheet = self.pack_form(text) is PackForm.CSV
        return PackReader(self).layout.sheet(text).passed_over if is_sheet else []

    def defused(self, text: str) -> str:
        return PackReader(self).layout.defused(text)

    def with_profiles(self, old: str, new: str) -> str:
        return PackReader(self).merged(old, new)

    def warnings(self, faction: str) -> list[str]:
        entries = self.faction(faction).entries
        return [f"{each.name}: {note}" for each in entries for note in self.entry_warnings(each)]

    def glossary(self) -> Sequence[Article]:
        chapters = {name: list(faction_pages.chapter(self, name)) for name in self.packs}
        known = _written_keys(self.package) if chapters else frozenset()
        return [
            entry
            for name, things in chapters.items()
            for entry in listings.pack_articles(self.ruleset, name, things, known)
        ]

    def _most_units_of(self, entry: EntryT) -> int:
        largest = max((*self.sizes, *self.agreed_sizes[-1:]))
        quotas = [self.chart[section] for section in entry.sections if section in self.chart]
        quotas.append(entry.limit.scaled(largest, self.limits_per))
        return min([self.most_units, *(each.most for each in quotas if each.most is not None)])

    def _exhibit(self, recruit: Recruit[EntryT], unit_id: str) -> ParadeUnit:
        stats = tuple(self.stats(recruit).items())
        line = StatLine(recruit.entry.name, recruit.models, stats, recruit.gear)
        return ParadeUnit(self.piece(recruit, unit_id), recruit.cost, (line,))


@cache
def _catalogue(package: str, model: Any) -> Any:
    return catalogue.load(package, model)


@lru_cache(maxsize=64)
def _contents(model: Any, pack: Pack) -> Any:
    return model.model_validate_json(pack.data, context=STORED)


@cache
def _written_keys(package: str) -> frozenset[str]:
    return frozenset(chapter_keys(files(package) / "glossary" / "chapters"))
