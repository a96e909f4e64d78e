"""What an order would do, shown before it is given."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core import fields, orders
from rules.core.answers import Preview
from rules.core.dice import LooseDice
from rules.core.scene import Arrow, Ghost, Shade, Stroke
from rules.core.sides import Side
from rules.core.words import inches, listing, percent
from rules.regiments import closeups, commands, discipline, foresight, ground, odds, odds_card, view
from rules.regiments.activation import Activation
from rules.regiments.battle import Battle, Phase, Referee
from rules.regiments.unit import Unit

_LOOK_AHEAD = 8
"""How much of the ground in front of the unit its close-up shows."""


def preview(battle: Battle, side: Side, order: str) -> Preview:
    battle = replace(battle, arrows=())
    referee = Referee(battle.copy(), LooseDice(0))
    commands.carry_out(referee, side, order)
    unit, steps = foresight.read(battle, side, order)
    if battle.phase is not Phase.STRATEGIC:  # No dice were rolled, so this is just what happens.
        referee.battle.to_act, referee.battle.finished = battle.to_act, battle.finished
        referee.battle.reacting = (
            battle.reacting
        )  # The strip must not say that the turn has passed.
        return _without_dice(referee, side, unit or battle.units.get(battle.reacting or ""), steps)

    scene = view.scene(battle, side)
    if not unit:
        cautions = foresight.foresee(battle, side, order).cautions
        lines = referee.events[0].text, *(f"⚠ {caution}." for caution in cautions)
        return Preview(None, lines, scene)
    if unit.fleeing:
        line = f"{unit} tries to rally: {percent(discipline.nerve(unit).chance)} to pass."
        return Preview(unit.id, (line,), replace(scene, focus=closeups.focus(battle, [unit])))

    activation = foresight.rehearse(battle, unit, steps)
    after, moved = activation.battle, activation.unit
    ahead = battle.table.nearest_inside(moved.block.advanced(_LOOK_AHEAD).centre)
    path = tuple(activation.march.path)
    scene = replace(
        scene,
        ghosts=(Ghost(view.piece(after, moved)),) if moved.block != unit.block else (),
        arrows=after.arrows + ((Arrow(Stroke.MOVE, side, path),) if len(path) > 1 else ()),
        areas=tuple(fields.areas(Shade.SIGHT, closeups.field_of_view(after, moved), battle.table)),
        focus=(*closeups.focus(battle, [unit, moved]), ahead),
    )
    free = not (battle.engaged(unit) or unit.winded)
    return Preview(unit.id, tuple(_activation_lines(activation, free)), scene, can_nudge=free)


def _without_dice(
    referee: Referee, side: Side, unit: Unit | None, steps: list[orders.Step]
) -> Preview:
    battle = referee.battle
    lines = [event.text for event in referee.events]
    scene = view.scene(battle, side)
    if not unit:
        return Preview(None, tuple(lines), scene)
    unit = battle.units[unit.id]
    if battle.phase is Phase.DEPLOYMENT:
        return Preview(unit.id, tuple(lines), scene, can_nudge=len(steps) == 1)

    charge = battle.charge_by(unit) or next(iter(battle.charges_on(unit)), None)
    if not charge:
        return Preview(unit.id, tuple(lines), scene)
    charger, target = battle.units[charge.charger], battle.units[charge.target]
    if target.fleeing and not charge.target_flees:
        lines.append(f"{target.id} is destroyed if it is caught.")
    elif not charge.target_flees:
        lines += odds_card.fight_lines(odds.if_charged(battle, charger, target, charge.edge), side)
    scene = replace(scene, focus=closeups.focus(battle, [unit, charger, target]))
    return Preview(unit.id, tuple(lines), scene)


def _activation_lines(activation: Activation, free: bool) -> Iterator[str]:
    battle, unit = activation.battle, activation.unit
    activation.report_move()
    yield from (event.text for event in activation.referee.events)
    for strike in activation.strikes:
        yield f"{strike.title}. {odds_card.strike_toll(strike, battle.units[strike.target])}"
    if not activation.referee.events and not activation.strikes:
        yield f"{unit} holds."
    if not free:
        return
    seen = [e.id for e in battle.army(unit.side.enemy) if ground.sees(battle, unit, e)]
    yield f"Move left: {inches(activation.march.left)}. Sees {listing(seen) or 'no enemy'}."
    threats = [f"{charge.charger} ({charge.edge})" for charge in foresight.threats(battle, unit)]
    yield (
        f"⚠ Could be charged by {listing(threats)}."
        if threats
        else "No enemy could charge it without moving first."
    )
