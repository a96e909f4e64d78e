"""Controls for picking a unit or an order: buttons while they fit, and menus past that."""

from collections.abc import Sequence
from dataclasses import replace

from bot.messages.message import ROW, Button, Choice, Menu, Row, Style, menus_of, rows_of
from bot.messages.presses import OrderPress, PanelPress, PickUnit
from rules.core.game.answers import Option, UnitLine

MOST_UNIT_BUTTONS = 3 * ROW


def units(lines: Sequence[UnitLine], press: PanelPress) -> list[Row]:
    """At most three rows."""
    if len(lines) <= MOST_UNIT_BUTTONS:
        return rows_of([Button(u.id, press.to(PickUnit, u.id), Style.primary) for u in lines])
    choices = [Choice(f"{unit.id} {unit.name}", unit.id, unit.condition) for unit in lines]
    return menus_of("Pick a unit…", press.to(PickUnit), choices)[:3]


def orders(options: Sequence[Option], press: OrderPress, prompt: str) -> Row:
    return buttons_or_menu([Choice(each.label, each.text) for each in options], press, prompt)


def buttons_or_menu(choices: Sequence[Choice], press: OrderPress, prompt: str) -> Row:
    """Fit some choices into one row. `press` says what picking one does."""
    if len(choices) <= ROW:
        return [Button(each.label, replace(press, order=each.value)) for each in choices]
    return [Menu(prompt, press, tuple(choices))]
