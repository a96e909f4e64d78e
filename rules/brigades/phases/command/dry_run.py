"""What moves in the Command phase would do, and what they would give up, in a preview's words."""

from collections.abc import Iterator, Sequence
from itertools import chain

from rules.brigades.battle import Battle, CommandProgress, Referee
from rules.brigades.mechanics.fighting import fight_odds, odds_text
from rules.brigades.mechanics.movement import charges
from rules.brigades.mechanics.table import sight
from rules.brigades.phases.command import (
    activations,
    commanders,
    initiative,
    options,
    order_aids,
    order_rolls,
)
from rules.brigades.phases.command.activations import Activation, Authority
from rules.brigades.phases.common import Given, reported, take_stock
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.brigades.verbs import Support
from rules.brigades.vocabulary import BuiltIn
from rules.core.game.answers import DryRun
from rules.core.text.words import centimetres as cm
from rules.core.text.words import listing, percent, signed

_MOST_NAMED = 4


def of_homing(battle: Battle, unit: Unit, character: Unit) -> DryRun[Battle]:
    lost = tuple(_initiative_lost(battle, but_for=[unit.id]))
    battle.stage, unit.homed = CommandProgress.HOMING, True
    line = f"{unit} flies D6 × {cm(initiative.HOME_STEP)} towards {character}."
    return DryRun(battle, unit.id, (line,), lost, also_shows=(character.id,))


def of_moves(referee: Referee, given: Given) -> DryRun[Battle]:
    battle = referee.battle
    planned, _ = activations.plan(battle, given)
    start, accounts = battle.copy(), []
    for activation in planned:
        before, told = battle.copy(), len(referee.events)
        activations.dry_run(referee, activation)
        accounts.append(account(before, activation, reported(referee)[told:]))
    lines = chain(*accounts, _closing_lines(start, planned, battle))
    take_stock(referee)
    charged = tuple(id for each in planned for charge in each.charges for id in charge.touched)
    in_parts = any(each.shares_roll or isinstance(each.step, Support) for each in given)
    can_nudge = len(planned) == 1 and not charged and not in_parts
    cautions = cautions_of(start, planned)
    return DryRun(battle, planned[-1].units[0], lines, cautions, can_nudge, charged)


def of_ambush(
    before: Battle, order: Activation, arrivals: Sequence[str], after: Battle
) -> Iterator[str]:
    assert order.commander
    yield from account(before, order, arrivals)
    yield _if_it_fails(before, order.commander, order.units)
    yield from _dangers(after, after.each(order.units))


def half_pace_lost(battle: Battle, but_for: Sequence[str]) -> Iterator[str]:
    if losing := [id for id in battle.faltering if id not in but_for]:
        yield f"{listing(losing)} will lose the move at half pace"


def _initiative_lost(battle: Battle, but_for: Sequence[str]) -> Iterator[str]:
    for unit in battle.troops(battle.to_act):
        if unit.id not in but_for and initiative.provocations(battle, unit):
            yield f"{unit.id} will lose its initiative"


def cautions_of(battle: Battle, planned: Sequence[Activation]) -> Iterator[str]:
    halved = planned[0].authority is Authority.HALF_PACE
    yield from half_pace_lost(battle, planned[0].units if halved else ())
    driven = any(each.authority is Authority.OWN_POWER for each in planned)
    if driven and (last := commanders.superseded(battle, "")):
        yield f"{last} will give no more orders this turn"
    if any(each.commander for each in planned):
        yield from _initiative_lost(battle, [id for each in planned for id in each.units])


