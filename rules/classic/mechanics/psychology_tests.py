"""Rolling the tests of psychology, each at its own moment of the turn (K55 to K59)."""

from collections.abc import Mapping, Sequence

from rules.classic.battle import Battle, DeclaredCharge, Referee
from rules.classic.mechanics import charges, leadership, psychology, routs
from rules.classic.unit import Unit
from rules.core.table.geometry import HAIR

UNSETTLING_RANGE = 4
"""A unit that begins its turn this close to a routing friend tests for panic."""


def as_the_turn_begins(referee: Referee) -> bool:
    """Test the side to act for stupidity and then for panic, and say whether anybody had to."""
    battle, events = referee.battle, len(referee.events)
    due = [unit for unit in battle.army(battle.to_act) if unit.tests_due]
    for unit in filter(psychology.may_be_stupefied, due):
        if not leadership.passes(referee, unit, "stupidity", "tries to keep its wits"):
            unit.stupefied = True
            referee.note(f"{unit} is stupefied until its next turn.")
    routers = [unit for unit in due if unit.fleeing]
    panicked = []
    for unit in due:
        unit.tests_due = False
        near = (each for each in routers if unit.block.within(UNSETTLING_RANGE + HAIR, each.block))
        if (router := next(near, None)) and routs.panics(referee, unit, f"sees {router.id} flee"):
            panicked.append(unit)
    routs.rout(referee, panicked)
    return len(referee.events) > events


def urge_to_charge(battle: Battle, unit: Unit) -> DeclaredCharge | None:
    """Give the charge on the nearest hated enemy, for a unit that has declared none."""
    if unit.is_plain or any(charge.charger == unit.id for charge in battle.charges):
        return None
    hated = (enemy for enemy in battle.enemies(unit) if psychology.hates(unit, enemy))
    possible = filter(None, (charges.reaching(battle, unit, enemy) for enemy in hated))
    return min(possible, key=lambda charge: round(charge.distance, 4), default=None)


def charge_from_hatred(referee: Referee) -> None:
    """Add the charges that units make without an order."""
    battle = referee.battle
    for unit in battle.army(battle.to_act):
        if charge := urge_to_charge(battle, unit):
            why = f"hates {charge.target}, and tries to hold back"
            if not leadership.passes(referee, unit, "restrain", why):
                charges.declare(referee, unit, charge.target)


def before_charges(referee: Referee) -> None:
    """Take away the charges that fear stops."""
    battle = referee.battle
    battle.charges = tuple(charge for charge in battle.charges if _dares(referee, charge))


def alarms(battle: Battle) -> dict[DeclaredCharge, str | None]:
    """Say, before anybody moves, how each declared charge would give cause to panic."""
    units = battle.units
    return {
        each: psychology.alarm(battle, units[each.target], units[each.charger], each.edge)
        for each in battle.charges
    }


def after_charges(referee: Referee, made: Mapping[DeclaredCharge, str | None]) -> None:
    """Test each unit that a charge has reached, for fear and then for panic."""
    battle, broken = referee.battle, []
    for target in (battle.units[id] for id in dict.fromkeys(each.target for each in made)):
        chargers = [
            (battle.units[each.charger], alarm)
            for each, alarm in made.items()
            if each.target == target.id and battle.in_contact(battle.units[each.charger], target)
        ]
        feared = next((unit for unit, _ in chargers if psychology.fears(target, unit)), None)
        alarm = next((alarm for _, alarm in chargers if alarm), None)
        why = feared and f"is charged by {feared.id}, and tests for fear"
        if (why and not leadership.passes(referee, target, "fear", why)) or (
            alarm and routs.panics(referee, target, alarm)
        ):
            broken.append(target)
    routs.rout(referee, broken)


def before_blows(referee: Referee, units: Sequence[Unit]) -> None:
    for unit in filter(psychology.may_go_into_frenzy, units):
        why = "goes into a frenzy unless it passes"
        if not leadership.passes(referee, unit, "frenzy", why, psychology.frenzy_test(unit)):
            unit.frenzied = True
            referee.note(f"{unit} is frenzied.")


def _dares(referee: Referee, charge: DeclaredCharge) -> bool:
    unit, target = referee.battle.units[charge.charger], referee.battle.units[charge.target]
    if psychology.fears_to_charge(unit, target):
        why = f"needs the nerve to charge {target.id}"
        unit.cowed = not leadership.passes(referee, unit, "fear", why)
        if unit.cowed:
            referee.note(f"{unit} will not charge, and does nothing more this turn.")
    return not unit.cowed
