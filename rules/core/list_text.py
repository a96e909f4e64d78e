"""An army list in the plain form that a person would type: `20 Spearmen, 5 wide, Heavy Armor`."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby

from rules.core import pasted, spelling
from rules.core.armies import ArmyList, Choice
from rules.core.armoury import Armoury, Offer
from rules.core.faults import Faults
from rules.core.list_units import Written
from rules.core.naming import army_name
from rules.core.pasted import Line
from rules.core.refusals import Illegal, Malformed, if_legal
from rules.core.words import quoted

_MOST_PHRASES = 40


def write(armoury: Armoury, army: ArmyList) -> str:
    size = f"{armoury.currency.capitalize()}: {army.points}"
    header = f"Army: {army.name}\nFaction: {army.faction}\n{size}\n"
    units = [f"{line} [{armoury.money(cost, short=True)}]" for line, cost in tally(armoury, army)]
    return "\n".join([header, *units]) + "\n"


def tally(armoury: Armoury, army: ArmyList) -> Iterator[tuple[str, int]]:
    """Each line and its cost. Like units in a row share one, if their size is fixed."""
    offers = if_legal(armoury.offers, army.faction) or {}
    for choice, run in groupby(army.units):
        line, cost = describe(armoury, army, choice), armoury.cost(army, choice)
        times, offer = len(list(run)), offers.get(choice.entry)
        if times > 1 and offer and offer.fixed:
            yield f"{times}x {line}", times * cost
        else:
            yield from [(line, cost)] * times


def describe(armoury: Armoury, army: ArmyList, choice: Choice) -> str:
    offer = (if_legal(armoury.offers, army.faction) or {}).get(choice.entry)
    models = choice.models or (offer.models[0] if offer else None)
    if not models or (offer and offer.single):
        parts = [choice.entry]
    else:
        parts = [
            f"{choice.entry} ({models})" if offer and offer.fixed else f"{models} {choice.entry}"
        ]
    parts += [f"{choice.width} wide"] if choice.width else []
    parts += [*choice.options, *choice.spells]
    parts += [f"with {describe(armoury, army, choice.retinue)}"] if choice.retinue else []
    return ", ".join(parts)


def read(armoury: Armoury, text: str) -> ArmyList:
    """A legal army, or a refusal with every fault, each with its line and its rule."""
    if armoury.pack_form(text):
        raise Malformed("That is a faction pack, not an army list. `/faction import` takes it.")
    lines = _lines(armoury, text)
    reader = _Reader(armoury, _faction(armoury, lines))
    for line in lines:
        with reader.faults.at(str(line)):
            reader.take(line)
    return reader.finish()


def claim(armoury: Armoury, text: str) -> int:
    """How much of a list is in the words of one of this armoury's factions."""
    return max(_votes(armoury, _lines(armoury, text)).values(), default=0)


