"""Who fears or hates whom, and which tests that calls for (K28, K55 to K59). Nothing rolls here."""

from collections.abc import Sequence

from rules.classic import ground
from rules.classic.battle import Battle
from rules.classic.mechanics import leadership
from rules.classic.unit import Unit
from rules.classic.vocabulary import BuiltIn
from rules.core.chance.checks import Nerve
from rules.core.refusals import Illegal
from rules.core.special_rules.situation import Situation
from rules.core.table.geometry import HAIR, Edge

HATRED_BONUS = 1
"""A unit adds this to its Leadership when it is beaten by an enemy that it hates."""
OUTNUMBERING, OUTNUMBERING_BONUS = 4, 1
"""A unit with this many times the models of a routing friend adds to its test for panic."""


def fears(unit: Unit, enemy: Unit) -> bool:
    if enemy.is_plain or not (cause := Situation(enemy).has(BuiltIn.FEAR)):
        return False
    own = Situation(unit)
    is_immune = any(map(own.has, (BuiltIn.FEAR, BuiltIn.FEARLESS, BuiltIn.UNBREAKABLE)))
    return not (is_immune or unit.stupefied or cause in own.ignored)


def hates(unit: Unit, enemy: Unit) -> bool:
    if unit.is_plain:
        return False
    own = Situation(unit)
    return bool(own.has(BuiltIn.HATES_ALL)) or any(map(enemy.is_a, own.names_of(BuiltIn.HATES)))


def must_pursue(unit: Unit, router: Unit) -> bool:
    return unit.has(BuiltIn.RELENTLESS) or hates(unit, router)


def may_go_into_frenzy(unit: Unit) -> bool:
    """Say whether a unit tests for frenzy before the blows of this round."""
    return unit.charged and not (unit.is_plain or unit.frenzied) and unit.has(BuiltIn.FRENZY)


def frenzy_test(unit: Unit) -> Nerve:
    """Give the test that a frenzy must fail. A character does not make it harder to fail."""
    return leadership.nerve_of(unit, led=False)


def may_be_stupefied(unit: Unit) -> bool:
    """Say whether a unit has yet to test for stupidity in this turn."""
    is_due = unit.tests_due and not (unit.is_plain or unit.fleeing or unit.frenzied)
    return is_due and unit.has(BuiltIn.STUPIDITY)


def require_willing(unit: Unit, to: str) -> None:
    """Refuse a unit that takes no orders in this turn. `to` names what it was told to do."""
    if unit.stupefied:
        raise Illegal(f"{unit.id} is stupefied until its next turn, so it cannot {to}.", "K58")
    if unit.cowed:
        raise Illegal(f"{unit.id} was too afraid to charge, so it cannot {to} this turn.", "K55")


def fear_of_shooting(unit: Unit, target: Unit, distance: float) -> Nerve | None:
    """Give the test that a unit must pass to shoot, if it is within reach of what it fears."""
    is_afraid = fears(unit, target) and not target.fleeing and distance <= target.reach + HAIR
    return leadership.nerve_of(unit) if is_afraid else None


def dares(unit: Unit, target: Unit) -> float:
    """Give the chance that a charge which a unit has declared goes ahead."""
    return leadership.nerve_of(unit).chance if fears_to_charge(unit, target) else 1


def fears_to_charge(unit: Unit, target: Unit) -> bool:
    return not target.fleeing and fears(unit, target)


# Panic.


def may_panic(unit: Unit) -> bool:
    if unit.fleeing or unit.destroyed or unit.tested_for_panic or unit.stupefied:
        return False
    return unit.is_plain or not (unit.has(BuiltIn.CALM) or unit.has(BuiltIn.UNBREAKABLE))


def panic_test(unit: Unit, router: Unit | None = None) -> Nerve:
    is_larger = router and unit.models >= OUTNUMBERING * router.models
    return leadership.nerve_of(unit, bonuses={"far larger": OUTNUMBERING_BONUS if is_larger else 0})


def panics(unit: Unit, router: Unit | None = None) -> float:
    """Give the chance that a unit panics when it has cause to, such as the rout of a friend."""
    return 1 - panic_test(unit, router).chance if may_panic(unit) else 0


def alarm(battle: Battle, target: Unit, charger: Unit, edge: Edge) -> str | None:
    """Say how a charge that has yet to be made would give its target cause to panic, if it does."""
    if not may_panic(target):
        return None
    side = f"is charged in the {'flank' if edge.is_flank else edge}"
    if edge is not Edge.FRONT:
        if any(contact.edge is Edge.FRONT for contact in battle.contacts_of(target)):
            return f"{side} while it fights to its front"
        if ground.in_woods(battle.table, charger.block):
            return f"{side} from out of the woods"
    astride = (p for p in battle.table.pieces(*ground.OBSTACLES) if target.block.covers(p.shape))
    return next((f"is charged while it crosses a {piece.kind}" for piece in astride), None)


def stands(battle: Battle, target: Unit, charger: Unit, edge: Edge) -> float:
    """Give the chance that the target of a charge does not rout from fear or panic as it lands."""
    if target.fleeing:
        return 1
    brave = leadership.nerve_of(target).chance if fears(target, charger) else 1
    return brave * (1 - panics(target) if alarm(battle, target, charger, edge) else 1)


# Losing a round of combat. `foes` are the enemies that the unit touched as the round began.


def rout_test(unit: Unit, foes: Sequence[Unit]) -> Nerve:
    is_hated = any(hates(unit, foe) for foe in foes)
    return leadership.nerve_of(unit, bonuses={"hatred": HATRED_BONUS if is_hated else 0})


def why_it_cannot_lose(unit: Unit, foes: Sequence[Unit]) -> str | None:
    """Say why a unit routs with no test if it is beaten. The words follow the unit's name."""
    if feared := next((foe for foe in foes if fears(unit, foe)), None):
        return f"fears {feared.id}, and cannot bear being pushed back"
    if unit.unformed and not unit.has(BuiltIn.UNBREAKABLE):
        return "is unformed, and cannot bear being pushed back"
    return None


def routs_if_beaten(unit: Unit, foes: Sequence[Unit], models_left: int) -> float:
    if why_it_cannot_lose(unit, foes):
        return 1
    tests = leadership.shaken_by_losing(unit, models_left)
    return 1 - rout_test(unit, foes).chance if tests else 0
