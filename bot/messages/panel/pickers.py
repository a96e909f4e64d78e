"""The lines and controls for picking a unit or an order."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.messages.message import ROW, Button, Choice, Menu, Row, Style, menus_of, rows_of
from bot.messages.presses import OrderPress, PanelPress, PickUnit, PreviewOrder
from bot.messages.text import escape
from rules.core.game.answers import Action, Option, UnitLine

_MOST_UNIT_BUTTONS = 3 * ROW
_PLACE = re.compile(r"(?:, )?\bat [\d.-]+,[\d.-]+(?:,? facing \d+°)?")
_WITH_GHOSTS = (Action.MOVE, Action.DEPLOY)


def unit_line(unit: UnitLine) -> str:
    """Give a unit's name and condition. The picture says where it stands."""
    condition = _PLACE.sub("", unit.condition).strip(", ")
    return " · ".join(filter(None, (f"**{unit.id}** {escape(unit.name)}", escape(condition))))


def units(lines: Sequence[UnitLine], press: PanelPress) -> list[Row]:
    """Fit some units into three rows, as buttons if there is room."""
    if len(lines) <= _MOST_UNIT_BUTTONS:
        return rows_of([Button(unit.id, press.to(PickUnit, unit.id)) for unit in lines])
    choices = [Choice(f"{unit.id} {unit.name}", unit.id, unit.condition) for unit in lines]
    return menus_of("Pick a unit…", press.to(PickUnit), choices)[:3]


def orders(options: Sequence[Option], press: OrderPress, prompt: str) -> Row:
    return buttons_or_menu([Choice(each.label, each.text) for each in options], press, prompt)


def buttons_or_menu(choices: Sequence[Choice], press: OrderPress, prompt: str) -> Row:
    """Fit some choices into one row. `press` says what picking one does."""
    if len(choices) <= ROW:
        return [Button(each.label, replace(press, order=each.value)) for each in choices]
    return [Menu(prompt, press, tuple(choices))]


def in_rows(options: Sequence[Option]) -> list[list[Option]]:
    """Share out some options, a row to a page. The best of each kind come first."""
    seen: Counter[Action] = Counter()
    ranks = []
    for option in options:
        ranks.append(seen[option.action])
        seen[option.action] += 1
    ranked = sorted(range(len(options)), key=ranks.__getitem__)
    starts = range(0, len(ranked), ROW)
    return [[options[index] for index in sorted(ranked[at : at + ROW])] for at in starts]


def moves(options: Sequence[Option]) -> list[Option]:
    return [option for option in options if option.action in _WITH_GHOSTS]


def numbered(options: Sequence[Option], press: PanelPress) -> tuple[list[str], Row]:
    """Give a line and a button for each of one row of options."""
    listed = list(enumerate(options, 1))
    lines = [f"**{number}** {escape(_without_unit(option))}" for number, option in listed]
    return lines, [Button(str(n), press.to(PreviewOrder, o.text), Style.primary) for n, o in listed]


def _without_unit(option: Option) -> str:
    """The page has named the unit already."""
    label = option.label.removeprefix(f"{option.unit} charge ")
    return label if label == option.label else f"Charge {label}"
