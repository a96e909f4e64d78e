"""Short lists of good legal orders, for buttons, autocomplete and self-play."""

from collections.abc import Iterator
from itertools import islice

from rules.classic import (
    charges,
    deployment,
    leadership,
    manoeuvres,
    odds,
    odds_card,
    rallying,
    shooting,
    turns,
)
from rules.classic.battle import Battle, Charge, Phase
from rules.classic.formation import RANK_FRONTAGE
from rules.classic.unit import Unit
from rules.core import battle_line
from rules.core.answers import Action, Option
from rules.core.refusals import if_legal
from rules.core.words import clip, percent

MOST_MOVES = 7
LONGEST_NAME = 28
"""A long name gives way to the odds, which are what the player chooses by."""
_LONGEST_LABEL = 80
_WORTH_SAYING = 0.01
_PASSES = {
    Phase.CHARGE: "No more charges",
    Phase.SHOOTING: "No more shooting",
    Phase.RALLYING: "Rally all the rest",
}


def for_army(battle: Battle) -> list[Option]:
    if battle.phase is Phase.ROLL_OFF:
        return [Option(Action.DEPLOY, None, "roll off", "Roll off")]
    if battle.phase is Phase.DEPLOYMENT:
        if all(unit.deployed for unit in battle.army(battle.to_act)):
            return [Option(Action.DEPLOY, None, "ready", "Ready")]
        swap = Option(Action.DEPLOY, None, "swap edges", "Take the other edge")
        auto = Option(Action.DEPLOY, None, "auto deploy", "Auto deploy")
        return [auto, swap] if deployment.may_swap(battle) else [auto]
    found = [Option(Action.PASS, None, "pass", _PASSES.get(battle.phase, "Hold all the rest"))]
    if battle.phase is Phase.CHARGE:
        return _charges(battle, turns.waiting(battle)) + found
    if battle.phase in (Phase.MOVEMENT, Phase.RESERVES) and turns.waiting(battle):
        found.append(Option(Action.MOVE, None, "all advance", "All the rest advance"))
    return found


def for_unit(battle: Battle, unit: Unit) -> list[Option]:
    if not turns.may_act(battle, unit):
        return []
    hold = Option(Action.HOLD, unit.id, "hold", "Hold")
    match battle.phase:
        case Phase.DEPLOYMENT:
            return [
                Option(Action.DEPLOY, unit.id, battle_line.steps_to(place), label)
                for label, place in deployment.suggest(battle, unit)
            ] or for_army(battle)
        case Phase.CHARGE:
            no_charge = Option(Action.HOLD, unit.id, "hold", "Do not charge")
            return [*_charges(battle, [unit]), no_charge]
        case Phase.SHOOTING:
            return [*_shots(battle, unit), hold]
        case Phase.RALLYING:
            return list(_rallies(battle, unit))
    moves = [
        Option(Action.MOVE, unit.id, move.steps, clip(move.label, _LONGEST_LABEL), move.target)
        for move in islice(manoeuvres.suggest(battle, unit), MOST_MOVES)
    ]
    if battle.phase is Phase.MOVEMENT and shooting.has_a_shot(battle, unit):
        return [Option(Action.HOLD, unit.id, "hold", "Stand still, ready to shoot"), *moves]
    return [*moves, hold]


def _charges(battle: Battle, units: list[Unit]) -> list[Option]:
    ranked = [_charge(battle, each) for unit in units for each in charges.possible(battle, unit)]
    return [option for _, option in sorted(ranked, key=lambda each: -each[0])]


def _charge(battle: Battle, charge: Charge) -> tuple[float, Option]:
    unit, target = battle.units[charge.charger], battle.units[charge.target]
    if target.fleeing:
        strike = odds.if_caught(battle, unit, target, charge.edge)
        rank, chances = 1.0, f"about {odds_card.toll(target, strike.wounds)}"
    else:
        fight = odds.if_charged(battle, unit, target, charge.edge)
        wins, routs = fight.margin(unit.side).at_least(1), fight.routs(target)
        rank = wins + routs - fight.routs(unit)
        chances = f"win {percent(wins)}, it routs {percent(routs)}"
    edge = "flank" if charge.edge.is_flank else charge.edge
    label = f"{unit.id} charge {clip(str(target), LONGEST_NAME)} ({edge}): {chances}"
    return rank, Option(Action.CHARGE, unit.id, f"charge {target.id}", label, target.id)


def _shots(battle: Battle, unit: Unit) -> Iterator[Option]:
    for shot in sorted(shooting.possible(battle, unit), key=lambda shot: -shot.wounds.mean):
        target = battle.units[shot.target]
        label = (
            f"Shoot {clip(str(target), LONGEST_NAME)}: about {odds_card.toll(target, shot.wounds)}"
        )
        if (routs := odds.routs_under_fire(shot, target)) >= _WORTH_SAYING:
            label += f", it routs {percent(routs)}"
        yield Option(Action.SHOOT, unit.id, f"shoot {target.id}", label, target.id)


def _rallies(battle: Battle, unit: Unit) -> Iterator[Option]:
    chance = percent(leadership.nerve_of(unit).chance)
    yield Option(Action.RALLY, unit.id, "rally", f"Rally, and face the enemy: {chance}")
    for width in dict.fromkeys((RANK_FRONTAGE, unit.models // 2, unit.models)):
        attempt = if_legal(rallying.plan, battle, unit, None, width)
        if attempt and RANK_FRONTAGE <= width != unit.rows[0]:
            label = f"Rally, {width} wide: {chance}"
            yield Option(Action.RALLY, unit.id, f"rally {width} wide", label)
