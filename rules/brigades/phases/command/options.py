"""The orders on offer in the Command phase, each with the chance that it is obeyed."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from rules.brigades import verbs
from rules.brigades.battle import Battle
from rules.brigades.mechanics.fighting import fight_odds, odds_text
from rules.brigades.mechanics.movement import charge_plans, destinations
from rules.brigades.mechanics.movement.moves import March
from rules.brigades.mechanics.table.shapes import Formation, merged
from rules.brigades.phases.command import activations, commanders, dry_run, initiative
from rules.brigades.phases.command.activations import Activation, Authority
from rules.brigades.profiles import Trait
from rules.brigades.unit import Unit
from rules.brigades.verbs import Instruction
from rules.core.game.answers import Action, Option
from rules.core.game.refereed import text_option
from rules.core.orders import grammar
from rules.core.refusals import if_legal
from rules.core.table.geometry import turn_between
from rules.core.text.words import centimetres as cm
from rules.core.text.words import listing, number, percent

_MOST_CHARGES = 3
_ASKEW = 15
"""An enemy that is this many degrees off the front is worth turning to."""
_FREE = {
    Authority.INITIATIVE: "initiative",
    Authority.HALF_PACE: "half pace",
    Authority.FOLLOWING: "no order needed",
}


@dataclass(frozen=True)
class _Idea:
    action: Action
    steps: str
    label: str
    target: str | None = None


def for_unit(battle: Battle, unit: Unit) -> Iterator[Option]:
    if unit.id in battle.faltering:
        group = [unit, *(each for each in battle.each(battle.faltering) if each is not unit)]
        yield from _legal(battle, group, _moves(battle, group, halved=True))
        return
    if initiative.may_home(battle, unit):
        yield text_option(
            Action.MOVE, unit.id, "home back", f"Home back to {initiative.home_for(battle, unit)}"
        )
    if commanders.unfit(battle, unit):
        return
    brigade = commanders.brigade_of(battle, unit)
    alone = list(islice(_legal(battle, [unit], _charges(battle, [unit])), _MOST_CHARGES))
    yield from alone
    if alone and len(brigade) > 1:
        first = alone[0]
        together = _Idea(Action.CHARGE, first.words, f"Charge {first.target}", first.target)
        yield from _legal(battle, brigade, iter([together]))
    yield from _legal(battle, [unit], _supports(battle, unit))
    if evasion := if_legal(initiative.evasion, battle, unit):
        yield text_option(
            Action.FLEE, unit.id, "evade", f"Evade {cm(evasion.distance)} · initiative"
        )
    if len(brigade) > 1 and commanders.able_to_order(battle, brigade):
        yield from _legal(battle, brigade, islice(_moves(battle, brigade), 2))
    if commanders.able_to_order(battle, [unit]):
        yield from _legal(battle, [unit], _moves(battle, [unit]))


def can_charge(battle: Battle, unit: Unit) -> bool:
    if commanders.unfit(battle, unit) or unit.id in battle.faltering:
        return False
    ordered = bool(commanders.able_to_order(battle, [unit]))
    return any(
        (ordered or initiative.may_charge(battle, unit, enemy))
        and if_legal(charge_plans.plan, battle, unit, enemy)
        for enemy in _in_reach(battle, unit)
    )


def further(battle: Battle, clauses: Sequence[Instruction]) -> list[Option]:
    if not all(isinstance(clause.step, activations.STEPS) for clause in clauses):
        return []
    _, after = activations.plan(battle, clauses)
    units = after.each(clauses[-1].units)
    if any(commanders.unfit(after, unit) for unit in units):
        return []
    ideas = [*islice(_charges(after, units), _MOST_CHARGES), *islice(_moves(after, units), 2)]
    found = []
    for idea in ideas:
        step = grammar.parse(idea.steps, verbs.VERBS)[0].step
        if planned := if_legal(
            activations.plan, battle, [*clauses, Instruction(clauses[-1].units, step)]
        ):
            label = f"{idea.label} · {percent(activations.chance_of(planned[0]))} in all"
            lost = dry_run.certain_losses(planned[1], battle.to_act, clauses[-1].units)
            found.append(
                text_option(
                    idea.action,
                    units[0].id,
                    idea.steps,
                    dry_run.flagged(label, lost),
                    idea.target,
                )
            )
    return found


def attempt(battle: Battle, units: Sequence[Unit], steps: str) -> tuple[Activation, Battle] | None:
    """The one order that some steps amount to, and the battle after it, if it is legal."""
    ids = tuple(unit.id for unit in units)
    clauses = [Instruction(ids, each.step) for each in grammar.parse(steps, verbs.VERBS)]
    planned = if_legal(activations.plan, battle, clauses)
    return (planned[0][0], planned[1]) if planned else None


def _legal(battle: Battle, units: Sequence[Unit], ideas: Iterator[_Idea]) -> Iterator[Option]:
    others = [unit.id for unit in units[1:]]
    for idea in ideas:
        if not (tried := attempt(battle, units, idea.steps)):
            continue
        order, after = tried
        label = idea.label
        if order.charges:
            if others and len(order.moves) == 1:
                continue
            charge = order.charges[0]
            wins = fight_odds.after(fight_odds.arrivals(battle, order.moves), charge.unit).wins
            label += f" in the {odds_text.edges(battle, charge)}, to win {percent(wins)}"
        label += f", with {listing(others)}" if others else ""
        label += f" · {_FREE.get(order.warrant) or f'order {percent(order.chance)}'}"
        label = dry_run.flagged(label, dry_run.certain_losses(after, battle.to_act, order.units))
        yield text_option(
            idea.action, units[0].id, " ".join([*others, idea.steps]), label, idea.target
        )


def _in_reach(battle: Battle, unit: Unit) -> list[Unit]:
    return battle.enemies_near(unit, unit.charge_pace)[: 2 * _MOST_CHARGES]


def _charges(battle: Battle, units: Sequence[Unit]) -> Iterator[_Idea]:
    for enemy in _in_reach(battle, units[0]):
        yield _Idea(Action.CHARGE, f"charge {enemy.id}", f"Charge {enemy}", enemy.id)


def _supports(battle: Battle, unit: Unit) -> Iterator[_Idea]:
    layout = battle.layout
    for friend in battle.troops(unit.side) if unit.is_infantry else ():
        if friend.is_infantry and layout.foes_of(friend.id) and unit.within(unit.pace, friend):
            yield _Idea(Action.MOVE, f"support {friend.id}", f"Support {friend}", friend.id)


def _moves(battle: Battle, units: Sequence[Unit], halved: bool = False) -> Iterator[_Idea]:
    whole, march = merged(unit.footprint for unit in units), March(battle, units, halved)
    here, lead = destinations.as_they_stand(units), units[0]
    pace = min(pace for pace, _ in march.paces.values())

    def straight(heading: float, limit: float) -> float:
        moves = destinations.furthest(march, here, heading, limit)
        return (
            math.floor(
                whole.centre.distance_to(merged(m.footprint for m in moves).centre) * 10 + 0.01
            )
            / 10
            if moves
            else 0
        )

    if (ahead := straight(whole.facing, pace)) >= 1:
        yield _Idea(Action.MOVE, f"advance {number(ahead)}", f"Advance {cm(ahead)}")
    enemy = min(battle.troops(lead.side.enemy), key=lead.gap, default=None)
    askew = (
        enemy
        and abs(turn_between(whole.facing, whole.centre.bearing_to(enemy.footprint.centre)))
        > _ASKEW
    )
    if (
        enemy
        and (askew or ahead < pace / 2)
        and whole.gap(enemy.footprint) > 2 * destinations.STAND_OFF
    ):
        yield _Idea(Action.MOVE, f"toward {enemy.id}", f"Head for {enemy}", enemy.id)
    if ahead >= pace - 1 and not halved:
        yield _Idea(Action.MOVE, f"advance {pace // 2}", f"Advance {cm(pace // 2)}")
    if enemy and askew:
        yield _Idea(Action.MOVE, f"face {enemy.id}", f"Turn to face {enemy}", enemy.id)
    for shape in _other_shapes(lead) if len(units) == 1 else ():
        yield _Idea(Action.MOVE, f"form {shape}", f"Form {shape}")
    if (back := straight(whole.facing + 180, min(pace, 10))) >= 1:
        yield _Idea(Action.MOVE, f"back {number(back)}", f"Go back {cm(back)}")


def _other_shapes(unit: Unit) -> list[str]:
    if unit.has(Trait.WAGON):
        return ["column" if unit.in_laager else "laager"]
    shapes = (Formation.LINE, Formation.COLUMN) if len(unit.roles) > 1 else ()
    return [shape for shape in shapes if shape is not unit.formation]
