"""A spell that has been aimed. The same object gives the real result and its preview."""

from dataclasses import dataclass

from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.mechanics.movement.charge_plans import ChargeMove
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.special.spells import Feat, Spell
from rules.core.text.words import listing


@dataclass(frozen=True)
class Casting:
    caster: str
    spell: Spell
    targets: tuple[str, ...] = ()
    """It affects these units, each only once a turn."""
    strikes: tuple[Strike, ...] = ()
    place: Footprint | None = None
    """The risen dead, a wizard that teleports or a unit that regains a stand would stand here."""
    host: str | None = None
    """A wizard that teleports would join this unit."""
    charge: ChargeMove | None = None

    def __str__(self) -> str:
        if self.host:
            return f"{self.spell.title} to {self.host}"
        others = listing(id for id in self.targets if id != self.caster)
        where = "in the fight of" if self.spell.does is Feat.RAISE_DEAD else "on"
        return f"{self.spell.title} {where} {others}" if others else self.spell.title
