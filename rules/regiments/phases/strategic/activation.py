"""One unit's activation in the Strategic phase: a move, and abilities along the way (G8, G27).

Dice wait until the whole order is known to be legal, so a refusal never rolls any.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rules.core.chance.checks import Amount
from rules.core.chance.events import Declared
from rules.core.game import auras
from rules.core.orders.steps import Advance, Aim, Face, GoTo, Pivot, Place, Shoot, Step, Use, Word
from rules.core.ranked.battle import put
from rules.core.refusals import Illegal, if_legal
from rules.core.table.geometry import Point
from rules.core.table.scene import Stroke
from rules.core.text.words import count, listing, number
from rules.regiments import ground
from rules.regiments.battle import Battle, Referee
from rules.regiments.mechanics import abilities, casualties, discipline, shooting
from rules.regiments.mechanics.movement import Mover
from rules.regiments.mechanics.strikes import Strike
from rules.regiments.unit import Fighter, Unit


@dataclass(frozen=True)
class Attack:
    strike: Strike
    if_alone: Strike
    """This is rolled instead if an earlier attack has left a commander alone (G10)."""

    @classmethod
    def on(cls, target: Unit, aim: Callable[[Unit], Strike]) -> "Attack":
        strike = aim(target)
        return cls(strike, aim(replace(target, models=0)) if target.has_commander else strike)


class Activation:
    """A new activation has made its moves and lined up its attacks, and has rolled nothing."""

    def __init__(self, referee: Referee, unit: Unit, steps: Sequence[Step]) -> None:
        self.referee = referee
        self.battle = referee.battle
        self.unit = unit
        self.mover = Mover(self.battle, unit)
        self.free = unit.fighters
        """These fighters have not yet spent their one ability."""
        self.attacks: list[list[Strike]] = []
        """These are the strikes of each shot and spell, which are waiting for their dice."""
        self._joining: tuple[Fighter, Attack] | None = None
        """A commander joins its retinue's shot, unless a later step has other work for it."""
        self._steps: list[str] = []
        self._rolls: list[Callable[[], None]] = []
        self._follow(steps)

    @classmethod
    def on_a_copy(cls, battle: Battle, unit: Unit, steps: Sequence[Step]) -> "Activation":
        referee = Referee.on_a_copy(battle)
        return cls(referee, referee.battle.units[unit.id], steps)

    @property
    def free_shooters(self) -> list[Fighter]:
        return [fighter for fighter in self.free if fighter.profile.weapon]

    def declare(self) -> None:
        """Spend the activation, and report the part of it that needs no dice."""
        self.unit.activated = True
        self._report(self._take_steps())
        if len(self.mover.path) > 1:
            self.referee.draw(Stroke.MOVE, self.unit, *self.mover.path)
        if not self.referee.events and not self._rolls:
            text = f"{self.unit} holds."
            self.referee.record(Declared(action="hold", unit=self.unit.id, text=text))

    def complete(self) -> None:
        """Roll the dice. Any steps that the unit took after attacking are reported after them."""
        later = self._take_steps() if self._rolls else []
        self.declare()
        for roll in self._rolls:
            roll()
        self._report(later)
        self.battle.close_up()

    def _follow(self, steps: Sequence[Step]) -> None:
        for index, step in enumerate(steps):
            match step:
                case Shoot(target):
                    self._shoot(self.battle.find(target, self.unit.side.enemy))
                case Use(name, target):
                    self._use(name, target)
                case Word("hold"):
                    pass
                case _:
                    self._move(step, last=not any(each.moves for each in steps[index + 1 :]))
        if any(step.moves for step in steps):
            self.mover.finish()
        if self._joining and self._joining[0] in self.free:
            self._line_up(self._joining[1])

    def _move(self, step: Step, last: bool) -> None:
        unit, mover = self.unit, self.mover
        if self.battle.engaged(unit):
            raise Illegal(f"{unit.id} is engaged, so it cannot move.", "G27")
        if unit.winded:
            raise Illegal(f"{unit.id} went after a fleeing unit, and cannot move again.", "G25")
        match step:
            case Advance(distance):
                self._steps.append(mover.advance(distance, last))
            case Pivot(degrees):
                self._steps.append(mover.pivot(degrees))
            case Face(aim):
                heading = self._heading(aim)(unit.block.centre)
                self._steps.append(mover.pivot(mover.turn_to(heading)))
            case GoTo(place, aim):
                facing = None if aim is None else self._heading(aim)
                self._steps += mover.go_to(self._point(place), facing)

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
        """Give a function that finds, from any place, the facing that an aim stands for."""
        if not isinstance(aim, Point | str):
            return lambda _: aim
        point = self._point(aim)
        return lambda start: start.bearing_to(point)

    def _shoot(self, target: Unit) -> None:
        """Line up a shot by everyone who is armed, free and in range."""
        battle, unit = self.battle, self.unit
        if self._steps:  # It may have moved into an aura, or out of one.
            auras.spread(battle)
        armed = self._free_among(unit.shooters or [unit.body])
        able = [each for each in armed if if_legal(shooting.aim, battle, each, target)]
        # If nobody is able, aiming with the first gives the refusal.
        first, *others = able or armed
        self._spend(first)
        self._line_up(Attack.on(target, partial(shooting.aim, battle, first)))
        for other in others:
            self._joining = other, Attack.on(target, partial(shooting.aim, battle, other))
        self.referee.draw(Stroke.SHOT, unit, *ground.line_of_fire(battle, unit, target))

    def _use(self, name: str, target_name: str | None) -> None:
        ability, owners = abilities.lookup(self.unit, name)
        users = self._free_among([each for each in owners if each.uses_left(ability)] or owners)
        casting = abilities.prepare(self.battle, users[0], ability, target_name)
        self._spend(casting.user)
        abilities.cast(self.referee, casting)
        for target in casting.targets:
            if ability.hits:
                self._line_up(Attack.on(target, casting.strike))
            if ability.heals:
                self._rolls.append(partial(self._heal, target, Amount.parse(ability.heals)))
            if ability.rallies:  # It turns about, so it waits until this unit has finished moving.
                self._rolls.append(partial(self._rally, target))

    def _free_among(self, fighters: list[Fighter]) -> list[Fighter]:
        """List the fighters that have their one ability left, or refuse if none has."""
        if free := [fighter for fighter in fighters if fighter in self.free]:
            return free
        if fighters[0].is_commander:
            raise Illegal("A commander uses one ability in an activation, and a shot is one.", "G8")
        raise Illegal("A unit uses one ability in an activation, and a shot is one.", "G27")

    def _spend(self, fighter: Fighter) -> None:
        self._report(self._take_steps())
        self.free.remove(fighter)
        self.attacks.append([])

    def _line_up(self, attack: Attack) -> None:
        self.attacks[-1].append(attack.strike)
        self._rolls.append(partial(self._strike, attack))

    def _strike(self, attack: Attack) -> None:
        target = self.battle.units[attack.strike.target]
        if not target.destroyed:
            strike = attack.if_alone if target.alone else attack.strike
            events, wounds = strike.roll(self.referee.dice)
            self.referee.record(*events)
            casualties.wound(self.referee, target, wounds)

    def _heal(self, target: Unit, amount: Amount) -> None:
        roll = amount.roll(self.referee.dice, self.unit.id, "heal", lambda n: count(n, "wound"))
        self.referee.record(roll)
        casualties.heal(self.referee, target, roll.result)

    def _rally(self, target: Unit) -> None:
        if target.fleeing:
            discipline.stop_fleeing(self.referee, target)

    def _take_steps(self) -> list[str]:
        """Give the steps that have yet to be reported."""
        steps, self._steps = [step for step in self._steps if step], []
        return steps

    def _report(self, steps: Sequence[str]) -> None:
        if steps:
            self.referee.record(
                put(self.unit, self.unit.block, "move", f"{self.unit} {listing(steps)}.")
            )
