"""Reads a list as wm-selector's Text page prints it, against the pack that its army file made."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.brigades.armies.factions import EXTRA_STAND, Entry
from rules.brigades.armies.selector import army_file, naming
from rules.core.armies.catalogue import by_name
from rules.core.armies.importers.imported import Imported, Reading
from rules.core.armies.list_checks import ListChecks
from rules.core.armies.lists import ArmyList, Choice
from rules.core.refusals import Illegal, Malformed
from rules.core.text import spelling
from rules.core.text.allowed_names import army_name
from rules.core.text.faults import Faults
from rules.core.text.words import listing, quoted

_RULER = r"[-–—]{8,}"
_HEADING = r"(?P<title>.{1,200}), \d{1,5} points (?P<version>.{1,60})"
_LINE_START = r"(?:(\d{1,5}) )?(?<!\S)[-–—] (\d{1,3}) "
_FOOTER = r"(?:(\d{1,5}) [-–—] \d+/\d+)?"
_USUAL_STEP = 500
"""A list does not say what size it is for, and players agree on round ones."""


@dataclass(frozen=True)
class _Printed:
    """A line with a cost is a unit's. One without is an upgrade for the unit above."""

    cost: int | None
    count: int
    name: str

    def __str__(self) -> str:
        return f"{self.count} {self.name}"


@dataclass
class _Unit:
    entry: Entry
    line: _Printed
    options: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return self.entry.name + (f" with {listing(self.options)}" if self.options else "")

    @property
    def choice(self) -> Choice:
        return Choice(entry=self.entry.name, options=tuple(self.options))


def read(armoury: ListChecks[Entry], text: str) -> Imported | None:
    """A command's option loses its line breaks, so they count for nothing here."""
    parts = [part.strip() for part in re.split(_RULER, " ".join(text.replace("```", "").split()))]
    if len(parts) not in (2, 3) or not (heading := re.fullmatch(_HEADING, parts[0])):
        return None
    if not re.match(_LINE_START, parts[1]):
        return None
    army_file.require_our_game(heading["version"])
    if not (footer := re.fullmatch(_FOOTER, "".join(parts[2:]))):
        raise Malformed(f"I cannot read {quoted(parts[2])} at the foot of the list.")
    label, faction = _label_and_faction(armoury, heading["title"], heading["version"])
    reader = _Reader(armoury, faction)
    reading = reader.read(army_name(label or f"My {faction}"), list(_lines(parts[1])))
    if footer[1] and int(footer[1]) != (total := armoury.total(reading.army)):
        reading.differences.append(f"The list comes to {footer[1]}, and we make it {total}.")
    return Imported(armoury.ruleset, reading=reading, notes=tuple(reader.notes))


def _label_and_faction(armoury: ListChecks[Entry], title: str, version: str) -> tuple[str, str]:
    """The title is the player's label, if there is one, and then the army's name."""
    words = title.split()
    for start in range(len(words)):
        name = " ".join(words[start:])
        for known in (naming.faction(name, version, [name]), naming.faction(name, version)):
            if found := spelling.match(known, armoury.packs):
                return " ".join(words[:start]), found
    raise Illegal(
        f"This is a wm-selector list, and I have no faction for {quoted(title)}. "
        "A moderator can add one by giving the builder's army file to `/faction import`."
    )


def _lines(body: str) -> Iterator[_Printed]:
    _, *pieces = re.split(_LINE_START, body)
    for cost, count, name in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        name = re.sub(r" \([-+]?\d+\)$", "", name.strip())
        yield _Printed(int(cost) if cost else None, int(count), name)


