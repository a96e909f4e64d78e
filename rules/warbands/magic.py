"""The Magic phase (W28)."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from rules.core.chance.checks import Amount, Reach
from rules.core.chance.dice import Dice
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Attacked, Declared, Healed, Roll
from rules.core.refusals import Illegal, if_legal
from rules.core.table.scene import Stroke
from rules.warbands import casualties, strikes, targets
from rules.warbands.battle import Battle, Referee
from rules.warbands.unit import WARDED, Unit

RANGE = 18
POWER = Amount(1, sides=3)
"""What Bolt deals, and what Mend restores."""


class Spell(StrEnum):
    BOLT = "Bolt"
    MEND = "Mend"
    WARD = "Ward"

    @property
    def test(self) -> Reach:
        return Reach(CASTING[self], "")


CASTING = {Spell.BOLT: 6, Spell.MEND: 6, Spell.WARD: 7}


@dataclass(frozen=True, slots=True)
class Casting:
    unit: Unit
    spell: Spell
    target: Unit

    def __str__(self) -> str:
        on = "itself" if self.target is self.unit else self.target
        return f"{self.unit} casts {self.spell} on {on}"

    @property
    def damage(self) -> Distribution:
        """What a Bolt does, counting the chance that it fails."""
        test, nothing = self.spell.test, Distribution.certain(0)
        dealt = test.totals.then(
            lambda total: POWER.distribution if test.passes(total) else nothing
        )
        return strikes.suffered(self.target, [dealt])

    def declare(self, referee: Referee) -> None:
        if self.target is not self.unit:
            referee.draw(Stroke.SPELL, self.unit, *self.unit.bases.nearest(self.target.bases))

    def roll(self, referee: Referee) -> None:
        unit, target = self.unit, self.target
        if self.spell is Spell.BOLT:
            referee.record(Attacked(unit=unit.id, target=target.id, how="spell", text=str(self)))
        else:
            referee.record(Declared(action="spell", unit=unit.id, target=target.id, text=str(self)))
        rolls, cast = attempt(self.spell, unit.id, referee.dice)
        referee.record(*rolls)
        if not cast:
            return
        match self.spell:
            case Spell.BOLT:
                casualties.suffer(referee, target, rolls[-1].result, [unit])
            case Spell.MEND:
                healed = min(rolls[-1].result, target.damage)
                target.damage -= healed
                text = f"{target} regains {healed} health."
                referee.record(Healed(unit=target.id, wounds=healed, text=text))
            case Spell.WARD:
                target.warded = True
                until = f"until {unit.side.label}'s next turn"
                referee.note(f"{target} has +{WARDED.by} Armor {until}.")


def attempt(spell: Spell, caster: str, dice: Dice) -> tuple[list[Roll], bool]:
    """Whether it is cast, and the rolls: the last is for its power, if it has any."""
    rolls = [spell.test.roll(dice, caster, "cast")]
    if (cast := spell.test.passed(rolls[0])) and spell is not Spell.WARD:
        gives = "damage" if spell is Spell.BOLT else "health"
        rolls.append(POWER.roll(dice, caster, spell.lower(), lambda power: f"{power} {gives}"))
    return rolls, cast


def prepare(battle: Battle, unit: Unit, spell: Spell, target: Unit) -> Casting:
    if not unit.sheet.wizard:
        raise Illegal(f"{unit} is not a Wizard.", "W28")
    targets.require_fresh(unit, "cast")
    if spell is Spell.BOLT:
        targets.require_enemy(unit, target, "W28")
        targets.require_exposed(battle, unit, target)
    elif target.side is not unit.side:
        raise Illegal(f"{spell} is for friends, and {target} is an enemy.", "W28")
    if spell is Spell.MEND and not target.damage:
        raise Illegal(f"{target} has no wounded model. The slain do not return.", "W28")
    if spell is Spell.WARD and target.warded:
        raise Illegal(f"{target} has a Ward already, and they do not stack.", "W28")
    targets.require_range(unit, target, RANGE, "a spell", "W28")
    targets.require_sight(battle, unit, target, "W28")
    return Casting(unit, spell, target)


def possible(battle: Battle, unit: Unit) -> Iterator[Casting]:
    for target in battle.on_table() if unit.sheet.wizard else ():
        castings = (if_legal(prepare, battle, unit, spell, target) for spell in Spell)
        yield from (casting for casting in castings if casting)
