"""The builder's menus for a unit, and what turning each one does."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.armies import Choice
from rules.core.armoury import MOST_DIALS, MOST_SETTINGS, Dial, Setting
from rules.core.words import count
from rules.regiments import describe, muster
from rules.regiments.catalogue import Catalogue, by_name
from rules.regiments.factions import Entry, Faction
from rules.regiments.profiles import Lore

_LORES = (Lore.MINOR, Lore.MAJOR)
_ALONE = "-"


@dataclass(frozen=True)
class Dials:
    data: Catalogue
    faction: Faction

    def recruit(self, name: str) -> Choice:
        entry = muster.find_entry(self.faction, name)
        spells = tuple(names[0] for lore in _LORES if (names := self._spells(entry, lore)))
        if not entry.type:
            return Choice(entry=entry.name, spells=spells, retinue=self.recruit(entry.retinues[0]))
        kind = muster.troop_type(entry)
        if kind.single:
            return Choice(entry=entry.name, spells=spells)
        return Choice(entry=entry.name, spells=spells, models=entry.models[0], width=kind.widths[0])

    def of(self, choice: Choice) -> list[Dial]:
        entry = muster.find_entry(self.faction, choice.entry)
        dials = [
            Dial("retinue", "Retinue or mount", tuple(self._retinues(entry, choice))),
            Dial("models", "Models", tuple(_sizes(entry, choice))),
            Dial("width", "Rank width", tuple(_widths(entry, choice))),
            Dial("options", "Equipment", tuple(self._options(entry, choice)), many=True),
            *(Dial(lore, lore.capitalize(), self._lore(entry, choice, lore)) for lore in _LORES),
        ]
        return [dial for dial in dials if dial.settings][:MOST_DIALS]

    def turn(self, choice: Choice, dial: str, values: Sequence[str]) -> Choice:
        entry = muster.find_entry(self.faction, choice.entry)
        value: object
        match dial:
            case "models" | "width":
                value = int(values[0])
            case "retinue" if choice.retinue and choice.retinue.entry == values[0]:
                return choice
            case "retinue":
                value = None if values[0] == _ALONE else self.recruit(values[0])
            case "options":
                # Of two that take the same place, the one just picked stays.
                offered = by_name(entry.options)
                in_order = sorted(values, key=lambda name: name not in choice.options)
                value = tuple({offered[name].replaces or name: name for name in in_order}.values())
            case _:
                others = set(entry.spells) - set(self._spells(entry, Lore(dial)))
                dial, value = "spells", (*(s for s in choice.spells if s in others), values[0])
        return choice.model_copy(update={dial: value})

    def _retinues(self, entry: Entry, choice: Choice) -> Iterator[Setting]:
        if entry.type and entry.retinues:
            yield Setting("No retinue", _ALONE, chosen=not choice.retinue)
        for name in entry.retinues[: MOST_SETTINGS - 1]:
            retinue = muster.find_entry(self.faction, name)
            how = "Rides" if muster.troop_type(retinue).single else "Joins"
            chosen = bool(choice.retinue and choice.retinue.entry == name)
            yield Setting(f"{how} {name}", name, describe.price(retinue), chosen)

    def _options(self, entry: Entry, choice: Choice) -> Iterator[Setting]:
        for option in entry.options:
            about = describe.gear(self.data, option.name)
            label = describe.option(option, entry)
            yield Setting(label, option.name, about, option.name in choice.options)

    def _spells(self, entry: Entry, lore: Lore) -> list[str]:
        return [name for name in entry.spells if self.data.abilities[name].kind is lore]

    def _lore(self, entry: Entry, choice: Choice, lore: Lore) -> tuple[Setting, ...]:
        names = self._spells(entry, lore)
        chosen = next((name for name in names if name in choice.spells), None)
        about = {name: describe.ability(self.data.abilities[name]) for name in names}
        return tuple(Setting(f"{n} ({lore})", n, about[n], n == chosen) for n in names)


def _sizes(entry: Entry, choice: Choice) -> Iterator[Setting]:
    fewest, most = entry.models
    models = choice.models or fewest
    if fewest == most == models:
        return
    # A range too long for a menu goes up in steps. A typed list can give any count.
    step = 1 if most - fewest < MOST_SETTINGS else math.ceil((most - fewest) / (MOST_SETTINGS - 3))
    for size in sorted({*range(fewest, most, step), most, min(max(models, fewest), most)}):
        price = f"{count(size * entry.cost, 'point')} before equipment"
        yield Setting(count(size, "model"), str(size), price, size == models)


def _widths(entry: Entry, choice: Choice) -> Iterator[Setting]:
    if not entry.type or ((kind := muster.troop_type(entry)).single and not choice.width):
        return
    narrowest, widest = kind.widths
    for width in range(narrowest, widest + 1):
        ranks, rest = divmod(choice.models or entry.models[0], width)
        shape = count(ranks, "full rank") + f" and {rest} more" * bool(rest)
        shape += ", as a wedge" * (width == kind.wedge_width)
        yield Setting(f"{width} wide", str(width), shape, width == (choice.width or narrowest))
