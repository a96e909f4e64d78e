"""How many wounds some attacks cause, where one hit may cause several (K3)."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.core.chance.checks import FACES, Amount
from rules.core.chance.dice import Dice
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Roll
from rules.core.text.words import count


@dataclass(frozen=True, slots=True)
class Damage:
    """The wounds that one unsaved hit causes."""

    amount: Amount
    """This is a number, or one die with a number added."""
    most: int
    """One hit strikes one model, so it causes no more than that model's Wounds."""

    @property
    def distribution(self) -> Distribution:
        return Distribution.die(6).map(self._wounds)

    def roll(self, hits: int, dice: Dice, unit: str) -> Roll:
        faces = tuple(dice.roll() for _ in range(hits * self.amount.dice))
        total = sum(map(self._wounds, faces)) if faces else hits * self._wounds(FACES[0])
        halved = ", each die halved" if faces and self.amount.sides == 3 else ""
        return Roll(
            unit=unit,
            purpose="damage",
            dice=faces,
            summed=True,
            basis=f"{self.amount} for each hit{halved}, {self.most} at most",
            result=total,
            expected=hits * self.distribution.mean,
            text=f"{count(total, 'wound')} in all",
        )

    def _wounds(self, face: int) -> int:
        return min(self.amount.dice * self.amount.value(face) + self.amount.plus, self.most)


def damage(amount: Amount, wounds_of_a_model: int) -> Damage | None:
    """Give the damage of a hit, or None if it is always one wound."""
    is_one = wounds_of_a_model == 1 or (not amount.dice and amount.plus == 1)
    return None if is_one else Damage(amount, wounds_of_a_model)


class Attack(NamedTuple):
    """All that the odds need to know of some dice that are alike."""

    dice: int
    chance: float
    """One die hits, wounds and is not saved with this chance."""
    damage: Damage | None


Attacks = tuple[Attack, ...]


@lru_cache(maxsize=4096)
def wounds(attacks: Attacks, models: int = 1) -> Distribution:
    """Give the wounds that are caused when so many models each make all of some attacks."""
    each = [_wounds(attack, models) for attack in attacks] or [Distribution.certain(0)]
    return sum(each[1:], each[0])


def _wounds(attack: Attack, models: int) -> Distribution:
    unsaved = Distribution.binomial(models * attack.dice, attack.chance)
    return attack.damage.distribution.repeated(unsaved) if attack.damage else unsaved