class _Reader:
    def __init__(self, armoury: Armoury, faction: str) -> None:
        self.armoury, self.faction = armoury, faction
        self.offers = armoury.offers(faction)
        self.faults = Faults()
        self.units: list[Written] = []
        self.name = ""
        self.points: int | None = None

    def take(self, line: Line) -> None:
        phrases = pasted.phrases(line.text)
        if line.label:
            self._take_labelled(line)
        elif not phrases:
            self._take_size(line)
        elif len(phrases) > _MOST_PHRASES:
            raise Malformed(f"A line names at most {_MOST_PHRASES} things.")
        elif self.units and self._continues(line, phrases[0]):
            self._take_details(line, phrases)
        elif not self._take_heading(line, phrases):
            self._take_unit(line, phrases)

    def finish(self) -> ArmyList:
        armoury = self.armoury
        placed: list[tuple[Line, Choice]] = []
        for unit in self.units:
            with self.faults.at(str(unit.line)):
                placed += [(unit.line, each) for each in unit.choices(armoury.most_units)]
        choices = tuple(choice for _, choice in placed)
        name = self.name or f"My {self.faction}"
        sized = [
            ArmyList(name=army_name(name), faction=self.faction, points=points, units=choices)
            for points in ([self.points] if self.points else armoury.sizes)
        ]
        # With no size given, it is the smallest at which the least is wrong.
        army = min(sized, key=lambda army: len(armoury.faults(army)))
        for line, choice in dict.fromkeys(placed):
            self.faults.add(str(line), *armoury.unit_faults(army, choice))
        self.faults.sort(key=lambda fault: int(re.findall(r"\d+", fault.message)[0]))
        self.faults.add("The whole list", *armoury.army_faults(army))
        self.faults.refuse()
        return army

    def _take_labelled(self, line: Line) -> None:
        if line.label in ("points", "gold", "size"):
            digits = re.findall(r"\d{1,9}", re.sub(r"(?<=\d)[,. ](?=\d{3})", "", line.text))
            if not digits or not self.armoury.allows_size(int(digits[-1])):
                raise self.armoury.size_refusal(quoted(line.text))
            self.points = int(digits[-1])
        elif line.label in ("army", "army name", "name", "title"):
            self.name = army_name(line.text)
        if line.label.startswith(("army", "name", "title", "faction")):
            self._take_size(line)

    def _take_size(self, line: Line) -> None:
        """A figure in a title that is not a size is what the army costs."""
        if line.points in self.armoury.sizes and not self.units:
            self.points = self.points or line.points

    def _take_heading(self, line: Line, phrases: Sequence[str]) -> bool:
        """Whether a line is a title, a section's heading or a total, and not a misspelt unit."""
        if _entry(_leading(phrases)[-1], self.offers):
            return False
        sections = {offer.section for offer in self.offers.values()}
        known = {self.faction, self.armoury.ruleset, "total", "army", "list", "units", *sections}
        words = [p for p in phrases if not spelling.match(p, known) and pasted.number(p) is None]
        if words and (self.units or self.name or _looks_like_a_unit(words, self.offers)):
            return False
        if not self.units and not any(spelling.match(phrase, sections) for phrase in phrases):
            self._take_size(line)
            self.name = self.name or (line.text if words == phrases else ", ".join(words))
        return True

    def _continues(self, line: Line, first: str) -> bool:
        unit = self.units[-1]
        if entry := _entry(first, self.offers):
            follows = line.continues or line.indent > unit.line.indent + 1
            return follows and not unit.retinue and entry[1] in unit.offer.retinues
        return line.continues or pasted.width(first) is not None or bool(self._extras(first))

    def _take_unit(self, line: Line, phrases: Sequence[str]) -> None:
        *before, first = _leading(phrases)
        if not (entry := _entry(first, self.offers)):
            models, name = pasted.counted(first)[0]
            kind = f"{self.faction} entry"
            self.faults.add(str(line), spelling.unknown(name, self.offers, kind, self.armoury.rule))
            # The list is refused by now. Reading on as if it were put right finds the other faults.
            if not (near := spelling.nearest(name, self.offers, whole=True)):
                return
            entry = models, near
        self.units.append(Written(self.offers[entry[1]], line, entry[0]))
        self._take_details(line, [*before, *phrases[len(before) + 1 :]])

    def _take_details(self, line: Line, phrases: Sequence[str]) -> None:
        current = self.units[-1].retinue or self.units[-1]
        for phrase in phrases:
            with self.faults.at(str(line)):
                current = self._take_detail(line, current, phrase)

    def _take_detail(self, line: Line, current: Written, phrase: str) -> Written:
        """Returns whom the next phrase is about: a commander, or its retinue."""
        if (width := pasted.width(phrase)) is not None:
            (self.units[-1].retinue or current).width = width
        elif (number := pasted.number(phrase)) is not None:
            if not phrase.isdigit():
                current.models = number
            elif current.bare_number is None:
                current.bare_number = number
        elif extras := self._extras(phrase):
            for name in extras:
                (current if name in current.extras else self._owner(name)).equip(name)
        elif entry := _entry(phrase, self.offers):
            return self._join(Written(self.offers[entry[1]], line, entry[0]))
        else:
            unit, (models, name) = self.units[-1], pasted.counted(phrase)[0]
            known = (*current.extras, *unit.extras, *unit.offer.retinues)
            kind = f"{'option or retinue' if models else 'option'} for {current.offer.name}"
            self.faults.add(str(line), spelling.unknown(name, known, kind, self.armoury.rule))
            if (near := spelling.nearest(name, known, whole=True)) not in (None, name):
                return self._take_detail(line, current, f"{models or ''} {near}".strip())
        return current

    def _join(self, other: Written) -> Written:
        unit = self.units[-1]
        if unit.retinue:
            raise Illegal(f"Put {other.offer.name} on a line of its own.", self.armoury.rule)
        if unit.offer.name in other.offer.retinues:  # "20 Spearmen with Captain"
            other.retinue, self.units[-1] = unit, other
        else:
            unit.retinue = other
        return other

    def _owner(self, name: str) -> Written:
        unit = self.units[-1]
        return unit.retinue if unit.retinue and name in unit.retinue.extras else unit

    def _extras(self, phrase: str) -> list[str]:
        unit, (models, name) = self.units[-1], pasted.counted(phrase)[0]
        phrase = name if models == 1 and phrase.startswith("1") else phrase  # "1x War Banner"
        return _joined(phrase, {*unit.extras, *(unit.retinue.extras if unit.retinue else ())})


