"""Checks that a pack can be played, and gives each name in it the one true spelling."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping

from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import Upgrade
from rules.core.chance.checks import Amount
from rules.core.refusals import Illegal
from rules.core.text import spelling
from rules.core.text.faults import Faults
from rules.core.text.names import plain
from rules.core.text.words import listing
from rules.regiments.armies import effect_checks
from rules.regiments.armies.catalogue import catalogue, with_own_rules
from rules.regiments.armies.effect_checks import MOST_ATTACKS
from rules.regiments.armies.factions import (
    BATTLE_LINE,
    COMMANDERS,
    Entry,
    Faction,
    Section,
)
from rules.regiments.armies.pack_models import PackFile
from rules.regiments.armies.sizes import MOST_UNITS
from rules.regiments.profiles import Ability, Lore, Targets
from rules.regiments.vocabulary import VOCABULARY

MOST_MODELS = 60
MOST_SHOTS = 120
MOST_DICE, MOST_PLUS = 6, 12
_MOST_COMMANDERS = {500: 1, 650: 2, 1000: 2, 1500: 3}


def with_built_in_spellings(pack: PackFile) -> PackFile:
    """Spell whatever has a built-in name as the game does, so that it takes that one's place."""
    shared = catalogue()
    kinds: dict[str, Collection[str]] = {
        "properties": shared.properties,
        "rules": shared.properties,
        "equipment": shared.properties,
        "weapons": shared.weapons,
        "abilities": shared.abilities,
    }
    spelt = {
        kind: tuple(
            each.model_copy(update={"name": _as_built_in(each.name, built_in)})
            for each in getattr(pack, kind)
        )
        for kind, built_in in kinds.items()
    }
    return pack.model_copy(update=spelt)


def _as_built_in(name: str, built_in: Collection[str]) -> str:
    """A Horn is not the built-in Horns, although a list may write either for the other."""
    found = spelling.match(name, built_in)
    return found if found and found.endswith("s") == name.lower().endswith("s") else name


def check(pack: PackFile, places: Mapping[str, str], faults: Faults) -> Faction:
    """Check a pack, or refuse it. `places` says where in the file each entry is."""
    return _PackCheck(pack, places, faults).faction()


