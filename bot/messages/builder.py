"""The army builder's private pages. The ruleset describes its menus, and these present them."""

from dataclasses import replace

from bot.armies.saved import OwnArmy
from bot.messages import cards
from bot.messages.message import Button, Choice, Menu, Message, Row, Style, menus_of
from bot.messages.presses import (
    ANY_GAME,
    AddUnit,
    AskName,
    ChangeUnit,
    NewArmy,
    OpenBuilder,
    Press,
    RemoveUnit,
    Resize,
    ShowArmy,
)
from rules.core.armies.armoury import Armoury
from rules.core.armies.editing import Place
from rules.core.armies.importers import list_text
from rules.core.armies.lists import ArmyList
from rules.core.armies.menus import UnitMenu
from rules.core.game.answers import Card
from rules.core.refusals import if_legal
from rules.registry import RULESETS

_MOST_ROWS = 5


def first_page(armoury: Armoury, points: int | None, called: str | None) -> Message:
    press = NewArmy(armoury.ruleset, points or 0, called or "")
    factions = tuple(Choice(name, name, about) for name, about in armoury.factions().items())
    return Message(
        f"**A new {RULESETS[armoury.ruleset].title} army.** Every change is saved as you make it.",
        rows=[
            [Menu("Choose a faction", press, factions)],
            *other_games(armoury, replace(press, ruleset=ANY_GAME)),
        ],
    )


def other_games(armoury: Armoury, press: Press) -> list[Row]:
    others = (each for each in RULESETS.values() if each.key != armoury.ruleset)
    return menus_of("Another game", press, [Choice(g.title, g.key, g.about) for g in others])


def army_page(own: OwnArmy, note: str = "") -> Message:
    army, armoury, press = own.army, own.armoury, press_for(own)
    offers = [
        Choice(offer.name, offer.name, f"{offer.section} · {offer.summary}")
        for offer in (if_legal(armoury.offers, army.faction) or {}).values()
    ]
    units = [
        Choice(f"{index + 1}. {choice.entry}", str(Place(index)), _line(armoury, army, index))
        for index, choice in enumerate(army.units)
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
    rows = [*menus[: _MOST_ROWS - 1], buttons]
    lines = tuple(f"{i + 1}. {_line(armoury, army, i)}" for i in range(len(army.units)))
    return Message(note, embed=cards.embed(_card(own, "Units", lines)), rows=rows)


def unit_page(own: OwnArmy, place: Place) -> Message:
    army, armoury, press = own.army, own.armoury, press_for(own)
    unit, choice = army.units[place.index], place.choice(army)
    buttons = [Button("Back to the army", press, Style.primary)]
    if unit.retinue:
        other = Place(place.index, not place.attached)
        label = f"Change {other.choice(army).entry}"
        buttons.append(Button(label, press.to(OpenBuilder, other)))
    buttons.append(Button(f"Remove {unit.entry}", press.to(RemoveUnit, place=place), Style.danger))
    rows: list[Row] = [
        [_menu(menu, press.to(ChangeUnit, place=place, menu=menu.key))]
        for menu in if_legal(armoury.unit_menus, army, choice) or ()
    ]
    card = _card(own, f"Changing {choice.entry}", (_line(armoury, army, place.index),))
    return Message(embed=cards.embed(card), rows=[*rows, buttons])


def press_for(own: OwnArmy) -> OpenBuilder:
    return OpenBuilder(own.saved.id, own.saved.revision)


def faction_and_cost(armoury: Armoury, army: ArmyList) -> str:
    return f"{army.faction} · {armoury.total(army)} of {armoury.money(army.points)}"


def _card(own: OwnArmy, heading: str, lines: tuple[str, ...]) -> Card:
    faults = tuple(dict.fromkeys(f"⚠ {fault}" for fault in own.armoury.faults(own.army)))
    summary = faction_and_cost(own.armoury, own.army) + ("" if faults else "\n✓ Ready for battle")
    return Card(own.army.name, summary, ((heading, lines), ("Not legal yet", faults)))


def _line(armoury: Armoury, army: ArmyList, index: int) -> str:
    choice = army.units[index]
    cost = armoury.money(armoury.cost(army, choice), short=True)
    return f"{list_text.describe(armoury, army, choice)} · {cost}"


def _menu(menu: UnitMenu, press: Press) -> Menu:
    choices = tuple(Choice(s.label, s.value, s.about, s.chosen) for s in menu.items)
    return Menu(menu.prompt, press, choices, many=menu.many)
