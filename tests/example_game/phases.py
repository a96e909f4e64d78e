"""The two phases of a turn: each unit may move, and then each may shoot."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.chance.checks import Check
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Attacked, Destroyed, Moved, Wounded
from rules.core.game.answers import Action, Option
from rules.core.game.one_order_each import Act, OneOrderEach
from rules.core.game.referee import Referee
from rules.core.orders import verbs
from rules.core.orders.order import THE_REST_HOLD, Blanket, Order
from rules.core.orders.steps import GoTo, Shoot, Step
from rules.core.refusals import Illegal, if_legal
from rules.core.table.geometry import Point, furthest
from rules.core.table.scene import Stroke
from rules.core.text.words import count, inches, number, percent
from tests.example_game.battle import Battle, Unit


@dataclass
class Walk(Act[Battle]):
    unit: Unit
    to: Point

    def declare(self, referee: Referee[Battle]) -> None:
        unit, start = self.unit, self.unit.at
        unit.at = self.to
        text = f"{unit} moves {inches(start.distance_to(self.to))} to {self.to}."
        referee.record(Moved(unit=unit.id, how="move", to=self.to, facing=0, text=text))
        referee.draw(Stroke.MOVE, unit, start, self.to)


class MovePhase(OneOrderEach[Battle]):
    name, action, blanket = "move", Action.MOVE, THE_REST_HOLD
    prompt, hint = "Move {units}, or pass.", "Get in range, and stay out of the enemy's."
    verbs = (verbs.TO, verbs.TOWARD)

    def has_a_choice(self, battle: Battle, unit: Unit) -> bool:
        return True

    def prepare(self, battle: Battle, unit: Unit, step: Step) -> Walk:
        assert isinstance(step, GoTo)
        if step.facing is not None:
            raise Illegal("Units see all round, so they have no facing.", "V2")
        place = step.place
        goal = battle.find(place, unit.side.enemy).at if isinstance(place, str) else place
        heading, limit = unit.at.bearing_to(goal), min(unit.at.distance_to(goal), unit.profile.move)

        def fits(distance: float) -> bool:
            return battle.has_room(unit, unit.stance.at(unit.at.step(heading, distance)))

        return Walk(unit, unit.at.step(heading, furthest(fits, limit) or 0))

    def suggest(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        enemies = battle.army(unit.side.enemy)
        for enemy in sorted(enemies, key=lambda each: unit.stance.gap(each.stance)):
            yield Option(Action.MOVE, Order.to(unit.id, GoTo(enemy.id)), f"Head for {enemy}")


@dataclass
class Volley(Act[Battle]):
    """One description gives both the odds and the real roll, so that they cannot disagree."""

    unit: Unit
    target: Unit

    @property
    def check(self) -> Check:
        return Check(self.unit.profile.skill, "")

    @property
    def slain(self) -> Distribution:
        hits = Distribution.binomial(self.unit.models, self.check.chance)
        return hits.map(lambda hit: min(hit, self.target.models))

    @property
    def odds(self) -> str:
        return f"{number(self.slain.mean)} slain, {percent(self.slain.at_least(1))} for any"

    def declare(self, referee: Referee[Battle]) -> None:
        text = f"{self.unit} shoots {self.target}."
        referee.record(Attacked(unit=self.unit.id, target=self.target.id, how="shoot", text=text))
        referee.draw(Stroke.SHOT, self.unit, self.unit.at, self.target.at)

    def roll(self, referee: Referee[Battle]) -> None:
        unit, target = self.unit, self.target
        roll = self.check.roll(unit.models, referee.dice, unit.id, "hit", lambda n: count(n, "hit"))
        slain = min(roll.result, target.models)
        target.models -= slain
        text = f"{target} loses {count(slain, 'model')}."
        referee.record(roll, Wounded(unit=target.id, wounds=slain, slain=slain, text=text))
        if target.destroyed:
            referee.record(Destroyed(unit=target.id, models=0, text=f"{target} is destroyed."))

    def prospects(self, battle: Battle) -> list[str]:
        return [f"On average: {self.odds}."]

    def others(self) -> tuple[str, ...]:
        return (self.target.id,)


def aim(unit: Unit, target: Unit) -> Volley:
    if target.side is unit.side:
        raise Illegal(f"{target} is a friend.", "V3")
    if not unit.stance.within(unit.profile.range, target.stance):
        raise Illegal(f"{target} is out of the {inches(unit.profile.range)} range.", "V3")
    return Volley(unit, target)


class ShootPhase(OneOrderEach[Battle]):
    name, action, blanket = "shoot", Action.SHOOT, Blanket("no shooting")
    prompt, hint = "Shoot with {units}, or pass.", "Each model rolls a die, and each hit slays."
    verbs = (verbs.SHOOT,)

    def has_a_choice(self, battle: Battle, unit: Unit) -> bool:
        return any(self.suggest(battle, unit))

    def prepare(self, battle: Battle, unit: Unit, step: Step) -> Volley:
        assert isinstance(step, Shoot)
        return aim(unit, battle.find(step.target, unit.side.enemy))

    def suggest(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        for enemy in battle.army(unit.side.enemy):
            if volley := if_legal(aim, unit, enemy):
                order = Order.to(unit.id, Shoot(enemy.id))
                yield Option(Action.SHOOT, order, f"Shoot {enemy}: {volley.odds}", enemy.id)
