"""The page on which a player picks several units, and gives them one order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.messages.message import ROW, Button, Message, Style, rows_of
from bot.messages.panel import pickers
from bot.messages.panel.panel import Panel, page
from bot.messages.presses import PanelPress, PickGroup, PickUnit
from bot.messages.text import escape
from rules.core.game import closeups
from rules.core.game.answers import Commander, Lens, Option
from rules.core.game.battle import BaseBattle
from rules.core.table.scene import Scene
from rules.core.text.words import listing, percent
from rules.play import several

_MOST_GHOSTS = 8
"""Any more would hide the ground, and each other."""


def buttons(panel: Panel, state: BaseBattle[Any], unit_id: str) -> list[Button]:
    """Give the button that leads here from a unit's page, if there is anything to choose."""
    ruleset, side = panel.session.ruleset, panel.side
    commanders = ruleset.commanders(state, side, [unit_id])
    if len(commanders) < 2 and not ruleset.companions(state, side, [unit_id]):
        return []
    return [Button("Brigade" if commanders else "Together", panel.press.to(PickGroup, unit_id))]


def picker(panel: Panel, units: Sequence[str], by: str | None = None) -> Message:
    """Each unit's button adds it to the group, or takes it out."""
    session, side, press = panel.session, panel.side, panel.press
    ruleset = session.ruleset
    state = panel.options(units[0])[0] if panel.planning else session.state
    companions = ruleset.companions(state, side, units)
    commanders = ruleset.commanders(state, side, units)[:ROW]
    (options, *_) = pickers.in_rows(ruleset.group_options(state, side, units, by)) or [[]]
    listed, numbers = pickers.numbered(options, press)

    by = by or next((each.id for each in commanders), None)
    name = next((f", ordered by {c.id} {escape(c.name)}" for c in commanders if c.id == by), "")
    lines = [
        f"**{listing(units)}**{name}",
        "-# Tap a unit to add it, or to take it out.",
        *(listed or ["No one order suits all of these units."]),
    ]
    leaders = [_leader(press, units, each, each.id == by) for each in commanders]
    last = [Button("Back", press.to(PickUnit, units[0]))]
    if len(companions) > 1 and not commanders:
        last.insert(0, Button("All", press.to(PickGroup, " ".join([*units, *companions]))))
    shown = [*units, *companions][: (2 if leaders else 3) * ROW]
    toggles = [_toggle(press, units, line.id) for line in panel.units if line.id in shown]
    scene = _scene(panel, state, units, shown, options)
    return page(lines, [numbers, *rows_of(toggles), leaders, last], panel.board(scene))


def _scene(
    panel: Panel,
    state: BaseBattle[Any],
    units: Sequence[str],
    in_view: Sequence[str],
    options: Sequence[Option],
) -> Scene:
    """Number the first few moves, on a close-up that takes in every unit that has a button."""
    ruleset, side = panel.session.ruleset, panel.side
    moves = pickers.moves(options)[: max(1, _MOST_GHOSTS // len(units))]
    ends = [several.check(ruleset, state, side, move.text).battle for move in moves]
    lens = Lens(units[0], orders=tuple(move.order for move in moves), options=tuple(options))
    scene = closeups.through_lens(ruleset.views, state, side, lens, ends)
    corners = (at for piece in scene.pieces if piece.id in in_view for at in piece.block.corners)
    return replace(scene, focus=(*scene.focus, *corners))


def _toggle(press: PanelPress, units: Sequence[str], unit: str) -> Button:
    if unit not in units:
        return Button(unit, press.to(PickGroup, " ".join([*units, unit])))
    others = [each for each in units if each != unit] or units
    return Button(f"✓ {unit}", press.to(PickGroup, " ".join(others)), Style.success)


def _leader(press: PanelPress, units: Sequence[str], leader: Commander, chosen: bool) -> Button:
    label = f"By {leader.id} {percent(leader.chance)}"
    pick = press.to(PickGroup, " ".join(units), leader.id)
    return Button(f"✓ {label}", pick, Style.success) if chosen else Button(label, pick)
