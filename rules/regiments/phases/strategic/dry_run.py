"""What an activation, a rally or a pass would do, as far as it goes without dice."""

from collections.abc import Iterator, Sequence
from itertools import chain

from rules.core.game.answers import DryRun
from rules.core.orders.steps import Step
from rules.core.sides import Side
from rules.core.table.geometry import Edge
from rules.core.text.words import inches, listing
from rules.regiments import ground
from rules.regiments.battle import Battle
from rules.regiments.mechanics import charges, flight, shooting
from rules.regiments.phases.strategic.activation import Activation
from rules.regiments.unit import Unit
from rules.regiments.views import odds_words


def of_activation(battle: Battle, unit: Unit, steps: Sequence[Step]) -> DryRun[Battle]:
    activation = Activation.on_a_copy(battle, unit, steps)
    activation.declare()
    return DryRun(
        activation.battle,
        unit.id,
        chain(_what_it_does(activation), _where_it_ends(activation)),
        _unused_shot(activation),
        can_nudge=battle.free_to_move(unit),
        premises=_activation_premises(activation),
    )


def of_rally(battle: Battle, unit: Unit) -> DryRun[Battle]:
    after, lines, cautions = _holding_or_rallying(battle, [unit])
    return DryRun(after, unit.id, lines, cautions, premises=())


def of_pass(battle: Battle, side: Side) -> DryRun[Battle]:
    units = battle.unactivated(side)
    after, lines, cautions = _holding_or_rallying(battle, units)
    holding = [unit for unit in units if not unit.fleeing]
    if ids := listing(unit.id for unit in holding):
        given_up = f"gives up this turn's moves, shots and abilities for {ids}"
        lines.insert(0, f"{side.label} passes, and {given_up}.")
    warnings = chain(cautions, _holding_premises(battle, holding))
    return DryRun(after, None, lines, warnings, premises=_holding_premises(battle, holding))


def _holding_or_rallying(battle: Battle, units: list[Unit]) -> tuple[Battle, list[str], list[str]]:
    """Give a copy in which some units are activated, and their rallies' lines and cautions."""
    after, lines, cautions = battle.copy(), [], []
    for unit in units:
        after.units[unit.id].activated = True
        if unit.fleeing:
            lines.append(f"{unit} tries to rally: {odds_words.rally_chance(unit)} to pass.")
        if unit.fleeing and (path := flight.would_run_off(battle, unit)):
            cautions.append(f"If it fails, {unit.id} will flee off the table and be destroyed")
            after.arrows += (path,)
    return after, lines, cautions


def _what_it_does(activation: Activation) -> Iterator[str]:
    yield from (event.text for event in activation.referee.events)
    for strikes in activation.attacks:
        for strike in strikes:
            target = activation.battle.units[strike.target]
            yield f"{strike.title}. {odds_words.strike_losses(strike, target)}"
        if len(strikes) > 1:
            yield f"Together: {odds_words.harm_in_brief(strikes)}."


def _where_it_ends(activation: Activation) -> Iterator[str]:
    battle, unit = activation.battle, activation.unit
    if not battle.free_to_move(unit):
        return
    seen = [e.id for e in battle.army(unit.side.enemy) if ground.sees(battle, unit, e)]
    yield f"Move left: {inches(activation.mover.left)}. Sees {listing(seen) or 'no enemy'}."
    if battle.turn == battle.turns:  # No Charge phase follows the last turn.
        return
    if threats := [f"{each.charger} ({each.edge})" for each in charges.threats(battle, unit)]:
        yield f"⚠ Could be charged by {listing(threats)}."
    else:
        yield "No enemy could charge it without moving first."


def _unused_shot(activation: Activation) -> Iterator[str]:
    battle, unit = activation.battle, activation.unit
    enemies = [] if any(activation.attacks) else battle.army(unit.side.enemy)
    if any(shooting.shots(battle, activation.free_shooters, enemy) for enemy in enemies):
        yield f"{unit.id} has a shot that it is not taking"


def _activation_premises(activation: Activation) -> Iterator[str]:
    unit = activation.unit
    yield from (f"{unit.id} is stopped by {each}" for each in activation.mover.stoppers)
    yield from _open_flanks(activation.battle, unit)
    if unit.below_half_strength:
        yield f"{unit.id} is below half strength"


def _holding_premises(battle: Battle, units: list[Unit]) -> Iterator[str]:
    for unit in units:
        if shooting.targets(battle, unit):
            yield f"{unit.id} has a shot"
        yield from _open_flanks(battle, unit)


def _open_flanks(battle: Battle, unit: Unit) -> Iterator[str]:
    """List the threats to a unit's flanks and rear, if it could do something about them."""
    if battle.free_to_move(unit) and battle.turn < battle.turns:
        for charge in charges.threats(battle, unit):
            if charge.edge is not Edge.FRONT:
                yield f"{charge.charger} could charge {unit.id} in the {charge.edge}"
