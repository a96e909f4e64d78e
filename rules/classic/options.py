"""Short lists of good legal orders, for buttons, autocomplete and self-play."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from rules.classic import forfeits, odds_card, previews, turns
from rules.classic.battle import Battle, PhaseName
from rules.classic.mechanics import charge_odds, charges, leadership, missiles, odds
from rules.classic.mechanics.charge_odds import Onset
from rules.classic.mechanics.formation import RANK_FRONTAGE
from rules.classic.phases import deployment, rallying
from rules.classic.phases.movement import suggestions
from rules.classic.unit import Unit
from rules.classic.verbs import VERBS
from rules.core.game.answers import Action, Option
from rules.core.game.refereed import text_option
from rules.core.orders import grammar
from rules.core.ranked import battle_line
from rules.core.refusals import if_legal
from rules.core.text.words import clip, listing, percent

MOST_MOVES = 7
MOST_CHARGES = 24
"""With `pass`, a menu's worth. An army has at most 20 units, so one unit's list is never cut."""
LONGEST_NAME = 28
"""A long name gives way to the odds, which are what the player chooses by."""
_SHORTEST_NAME, _LONGEST_LABEL = 4, 80
_WORTH_SAYING = 0.01
_PASSES = {
    PhaseName.CHARGE: "No more charges",
    PhaseName.SHOOTING: "No more shooting",
    PhaseName.RALLYING: "Rally all the rest",
}


def for_army(battle: Battle) -> list[Option]:
    if battle.phase is PhaseName.ROLL_OFF:
        return [text_option(Action.DEPLOY, None, "roll off", "Roll off")]
    if battle.phase is PhaseName.DEPLOYMENT:
        if all(unit.deployed for unit in battle.army(battle.to_act)):
            return [text_option(Action.DEPLOY, None, "ready", "Ready")]
        swap = text_option(Action.DEPLOY, None, "swap edges", "Take the other edge")
        auto = text_option(Action.DEPLOY, None, "auto deploy", "Auto deploy")
        return [auto, swap] if deployment.may_swap(battle) else [auto]
    found = [text_option(Action.PASS, None, "pass", _PASSES.get(battle.phase, "Hold all the rest"))]
    if battle.phase is PhaseName.CHARGE:
        return _with_losses(battle, _charges(battle, turns.waiting(battle)) + found)
    if battle.phase in (PhaseName.MOVEMENT, PhaseName.RESERVES) and turns.waiting(battle):
        found.append(text_option(Action.MOVE, None, "all advance", "All the rest advance"))
    return found


def for_unit(battle: Battle, unit: Unit) -> list[Option]:
    if not turns.may_act(battle, unit):
        return []
    hold = text_option(Action.HOLD, unit.id, "hold", "Hold")
    match battle.phase:
        case PhaseName.DEPLOYMENT:
            return [
                text_option(Action.DEPLOY, unit.id, battle_line.steps_to(place), label)
                for label, place in deployment.suggest(battle, unit)
            ] or for_army(battle)
        case PhaseName.CHARGE:
            no_charge = text_option(Action.HOLD, unit.id, "hold", "Do not charge")
            return _with_losses(battle, [*_charges(battle, [unit]), no_charge])
        case PhaseName.SHOOTING:
            return [*_shots(battle, unit), hold]
        case PhaseName.RALLYING:
            return list(_rallies(battle, unit))
    moves = [
        text_option(Action.MOVE, unit.id, move.steps, clip(move.label, _LONGEST_LABEL), move.target)
        for move in islice(suggestions.suggest(battle, unit), MOST_MOVES)
    ]
    if battle.phase is PhaseName.MOVEMENT and missiles.has_a_shot(battle, unit):
        return [text_option(Action.HOLD, unit.id, "hold", "Stand still, ready to shoot"), *moves]
    return [*moves, hold]


def _charges(battle: Battle, units: list[Unit]) -> list[Option]:
    arrived = charge_odds.at_combat(battle)
    possible = (charge for unit in units for charge in charges.possible(battle, unit))
    onsets = [Onset(battle, charge, arrived) for charge in possible]
    return [_charge(onset) for onset in sorted(onsets, key=_promise, reverse=True)[:MOST_CHARGES]]


def _promise(onset: Onset) -> float:
    if not onset.arrives:
        return -math.inf
    if onset.target.fleeing:
        return 1
    fight, unit = onset.fight, onset.unit
    wins = fight.margin(unit.side).at_least(1)
    return round(wins + fight.routs(onset.target) - fight.routs(unit), 6)


def _charge(onset: Onset) -> Option:
    unit, target, edge = onset.unit, onset.target, onset.charge.edge
    if not onset.arrives:
        chances = "no room, and it is unformed"
    elif target.fleeing:
        strike = odds.if_caught(onset.battle, unit, target, edge)
        chances = f"about {odds_card.toll(target, strike.wounds)}"
    else:
        chances = f"win {percent(onset.fight.margin(unit.side).at_least(1))}"
        chances += f" ({percent(onset.wins_if_shot_at)} if it shoots)" if onset.volleys else ""
        routs = percent(onset.fight.routs(target))
        chances += ", likely destroyed" if onset.deadly else f", it routs {routs}"
    lead, tail = f"{unit.id} charge ", f" ({'flank' if edge.is_flank else edge}): {chances}"
    room = min(_LONGEST_LABEL - len(lead + tail), LONGEST_NAME)
    name = clip(str(target), room) if room > len(target.id) + _SHORTEST_NAME else target.id
    return text_option(Action.CHARGE, unit.id, f"charge {target.id}", lead + name + tail, target.id)


def _with_losses(battle: Battle, offered: list[Option]) -> list[Option]:
    """An order that ends the Charge phase sets the routers running, perhaps off the table."""

    def labelled(option: Option) -> Option:
        after = previews.tried(battle, grammar.parse(option.order, VERBS)).battle
        if not (lost := forfeits.run_off(after)):
            return option
        tail = f"; {listing(lost)} destroyed in flight"
        return replace(option, label=clip(option.label, _LONGEST_LABEL - len(tail)) + tail)

    routing = any(unit.fleeing for unit in battle.army(battle.to_act))
    return [*map(labelled, offered)] if routing else offered


def _shots(battle: Battle, unit: Unit) -> Iterator[Option]:
    for shot in sorted(missiles.possible(battle, unit), key=lambda shot: -shot.wounds.mean):
        target = battle.units[shot.target]
        label = (
            f"Shoot {clip(str(target), LONGEST_NAME)}: about {odds_card.toll(target, shot.wounds)}"
        )
        if (routs := odds.routs_under_fire(shot, target)) >= _WORTH_SAYING:
            label += f", it routs {percent(routs)}"
        yield text_option(Action.SHOOT, unit.id, f"shoot {target.id}", label, target.id)


def _rallies(battle: Battle, unit: Unit) -> Iterator[Option]:
    chance = percent(leadership.nerve_of(unit).chance)
    yield text_option(Action.RALLY, unit.id, "rally", f"Rally, and face the enemy: {chance}")
    for width in dict.fromkeys((RANK_FRONTAGE, unit.models // 2, unit.models)):
        attempt = if_legal(rallying.plan, battle, unit, None, width)
        if attempt and RANK_FRONTAGE <= width != unit.rows[0]:
            label = f"Rally, {width} wide: {chance}"
            yield text_option(Action.RALLY, unit.id, f"rally {width} wide", label)
