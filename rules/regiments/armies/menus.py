"""The builder's menus that only Regiments has: a commander's retinue, and its spells."""

from collections.abc import Iterator, Sequence

from rules.core.armies.lists import ArmyList, Choice
from rules.core.armies.menus import MOST_MENU_ITEMS, MOST_MENUS, MenuItem, UnitMenu, UnitMenus
from rules.core.refusals import if_legal
from rules.regiments.armies import muster
from rules.regiments.armies.catalogue import catalogue
from rules.regiments.armies.factions import COMMANDERS, SPELL_LORES, Entry, Faction
from rules.regiments.mechanics import describe
from rules.regiments.profiles import Ability, Lore

_ALONE = "-"
_SPELLS = "spells"


class RegimentsMenus(UnitMenus[Entry, Faction]):
    options_prompt = "Equipment"

    def new_choice(self, army: ArmyList, entry: str) -> Choice:
        found = self.entry(army.faction, entry)
        known = (self._spells(army, found, lore) for lore in SPELL_LORES)
        usual = tuple(each[0].name for each in known if each)
        spells = found.spells[: found.most_spells] if found.most_spells else usual
        choice = Choice(entry=found.name, spells=spells)
        if not found.type:
            return choice.model_copy(update={"retinue": self.new_choice(army, found.retinues[0])})
        if (kind := muster.troop_type(found)).single:
            return choice
        return choice.model_copy(update={"models": found.models[0], "width": kind.widths[0]})

    def unit_menus(self, army: ArmyList, choice: Choice) -> list[UnitMenu]:
        entry = self.entry(army.faction, choice.entry)
        menus = [
            UnitMenu("retinue", "Retinue or mount", tuple(self._retinues(army, entry, choice))),
            *super().unit_menus(army, choice),
            *self._spell_menus(army, entry, choice),
        ]
        return [menu for menu in menus if menu.items][:MOST_MENUS]

    def pick(self, army: ArmyList, choice: Choice, menu: str, values: Sequence[str]) -> Choice:
        if menu == "retinue":
            if choice.retinue and choice.retinue.entry == values[0]:
                return choice
            retinue = None if values[0] == _ALONE else self.new_choice(army, values[0])
            return choice.model_copy(update={"retinue": retinue})
        if menu == _SPELLS:  # Of too many, the ones just picked stay.
            newest_first = sorted(values, key=lambda name: name in choice.spells)
            most = self.entry(army.faction, choice.entry).most_spells
            return choice.model_copy(update={"spells": tuple(newest_first[:most])})
        if menu in SPELL_LORES:
            entry = self.entry(army.faction, choice.entry)
            others = set(entry.spells) - {s.name for s in self._spells(army, entry, Lore(menu))}
            spells = (*(name for name in choice.spells if name in others), values[0])
            return choice.model_copy(update={"spells": spells})
        if menu == "models":  # The widths do not depend on the size, so the width stays.
            return choice.model_copy(update={"models": int(values[0])})
        return super().pick(army, choice, menu, values)

    def chart_notes(self, army: ArmyList) -> Iterator[str]:
        for choice in army.units:
            retinue = choice.retinue and if_legal(self.entry, army.faction, choice.retinue.entry)
            if retinue:
                yield (
                    f"A commander and its retinue or mount are one unit, so {choice.entry} with "
                    f"{retinue.name} counts under {COMMANDERS}, and not under {retinue.section}."
                )

    def describe_option(self, faction: str, name: str) -> str:
        if any(each.name == name for each in self.faction(faction).equipment):
            return super().describe_option(faction, name)
        return describe.gear(catalogue().for_faction(self.faction(faction)), name)

    def describe_width(self, entry: Entry, models: int, width: int) -> str:
        wedge = ", as a wedge" if width == muster.troop_type(entry).wedge_width else ""
        return super().describe_width(entry, models, width) + wedge

    def _retinues(self, army: ArmyList, entry: Entry, choice: Choice) -> Iterator[MenuItem]:
        if entry.type and entry.retinues:
            yield MenuItem("No retinue", _ALONE, chosen=not choice.retinue)
        for name in entry.retinues[: MOST_MENU_ITEMS - 1]:
            retinue = self.entry(army.faction, name)
            how = "Rides" if muster.troop_type(retinue).single else "Joins"
            chosen = bool(choice.retinue and choice.retinue.entry == name)
            label = f"{how} {name} · {self.short_price(retinue)}"
            yield MenuItem(label, name, self.describe_entry(army, name), chosen)

    def _spells(self, army: ArmyList, entry: Entry, lore: Lore) -> list[Ability]:
        abilities = catalogue().for_faction(self.faction(army.faction)).abilities
        return [abilities[name] for name in entry.spells if abilities[name].kind is lore]

    def _spell_menus(self, army: ArmyList, entry: Entry, choice: Choice) -> Iterator[UnitMenu]:
        if entry.most_spells:
            spells = [each for lore in Lore for each in self._spells(army, entry, lore)]
            items = tuple(_spell_item(each, each.name in choice.spells) for each in spells)
            yield UnitMenu(_SPELLS, f"Spells (up to {entry.most_spells})", items, many=True)
            return
        for lore in SPELL_LORES:
            spells = self._spells(army, entry, lore)
            chosen = next((spell for spell in spells if spell.name in choice.spells), None)
            items = tuple(_spell_item(each, each is chosen) for each in spells)
            yield UnitMenu(lore, lore.capitalize(), items)


def _spell_item(spell: Ability, chosen: bool) -> MenuItem:
    return MenuItem(f"{spell.name} ({spell.kind})", spell.name, describe.ability(spell), chosen)
