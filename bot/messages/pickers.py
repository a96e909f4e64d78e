"""Controls for picking a unit or an order: buttons while they fit, and menus past that."""

from collections.abc import Sequence

from bot.messages.message import ROW, Button, Choice, Menu, Row, Style, menus_of, rows_of
from bot.messages.presses import Does, Tap
from rules.core.game.answers import Option, UnitLine

MOST_UNIT_BUTTONS = 3 * ROW


def units(lines: Sequence[UnitLine], tap: Tap) -> list[Row]:
    """At most three rows."""
    if len(lines) <= MOST_UNIT_BUTTONS:
        return rows_of([Button(u.id, tap.to(Does.UNIT, u.id), Style.primary) for u in lines])
    choices = [Choice(f"{unit.id} {unit.name}", unit.id, unit.condition) for unit in lines]
    return menus_of("Pick a unit…", tap.to(Does.UNIT), choices)[:3]


def orders(options: Sequence[Option], tap: Tap, prompt: str) -> Row:
    return buttons_or_menu([Choice(each.label, each.text) for each in options], tap, prompt)


def buttons_or_menu(choices: Sequence[Choice], tap: Tap, prompt: str) -> Row:
    """Fit some choices into one row. `tap` says what picking one does."""
    if len(choices) <= ROW:
        return [Button(each.label, tap.to(tap.does, each.value)) for each in choices]
    return [Menu(prompt, tap, tuple(choices))]
