"""The Shooting phase (K17 to K19), which ends with the tests that its losses call for (K25)."""

from collections.abc import Iterator, Sequence

from rules.classic.battle import Battle, PhaseName, Referee
from rules.classic.mechanics import missiles, odds, routs
from rules.classic.mechanics.spells import MAGIC
from rules.classic.mechanics.strikes import Strike
from rules.classic.phases.turn_phase import LONGEST_LABEL, LONGEST_NAME, Given, TurnPhase
from rules.classic.unit import Unit
from rules.classic.verbs import USE
from rules.classic.views.odds import average_loss, shot_line
from rules.core.game.answers import Action, Option
from rules.core.game.casting import Casting
from rules.core.orders import verbs
from rules.core.orders.order import Blanket, Order
from rules.core.orders.steps import Shoot, Step, Use
from rules.core.text.words import clip, percent

_WORTH_SAYING = 0.01


class ShootingPhase(TurnPhase):
    name = PhaseName.SHOOTING
    prompt = "shoot with {units}, or pass."
    hint = "Only the front rank shoots. Slay a quarter of a unit, and it may rout."
    verbs = (verbs.SHOOT, USE)
    action = Action.SHOOT
    blanket = Blanket("no shooting")
    pass_label, pass_report = "No more shooting", "shoots no more"

    def is_able(self, battle: Battle, unit: Unit) -> bool:
        return missiles.has_a_shot(battle, unit) or any(MAGIC.possible(battle, unit))

    def can(self, battle: Battle, unit: Unit, action: Action) -> bool:
        if action is Action.ABILITY:
            return self.can_act(battle, unit) and any(MAGIC.possible(battle, unit))
        only_casts = unit.spellbook.known and not missiles.has_a_shot(battle, unit)
        return super().can(battle, unit, action) and not (only_casts and action is Action.SHOOT)

    def offers(self, battle: Battle, unit: Unit) -> list[Option]:
        shots = sorted(missiles.possible(battle, unit), key=lambda shot: -shot.wounds.mean)
        best = [_option(shot, battle.units[shot.target]) for shot in shots]
        best += map(_spell_option, MAGIC.best(battle, unit))
        return best + super().offers(battle, unit)

    def order_unit(self, given: Given, unit: Unit, steps: Sequence[Step]) -> None:
        match steps:
            case [Shoot(target)]:
                shot = missiles.aim(given.battle, unit, given.battle.find(target, unit.side.enemy))
                missiles.take_aim(given.referee, shot)
                given.shots.append(shot)
            case [Use() as step]:
                given.castings.append(casting := MAGIC.read(given.battle, unit, step))
                casting.declare(given.referee)
            case _:
                super().order_unit(given, unit, steps)

    def roll(self, given: Given) -> None:
        for shot in given.shots:
            missiles.shoot(given.referee, shot)
        for casting in given.castings:
            unit, target = casting.unit, casting.target
            if target.destroyed:
                unit.done = False
                given.referee.note(f"{target.id} has fallen already, so {unit} may choose again.")
            else:
                casting.roll(given.referee)

    def finish(self, referee: Referee) -> None:
        for unit in referee.battle.army(referee.battle.to_act.enemy):
            routs.test_after_shooting(referee, unit)

    def lines(self, before: Battle, given: Given) -> Iterator[str]:
        for shot in given.shots:
            yield from (f"{shot.title}.", shot_line(shot, given.battle.units[shot.target]))
        for casting in given.castings:
            yield from casting.prospects(given.battle)
            routs = odds.routs_under_fire(casting, casting.target) if casting.spell.hits else 0
            if routs >= _WORTH_SAYING:
                yield f"It routs: {percent(routs)}."
        for unit in given.units:
            if unit.shot and unit.missile and unit.missile.slow:
                yield f"Having shot, {unit.id} has no reserve move."

    def cautions(self, before: Battle, given: Given) -> Iterator[str]:
        for unit in self.passed_over(before, given):
            shoots = missiles.has_a_shot(before, unit)
            yield f"{unit.id} has {'a shot' if shoots else 'a spell or an ability to use'}"


def _spell_option(casting: Casting[Battle]) -> Option:
    order, label = Order.to(casting.unit.id, casting.step), clip(casting.label(), LONGEST_LABEL)
    return Option(Action.ABILITY, order, label, casting.target.id, casting.spell.name)


def _option(shot: Strike, target: Unit) -> Option:
    label = f"Shoot {clip(str(target), LONGEST_NAME)}: about {average_loss(target, shot.wounds)}"
    if (chance := odds.routs_under_fire(shot, target)) >= _WORTH_SAYING:
        label += f", {target.id} routs {percent(chance)}"
    return Option(Action.SHOOT, Order.to(shot.unit, Shoot(target.id)), label, target.id)