class _PackCheck:
    def __init__(self, pack: PackFile, places: Mapping[str, str], faults: Faults) -> None:
        self.pack, self.places, self.faults = pack, places, faults
        self.subject = pack.name
        shared = catalogue()
        self.types = shared.types
        self.properties = with_own_rules(shared.properties, pack.rules)
        self.rules = {**shared.properties, **by_name(pack.rules)}
        self.weapons = {**shared.weapons, **by_name(pack.weapons)}
        self.abilities = {**shared.abilities, **by_name(pack.abilities)}
        self.sections = [COMMANDERS, BATTLE_LINE]

    def faction(self) -> Faction:
        pack, rows_are_missing = self.pack, bool(self.faults)
        self._check_names()
        limits = {self._section(each.name): each.limits for each in pack.sections}
        if len(limits) < len(pack.sections):
            self.faults.add(pack.name, Illegal("Two sections have the same name."))
        entries = [self._entry(entry) for entry in pack.entries]
        if rows_are_missing:  # The checks between entries would blame the wrong ones.
            self.faults.refuse()
        entries = [self._with_retinues(entry, entries) for entry in entries]
        sections = [self._limited(name, limits.get(name), entries) for name in self.sections]
        for weapon in pack.weapons:
            self.subject = weapon.name
            self._check_dice(weapon.hits)
        for each in pack.properties:
            if not each.effects:
                self.faults.add(each.name, Illegal("Give it at least one effect."))
        abilities = tuple(self._ability(each) for each in pack.abilities)
        for rule in (*pack.rules, *pack.equipment, *abilities):
            for fault in effect_checks.faults(rule):
                self.faults.add(rule.name, Illegal(fault))
        self.faults.refuse()
        return Faction(
            name=pack.name,
            about=pack.about,
            section=tuple(sections),
            entry=tuple(entries),
            weapon=pack.weapons,
            ability=abilities,
            rule=pack.rules,
            army_rules=pack.army_rules,
            equipment=pack.equipment,
        )

    def _fault(self, message: str, rule: str | None = None) -> None:
        self.faults.add(self.places.get(self.subject, self.subject), Illegal(message, rule))

    def _spelt(self, name: str, known: Collection[str], kind: str) -> str | None:
        if not (found := spelling.match(name, known)):
            self._fault(spelling.unknown(name, known, kind).message)
        return found

    def _all_spelt(
        self, names: Iterable[str], known: Collection[str], kind: str
    ) -> tuple[str, ...]:
        found = (self._spelt(name, known, kind) for name in names)
        return tuple(dict.fromkeys(filter(None, found)))

    def _check_names(self) -> None:
        pack, shared = self.pack, catalogue()
        # A list line could mean a property or a weapon, so the two cannot share a name.
        barred: list[tuple[Iterable[str], Collection[str]]] = [
            ([pack.name], shared.factions),
            (by_name(pack.properties), shared.weapons),
            (by_name(pack.weapons), shared.properties),
        ]
        for own, built_in in barred:
            for self.subject in own:
                if taken := spelling.match(self.subject, built_in):
                    self._fault(f"{taken} is a built-in name. Choose another.")
        kinds = (pack.entries, pack.properties, pack.weapons, pack.abilities)
        names = [pack.name, *(thing.name for things in kinds for thing in things)]
        uses = Counter(map(plain, names))
        for self.subject in names:
            if uses[plain(self.subject)] > 1:
                self._fault("Two things in the pack have this name.")

    def _section(self, name: str) -> str:
        if not (known := spelling.match(name, self.sections)):
            self.sections.append(name)
        return known or name

    def _limited(
        self, name: str, limits: dict[int, tuple[int, int]] | None, entries: list[Entry]
    ) -> Section:
        """Make a section. One that gives no limits takes what G16 needs, and any number more."""
        self.subject, needed = name, name in (COMMANDERS, BATTLE_LINE)
        most = _MOST_COMMANDERS if name == COMMANDERS else MOST_UNITS
        limits = limits or {size: (int(needed), most[size]) for size in MOST_UNITS}
        if set(limits) != set(MOST_UNITS):
            self._fault(f"Give limits for {listing(map(str, MOST_UNITS))} points.", "G16")
        elif not all(0 <= low <= min(high, MOST_UNITS[n]) for n, (low, high) in limits.items()):
            self._fault("Limits are [fewest, most], and no more than an army can take.", "G16")
        if not any(entry.section == name for entry in entries):
            self._fault(f"No entry has {name} as its section, and one must.", "G16")
        return Section(name=name, limits=limits)

    def _entry(self, entry: Entry) -> Entry:
        self.subject = entry.name
        if self.pack.sections:  # With sections declared, an unknown one is a slip.
            self._spelt(entry.section, self.sections, "section")
        declared = spelling.match(entry.section, self.sections) or entry.section
        section = declared if self.pack.sections else self._section(entry.section)
        known = [*self.rules, *self.weapons]
        named = self._all_spelt(entry.properties, known, "property or weapon")
        gear = tuple(name for name in named if name in self._gear)
        if text_alone := [name for name in named if name not in (*gear, *entry.rules)]:
            entry = entry.model_copy(update={"rules": (*entry.rules, *text_alone)})
        entry = entry.model_copy(
            update={
                "section": section,
                "type": entry.type and self._spelt(entry.type, self.types, "troop type"),
                "properties": gear,
                "options": tuple(self._options(entry.options, (*gear, *entry.rules))),
                "abilities": self._all_spelt(entry.abilities, self.abilities, "ability"),
                "spells": self._all_spelt(entry.spells, self.abilities, "spell"),
                "models": self._models(entry, section),
            }
        )
        kind = self.types.get(entry.type or "")
        lores = {self.abilities[name].kind for name in entry.spells}
        if entry.most_spells and not entry.spells:
            self._fault("It has `most_spells`, and no `spells` to pick from.", "G16")
        elif not entry.most_spells and lores not in (set(), {Lore.MINOR, Lore.MAJOR}):
            either = "Its spells must be minor and major ones, with some of each"
            self._fault(f"{either}. Or give it `most_spells`.", "G16")
        if lores and kind and not kind.single and not entry.is_commander:
            self._fault("Only a commander or a single model picks spells. List them as abilities.")
        self._check_firepower(entry)
        return entry

    @property
    def _gear(self) -> list[str]:
        return [*self.properties, *self.weapons]

    def _options(self, options: Iterable[Upgrade], gear: Collection[str]) -> Iterator[Upgrade]:
        taken, on_sale = set(gear), [*self._gear, *by_name(self.pack.equipment)]
        for option in options:
            replaces = option.replaces and self._spelt(option.replaces, gear, "property to replace")
            if name := self._spelt(option.name, on_sale, "property or weapon"):
                if name in taken:
                    self._fault(f"It has {name} twice.")
                taken.add(name)
                yield option.model_copy(update={"name": name, "replaces": replaces})

    def _models(self, entry: Entry, section: str) -> tuple[int, int]:
        kind = self.types.get(spelling.match(entry.type or "", self.types) or "")
        fewest, most = entry.models
        if not entry.type and section != COMMANDERS:
            self._fault(f"Give it a type: {listing(self.types, 'or')}.", "G3")
        elif section == COMMANDERS or (kind and kind.single):
            if entry.models != (1, 1):
                self._fault("It is a single model, so leave its models out.", "G3")
        elif kind and "models" not in entry.model_fields_set:
            return kind.widths[0], 3 * kind.widths[0]
        elif not 1 <= fewest <= most <= MOST_MODELS:
            self._fault(f"Models run from the fewest to the most, within 1 to {MOST_MODELS}.")
        return entry.models

    def _with_retinues(self, entry: Entry, entries: list[Entry]) -> Entry:
        """Check an entry's retinues. A commander that names none may join any that suits it."""
        self.subject = entry.name
        troops = by_name(each for each in entries if each.type and not each.is_commander)
        retinues = self._all_spelt(entry.retinues, troops, "retinue")
        if not entry.is_commander and retinues:
            self._fault("Only a commander takes a retinue.", "G6")
        if not entry.is_commander or (entry.type and self.types[entry.type].single):
            return entry.model_copy(update={"retinues": retinues})
        blocks = [each for each in troops.values() if not self.types[each.type or ""].single]
        retinues = retinues or tuple(e.name for e in blocks if entry.type in (None, e.type))
        if not retinues:
            self._fault("There is no unit for it to join. Name its retinues.", "G6")
        return entry.model_copy(update={"retinues": retinues, "type": None})

    def _check_firepower(self, entry: Entry) -> None:
        gear = [*entry.properties, *(option.name for option in entry.options)]
        if sum(name in self.weapons for name in entry.properties) > 1:
            self._fault("It has two ranged weapons; the most is one.", "G30")
        shots = max((self.weapons[name].shots for name in gear if name in self.weapons), default=0)
        if shots * entry.models[1] > MOST_SHOTS:
            self._fault(f"It could fire {shots * entry.models[1]} shots; the most is {MOST_SHOTS}.")
        owned, rules = {*gear, *entry.rules, *self.pack.army_rules}, self.rules
        bonus = sum(effect_checks.attacks(rules[name]) for name in owned if name in rules)
        if (attacks := entry.stats.attacks + bonus) > MOST_ATTACKS:
            self._fault(f"It could have {attacks} Attacks; the most is {MOST_ATTACKS}.")

    def _check_dice(self, text: str | None) -> None:
        amount = text and Amount.parse(text)
        if amount and (amount.dice > MOST_DICE or amount.plus > MOST_PLUS):
            self._fault(f"{text} is too many: the most is {MOST_DICE} dice, plus {MOST_PLUS}.")

    def _property(self, name: str | None) -> str | None:
        return name and self._spelt(name, self.properties, "property")

    def _ability(self, ability: Ability) -> Ability:
        self.subject, pack = ability.name, self.pack
        names = [*self.types, *self.rules, *by_name(pack.equipment), *by_name(pack.entries)]
        with self.faults.at(ability.name):
            ability = VOCABULARY.spelt(ability, [*names, *self.abilities])
        if ability.only:
            only = self._all_spelt(ability.only, names, "troop type, entry or rule")
            ability = ability.model_copy(update={"only": only})
        self._check_dice(ability.hits)
        self._check_dice(ability.heals)
        if len(ability.effects) > 8:  # A granted property may bring as many again.
            self._fault("It may have at most 8 effects.")
        if not ability.range and ability.targets not in (Targets.SELF, Targets.ARMY):
            self._fault("Give it a range.")
        if ability.range and ability.targets is Targets.ARMY:
            self._fault("It reaches the whole army, so leave its range out.")
        hostile = ability.targets in (Targets.ENEMY, Targets.ALL_ENEMIES)
        if ability.heals if hostile else ability.hits:
            self._fault("Hits are for enemies, and healing is for friends.")
        if hostile and (ability.rallies or ability.restores):
            self._fault("Only a friend can be rallied, or have its spells restored.")
        return ability.model_copy(update={"grants": self._property(ability.grants)})
