"""Turns an army file of wm-selector into the keys of a Brigades pack."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from rules.brigades.armies.selector import naming, printed, published
from rules.brigades.armies.selector.army_file import ArmyFile, Line
from rules.brigades.armies.selector.rulebook import Rulebook
from rules.brigades.profiles import Kind
from rules.brigades.vocabulary import BuiltIn, Stat
from rules.core.armies.catalogue import by_name
from rules.core.armies.pack_parts import EquipmentKind
from rules.core.refusals import Malformed
from rules.core.special_rules.rule import Rule
from rules.core.text import spelling
from rules.core.text.faults import Faults
from rules.core.text.words import listing, quoted

Keys = dict[str, Any]
_WIZARDS_ITEM = "Ring of Magic"
"""A file marks a general as a wizard only by offering it the items that need a spell to be cast."""
_LEAST_COMMAND = 2


class Conversion:
    def __init__(self, file: ArmyFile) -> None:
        self.file, self.faults = file, Faults()
        self.notes: list[str] = []
        self.rulebook = Rulebook(file, self.notes)
        self.units, self.upgrades = by_name(file.units), by_name(file.upgrades)
        self.items = published.items() if file.magic and file.is_revolution else {}
        self.spells = list(by_name(self.rulebook.spells))
        self.entries: dict[str, Keys] = {}
        self.equipment: dict[str, Keys] = {}

    def document(self) -> Keys:
        """Give the pack, or refuse the file with every fault."""
        file = self.file
        for line in file.units:
            with self.faults.at(line.name):
                if not line.joins:
                    self.entries[line.name] = self._entry(line)
        self.faults.refuse()
        for line in file.units:
            with self.faults.at(line.name):
                if line.joins:
                    self._add_stand(line)
                else:
                    self._add_options(line)
        self.faults.refuse()
        if file.magic and not self.items:
            self.notes.append(f"The magic items of {file.version} are not in the file or the pack.")
        entries, equipment = list(self.entries.values()), list(self.equipment.values())
        return {
            "name": naming.faction(file.name, file.version, (each["name"] for each in entries)),
            "about": f"An army for {file.version}."[:200],
            "usual_options": False,
            "entry": entries,
            **self.rulebook.tables(entries, equipment),
        }

    def _entry(self, line: Line, base: Line | None = None) -> Keys:
        """Make an entry of a unit, or of an upgrade that gives the `base` unit other stats."""
        unit = base or line
        kind = Kind(spelling.require(unit.type, [each.value for each in Kind], "troop type"))
        attacks, rules = printed.attacks(line.attack), self.rulebook.of_unit(line, kind, base)
        keys: Keys = {
            "name": naming.entry(line.name),
            "type": kind,
            "attacks": attacks.melee,
            "cost": _points(line) + (_points(base) if base else 0),
            "rules": rules,
            "options": [],
            **self._limits(line),
        }
        if kind.is_character:
            keys["command"] = self._command(line)
            casts = kind is Kind.WIZARD or _WIZARDS_ITEM in line.upgrades
            own = [name for name in self.rulebook.clause(line).spells if name in self.spells]
            return keys | {"spells": self.spells if casts else own}
        hits, reach = line.hits or unit.hits, printed.reach(line.range or unit.range)
        if hits is None and reach and not attacks.shots:
            self.notes.append(
                f"{line.name} has no Hits, but a range of {reach}. I took it as Hits."
            )
            hits = reach
        size = line.size or unit.size
        if None in (hits, line.attack) or printed.is_blank(size):
            raise Malformed("a unit needs an `attack`, `hits` and a `size`.")
        keys |= {"hits": hits, "stands": printed.number("size", str(size))}
        keys["armour"] = printed.armour(line.armour)
        return keys | ({"shots": attacks.shots, "range": reach} if attacks.shots else {})

    def _command(self, line: Line) -> int:
        if printed.is_blank(line.command):
            raise Malformed("a character needs a `command`.")
        if command := printed.number("command", str(line.command)):
            return command
        self.notes.append(
            f"{line.name} has no Command in the file, so its card shows {_LEAST_COMMAND}."
        )
        return _LEAST_COMMAND

    def _limits(self, line: Line) -> Keys:
        clause = self.rulebook.clause(line)
        if spelling.match(line.type, [Kind.GENERAL]) and line.army_max == 1:
            line = line.model_copy(update={"army_max": None})  # The force chart says so.
        elif line.army_min:
            self.notes.append(f"I do not check that an army has {line.army_min} of {line.name}.")
        limit = {key: n for key, n in (("fewest", line.min), ("most", line.max)) if n is not None}
        limits = {
            "limit": {"most": 0} if line.army_max == 0 else limit,
            "most": line.army_max or clause.most,
            "needs": self._named(line.required_units, line.required_upgrades),
            "not_with": self._named(line.prohibited_units, line.prohibited_upgrades),
            "counts_as": self._sharing_with(line),
            "stands_in_for": [name for name in self.units if name == clause.stands_in_for],
        }
        return {key: value for key, value in limits.items() if value}

    def _sharing_with(self, line: Line) -> list[str]:
        """A file lists what counts towards a limit. A pack lists the limits that a thing fills."""
        is_unit = line in self.file.units
        lines = self.file.units if is_unit else self.file.upgrades
        names = [
            o.name for o in lines if line.name in (*o.homologous_units, *o.homologous_upgrades)
        ]
        return self._named(names, ()) if is_unit else self._named((), names)

    def _named(self, units: Iterable[str], upgrades: Iterable[str]) -> list[str]:
        return [*map(naming.entry, units), *map(self.option_name, upgrades)]

    def option_name(self, name: str) -> str:
        """An upgrade takes another name if a unit, or a unit's rule, has its own."""
        taken = {rule for each in self.file.units for rule in (each.name, *each.special_rules)}
        return naming.option(name, name in taken)

    def _add_stand(self, line: Line) -> None:
        attacks, but = printed.attacks(line.attack), self.rulebook.clause(line).for_infantry_but
        stand = {"attacks": attacks.melee, "shots": attacks.shots}
        stand |= {"range": reach} if (reach := printed.reach(line.range)) else {}
        hosts = [spelling.require(name, self.entries, "unit") for name in line.joins]
        if but is not None:
            hosts = [name for name in self.entries if name not in but and self._is_infantry(name)]
        if others := [name for name in hosts if not self._is_infantry(name)]:
            self.notes.append(f"{listing(others)} cannot take {line.name}: only infantry can.")
        name = naming.entry(line.name)
        for host in (each for each in hosts if each not in others):
            self._add_equipment(line, name, {"stand": stand})
            self.entries[host]["options"].insert(0, {"name": name, "cost": _points(line)})

    def _is_infantry(self, name: str) -> bool:
        return self.entries[name]["type"] is Kind.INFANTRY

    def _add_options(self, line: Line) -> None:
        entry = self.entries[line.name]
        shared = (n for n, item in self.items.items() if entry["type"] in item.kinds)
        names = [*line.upgrades, *(() if line.no_magic or line.no_upgrades else shared)]
        options = {name: list(self._offer(line, name)) for name in dict.fromkeys(names)}
        for upgrade in (self.upgrades[name] for name in line.upgrades if name in self.upgrades):
            needs = {"only_with": [self.option_name(upgrade.name)]}
            for name in upgrade.add_ons:
                options.setdefault(name, [each | needs for each in self._offer(line, name)])
        entry["options"] += [option for offered in options.values() for option in offered]

    def _offer(self, unit: Line, name: str) -> Iterator[Keys]:
        """Give the option that an upgrade or an item is for a unit, if it is one."""
        entry = self.entries[unit.name]
        if item := self.items.get(name):
            if cost := item.cost_for(entry.get("armour"), entry.get("hits", 0)):
                keys = {"kind": EquipmentKind.ITEM, "cost": cost, **self.rulebook.of_item(name)}
                self.equipment.setdefault(name, keys)
                yield {"name": name, "cost": cost}
        elif upgrade := self.upgrades.get(name):
            if upgrade.hits and not entry["type"].is_character:
                self._add_replacement(unit, upgrade)
            else:
                self._add_upgrade(upgrade)
                yield {"name": self.option_name(name), "cost": _points(upgrade)}
        elif self.items or not self.file.magic:
            raise Malformed(f"the file has no upgrade called {quoted(name)}.")

    def _add_upgrade(self, line: Line) -> None:
        """A special mount is no bigger than a horse, so it only fills the slot of a mount."""
        keys: Keys = {"attacks": printed.attacks(line.attack).melee}
        effects: list[Keys] = []
        if re.search("(?i)(monstrous|chariot) mount", line.type):
            keys["kind"] = EquipmentKind.MOUNT
        elif line.type.lower().endswith("mount"):
            keys["slot"] = EquipmentKind.MOUNT
        if line.type.lower().startswith("chariot"):
            effects.append({"grant": BuiltIn.ON_WHEELS})
        if not printed.is_blank(line.command):
            way = "by" if str(line.command).startswith(("+", "-")) else "becomes"
            effects.append(
                {"change": Stat.COMMAND, way: printed.number("command", str(line.command))}
            )
        if _WIZARDS_ITEM in line.add_ons:
            keys["spells"] = self.spells
        self._add_equipment(line, self.option_name(line.name), keys, effects)

    def _add_equipment(
        self, line: Line, name: str, keys: Keys, effects: Iterable[Keys] = ()
    ) -> None:
        own = Rule.model_validate({"name": name, "effects": tuple(effects)})
        described = self.rulebook.of_equipment(line, own)
        self.equipment[name] = {"cost": _points(line), **keys, **self._limits(line), **described}

    def _add_replacement(self, unit: Line, upgrade: Line) -> None:
        """An upgrade with a unit's stats swaps one unit for another, which counts as the first."""
        made, replaced = self._entry(upgrade, unit), [self.entries[unit.name]["name"]]
        same = self.entries.get(upgrade.name)
        stats = ("cost", "attacks", "shots", "hits", "armour", "stands")
        if same and all(same.get(key) == made.get(key) for key in stats):
            same["stands_in_for"] = [*same.get("stands_in_for", ()), *replaced]
            same["stand_ins"] = upgrade.max or upgrade.army_max
        else:
            name = naming.replacement(unit.name, upgrade.name)
            self.entries[name] = made | {"name": name, "counts_as": replaced}


def _points(line: Line) -> int:
    return printed.number("points", line.points, "(?: ?pts| ?points)?")
