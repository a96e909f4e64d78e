"""The builder's menus for a unit, and what turning each one does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.armies import menus
from rules.core.armies.armoury import MOST_MENU_ITEMS, MOST_MENUS, MenuItem, UnitMenu
from rules.core.armies.lists import Choice
from rules.core.text.words import count
from rules.regiments.armies import muster
from rules.regiments.armies.catalogue import Catalogue
from rules.regiments.armies.factions import Entry, Faction
from rules.regiments.mechanics import describe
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

    def of(self, choice: Choice) -> list[UnitMenu]:
        entry = muster.find_entry(self.faction, choice.entry)
        menus = [
            UnitMenu("retinue", "Retinue or mount", tuple(self._retinues(entry, choice))),
            _models(entry, choice),
            _width(entry, choice),
            UnitMenu("options", "Equipment", tuple(self._options(entry, choice)), many=True),
            *(
                UnitMenu(lore, lore.capitalize(), self._lore(entry, choice, lore))
                for lore in _LORES
            ),
        ]
        return [menu for menu in menus if menu.items][:MOST_MENUS]

    def pick(self, choice: Choice, menu: str, values: Sequence[str]) -> Choice:
        entry = muster.find_entry(self.faction, choice.entry)
        value: object
        match menu:
            case "models" | "width" | "options":
                return menus.pick(choice, menu, values, entry.options)
            case "retinue" if choice.retinue and choice.retinue.entry == values[0]:
                return choice
            case "retinue":
                value = None if values[0] == _ALONE else self.recruit(values[0])
            case _:
                others = set(entry.spells) - set(self._spells(entry, Lore(menu)))
                menu, value = "spells", (*(s for s in choice.spells if s in others), values[0])
        return choice.model_copy(update={menu: value})

    def _retinues(self, entry: Entry, choice: Choice) -> Iterator[MenuItem]:
        if entry.type and entry.retinues:
            yield MenuItem("No retinue", _ALONE, chosen=not choice.retinue)
        for name in entry.retinues[: MOST_MENU_ITEMS - 1]:
            retinue = muster.find_entry(self.faction, name)
            how = "Rides" if muster.troop_type(retinue).single else "Joins"
            chosen = bool(choice.retinue and choice.retinue.entry == name)
            yield MenuItem(f"{how} {name}", name, describe.price(retinue), chosen)

    def _options(self, entry: Entry, choice: Choice) -> Iterator[MenuItem]:
        for option in entry.options:
            about = describe.gear(self.data, option.name)
            label = describe.option(option, entry)
            yield MenuItem(label, option.name, about, option.name in choice.options)

    def _spells(self, entry: Entry, lore: Lore) -> list[str]:
        return [name for name in entry.spells if self.data.abilities[name].kind is lore]

    def _lore(self, entry: Entry, choice: Choice, lore: Lore) -> tuple[MenuItem, ...]:
        names = self._spells(entry, lore)
        chosen = next((name for name in names if name in choice.spells), None)
        about = {name: describe.ability(self.data.abilities[name]) for name in names}
        return tuple(MenuItem(f"{n} ({lore})", n, about[n], n == chosen) for n in names)


def _models(entry: Entry, choice: Choice) -> UnitMenu:
    chosen = choice.models or entry.models[0]
    return menus.models(entry.models, chosen, lambda size: count(size * entry.cost, "point"))


def _width(entry: Entry, choice: Choice) -> UnitMenu:
    size = choice.models or entry.models[0]
    if not entry.type or ((kind := muster.troop_type(entry)).single and not choice.width):
        return menus.width((), None, size)
    narrowest, widest = kind.widths
    widths = range(narrowest, widest + 1)
    return menus.width(widths, choice.width or narrowest, size, kind.wedge_width)
