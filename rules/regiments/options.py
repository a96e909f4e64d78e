"""Short lists of good legal orders, for buttons, autocomplete and self-play."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from itertools import islice
from operator import add

from rules.core import battle_line
from rules.core.answers import Action, Option
from rules.core.checks import Amount
from rules.core.geometry import Edge
from rules.core.refusals import if_legal
from rules.core.sides import Side
from rules.core.words import clip, number, percent
from rules.regiments import (
    abilities,
    charges,
    describe,
    discipline,
    manoeuvres,
    odds,
    placings,
    shooting,
    turns,
)
from rules.regiments.activation import Activation
from rules.regiments.battle import Battle, DeclaredCharge, Phase
from rules.regiments.effects import Trait
from rules.regiments.foresight import rehearse
from rules.regiments.profiles import Targets
from rules.regiments.strikes import Strike
from rules.regiments.unit import Unit

MOST_MOVES = 6
LONGEST_MOVE = 70
LONGEST_LABEL = 80

Ranked = tuple[float, Option]
_BEST, _FLIGHT, _WORST = 2.0, -0.5, -1.0
"""Ranks, on the scale of a fight's: the chances to win and to rout, less that of being routed."""


def options(battle: Battle, side: Side, unit_name: str | None, after: str) -> list[Option]:
    if side not in turns.awaited(battle):
        return []
    unit = battle.find(unit_name, side) if unit_name else None
    if unit and unit.side is not side:
        return []
    if battle.phase is Phase.DEPLOYMENT:
        return _places(battle, unit) if unit else _deployment(battle, side)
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


def _places(battle: Battle, unit: Unit) -> list[Option]:
    return [
        Option(Action.DEPLOY, unit.id, battle_line.steps_to(place), label)
        for label, place in islice(placings.suggest(battle, unit), MOST_MOVES)
    ]


def _reactions(battle: Battle, unit: Unit) -> list[Option]:
    charge = battle.charges_on(unit)[0]
    charger = battle.units[charge.charger]
    found: list[Ranked] = []
    if counter := if_legal(charges.plan_counter, battle, unit):
        met = replace(battle, charges=(*battle.charges, counter))
        rank, chances = _chances(odds.if_charged(met, unit, charger, Edge.FRONT), unit, charger)
        steps, label = f"charge {charger.id}", f"Counter-charge: {chances}"
        found.append((rank, Option(Action.CHARGE, unit.id, steps, label, charger.id)))
    if unit.fleeing:
        # A standing order to hold was not meant for a unit that would be destroyed by it.
        found.append((_WORST, Option(Action.PASS, unit.id, "hold", "Be caught")))
    else:
        rank, chances = _chances(odds.if_charged(battle, charger, unit, charge.edge), unit, charger)
        found.append((rank, Option(Action.HOLD, unit.id, "hold", f"Hold: {chances}")))
    if if_legal(charges.plan_flight, battle, unit):
        label = f"Flee: {percent(discipline.nerve(unit).chance)} to rally"
        found.append((_FLIGHT, Option(Action.FLEE, unit.id, "flee", label)))
    return _best_first(found)


def _charges(battle: Battle, units: list[Unit]) -> list[Option]:
    possible = (charge for unit in units for charge in charges.possible(battle, unit))
    return _best_first(_charge(battle, charge) for charge in possible)


def _charge(battle: Battle, charge: DeclaredCharge) -> Ranked:
    unit, target = battle.units[charge.charger], battle.units[charge.target]
    if target.fleeing:
        rank, chances = _BEST, "destroyed if caught"
    else:
        rank, chances = _chances(odds.if_charged(battle, unit, target, charge.edge), unit, target)
    edge = "flank" if charge.edge.is_flank else charge.edge
    label = _fit(f"{unit.id} charge {target}", f" ({edge}): {chances}")
    return rank, Option(Action.CHARGE, unit.id, f"charge {target.id}", label, target.id)


def _chances(fight: odds.Fight, unit: Unit, enemy: Unit) -> tuple[float, str]:
    """A unit's prospects in a round, as a rank and in words."""
    wins = fight.margin(unit.side).at_least(1)
    routed = {each.id: fight.breaks(each) + fight.wiped_out(each) for each in fight.units}
    if enemy.body.has(Trait.CRUMBLE):
        fate = f"{enemy.id} never breaks"
    else:
        fate = f"{enemy.id} breaks {percent(routed[enemy.id])}"
    return wins + routed[enemy.id] - routed[unit.id], f"win {percent(wins)}, {fate}"


def _activations(battle: Battle, unit: Unit, after: str) -> list[Option]:
    if unit.fleeing:
        label = f"Try to rally: {percent(discipline.nerve(unit).chance)}"
        return [Option(Action.RALLY, unit.id, "rally", label)]
    so_far = if_legal(rehearse, battle, unit, after)
    if not so_far:
        return []
    moves = [
        Option(Action.MOVE, unit.id, move.steps, _fit(move.label, "", LONGEST_MOVE), move.target)
        for move in islice(manoeuvres.suggest(battle, so_far, after), MOST_MOVES)
    ]
    found = [*moves, *_best_first(_shots(so_far)), *_best_first(_abilities(so_far))]
    return found if after else [*found, Option(Action.HOLD, unit.id, "hold", "Hold")]


def _shots(so_far: Activation) -> Iterator[Ranked]:
    battle, unit = so_far.battle, so_far.unit
    for shot in [] if so_far.unit_acted else shooting.possible(battle, unit):
        wounds, harm = _harm([shot])
        label = _fit(f"Shoot {battle.units[shot.target]}", f": {harm}")
        yield wounds, Option(Action.SHOOT, unit.id, f"shoot {shot.target}", label, shot.target)


def _abilities(so_far: Activation) -> Iterator[Ranked]:
    unit = so_far.unit.id
    for casting in abilities.possible(so_far.battle, so_far.unit):
        if so_far.commander_acted if casting.user.is_commander else so_far.unit_acted:
            continue
        name, (rank, effect) = casting.ability.name, _effect(so_far.battle, casting)
        steps, title, target = f"use {name}", name, None
        if casting.ability.targets in (Targets.FRIEND, Targets.ENEMY):
            target = casting.targets[0].id
            steps, title = f"{steps} on {target}", f"{name} on {casting.targets[0]}"
        yield rank, Option(Action.ABILITY, unit, steps, _fit(title, f": {effect}"), target, name)


def _effect(battle: Battle, casting: abilities.Casting) -> tuple[float, str]:
    """Harm ranks by its wounds. Anything else is of most use to a unit in a fight."""
    ability = casting.ability
    if strikes := [strike for each in casting.targets if (strike := casting.strike(each))]:
        return _harm(strikes)
    rank = float(any(battle.engaged(target) for target in casting.targets))
    if ability.heals:
        return rank, f"heals {Amount.parse(ability.heals)}"
    return rank, ability.grants or describe.effects(ability)


def _harm(strikes: list[Strike]) -> tuple[float, str]:
    wounds = reduce(add, (strike.wounds for strike in strikes))
    average = number(wounds.mean)
    return wounds.mean, (
        f"about {average} wound{'s' * (average != '1')}, {percent(wounds.at_least(1))} for any"
    )


def _best_first(ranked: Iterable[Ranked]) -> list[Option]:
    return [option for _, option in sorted(ranked, key=lambda each: -each[0])]


def _fit(title: str, detail: str, limit: int = LONGEST_LABEL) -> str:
    """A long name gives way to the odds, which are what the player chooses by."""
    room = max(limit - len(detail), limit // 3)
    return clip(clip(title, room) + detail, limit)
