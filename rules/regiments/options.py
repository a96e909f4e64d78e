"""Short lists of good legal orders, for buttons, autocomplete and self-play."""

import math
from collections.abc import Iterator

from rules.core.answers import Action, Option
from rules.core.geometry import turn_between
from rules.core.refusals import if_legal
from rules.core.sides import Side
from rules.core.words import inches, number
from rules.regiments import abilities, charges, shooting, turns, victory
from rules.regiments.activation import Activation
from rules.regiments.battle import Battle, Phase
from rules.regiments.foresight import rehearse
from rules.regiments.profiles import Targets
from rules.regiments.unit import Unit

_ENEMIES_CONSIDERED = 2
_WORTH_MOVING = 0.5
_WORTH_TURNING = 5


def options(battle: Battle, side: Side, unit_name: str | None, after: str) -> list[Option]:
    if side not in turns.awaited(battle):
        return []
    unit = battle.find(unit_name, side) if unit_name else None
    if unit and unit.side is not side:
        return []
    if battle.phase is Phase.DEPLOYMENT:
        return [] if unit else _deployment(battle, side)
    if battle.reacting:
        reacting = battle.units[battle.reacting]
        return _reactions(battle, reacting) if unit in (None, reacting) else []
    if battle.phase is Phase.CHARGE:
        if unit:
            return _charges(battle, [unit])
        passing = Option(Action.PASS, None, "pass", "No more charges")
        return [*_charges(battle, battle.army(side)), passing]
    if unit:
        return [] if unit.activated else _activations(battle, unit, after)
    return [Option(Action.PASS, None, "pass", "Hold all the rest")]


def _deployment(battle: Battle, side: Side) -> list[Option]:
    if all(unit.deployed for unit in battle.army(side)):
        return [Option(Action.DEPLOY, None, "ready", "Ready")]
    return [Option(Action.DEPLOY, None, "auto deploy", "Auto deploy")]


def _reactions(battle: Battle, unit: Unit) -> list[Option]:
    # A standing order to hold was not meant for a unit that would be destroyed by it.
    action, label = (Action.PASS, "Be caught") if unit.fleeing else (Action.HOLD, "Hold")
    found = [Option(action, unit.id, "hold", label)]
    if counter := if_legal(charges.plan_counter, battle, unit):
        steps = f"charge {counter.target}"
        found.insert(0, Option(Action.CHARGE, unit.id, steps, "Counter-charge", counter.target))
    if if_legal(charges.plan_flight, battle, unit):
        found.insert(
            0 if unit.fleeing else len(found), Option(Action.FLEE, unit.id, "flee", "Flee")
        )
    return found


def _charges(battle: Battle, units: list[Unit]) -> list[Option]:
    found = [charge for unit in units for charge in charges.possible(battle, unit)]
    return [
        Option(
            Action.CHARGE,
            charge.charger,
            f"charge {charge.target}",
            f"{charge.charger} charge {battle.units[charge.target]} ({charge.edge})",
            charge.target,
        )
        for charge in sorted(found, key=lambda charge: (not charge.edge.angle, charge.distance))
    ]


def _activations(battle: Battle, unit: Unit, after: str) -> list[Option]:
    if unit.fleeing:
        return [Option(Action.RALLY, unit.id, "rally", "Try to rally")]
    so_far = if_legal(rehearse, battle, unit, after)
    if not so_far:
        return []
    found = [*_shots(so_far), *_abilities(so_far)]
    for steps, label in _moves(so_far):
        moved = if_legal(rehearse, battle, unit, f"{after}; {steps}")
        if moved and _differs(moved.unit, so_far.unit):
            found.append(Option(Action.MOVE, unit.id, steps, label))
    return found if after else [*found, Option(Action.HOLD, unit.id, "hold", "Hold")]


def _shots(so_far: Activation) -> Iterator[Option]:
    battle, unit = so_far.battle, so_far.unit
    shots = [] if so_far.unit_acted else shooting.possible(battle, unit)
    for wounds, target in sorted(((shot.wounds.mean, shot.target) for shot in shots), reverse=True):
        label = f"Shoot {battle.units[target]} (about {number(wounds)} wounds)"
        yield Option(Action.SHOOT, unit.id, f"shoot {target}", label, target)


def _abilities(so_far: Activation) -> Iterator[Option]:
    for casting in abilities.possible(so_far.battle, so_far.unit):
        if so_far.commander_acted if casting.user.is_commander else so_far.unit_acted:
            continue
        name, unit = casting.ability.name, so_far.unit.id
        if casting.ability.targets in (Targets.FRIEND, Targets.ENEMY):
            (target,) = casting.targets
            steps, label = f"use {name} on {target.id}", f"{name} on {target}"
            yield Option(Action.ABILITY, unit, steps, label, target.id, name)
        else:
            yield Option(Action.ABILITY, unit, f"use {name}", name, ability=name)


def _moves(so_far: Activation) -> Iterator[tuple[str, str]]:
    battle, unit = so_far.battle, so_far.unit
    enemies = sorted(battle.army(unit.side.enemy), key=lambda enemy: unit.block.gap(enemy.block))
    reach = math.floor(so_far.march.reach() * 10 + 0.01) / 10
    for distance in (reach, reach // 2):
        yield f"advance {number(distance)}", f"Advance {inches(distance)}"
    for enemy in enemies[:_ENEMIES_CONSIDERED]:
        if unit.move:
            yield f"toward {enemy.id}", f"Head for {enemy}"
        yield f"face {enemy.id}", f"Face {enemy}"
    held = zip(victory.objectives(battle), battle.holders, strict=False)
    wanted = [marker for marker, holder in held if holder is not unit.side]
    if wanted and unit.move and not unit.flies:
        marker = min(wanted, key=unit.block.centre.distance_to)
        yield f"to {marker}", f"Head for the objective at {marker}"


def _differs(moved: Unit, before: Unit) -> bool:
    gone = moved.block.centre.distance_to(before.block.centre)
    turned = abs(turn_between(before.block.facing, moved.block.facing))
    return gone >= _WORTH_MOVING or turned >= _WORTH_TURNING