def account(battle: Battle, activation: Activation, moves: Sequence[str]) -> Iterator[str]:
    heading = order_rolls.heading(battle, activation)
    if nerve := activation.nerve:
        why = [nerve.basis, *(f"{each.name} {signed(each.by)}" for each in nerve.modifiers)]
        heading += f" It needs {nerve.target} or less ({', '.join(why)}): "
        heading += percent(activation.chance)
        if activation.rescue and activation.commander:
            aids = order_aids.names(battle, battle.units[activation.commander])
            heading += f", with {listing(aids)}"
        heading += "."
    yield heading
    if activation.commander:
        yield from _turns_ended(battle, activation.commander, activation.units)
    for charge in activation.charges:
        unit, target = battle.units[charge.unit], battle.units[charge.target]
        if activation.commander and initiative.may_charge(battle, unit, target):
            yield f"On its own, {unit.id} could charge {target.id} on initiative, with no roll."
        if charges.other_zone(battle, charge):
            yield f"A die may send {unit.id} into the {charge.tied_with} instead."
    yield from moves
    ends = fight_odds.arrivals(battle, activation.moves)
    yield from odds_text.of_moves(ends, activation.moves)


def _turns_ended(battle: Battle, commander: str, units: Sequence[str]) -> Iterator[str]:
    """Say whose turn an order ends, whether it is obeyed or not (C14)."""
    if last := commanders.superseded(battle, commander):
        yield f"{last} will give no more orders this turn."
    behind = commanders.left_behind(battle, [battle.units[id] for id in units])
    if ids := [u.id for u in behind if u.id not in units and not commanders.unfit(battle, u)]:
        yield f"{listing(ids)} will take no more orders this turn."


def _closing_lines(before: Battle, planned: Sequence[Activation], after: Battle) -> Iterator[str]:
    if len(planned) > 1:
        yield f"All of that is obeyed {percent(activations.chance_of(planned))} of the time."
    for each in planned:
        if each.commander:
            yield _if_it_fails(before, each.commander, each.units)
            break
    yield from _free_moves_lost(before, planned)
    if not after.result and not any(options.has_move(after, u) for u in after.troops(after.to_act)):
        yield "No unit is left to move after that, so the Command phase ends."
    yield from _dangers(after, after.each(planned[-1].units))


def _if_it_fails(battle: Battle, commander: str, units: Sequence[str]) -> str:
    if battle.units[commander].kind is Kind.GENERAL:
        done = {*units, *(unit.id for unit in commanders.left_behind(battle, battle.each(units)))}
        others = (unit for unit in battle.troops(battle.to_act) if unit.id not in done)
        waiting = [unit.id for unit in others if options.has_move(battle, unit)]
        who = f"{len(waiting)} other units" if len(waiting) > _MOST_NAMED else listing(waiting)
        text = "If the general fails, all orders end"
        text += f", and {who} will go no further." if waiting else "."
    else:
        text = f"If it fails, {commander} gives no more orders this turn."
    if wild := [id for id in units if battle.units[id].has(BuiltIn.GOES_WILD)]:
        return f"{text} ⚠ {listing(wild)} will then go wild."
    first = not (battle.units[units[0]].orders or battle.units[units[0]].hidden)
    return text + (f" {listing(units)} may still go at half pace." if first else "")


def _free_moves_lost(battle: Battle, planned: Sequence[Activation]) -> Iterator[str]:
    """Warn of the moves that need no order, and are lost by not being taken first."""
    moving = {id for each in planned for id in each.units}
    others = [unit for unit in battle.troops(battle.to_act) if unit.id not in moving]
    following = [unit.id for unit in others if options.may_follow(battle, unit)]
    if following and planned[0].authority is not Authority.FOLLOWING:
        yield f"{listing(following)} can support the last charge with no order, but only now."
    homing = [unit.id for unit in others if initiative.may_home(battle, unit)]
    if homing and any(each.commander for each in planned):
        yield f"{listing(homing)} will lose the chance to home back."


def _dangers(battle: Battle, movers: Sequence[Unit]) -> Iterator[str]:
    free = [unit for unit in movers if not battle.engaged(unit)]
    watchers = {
        enemy.id: None
        for unit in free
        for enemy in battle.enemies_near(unit, initiative.RANGE)
        if not commanders.unfit(battle, enemy) and sight.sees(battle, enemy, unit, sight.AHEAD)
    }
    if watchers:
        yield f"⚠ Ends in sight of {listing(watchers)}, within {cm(initiative.RANGE)}."