class _Reader:
    def __init__(self, armoury: ListChecks[Entry], faction: str) -> None:
        self.armoury, self.faction = armoury, faction
        self.entries: dict[str, Entry] = by_name(armoury.faction(faction).entries)
        self.stands = {
            each.name: each.cost
            for entry in self.entries.values()
            for each in entry.options
            if each.slot == EXTRA_STAND
        }
        self.units: list[_Unit] = []
        self.notes: list[str] = []

    def read(self, name: str, lines: list[_Printed]) -> Reading:
        faults, stands, above = Faults(), [], None
        for line in lines:
            with faults.at(str(line)):
                if line.cost is None and not above:
                    raise Malformed("There is no unit above it.")
                if line.cost is None:
                    self._upgrade([unit for unit in self.units if unit.line is above], line)
                elif spelling.match(naming.entry(line.name), self.stands):
                    stands.append(above := line)
                else:
                    self._add(above := line)
        faults.refuse()
        differences = list(self._differences(lines))
        for line in stands:
            with faults.at(str(line)):
                self._attach(line)
        faults.refuse()
        army = self._army(name)
        faults.add("The whole list", *self.armoury.faults(army))
        return Reading(army, faults, differences, is_draft=False)

    def _add(self, line: _Printed) -> None:
        entry = self.armoury.entry(self.faction, naming.entry(line.name))
        if len(self.units) + line.count > self.armoury.most_units:
            raise Illegal(f"An army has at most {self.armoury.most_units} units.")
        self.units += [_Unit(entry, line) for _ in range(line.count)]

    def _upgrade(self, units: list[_Unit], line: _Printed) -> None:
        if not units:
            raise Illegal("The line above it has no unit to take it.")
        base = self.armoury.entry(self.faction, naming.entry(units[0].line.name))
        offered = self.armoury.offered(base)
        names = naming.option(line.name, is_taken=True), naming.entry(line.name)
        if option := next(filter(None, (spelling.match(n, offered) for n in names)), None):
            self._give(option, units, line)
        elif other := self._replacement(base, line.name):
            for unit in self._first([u for u in units[::-1] if u.entry is base], line):
                unit.entry = other
        else:
            raise spelling.unknown(line.name, offered, f"option for {base.name}")

    def _replacement(self, base: Entry, name: str) -> Entry | None:
        names = naming.replacement(base.name, name), naming.entry(name)
        found = (self.entries[n] for each in names if (n := spelling.match(each, self.entries)))
        return next((e for e in found if base.name in (*e.stands_in_for, *e.counts_as)), None)

    def _attach(self, line: _Printed) -> None:
        self._give(
            spelling.require(naming.entry(line.name), self.stands, "stand"), self.units, line
        )

    def _give(self, name: str, units: list[_Unit], line: _Printed) -> None:
        """The list counts upgrades for a whole line, and does not say which unit has each."""
        free = []
        for unit in units:
            offered = self.armoury.offered(unit.entry)
            places = [offered[each].place for each in unit.options if each in offered]
            if name in offered and offered[name].place not in places:
                free.append(unit)
        chosen = self._first(free, line)
        if len(chosen) < len(free) and len({unit.choice for unit in free}) > 1:
            self.notes.append(
                f"The list does not say who has {name}. I chose "
                f"{'; '.join(dict.fromkeys(map(str, chosen)))}."
            )
        for unit in chosen:
            unit.options.append(name)

    def _first(self, units: list[_Unit], line: _Printed) -> list[_Unit]:
        if line.count > len(units):
            raise Illegal(f"Only {len(units)} of the list's units could take {line.name}.")
        return units[: line.count]

    def _differences(self, lines: list[_Printed]) -> Iterator[str]:
        for line in lines:
            units = (unit.choice for unit in self.units if unit.line is line)
            ours = sum(self.armoury.enlist(self.faction, choice).cost for choice in units)
            if stand := spelling.match(naming.entry(line.name), self.stands):
                ours = self.stands[stand] * line.count
            if line.cost not in (None, ours):
                yield f"{line}: the list says {line.cost}, and we make it {ours}."

    def _army(self, name: str) -> ArmyList:
        choices = tuple(unit.choice for unit in self.units)
        army = ArmyList(name=name, faction=self.faction, points=0, units=choices)
        total = max(self.armoury.total(army), self.armoury.agreed_sizes[0])
        sizes = math.ceil(total / _USUAL_STEP) * _USUAL_STEP, total
        sized = (army.model_copy(update={"points": size}) for size in sizes)
        return min(sized, key=lambda each: len(self.armoury.faults(each)))
