"""The army builder's private pages. The ruleset describes its menus, and these present them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.armies.saved import OwnArmy
from bot.messages import cards
from bot.messages.message import MAX_CHOICES, Button, Choice, Menu, Message, Row, Style, menus_of
from bot.messages.presses import (
    ANY_GAME,
    AddUnit,
    AskName,
    AskUnitName,
    ChangeUnit,
    NewArmy,
    OpenBuilder,
    Press,
    RemoveUnit,
    RepeatUnit,
    Resize,
    ShowArmy,
)
from bot.messages.text import escape
from rules.core.armies import lists
from rules.core.armies.armoury import Armoury
from rules.core.armies.editing import Place
from rules.core.armies.importers import list_text
from rules.core.armies.lists import ArmyList
from rules.core.armies.menus import UnitMenu, stats_in_words
from rules.core.game.answers import Card
from rules.core.refusals import Illegal, if_legal
from rules.registry import RULESETS

_MOST_ROWS = 5

Section = tuple[str, tuple[str, ...]]


def first_page(armoury: Armoury, points: int | None, called: str | None) -> Message:
    press = NewArmy(armoury.ruleset, points or 0, called or "")
    factions = tuple(Choice(name, name, about) for name, about in armoury.factions().items())
    return Message(
        f"**A new {RULESETS[armoury.ruleset].title} army.** Every change is saved as you make it.",
        rows=[
            *menus_of("Choose a faction", press, factions),
            *other_games(armoury, replace(press, ruleset=ANY_GAME)),
        ],
    )


def other_games(armoury: Armoury, press: Press) -> list[Row]:
    others = (each for each in RULESETS.values() if each.key != armoury.ruleset)
    return menus_of("Another game", press, [Choice(g.title, g.key, g.about) for g in others])


def army_page(own: OwnArmy, note: str = "", added: bool = False) -> Message:
    """If the last unit was just `added`, the page says so and offers another."""
    army, armoury, press = own.army, own.armoury, press_for(own)
    faction = if_legal(armoury.faction, army.faction)
    offers = [
        Choice(
            f"{entry.name} · {armoury.short_price(entry)}",
            entry.name,
            f"{entry.sections[0]} · {if_legal(armoury.describe_entry, army, entry.name) or ''}",
        )
        for entry in (faction.entries if faction else ())
    ]
    units = [
        Choice(
            f"{index + 1}. {choice.called or choice.entry}",
            str(Place(index)),
            _line(armoury, army, index),
        )
        for index, choice in enumerate(army.units)
        # A horde would fill several menus, so the first of each kind of unit stands for the rest.
        if len(army.units) <= MAX_CHOICES or army.units.index(choice) == index
    ]
    sizes = [
        Choice(armoury.money(size), str(size), chosen=size == army.points)
        for size in sorted({*armoury.sizes, army.points})
    ]
    menus = [
        *menus_of("Add a unit", press.to(AddUnit), offers),
        *menus_of("Change or remove a unit", press, units),
        *menus_of("Size", press.to(Resize), sizes if len(sizes) > 1 else ()),
    ]
    buttons = [
        Button("Done", press.to(ShowArmy), Style.success),
        Button("Rename", press.to(AskName)),
    ]
    if added:
        note = f"✓ Added {escape(army.units[-1].entry)}."
        buttons.append(_add_another(own, Place(len(army.units) - 1)))
    rows = [*menus[: _MOST_ROWS - 1], buttons]
    tally = list_text.tally(armoury, army)
    lines = tuple(f"• {line} · {armoury.money(cost, short=True)}" for line, cost in tally)
    faults = _warnings(armoury.faults(army))
    sections = ("Units", lines), ("Force chart", _chart(own)), ("Not legal yet", faults)
    return Message(note, embed=cards.embed(_card(own, sections)), rows=rows)


def unit_page(own: OwnArmy, place: Place) -> Message:
    army, armoury, press = own.army, own.armoury, press_for(own)
    unit, choice = army.units[place.index], place.choice(army)
    buttons = [Button("Back to the army", press, Style.primary)]
    if unit.retinue:
        other = Place(place.index, not place.attached)
        label = f"Change {other.choice(army).entry}"
        buttons.append(Button(label, press.to(OpenBuilder, other)))
    buttons.append(Button(f"Name {choice.entry}", press.to(AskUnitName, place=place)))
    buttons.append(_add_another(own, place))
    buttons.append(Button(f"Remove {unit.entry}", press.to(RemoveUnit, place=place), Style.danger))
    rows: list[Row] = [
        [_menu(menu, press.to(ChangeUnit, place=place, menu=menu.key))]
        for menu in if_legal(armoury.unit_menus, army, choice) or ()
    ]
    sections = (
        (f"Changing {choice.entry}", (_line(armoury, army, place.index),)),
        *_stats(armoury, army, unit),
        ("Not legal yet", _warnings(armoury.unit_faults(army, unit))),
    )
    return Message(embed=cards.embed(_card(own, sections)), rows=[*rows, buttons])


def press_for(own: OwnArmy) -> OpenBuilder:
    return OpenBuilder(own.saved.id, own.saved.revision)


def faction_and_cost(armoury: Armoury, army: ArmyList) -> str:
    return f"{army.faction} · {armoury.total(army)} of {armoury.money(army.points)}"


def _card(own: OwnArmy, sections: Sequence[Section]) -> Card:
    armoury, army = own.armoury, own.army
    summary = faction_and_cost(armoury, army)
    if (over := armoury.total(army) - army.points) > 0:
        summary += f"\n⚠ {armoury.money(over)} too many"
    elif not armoury.faults(army):
        spare = f", with {armoury.money(-over)} to spare" if over else ""
        summary += f"\n✓ Ready for battle{spare}"
    return Card(army.name, summary, tuple(sections))


def _warnings(faults: Sequence[Illegal]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(f"⚠ {fault}" for fault in faults))


def _chart(own: OwnArmy) -> tuple[str, ...]:
    armoury, army = own.armoury, own.army
    if army.faction not in armoury.factions() or not armoury.allows_size(army.points):
        return ()
    entries = (if_legal(armoury.entry, army.faction, choice.entry) for choice in army.units)
    taken = Counter(section for entry in entries if entry for section in entry.sections)
    chart = armoury.force_chart(army.faction, army.points)
    counts = (f"{section}: {taken[section]} ({quota})" for section, quota in chart.items())
    return *counts, *dict.fromkeys(armoury.chart_notes(army))


def _stats(armoury: Armoury, army: ArmyList, unit: lists.Choice) -> Iterator[Section]:
    """Give the stats, as equipped, of each kind of model in a unit."""
    if not armoury.can_draw(army, unit):
        return
    recruit = armoury.enlist(army.faction, unit)
    for line in armoury.stat_lines(recruit):
        notes = armoury.notes(recruit.entry) if line.name == recruit.entry.name else ()
        words = stats_in_words(dict(line.stats)), ", ".join(line.gear), *notes
        yield line.name, tuple(filter(None, words))
    rules = dict.fromkeys(line for part in recruit.parts for line in armoury.rule_lines(part))
    yield "Rules and equipment", tuple(rules)


def _add_another(own: OwnArmy, place: Place) -> Button:
    return Button("Add another", press_for(own).to(RepeatUnit, place=place))


def _line(armoury: Armoury, army: ArmyList, index: int) -> str:
    choice = army.units[index]
    cost = armoury.money(armoury.cost(army, choice), short=True)
    return f"{list_text.describe(armoury, army, choice)} · {cost}"


def _menu(menu: UnitMenu, press: Press) -> Menu:
    choices = tuple(Choice(s.label, s.value, s.about, s.chosen) for s in menu.items)
    return Menu(menu.prompt, press, choices, many=menu.many)
