"""Which regiments a character may lead, in a list and in the builder (K51)."""

from collections.abc import Iterator, Sequence

from rules.classic.armies.factions import Entry, Faction
from rules.core.armies.armoury import Armoury
from rules.core.armies.factions import Recruit
from rules.core.armies.lists import ArmyList, Choice
from rules.core.armies.menus import MOST_MENU_ITEMS, MOST_MENUS, MenuItem, UnitMenu
from rules.core.refusals import Illegal
from rules.core.text.words import listing

_REGIMENT, _ALONE = "retinue", "-"


class WithCharacters(Armoury[Entry, Faction]):
    """A list gives a character as one choice, with his regiment attached to it."""

    def attachment_faults(
        self, recruit: Recruit[Entry], attached: Choice | None
    ) -> Iterator[Illegal]:
        entry, regiment = recruit.entry, recruit.attached
        if not (attached and regiment):
            yield from super().attachment_faults(recruit, attached)
        elif regiment.entry.name not in entry.leads or attached.retinue:
            may = f"{entry.name} may lead {listing(entry.leads, 'or')}"
            yield Illegal(f"{may}, and not {regiment.entry.name}.", "K51")
        else:
            yield from self.choice_faults(regiment)

    def army_faults(self, army: ArmyList) -> list[Illegal]:
        """A regiment counts towards the army's limits whether or not a character leads it."""
        parts = (part.model_copy(update={"retinue": None}) for c in army.units for part in c.parts)
        return super().army_faults(army.model_copy(update={"units": tuple(parts)}))

    def new_choice(self, army: ArmyList, entry: str) -> Choice:
        choice, leads = super().new_choice(army, entry), self.entry(army.faction, entry).leads
        return self.pick(army, choice, _REGIMENT, leads[:1]) if leads else choice

    def unit_menus(self, army: ArmyList, choice: Choice) -> list[UnitMenu]:
        menus = super().unit_menus(army, choice)
        if self.entry(army.faction, choice.entry).leads:
            regiments = tuple(self._regiments(army, choice))[:MOST_MENU_ITEMS]
            menus.insert(0, UnitMenu(_REGIMENT, "The regiment to lead", regiments))
        return menus[:MOST_MENUS]

    def pick(self, army: ArmyList, choice: Choice, menu: str, values: Sequence[str]) -> Choice:
        if menu != _REGIMENT:
            return super().pick(army, choice, menu, values)
        if choice.retinue and choice.retinue.entry == values[0]:
            return choice
        regiment = None if values[0] == _ALONE else self.new_choice(army, values[0])
        return choice.model_copy(update={"retinue": regiment})

    def _regiments(self, army: ArmyList, choice: Choice) -> Iterator[MenuItem]:
        yield MenuItem("Stands alone", _ALONE, chosen=not choice.retinue)
        for name in self.entry(army.faction, choice.entry).leads:
            label = f"Leads {name} · {self.short_price(self.entry(army.faction, name))}"
            chosen = bool(choice.retinue and choice.retinue.entry == name)
            yield MenuItem(label, name, self.describe_entry(army, name), chosen)