def _lines(armoury: Armoury, text: str) -> list[Line]:
    joined = set(filter(pasted.has_a_join, _names(armoury)))
    return [pasted.keep_whole(line, joined) for line in pasted.lines(text)]


def _names(armoury: Armoury) -> Iterator[str]:
    for faction in armoury.factions():
        yield faction
        for offer in armoury.offers(faction).values():
            yield from (offer.name, offer.section, *offer.options, *offer.spells, *offer.standard)


def _joined(phrase: str, known: Collection[str]) -> list[str]:
    """The names in "Spear and Shield and War Banner", or none if any of it is unknown."""
    words = re.split(r" (?:and|&) ", phrase.removeprefix("and "), maxsplit=8, flags=re.I)
    for end in range(len(words), 0, -1):
        if name := spelling.match(" and ".join(words[:end]), known):
            rest = _joined(" and ".join(words[end:]), known) if words[end:] else []
            return [name, *rest] if rest or not words[end:] else []
    return []


def _leading(phrases: Sequence[str]) -> Sequence[str]:
    """The phrases up to the one that should be the entry: its count may come first."""
    return phrases[: 2 if pasted.number(phrases[0]) is not None else 1]


def _entry(phrase: str, offers: Mapping[str, Offer]) -> tuple[int | None, str] | None:
    for models, name in reversed(pasted.counted(phrase)):
        if found := spelling.match(name, offers):
            return models, found
    return None


def _looks_like_a_unit(phrases: Sequence[str], offers: Mapping[str, Offer]) -> bool:
    """A small number is a count of models, where a large one is a year or a size."""
    models, name = pasted.counted(phrases[0])[0]
    counted = models is not None and models <= 100 and not phrases[0].endswith(f" {models}")
    details = any(pasted.width(phrase) or _entry(phrase, offers) for phrase in phrases)
    return counted or details or bool(spelling.nearest(name, offers, whole=True))


def _faction(armoury: Armoury, lines: Sequence[Line]) -> str:
    """The one that the list names, or else the one that most of its lines belong to."""
    faults = Faults()
    for line in lines:
        if line.label == "faction":
            with faults.at(str(line)):
                return armoury.find_faction(next(iter(pasted.phrases(line.text)), ""))
    faults.refuse()

    votes = _votes(armoury, lines)
    best = [faction for faction, count in votes.items() if count == max(votes.values())]
    if len(best) > 1:
        raise Malformed(
            f"I cannot tell whose army this is. Begin with a line such as `Faction: {best[0]}`, "
            f"and then give a line to each unit, such as `{armoury.example}`."
        )
    return best[0]


def _votes(armoury: Armoury, lines: Sequence[Line]) -> dict[str, int]:
    phrases = [each for line in lines[:30] for each in pasted.phrases(line.text)[:3]]
    return {
        faction: sum(
            100 if spelling.match(phrase, [faction]) else bool(_entry(phrase, offers))
            for phrase in phrases
        )
        for faction in armoury.factions()
        if (offers := armoury.offers(faction))
    }
