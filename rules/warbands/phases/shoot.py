"""The Shoot phase (W22, W29)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.chance.distribution import Distribution
from rules.core.game.answers import Action
from rules.core.orders import verbs
from rules.core.orders.order import Blanket
from rules.core.orders.steps import Shoot, Step
from rules.core.table.scene import Stroke
from rules.warbands import ground, victory
from rules.warbands.battle import Battle, PhaseName, Referee
from rules.warbands.computer import worth
from rules.warbands.mechanics import casualties, odds_words, shooting, strikes
from rules.warbands.mechanics.strikes import Strike
from rules.warbands.phases.ranked_orders import Choice, RankedOrders, Targeted, best_first
from rules.warbands.unit import Unit


@dataclass(frozen=True, slots=True)
class Volley(Targeted):
    """A unit shoots one target with every ranged weapon that can reach it."""

    strikes: tuple[Strike, ...]

    @property
    def damage(self) -> Distribution:
        return strikes.suffered(self.target, (strike.distribution for strike in self.strikes))

    def label(self) -> str:
        return f"Shoot {self.target}: {odds_words.average(self.target, self.damage)}"

    def declare(self, referee: Referee) -> None:
        referee.draw(Stroke.SHOT, self.unit, *self.unit.bases.nearest(self.target.bases))

    def roll(self, referee: Referee) -> None:
        damage = 0
        for strike in self.strikes:
            events, dealt = strike.roll(referee.dice)
            referee.record(*events)
            damage += dealt
        casualties.suffer(referee, self.target, damage, [self.unit])
        victory.end_if_wiped_out(referee)

    def prospects(self, battle: Battle) -> Iterator[str]:
        yield f"{self.unit} shoots {self.target}. {odds_words.losses(self.target, self.damage)}"


def aim(battle: Battle, unit: Unit, target: Unit) -> Volley:
    weapons = shooting.weapons_that_reach(battle, unit, target)
    shelter = ground.shelter(battle, target.bases)
    return Volley(unit, target, tuple(strikes.shots(unit, target, w, shelter) for w in weapons))


class ShootPhase(RankedOrders):
    name, action, verbs = PhaseName.SHOOT, Action.SHOOT, (verbs.SHOOT,)
    prompt = "Shoot, or end the phase"
    hint = "Moving costs a shooter nothing, and it may still charge."
    blanket, holding = Blanket("no shooting"), "Do not shoot"

    def has_a_choice(self, battle: Battle, unit: Unit) -> bool:
        return any(shooting.in_reach(battle, unit))

    def prepare(self, battle: Battle, unit: Unit, step: Step) -> Volley:
        assert isinstance(step, Shoot)
        return aim(battle, unit, battle.find(step.target, unit.side.enemy))

    def choices(self, battle: Battle, unit: Unit) -> list[Choice]:
        found = []
        for enemy in shooting.in_reach(battle, unit):
            volley = aim(battle, unit, enemy)
            gain = worth.harm(battle, unit, enemy, sum(strike.mean for strike in volley.strikes))
            found.append(Choice(gain, Shoot(enemy.id), volley, volley.label))
        return best_first(found)

    def if_held(self, battle: Battle, units: Sequence[Unit]) -> list[str]:
        """A shot that is given up is a caution instead, so that it can stop a plan."""
        return []

    def given_up(self, battle: Battle, units: Sequence[Unit]) -> Iterator[str]:
        return (f"{unit.id} has a shot" for unit in units if self.has_a_choice(battle, unit))
