"""What the preview of an activation, or of a pass, says and warns of."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.core.chance.events import Declared
from rules.core.game.answers import DryRun
from rules.core.orders.steps import Step
from rules.core.refusals import Illegal, if_legal
from rules.core.sides import Side
from rules.core.text.words import count, listing
from rules.squads import ground, victory
from rules.squads.battle import Battle
from rules.squads.mechanics import attacks, movement
from rules.squads.phases.activations.activation import Activation
from rules.squads.unit import Unit
from rules.squads.verbs import Run


def of_steps(battle: Battle, unit: Unit, steps: Sequence[Step]) -> DryRun[Battle]:
    activation = Activation.dry_run(battle, unit, steps)
    cast_on = activation.casting.others() if activation.casting else ()
    return DryRun(
        activation.battle,
        unit.id,
        _lines(activation),
        _cautions(activation),
        can_nudge=_can_nudge(battle, activation, steps),
        also_shows=(activation.attack.target,) if activation.attack else cast_on,
    )


def of_passing(battle: Battle, side: Side) -> DryRun[Battle]:
    if not (held := holds(battle, side)):
        return DryRun(battle, None, ["No unit is left to hold."])
    ids = listing(each.unit.id for each in held)
    lines = [f"{side.label} gives up this round's moves and attacks for {ids}."]
    for each in held:
        lines += [event.text for event in each.referee.events if not isinstance(event, Declared)]
        if targets := listing((enemy.id for enemy in _chargeable(each.battle, each.unit)), "or"):
            lines.append(f"{each.unit.id} is near enough to charge {targets}.")
    cautions = [caution for each in held for caution in _cautions(each)]
    return DryRun(held[-1].battle, None, lines, cautions)


def holds(battle: Battle, side: Side) -> list[Activation]:
    """List what a pass does to each unit that is waiting, if the enemy stands still meanwhile."""
    held = []
    for unit in battle.waiting(side):
        held.append(Activation.dry_run(battle, unit, ()))
        battle = held[-1].battle
    return held


def _chargeable(battle: Battle, unit: Unit) -> Iterator[Unit]:
    for enemy in battle.on_table(unit.side.enemy) if unit.bases else ():
        with suppress(Illegal):
            movement.require_charge(battle, unit, enemy)
            yield enemy


def _has_a_shot(battle: Battle, unit: Unit) -> bool:
    """Say whether a unit could shoot any enemy from where it stands, if it faced it."""
    enemies = battle.on_table(unit.side.enemy) if unit.ranged else []
    return any(if_legal(attacks.shot, battle, unit.turned_to(each), each) for each in enemies)


def _can_nudge(before: Battle, activation: Activation, steps: Sequence[Step]) -> bool:
    """Say whether one `to` or `run to` could stand for all of the unit's moving."""
    runs = any(isinstance(step, Run) for step in steps)
    melee = activation.attack and activation.attack.how == "melee"
    stuck = not activation.moves and before.engaged_with(before.units[activation.unit.id])
    return (runs or activation.moves < 2) and not (melee or stuck or activation.unit.destroyed)


def _lines(activation: Activation) -> Iterator[str]:
    battle, unit = activation.battle, activation.unit
    yield from (event.text for event in activation.referee.events)
    if activation.outlook:
        yield from activation.outlook.lines()
    if ground.sheltered(battle.table, unit):
        yield f"{unit.id} ends in shelter."
    for at in battle.table.objectives:
        if bases := victory.weight(unit, at):
            yield f"It has {count(bases, 'base')} on the objective at {at}."
    chargers = [
        enemy.id
        for enemy in battle.on_table(unit.side.enemy)
        if unit.bases and not unit.profile.flies and not battle.engaged_with(unit)
        if (reach := movement.charge_reach(battle, enemy)) and enemy.bases.within(reach, unit.bases)
    ]
    if chargers:
        yield f"It is within a move and a charge of {listing(chargers)}."


def _cautions(activation: Activation) -> Iterator[str]:
    battle, unit = activation.battle, activation.unit
    if unit.destroyed:
        yield f"{unit.id} would crash, and be destroyed"
        return
    main_is_free = len(activation.actions) == activation.moves < 2 and not activation.broke_away
    if main_is_free and unit.melee and battle.engaged_with(unit):
        yield f"{unit.id} is engaged, and is not fighting"
    elif main_is_free and _has_a_shot(battle, unit):
        yield f"{unit.id} has a shot that it is not taking"
    if activation.broke_away:
        yield f"{unit.id} leaves a fight"
    if activation.veered:
        yield f"{unit.id} has to veer"
    if unit.shaken:
        yield f"{unit.id} stays Shaken"
    if unit.models < unit.profile.bases / 2:
        yield f"{unit.id} is below half strength"
