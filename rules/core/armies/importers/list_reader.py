"""Reads a list's lines into an army. Each word is understood, or else it is refused by name."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.core.armies.armoury import Armoury
from rules.core.armies.factions import GENERAL
from rules.core.armies.importers.imported import Reading
from rules.core.armies.importers.list_details import Details, find_extras
from rules.core.armies.importers.list_exports import SECTION
from rules.core.armies.importers.list_headings import Header
from rules.core.armies.importers.list_prices import Prices
from rules.core.armies.importers.list_units import Written, find_entry
from rules.core.armies.lists import ArmyList, Choice
from rules.core.refusals import Ambiguous, Malformed, Refusal
from rules.core.text import pasted, spelling
from rules.core.text.allowed_names import army_name
from rules.core.text.faults import Faults
from rules.core.text.pasted import Line
from rules.core.text.words import quoted

_MOST_PHRASES = 40


class Reader:
    def __init__(self, armoury: Armoury, faction: str) -> None:
        self.armoury, self.faction = armoury, faction
        self.offers = armoury.offers(faction)
        self.header = Header(armoury, faction)
        self.faults = Faults()
        self.units: list[Written] = []
        self.open: Written | None = None
        """The next line may say more about this unit, unless a heading comes first."""

    def read(self, lines: Sequence[Line]) -> Reading:
        for line in lines:
            with self.faults.at(str(line)):
                self._take(line, line is lines[0])
        self._check_hashes()
        placed: list[tuple[Written, list[Choice]]] = []
        for unit in self.units:
            with self.faults.at(str(unit.line)):
                placed.append((unit, unit.choices(self.armoury.most_units)))
        army = self._army(tuple(choice for _, choices in placed for choice in choices))
        is_understood = not self.faults
        self._judge(army, placed)
        if not is_understood or len(army.units) > self.armoury.most_units:
            self.faults.refuse()
        return Reading(army, self.faults, self._differences(army, placed), self.header.is_draft)

    def _take(self, line: Line, is_first: bool) -> None:
        if line.label in ("points", "gold", "size") and self.open and line.is_under(self.open.line):
            measure = "models" if line.label == "size" else "pts"
            line = replace(line, label="", text=re.sub(r"^\d+$", rf"\g<0> {measure}", line.text))
        phrases = [each for phrase in pasted.phrases(line.text) for each in self._unjoined(phrase)]
        place = len(self.units)
        if line.label:
            self.header.take_labelled(line, place)
            self.open = None if line.label == SECTION else self.open
        elif "~~" in line.text:
            raise Ambiguous(f"{quoted(line.text)} is struck out. Delete it, or take off the ~~.")
        elif len(phrases) > _MOST_PHRASES:
            raise Malformed(f"A line names at most {_MOST_PHRASES} things.")
        elif not phrases:
            return
        elif self.open and self._continues(self.open, line, phrases):
            self._take_details(line, phrases)
        elif find_entry(phrases[_lead(phrases)], self.offers):
            self._take_unit(line, phrases)
        elif self.header.take_heading(line, phrases, place, is_first):
            self.open = self.open if all(map(pasted.is_figure, phrases)) else None
        else:
            self._take_unit(line, phrases)

    def _unjoined(self, phrase: str) -> Sequence[str]:
        """Split `Captain called Aldric` or `Captain "Aldric"`, with no comma before the name."""
        found = re.fullmatch('(.+?) (?:(called|named) |["“„])(.+)', phrase, re.I)
        entry = found and find_entry(found[1], self.offers)
        if not (found and entry) or find_entry(phrase, self.offers):
            return [phrase]
        offer, name = entry[1], found[3]
        extras = (*offer.options, *offer.picks, *offer.standard)
        is_an_extra = not found[2] and spelling.nearest(name, extras, whole=True)
        return [found[1], name if is_an_extra else f"called {name}"]

    def _continues(self, unit: Written, line: Line, phrases: Sequence[str]) -> bool:
        first, is_under = phrases[_lead(phrases)], line.is_under(unit.line)
        if entry := find_entry(first, self.offers):
            count, offer = entry
            if again := next((part for part in unit.parts if part.offer == offer), None):
                if again is unit.attached and again.counts and count not in again.counts:
                    return False  # An attached unit is often of the next unit's entry.
                is_below = line.is_under(again.line) or line.continues
                return is_below or _gives_the_size(again, line, count)
            is_attached = not unit.attached and offer.name in unit.offer.attachable
            # A mount such as Chariot is often named like an entry.
            return (is_attached or bool(find_extras(first, unit))) and (is_under or line.continues)
        if pasted.is_figure(first):  # By itself, a price or a bare number may be a total.
            return is_under or line.continues or not (first.isdigit() or pasted.price(first))
        is_an_extra = bool(find_extras(first, unit))
        could_be_a_heading = line.text.endswith(":") or spelling.match(line.text, [GENERAL])
        if is_an_extra and could_be_a_heading and not is_under:
            raise Ambiguous(
                f"{quoted(first)} could be for {unit.offer.name} above, or head what follows. "
                "Write it after its unit's name."
            )
        return line.continues or pasted.width(first) is not None or is_an_extra

    def _take_unit(self, line: Line, phrases: Sequence[str]) -> None:
        lead = _lead(phrases)
        if not (entry := find_entry(phrases[lead], self.offers)):
            strange = (p for p in self.header.own_words(phrases) if not find_entry(p, self.offers))
            count, name = pasted.counted(next(strange, phrases[lead]))[0]
            self.faults.add(str(line), self._unknown(name, count))
            # The list is refused by now. Reading on as if it were put right finds the other faults.
            if not (near := spelling.nearest(name, self.offers, whole=True)):
                return
            entry = count, self.offers[near]
        count, offer = entry
        self.units.append(Written(offer, line, set() if count is None else {count}))
        self._take_details(line, [*phrases[:lead], *phrases[lead + 1 :]])

    def _take_details(self, line: Line, phrases: Sequence[str]) -> None:
        details = Details(self.units[-1], line, self.offers, self.armoury.rule)
        details.take(phrases)
        self.faults += details.faults
        self.open = self.units[-1] = details.unit

    def _unknown(self, name: str, count: int | None) -> Refusal:
        fault = spelling.unknown(name, self.offers, f"{self.faction} entry", self.armoury.rule)
        if count or spelling.nearest(name, self.offers, whole=True):
            return fault
        title = "" if self.units or self.header.name else ", or with `Army:` if it is the title"
        return Refusal(f"{fault.message} If it is no unit, start it with `//`{title}.", fault.rule)

    def _check_hashes(self) -> None:
        hashed = [unit for unit in self.units if unit.line.hashed]
        for unit in hashed if len(hashed) < len(self.units) else ():
            doubt = f"The # could mean that {unit.offer.name} is left out."
            self.faults.add(str(unit.line), Ambiguous(f"{doubt} Take it off, or write // instead."))

    def _army(self, choices: tuple[Choice, ...]) -> ArmyList:
        """Make the army. With no size given, use the smallest size that has the fewest faults."""
        name = army_name(self.header.name or f"My {self.faction}")
        sized = [
            ArmyList(name=name, faction=self.faction, points=points, units=choices)
            for points in self.header.sizes
        ]
        return min(sized, key=lambda army: len(self.armoury.faults(army)))

    def _judge(self, army: ArmyList, placed: Sequence[tuple[Written, list[Choice]]]) -> None:
        for unit, choices in placed:
            for choice in dict.fromkeys(choices):
                self.faults.add(str(unit.line), *self.armoury.unit_faults(army, choice))
        self.faults.sort(key=_line_number)
        self.faults.add("The whole list", *self.armoury.army_faults(army))

    def _differences(
        self, army: ArmyList, placed: Sequence[tuple[Written, list[Choice]]]
    ) -> list[str]:
        prices = Prices(self.armoury, army)
        costs = [prices.total(choices) for _, choices in placed]
        found = list(prices.of_sums(self.header, costs))
        for (unit, choices), cost in zip(placed, costs, strict=True):
            if cost or not self.armoury.unit_faults(army, choices[0]):
                found += prices.of_unit(unit, choices)
        return sorted(dict.fromkeys(found), key=_line_number)


def _lead(phrases: Sequence[str]) -> int:
    """Find the phrase that should name the entry, since its count and price may come first."""
    return next((at for at, phrase in enumerate(phrases) if not pasted.is_figure(phrase)), 0)


def _gives_the_size(unit: Written, line: Line, count: int | None) -> bool:
    """Say whether a line that has lost its bullet counts the models of the unit above."""
    if count is None or unit.is_counted or unit.offer.single or unit.offer.fixed:
        return False
    return line.indent > unit.line.indent or (bool(unit.printed_prices) and not line.has_a_price)


def _line_number(fault: Refusal | str) -> int:
    return int(re.findall(r"\d+", str(fault))[0])
