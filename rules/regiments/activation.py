"""One unit's activation in the Strategic phase: a move, and abilities along the way (G8, G27).

Dice wait until the whole order is known to be legal, so a refusal never rolls any.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rules.core import orders
from rules.core.checks import Amount
from rules.core.events import Declared
from rules.core.geometry import Point, turn_between
from rules.core.orders import Aim, Place, Step
from rules.core.ranked_battle import put
from rules.core.refusals import Illegal
from rules.core.scene import Stroke
from rules.core.words import count, listing, number
from rules.regiments import abilities, casualties, ground, shooting
from rules.regiments.battle import Referee
from rules.regiments.movement import March
from rules.regiments.strikes import Strike
from rules.regiments.unit import Unit

MOVES = (orders.Advance, orders.Pivot, orders.Face, orders.GoTo)


class Activation:
    def __init__(self, referee: Referee, unit: Unit) -> None:
        self.referee = referee
        self.battle = referee.battle
        self.unit = unit
        self.march = March(self.battle, unit)
        self.unit_acted = self.commander_acted = False
        """Whether each has used its one ability."""
        self.strikes: list[Strike] = []
        """The shots and spells that are waiting for their dice."""
        self._steps: list[str] = []
        self._rolls: list[Callable[[], None]] = []

    def follow(self, steps: Sequence[Step]) -> None:
        """Make the moves and line up the abilities. Nothing is rolled yet."""
        for index, step in enumerate(steps):
            match step:
                case orders.Shoot(target):
                    self._shoot(self.battle.find(target, self.unit.side.enemy))
                case orders.Use(name, target):
                    self._use(abilities.prepare(self.battle, self.unit, name, target))
                case orders.Word("hold"):
                    pass
                case _:
                    self._move(step, last=not any(isinstance(s, MOVES) for s in steps[index + 1 :]))
        if any(isinstance(step, MOVES) for step in steps):
            self.march.finish()

    def complete(self) -> None:
        self.report_move()
        if len(self.march.path) > 1:
            self.referee.draw(Stroke.MOVE, self.unit, *self.march.path)
        if not self.referee.events and not self._rolls:
            text = f"{self.unit} holds."
            self.referee.record(Declared(action="hold", unit=self.unit.id, text=text))
        for roll in self._rolls:
            roll()
        self.battle.close_up()
        self.unit.activated = True

    def _move(self, step: Step, last: bool) -> None:
        unit, march = self.unit, self.march
        if self.battle.engaged(unit):
            raise Illegal(f"{unit.id} is engaged, so it cannot move.", "G27")
        if unit.winded:
            raise Illegal(f"{unit.id} went after a fleeing unit, and cannot move again.", "G25")
        match step:
            case orders.Advance(distance):
                self._steps.append(march.advance(distance, last))
            case orders.Pivot(degrees):
                self._steps.append(march.pivot(degrees))
            case orders.Face(aim):
                heading = self._heading(aim)(unit.block.centre)
                self._steps.append(march.pivot(turn_between(unit.block.facing, heading)))
            case orders.GoTo(place, aim):
                facing = None if aim is None else self._heading(aim)
                self._steps += march.go_to(self._point(place), facing)

    def _point(self, place: Place) -> Point:
        if isinstance(place, str):
            other = self.battle.find(place, self.unit.side.enemy)
            if other is self.unit:
                raise Illegal(f"{other.id} cannot head for itself.", "G28")
            return other.block.centre
        table = self.battle.table
        if table.margin(place) < 0:
            size = f"{number(table.width)} by {number(table.depth)}"
            raise Illegal(f"{place} is off the table, which is {size}.", "G13")
        return place

    def _heading(self, aim: Aim) -> Callable[[Point], float]:
        """The facing that an aim stands for, from any place."""
        if not isinstance(aim, Point | str):
            return lambda _: aim
        point = self._point(aim)
        return lambda start: start.bearing_to(point)

    def _shoot(self, target: Unit) -> None:
        self._line_up(partial(shooting.aim, self.battle, self.unit), target)
        self._spend(by_commander=False)
        self.referee.draw(
            Stroke.SHOT, self.unit, *ground.line_of_fire(self.battle, self.unit, target)
        )

    def _use(self, casting: abilities.Casting) -> None:
        self._spend(casting.user.is_commander)
        self.report_move()
        abilities.cast(self.referee, casting)
        for target in casting.targets:
            self._line_up(casting.strike, target)
            if casting.ability.heals:
                self._rolls.append(partial(self._heal, target, Amount.parse(casting.ability.heals)))

    def _spend(self, by_commander: bool) -> None:
        if by_commander and self.commander_acted:
            raise Illegal("A commander uses one ability in an activation.", "G8")
        if not by_commander and self.unit_acted:
            raise Illegal("A unit uses one ability in an activation, and a shot is one.", "G27")
        self.commander_acted |= by_commander
        self.unit_acted |= not by_commander

    def _line_up(self, attack: Callable[[Unit], Strike | None], target: Unit) -> None:
        """A second attack may find that the first has left a commander alone (G10)."""
        if strike := attack(target):
            at_risk = self.strikes and target.has_commander
            if_alone = attack(replace(target, models=0)) if at_risk else None
            self.strikes.append(strike)
            self._rolls.append(partial(self._strike, strike, if_alone or strike))

    def _strike(self, strike: Strike, if_alone: Strike) -> None:
        target = self.battle.units[strike.target]
        if not target.destroyed:
            events, wounds = (if_alone if target.alone else strike).roll(self.referee.dice)
            self.referee.record(*events)
            casualties.wound(self.referee, target, wounds)

    def _heal(self, target: Unit, amount: Amount) -> None:
        roll = amount.roll(self.referee.dice, self.unit.id, "heal", lambda n: count(n, "wound"))
        self.referee.record(roll)
        casualties.heal(self.referee, target, roll.result)

    def report_move(self) -> None:
        steps, self._steps = [step for step in self._steps if step], []
        if steps:
            self.referee.record(
                put(self.unit, self.unit.block, "move", f"{self.unit} {listing(steps)}.")
            )
