"""Attacks taking effect: Shaken tokens, recorded wounds, and which bases are removed."""

from rules.core.chance.events import Destroyed, Wounded
from rules.core.game.standing_orders import StandingOrder
from rules.core.text.words import count
from rules.squads import ground, victory
from rules.squads.battle import Battle, Referee
from rules.squads.mechanics import attacks
from rules.squads.mechanics.attacks import Attack
from rules.squads.unit import Unit

CASUALTIES = StandingOrder(
    "casualties",
    "When a base is lost",
    {
        "rear": "remove the furthest from the attacker, sparing those on an objective",
        "front": "remove the nearest to the attacker",
        "exposed": "remove one that is out of cover",
    },
    "Q10",
)


def resolve(referee: Referee, attack: Attack) -> None:
    """Roll an attack, with any shot that meets it and any strike back."""
    unit, target = referee.battle.units[attack.unit], referee.battle.units[attack.target]
    if attack.met_by:
        _suffer(referee, attack.met_by)
        if unit.destroyed:
            return
        attack = attacks.blow(unit, target, charging=True)
    _suffer(referee, attack)
    if attack.how == "melee" and not target.destroyed and target.melee:
        _suffer(referee, attacks.blow(target, unit, attack.is_charge, back=True))


def _suffer(referee: Referee, attack: Attack) -> None:
    unit, target = referee.battle.units[attack.unit], referee.battle.units[attack.target]
    events, shaken, wounds = attack.roll(referee.dice)
    referee.record(*events)
    target.shaken |= shaken
    if wounds:
        wound(referee, target, wounds, unit)


def wound(referee: Referee, target: Unit, wounds: int, attacker: Unit) -> None:
    after, lost = target.pool.after(wounds), target.pool.slain(wounds)
    left = f" ({after.models} left)" if after.models else ""
    told = [f"loses {count(lost, 'base')}{left}"] if lost else []
    if after.carried:
        whose = " on its next base" if after.models > 1 else ""
        told.append(f"has taken {after.carried} of {after.each} wounds{whose}")
    text = f"{target.id} {' and '.join(told)}."
    referee.record(Wounded(unit=target.id, wounds=wounds, slain=lost, text=text))
    for _ in range(lost):
        target.bases = target.bases.without(_casualty(referee.battle, target, attacker))
    target.models, target.wounds = after.models, after.carried
    if target.destroyed:
        destroy(referee, target, f"{target} is destroyed.")


def destroy(referee: Referee, unit: Unit, text: str) -> None:
    referee.record(Destroyed(unit=unit.id, models=unit.models, text=text))
    unit.bases = Unit.muster(unit.id, unit.profile).bases
    unit.models, unit.wounds, unit.shaken = 0, 0, False
    victory.check_for_wipeout(referee)


def _casualty(battle: Battle, unit: Unit, attacker: Unit) -> int:
    """Pick the base that the unit's owner would give up. The chain is never broken."""
    choice, bases = CASUALTIES.of(battle.standing, unit.side, unit.id), unit.bases
    middle = battle.middle

    def worth(index: int) -> tuple[float, ...]:
        spot = bases.spots[index]
        # Rounding keeps floating-point error from settling a tie.
        away, tie = round(attacker.bases.distance_to(spot), 3), spot.distance_to(middle)
        if choice == "front":
            return away, tie
        reach = victory.OBJECTIVE_RADIUS + bases.radius
        holding = any(spot.distance_to(at) <= reach for at in battle.table.objectives)
        covered = choice == "exposed" and ground.in_cover(battle.table, spot)
        return covered, holding, -away, -tie

    return min(bases.removable(), key=worth)
