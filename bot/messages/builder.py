"""The army builder's private pages. The ruleset describes its menus, and these present them."""

from bot.armies.saved import OwnArmy
from bot.messages import cards
from bot.messages.message import Button, Choice, Menu, Message, Row, Style, menus_of
from bot.messages.presses import Does, Tap
from rules.core.armies.armoury import Armoury, UnitMenu
from rules.core.armies.editing import Place
from rules.core.armies.importers import list_text
from rules.core.armies.lists import ArmyList
from rules.core.game.answers import Card
from rules.core.refusals import if_legal
from rules.registry import RULESETS

ANY_GAME = "?"
"""In a tap, where a ruleset's key would be."""
_MOST_ROWS = 5


def first_page(armoury: Armoury, points: int | None, called: str | None) -> Message:
    def tap(ruleset: str) -> Tap:
        return Tap(Does.NEW_ARMY, text="; ".join(filter(None, (ruleset, str(points or 0), called))))

    factions = tuple(Choice(name, name, about) for name, about in armoury.factions().items())
    return Message(
        f"**A new {RULESETS[armoury.ruleset].title} army.** Every change is saved as you make it.",
        rows=[
            [Menu("Choose a faction", tap(armoury.ruleset), factions)],
            *other_games(armoury, tap(ANY_GAME)),
        ],
    )


def other_games(armoury: Armoury, tap: Tap) -> list[Row]:
    others = (each for each in RULESETS.values() if each.key != armoury.ruleset)
    return menus_of("Another game", tap, [Choice(g.title, g.key, g.about) for g in others])


def army_page(own: OwnArmy, note: str = "") -> Message:
    army, armoury, tap = own.army, own.armoury, tap_for(own)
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
        *menus_of("Add a unit", tap.to(Does.ADD_UNIT), offers),
        *menus_of("Change or remove a unit", tap.to(Does.BUILD), units),
        *menus_of("Size", tap.to(Does.RESIZE), sizes if len(sizes) > 1 else ()),
    ]
    buttons = [
        Button("Done", tap.to(Does.SHOW_ARMY), Style.success),
        Button("Rename", tap.to(Does.ASK_NAME)),
    ]
    rows = [*menus[: _MOST_ROWS - 1], buttons]
    lines = tuple(f"{i + 1}. {_line(armoury, army, i)}" for i in range(len(army.units)))
    return Message(note, embed=cards.embed(_card(own, "Units", lines)), rows=rows)


def unit_page(own: OwnArmy, place: Place) -> Message:
    army, armoury, tap = own.army, own.armoury, tap_for(own)
    unit, choice = army.units[place.index], place.choice(army)
    buttons = [Button("Back to the army", tap.to(Does.BUILD), Style.primary)]
    if unit.retinue:
        other = Place(place.index, not place.attached)
        label = f"Change {other.choice(army).entry}"
        buttons.append(Button(label, tap.to(Does.BUILD, str(other))))
    buttons.append(
        Button(f"Remove {unit.entry}", tap.to(Does.REMOVE_UNIT, str(place)), Style.danger)
    )
    rows: list[Row] = [
        [_menu(dial, tap.to(Does.TURN_DIAL, f"{place}; {dial.key}"))]
        for dial in if_legal(armoury.unit_menus, army, choice) or ()
    ]
    card = _card(own, f"Changing {choice.entry}", (_line(armoury, army, place.index),))
    return Message(embed=cards.embed(card), rows=[*rows, buttons])


def tap_for(own: OwnArmy) -> Tap:
    return Tap(Does.BUILD, own.saved.id, own.saved.revision)


def standing(armoury: Armoury, army: ArmyList) -> str:
    return f"{army.faction} · {armoury.total(army)} of {armoury.money(army.points)}"


def _card(own: OwnArmy, heading: str, lines: tuple[str, ...]) -> Card:
    faults = tuple(dict.fromkeys(f"⚠ {fault}" for fault in own.armoury.faults(own.army)))
    summary = standing(own.armoury, own.army) + "\n✓ Ready for battle" * (not faults)
    return Card(own.army.name, summary, ((heading, lines), ("Not legal yet", faults)))


def _line(armoury: Armoury, army: ArmyList, index: int) -> str:
    choice = army.units[index]
    cost = armoury.money(armoury.cost(army, choice), short=True)
    return f"{list_text.describe(armoury, army, choice)} · {cost}"


def _menu(dial: UnitMenu, tap: Tap) -> Menu:
    choices = tuple(Choice(s.label, s.value, s.about, s.chosen) for s in dial.items)
    return Menu(dial.prompt, tap, choices, many=dial.many)
