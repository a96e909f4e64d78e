"""Which shot to take, and which spell or ability to spend, from where a unit stands."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.core.orders.steps import Shoot, Use
from rules.core.refusals import if_legal
from rules.regiments.computer import spell_worth
from rules.regiments.computer.situation import Situation
from rules.regiments.mechanics import abilities, shooting
from rules.regiments.unit import Fighter


@dataclass(frozen=True)
class Choice:
    step: Shoot | Use
    by_commander: bool
    worth: float
    adds_up: bool = True
    """Doing it twice does twice as much. A second rally or lasting effect would be wasted."""

    @property
    def is_shot(self) -> bool:
        return isinstance(self.step, Shoot)


def choices(situation: Situation, users: Iterable[Fighter]) -> Iterator[Choice]:
    """List what is worth doing for some of a unit's fighters."""
    for user in users:
        yield from _shot(situation, user)
        for casting in abilities.possible(situation.battle, [user]):
            ability = casting.ability
            gain = sum(spell_worth.gain(situation, user, ability, each) for each in casting.targets)
            gain -= spell_worth.cost(situation, user, ability)
            if gain > 0 and not situation.overlooks():
                yield Choice(casting.step, user.is_commander, gain, bool(ability.hits))


def _shot(situation: Situation, shooter: Fighter) -> Iterator[Choice]:
    """Find the best shot. Sight is slow to check, so that stops at the first legal target."""
    for harm, target in situation.volleys(shooter):
        if situation.hesitates():
            continue
        if if_legal(shooting.aim, situation.battle, shooter, target):
            yield Choice(Shoot(target.id), shooter.is_commander, harm)
            return
