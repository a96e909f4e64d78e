"""Who may be shot at, charged or have a spell cast on them (W6, W19, W20)."""

from rules.core.refusals import Illegal
from rules.core.table.geometry import HAIR
from rules.core.text.words import inches, listing
from rules.warbands import ground
from rules.warbands.battle import Battle
from rules.warbands.unit import Unit

GUARDED_BELOW_HEALTH = 10
GUARD_WITHIN = 3


def may_be_guarded(unit: Unit) -> bool:
    return unit.is_warlord and unit.sheet.stats.health < GUARDED_BELOW_HEALTH


def guard(battle: Battle, attacker: Unit, target: Unit) -> Unit | None:
    """Find the friend that keeps a Warlord from being picked out by an attacker, if one does."""
    if not may_be_guarded(target):
        return None
    friends, gap = battle.on_table(target.side), attacker.bases.gap(target.bases)
    if all(attacker.bases.gap(friend.bases) >= gap - HAIR for friend in friends):
        return None
    guards = (friend for friend in friends if not friend.is_warlord)
    return next((each for each in guards if each.bases.within(GUARD_WITHIN, target.bases)), None)


def require_exposed(battle: Battle, attacker: Unit, target: Unit) -> None:
    if friend := guard(battle, attacker, target):
        raise Illegal(
            f"{target} cannot be picked out: it is within {inches(GUARD_WITHIN)} of {friend.id}, "
            f"and is not {attacker.id}'s closest enemy.",
            "W6",
        )


def require_enemy(unit: Unit, target: Unit, rule: str) -> None:
    if target.side is unit.side:
        raise Illegal(f"{target} is on {unit.id}'s own side.", rule)


def require_range(unit: Unit, target: Unit, reach: float, what: str, rule: str) -> None:
    if (gap := unit.bases.gap(target.bases)) > reach + HAIR:
        away = f"{target} is {inches(gap, reach)} from {unit.id}"
        raise Illegal(f"{away}, and {what} reaches {inches(reach)}.", rule)


def require_sight(battle: Battle, unit: Unit, target: Unit, rule: str) -> None:
    if not ground.in_sight(battle, unit.bases, target.bases):
        raise Illegal(f"{unit.id} cannot see {target}: terrain is in the way.", rule)


def require_unengaged(battle: Battle, unit: Unit, to: str) -> None:
    if enemies := battle.engaged_with(unit):
        fighting = listing(enemy.id for enemy in enemies)
        raise Illegal(f"{unit} is engaged with {fighting}, and cannot {to}.", "W19")


def require_no_retreat(unit: Unit, to: str) -> None:
    if unit.winded:
        raise Illegal(f"{unit} retreated this turn, and cannot {to}.", "W20")
