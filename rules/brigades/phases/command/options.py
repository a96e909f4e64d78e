"""The orders on offer in the Command phase, each with the chance that it is obeyed."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from rules.brigades.battle import Battle
from rules.brigades.mechanics.fighting import fight_odds, odds_text
from rules.brigades.mechanics.instructions import Instruction, order_for
from rules.brigades.mechanics.movement import charge_plans, destinations, reforming
from rules.brigades.mechanics.movement.moves import March
from rules.brigades.mechanics.shape_words import Form
from rules.brigades.mechanics.table import formations
from rules.brigades.mechanics.table.footprints import Formation, merged
from rules.brigades.phases.command import activations, commanders, initiative, order_aids
from rules.brigades.phases.command.activations import Activation, Authority
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.brigades.verbs import Back, By, Evade, HomeBack, Support
from rules.brigades.vocabulary import BuiltIn
from rules.core.game.answers import Action, Commander, Option
from rules.core.orders.order import Order
from rules.core.orders.steps import HOLD, Advance, Charge, Face, GoTo, Step
from rules.core.refusals import if_legal
from rules.core.table.geometry import turn_between
from rules.core.text.words import centimetres as cm
from rules.core.text.words import listing, percent

_MOST_CHARGES = 3
_BRIGADE_MOVES, _OWN_MOVES = 2, 2
"""A unit in a brigade is offered so many moves with it, and so many on its own."""
_LEAST_MOVE = 1
_ASKEW = 15
"""An enemy that is this many degrees off the front is worth turning to."""
_WITHOUT_A_ROLL = {
    Authority.OWN_POWER: "no order needed",
    Authority.SPELL: "by magic",
    Authority.INITIATIVE: "initiative",
    Authority.HALF_PACE: "half pace",
    Authority.FOLLOWING: "no order needed",
}


@dataclass(frozen=True)
class _Idea:
    """A step that is worth offering, if it proves to be legal."""

    action: Action
    step: Step
    label: str
    target: str | None = None


def has_move(battle: Battle, unit: Unit) -> bool:
    if not unit.on_table or unit.is_character:
        return False
    if unit.id in battle.faltering or initiative.may_home(battle, unit):
        return True
    return not commanders.unfit(battle, unit) and (
        _may_be_moved(battle, unit) or may_follow(battle, unit) or initiative.can_use(battle, unit)
    )


def _may_be_moved(battle: Battle, unit: Unit) -> bool:
    return bool(unit.has(BuiltIn.SELF_DRIVEN) or commanders.can_be_ordered(battle, [unit]))


def may_follow(battle: Battle, unit: Unit) -> bool:
    """Say whether a unit can go into support of a charge that has just been made (C21)."""
    return any(
        if_legal(destinations.into_support, March(battle, [unit]), Support(leader))
        for id, leader in battle.followers
        if id == unit.id
    )


def can_charge(battle: Battle, unit: Unit) -> bool:
    if commanders.unfit(battle, unit) or unit.id in battle.faltering:
        return False
    ordered = _may_be_moved(battle, unit)
    return any(
        (ordered or initiative.may_charge(battle, unit, enemy))
        and if_legal(charge_plans.plan, battle, unit, enemy)
        for enemy in _in_reach(battle, unit)
    )


def for_unit(battle: Battle, unit: Unit) -> Iterator[Option]:
    if unit.id in battle.faltering:
        group = [unit, *(each for each in battle.each(battle.faltering) if each is not unit)]
        yield from _legal(battle, group, _moves(battle, group, halved=True))
        return
    if initiative.may_home(battle, unit):
        home = initiative.home_for(battle, unit)
        yield Option(Action.MOVE, Order.to(unit.id, HomeBack()), f"Home back to {home}", home.id)
    if commanders.unfit(battle, unit):
        return
    brigade = commanders.brigade_of(battle, unit)
    alone = _best_charges(battle, [unit], _charges(battle, unit))
    yield from alone
    if alone and len(brigade) > 1:
        target = alone[0].target
        together = _Idea(Action.CHARGE, Charge(target), f"Charge {target}", target)
        yield from _legal(battle, brigade, [together])
    yield from _legal(battle, [unit], _supports(battle, unit))
    if evasion := if_legal(initiative.evasion, battle, unit):
        label = f"Evade {cm(evasion.distance)} · initiative"
        yield Option(Action.FLEE, Order.to(unit.id, Evade()), label, evasion.enemy)
    if not _may_be_moved(battle, unit):
        return
    own = _moves(battle, [unit])
    if len(brigade) > 1 and commanders.can_be_ordered(battle, brigade):
        shared = list(islice(_legal(battle, brigade, _moves(battle, brigade)), _BRIGADE_MOVES))
        yield from shared
        if shared:
            own = (replace(idea, label=f"{idea.label}, alone") for idea in islice(own, _OWN_MOVES))
    yield from _legal(battle, [unit], own)


def for_free_move(battle: Battle, unit: Unit) -> Iterator[Option]:
    """List what a unit could do with a move that a spell has given it."""
    yield from _best_charges(battle, [unit], _charges(battle, unit))
    yield from _legal(battle, [unit], chain(_supports(battle, unit), _moves(battle, [unit])))


def commanders_of(battle: Battle, units: Sequence[Unit]) -> list[Commander]:
    """List who could order a brigade: the one who does if none is named, then the likeliest."""
    found = []
    for character in commanders.could_order(battle, units):
        nerve = commanders.nerve(battle, character, units)
        chance = nerve.chance + order_aids.rescue(battle, nerve, character, units[0])
        found.append(Commander(character.id, character.name, chance))
    usual = commanders.commander_for(battle, units).id if found else None
    return sorted(found, key=lambda each: (each.id != usual, -each.chance))


def for_brigade(battle: Battle, units: Sequence[Unit], by: str | None) -> Iterator[Option]:
    """List the orders for just those units that the player has picked."""
    ideas = {idea.target: idea for unit in units for idea in _charges(battle, unit)}
    yield from _best_charges(battle, units, ideas.values(), by)
    supports = _supports(battle, units[0]) if len(units) == 1 else ()
    yield from _legal(battle, units, chain(supports, _moves(battle, units)), by, picked=True)
    yield Option(Action.HOLD, order_for(units, HOLD), "Stay put")


def further(battle: Battle, given: Sequence[Instruction]) -> Iterator[Option]:
    """List the steps that the same units could be given next, if these are obeyed."""
    if not all(isinstance(each.step, activations.STEPS) for each in given):
        return
    ids, (_, after) = given[-1].units, activations.plan(battle, given)
    units = after.each(ids)
    ideas = list(_instead(units, given[-1].step))
    if not any(commanders.unfit(after, unit) for unit in units):
        ideas += *islice(_charges(after, units[0]), _MOST_CHARGES), *islice(_moves(after, units), 1)
    for idea in ideas:
        if planned := if_legal(activations.plan, battle, [*given, Instruction(ids, idea.step)]):
            label = f"{idea.label} · {percent(activations.chance_of(planned[0]))} in all"
            lost = fight_odds.certain_losses(planned[1], battle.to_act, ids)
            order = Order.to(units[0].id, idea.step)
            yield Option(idea.action, order, odds_text.flagged(label, lost), idea.target)


def _instead(units: Sequence[Unit], last: Step) -> Iterator[_Idea]:
    """One irregular shape is on offer at first, and the others follow it in the same move."""
    if isinstance(last, Form) and last.shape in formations.IRREGULAR:
        for shape in formations.open_to(units[0]):
            if shape != last.shape:
                yield _Idea(Action.MOVE, Form(shape), f"Form {shape} instead")


def _best_charges(
    battle: Battle, units: Sequence[Unit], ideas: Iterable[_Idea], by: str | None = None
) -> list[Option]:
    """List the nearest few charges, with the likeliest to win first."""
    nearest = islice(_rated(battle, units, ideas, by, picked=True), _MOST_CHARGES)
    return [option for _, option in sorted(nearest, key=lambda each: -round(each[0], 6))]


def _legal(
    battle: Battle,
    units: Sequence[Unit],
    ideas: Iterable[_Idea],
    by: str | None = None,
    picked: bool = False,
) -> Iterator[Option]:
    return (option for _, option in _rated(battle, units, ideas, by, picked))


def _rated(
    battle: Battle, units: Sequence[Unit], ideas: Iterable[_Idea], by: str | None, picked: bool
) -> Iterator[tuple[float, Option]]:
    """Label each legal idea, and give its chance to win. A `picked` brigade is not spelt out."""
    others = [] if picked else [unit.id for unit in units[1:]]
    for idea in ideas:
        planned = activations.plan_if_legal(battle, units, idea.step, by=by)
        if not planned or not planned[0].chance:  # An order that no roll passes is not offered.
            continue
        (activation, after), label, wins = planned, idea.label, 0.0
        if (
            isinstance(idea.step, GoTo)
            and idea.target
            and not _gains_ground(units, after, idea.target)
        ):
            continue
        if activation.charges:
            if others and len(activation.moves) == 1:
                continue
            charge = activation.charges[0]
            wins = fight_odds.after(fight_odds.arrivals(battle, activation.moves), charge.unit).wins
            label += f" in the {odds_text.edges(battle, charge)}, to win {percent(wins)}"
        label += f", with {listing(others)}" if others else ""
        needs = _WITHOUT_A_ROLL.get(activation.authority) or _order_roll(battle, activation)
        may_win = wins and len(units) == 1
        lost = [] if may_win else fight_odds.certain_losses(after, battle.to_act, activation.units)
        label = odds_text.flagged(f"{label} · {needs}", lost)
        step = By(idea.step, by) if by else idea.step
        yield wins, Option(idea.action, order_for(units, step), label, idea.target)


def _gains_ground(units: Sequence[Unit], after: Battle, enemy: str) -> bool:
    """Say whether units end nearer to an enemy, and have not only turned where they stood."""
    goal = after.units[enemy].footprint.centre
    start, end = (
        merged(unit.footprint for unit in each).centre.distance_to(goal)
        for each in (units, after.each([unit.id for unit in units]))
    )
    return start - end >= _LEAST_MOVE


def _order_roll(battle: Battle, activation: Activation) -> str:
    """The general is named, since all orders end if he fails."""
    assert activation.commander
    is_general = battle.units[activation.commander].kind is Kind.GENERAL
    whose = "general's order" if is_general else "order"
    return f"{whose} {percent(activation.chance)}"


def _in_reach(battle: Battle, unit: Unit) -> list[Unit]:
    return battle.enemies_near(unit, unit.charge_pace)[: 2 * _MOST_CHARGES]


def _charges(battle: Battle, unit: Unit) -> Iterator[_Idea]:
    for enemy in _in_reach(battle, unit):
        yield _Idea(Action.CHARGE, Charge(enemy.id), f"Charge {enemy}", enemy.id)


def _supports(battle: Battle, unit: Unit) -> Iterator[_Idea]:
    for friend in to_support(battle, unit):
        yield _Idea(Action.MOVE, Support(friend.id), f"Support {friend}", friend.id)


def to_support(battle: Battle, unit: Unit) -> Iterator[Unit]:
    """List the fighting infantry that a unit may be near enough to support."""
    layout = battle.layout
    for friend in battle.troops(unit.side) if unit.is_infantry else ():
        if friend.is_infantry and layout.foes_of(friend.id) and unit.within(unit.pace, friend):
            yield friend


def _moves(battle: Battle, units: Sequence[Unit], halved: bool = False) -> Iterator[_Idea]:
    whole, march = merged(unit.footprint for unit in units), March(battle, units, halved)
    here, lead = destinations.as_they_stand(units), units[0]
    pace = min(pace for pace, _ in march.paces.values())

    def straight(heading: float, limit: float) -> float:
        """Find how far the units can go along a heading, rounded down to a millimetre."""
        moves = destinations.furthest(march, here, heading, limit)
        end = merged(move.footprint for move in moves) if moves else whole
        return math.floor(whole.centre.distance_to(end.centre) * 10 + 0.01) / 10

    if (ahead := straight(whole.facing, pace)) >= _LEAST_MOVE:
        yield _Idea(Action.MOVE, Advance(ahead), f"Advance {cm(ahead)}")
    enemy = min(battle.troops(lead.side.enemy), key=lead.gap, default=None)
    bearing = whole.centre.bearing_to(enemy.footprint.centre) if enemy else whole.facing
    askew = abs(turn_between(whole.facing, bearing)) > _ASKEW
    distant = enemy and whole.gap(enemy.footprint) > 2 * destinations.STAND_OFF
    if enemy and distant and (askew or ahead < pace / 2):
        yield _Idea(Action.MOVE, GoTo(enemy.id), f"Head for {enemy}", enemy.id)
    if ahead >= pace - 1 and not halved:
        yield _Idea(Action.MOVE, Advance(pace // 2), f"Advance {cm(pace // 2)}")
    if enemy and askew:
        yield _Idea(Action.MOVE, Face(enemy.id), f"Turn to face {enemy}", enemy.id)
    for shape in _other_shapes(lead) if len(units) == 1 else ():
        yield _Idea(Action.MOVE, Form(shape), reforming.label(shape))
    if (back := straight(whole.facing + 180, min(pace, 10))) >= _LEAST_MOVE:
        yield _Idea(Action.MOVE, Back(back), f"Go back {cm(back)}")


def _other_shapes(unit: Unit) -> list[str]:
    if unit.is_wagon:
        return ["column" if unit.in_laager else "laager"]
    shapes = (Formation.LINE, Formation.COLUMN) if len(unit.roles) > 1 else ()
    irregular = [] if unit.formation is Formation.IRREGULAR else formations.open_to(unit)[:1]
    return [*(shape for shape in shapes if shape is not unit.formation), *irregular]
