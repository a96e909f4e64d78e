"""The Shooting phase (K17 to K19), which ends with the tests that its losses call for (K25)."""

from collections.abc import Iterator, Sequence

from rules.classic.battle import Battle, PhaseName, Referee
from rules.classic.mechanics import missiles, odds, routs
from rules.classic.mechanics.strikes import Strike
from rules.classic.phases.turn_phase import LONGEST_NAME, Given, TurnPhase
from rules.classic.unit import Unit
from rules.classic.views.odds import average_loss, shot_line
from rules.core.game.answers import Action, Option
from rules.core.orders import verbs
from rules.core.orders.order import Blanket, Order
from rules.core.orders.steps import Shoot, Step
from rules.core.text.words import clip, percent

_WORTH_SAYING = 0.01


class ShootingPhase(TurnPhase):
    name = PhaseName.SHOOTING
    prompt = "shoot with {units}, or pass."
    hint = "Only the front rank shoots. Slay a quarter of a unit, and it may rout."
    verbs = (verbs.SHOOT,)
    action = Action.SHOOT
    blanket = Blanket("no shooting")
    pass_label, pass_report = "No more shooting", "shoots no more"

    def is_able(self, battle: Battle, unit: Unit) -> bool:
        return missiles.has_a_shot(battle, unit)

    def offers(self, battle: Battle, unit: Unit) -> list[Option]:
        shots = sorted(missiles.possible(battle, unit), key=lambda shot: -shot.wounds.mean)
        best = [_option(shot, battle.units[shot.target]) for shot in shots]
        return best + super().offers(battle, unit)

    def order_unit(self, given: Given, unit: Unit, steps: Sequence[Step]) -> None:
        match steps:
            case [Shoot(target)]:
                shot = missiles.aim(given.battle, unit, given.battle.find(target, unit.side.enemy))
                missiles.take_aim(given.referee, shot)
                given.shots.append(shot)
            case _:
                super().order_unit(given, unit, steps)

    def roll(self, given: Given) -> None:
        for shot in given.shots:
            missiles.shoot(given.referee, shot)

    def finish(self, referee: Referee) -> None:
        for unit in referee.battle.army(referee.battle.to_act.enemy):
            routs.test_after_shooting(referee, unit)

    def lines(self, before: Battle, given: Given) -> Iterator[str]:
        for shot in given.shots:
            yield from (f"{shot.title}.", shot_line(shot, given.battle.units[shot.target]))
        for unit in given.units:
            if unit.shot and unit.missile and unit.missile.slow:
                yield f"Having shot, {unit.id} has no reserve move."

    def cautions(self, before: Battle, given: Given) -> Iterator[str]:
        yield from (f"{unit.id} has a shot" for unit in self.passed_over(before, given))


def _option(shot: Strike, target: Unit) -> Option:
    label = f"Shoot {clip(str(target), LONGEST_NAME)}: about {average_loss(target, shot.wounds)}"
    if (chance := odds.routs_under_fire(shot, target)) >= _WORTH_SAYING:
        label += f", it routs {percent(chance)}"
    return Option(Action.SHOOT, Order.to(shot.unit, Shoot(target.id)), label, target.id)
