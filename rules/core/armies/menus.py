"""The part of `Armoury` that gives the builder its menus for a unit: models, width and options."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import GENERAL, Upgrade
from rules.core.armies.lists import ArmyList, Choice
from rules.core.armies.pack_spells import PackSpell
from rules.core.armies.recruiting import EntryT, FactionT
from rules.core.armies.rule_descriptions import RuleDescriptions
from rules.core.text.words import count, listing

MOST_MENUS, MOST_MENU_ITEMS = 4, 25
_OPTIONS = "options"


@dataclass(frozen=True)
class MenuItem:
    label: str
    value: str
    about: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class UnitMenu:
    key: str
    """Posted menus carry this, so it must never change."""
    prompt: str
    items: tuple[MenuItem, ...]
    many: bool = False
    """If this is set, a player may choose any number of the items."""


class UnitMenus(RuleDescriptions[EntryT, FactionT]):
    options_prompt = "Options"

    def new_choice(self, army: ArmyList, entry: str) -> Choice:
        """Make a legal unit of an entry, for a player to start from."""
        recruit = self.enlist(army.faction, Choice(entry=entry))
        fewest, most = recruit.entry.models
        models = recruit.models if fewest < most else None
        return Choice(entry=recruit.entry.name, models=models, width=recruit.width)

    def unit_menus(self, army: ArmyList, choice: Choice) -> list[UnitMenu]:
        """List the menus that have something to choose. An attached unit has menus of its own."""
        entry = self.entry(army.faction, choice.entry)
        models = choice.models or entry.models[0]
        menus = (
            self._models_menu(entry, models),
            self._width_menu(entry, models, choice.width),
            *self._options_menus(army.faction, entry, choice),
        )
        return [menu for menu in menus if menu.items]

    def pick(self, army: ArmyList, choice: Choice, menu: str, values: Sequence[str]) -> Choice:
        """Change a choice to what a player picked in one of its menus."""
        entry = self.entry(army.faction, choice.entry)
        if menu.startswith(_OPTIONS):
            # Of two options that take the same place, the one just picked stays.
            offered, shown = self.offered(entry), by_name(self._option_pages(entry)[menu])
            others = [name for name in choice.options if name in offered and name not in shown]
            in_order = sorted((*others, *values), key=lambda name: name not in choice.options)
            places = {offered[name].place: name for name in in_order}
            return choice.model_copy(update={"options": tuple(places.values())})
        choice = choice.model_copy(update={menu: int(values[0])})
        widths = self.widths(entry, choice.models or entry.models[0])
        if menu == "models" and choice.width not in widths:
            return choice.model_copy(update={"width": self.usual_width(widths) if widths else None})
        return choice

    def describe_entry(self, army: ArmyList, entry: str) -> str:
        """Give an entry's stats on one line, for a player who is choosing between entries."""
        return stats_in_words(self.stats(self.enlist(army.faction, self.new_choice(army, entry))))

    def chart_notes(self, army: ArmyList) -> Iterable[str]:
        """Explain anything in an army that does not count in the force chart as it seems to."""
        return ()

    def describe_option(self, faction: str, name: str) -> str:
        if own := by_name(self.faction(faction).equipment).get(name):
            spells = (s for s in self.faction(faction).spells if isinstance(s, PackSpell))
            taught = listing(spell.name for spell in spells if name in spell.casters)
            does = self.rule_line(own)[len(name) :].strip(":. ")
            return f"knows {taught}; {does}" if taught else does
        return "It leads the army" if name == GENERAL else self.equipment.get(name, "")

    def describe_width(self, entry: EntryT, models: int, width: int) -> str:
        ranks, rest = divmod(models, width)
        return count(ranks, "full rank") + (f" and {rest} more" if rest else "")

    def _models_menu(self, entry: EntryT, chosen: int) -> UnitMenu:
        fewest, most = entry.models
        # A range too long for a menu keeps its round numbers. A typed list can give any count.
        by_use = sorted(
            range(fewest, most + 1),
            key=lambda size: (size not in (fewest, most, chosen), size % 5 > 0, size % 2),
        )
        sizes = sorted(by_use[:MOST_MENU_ITEMS])
        prices = {size: f"{self.money(size * entry.exact_cost)} before equipment" for size in sizes}
        items = (MenuItem(count(n, "model"), str(n), prices[n], n == chosen) for n in sizes)
        return UnitMenu("models", "Models", () if sizes == [chosen] else tuple(items))

    def _width_menu(self, entry: EntryT, models: int, chosen: int | None) -> UnitMenu:
        widths = list(self.widths(entry, models))
        chosen = self.usual_width(widths) if widths and chosen is None else chosen
        items = (
            MenuItem(f"{n} wide", str(n), self.describe_width(entry, models, n), n == chosen)
            for n in widths[:MOST_MENU_ITEMS]
        )
        return UnitMenu("width", "Rank width", () if widths == [chosen] else tuple(items))

    def _options_menus(self, faction: str, entry: EntryT, choice: Choice) -> Iterator[UnitMenu]:
        for key, options in self._option_pages(entry).items():
            items = (
                MenuItem(
                    self.option_label(option, entry),
                    option.name,
                    self.describe_option(faction, option.name),
                    option.name in choice.options,
                )
                for option in options
            )
            more = "" if key == _OPTIONS else " (more)"
            yield UnitMenu(key, self.options_prompt + more, tuple(items), many=True)

    def _option_pages(self, entry: EntryT) -> dict[str, list[Upgrade]]:
        """Share an entry's options among as many menus as it takes, by each menu's key."""
        options = list(self.offered(entry).values())
        return {
            f"{_OPTIONS}{start or ''}": options[start : start + MOST_MENU_ITEMS]
            for start in range(0, len(options), MOST_MENU_ITEMS)
        }


def stats_in_words(stats: Mapping[str, int | str]) -> str:
    return ", ".join(f"{heading} {value}" for heading, value in stats.items())
