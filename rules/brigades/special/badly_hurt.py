"""A great monster that survives many hits is weaker for the rest of the battle."""

from rules.brigades.battle import Referee
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat
from rules.core.special_rules.effects import Change
from rules.core.special_rules.rule import Rule

HURT = Rule(
    name="badly hurt",
    effects=tuple(Change(change=stat, times=0.5) for stat in (Stat.ATTACKS, Stat.SHOTS, Stat.HITS)),
)


def shed_hits(referee: Referee, unit: Unit) -> None:
    """Discard the hits that an unengaged unit carries at the end of a phase (C26, C41)."""
    whole = unit.has(BuiltIn.BADLY_HURT) and HURT not in unit.injuries
    if whole and 2 * unit.hits > unit.stand_hits:
        unit.injuries += (HURT,)
        referee.note(f"{unit} is badly hurt. Its Hits and Attacks are halved from now on.")
    unit.hits, unit.shot_hits, unit.unnerving = 0, 0, ()
