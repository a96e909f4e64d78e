"""One unit's activation, which is its actions in the order given and then any Minimum Move."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from rules.core.chance.events import Declared, Moved
from rules.core.game.casting import Casting
from rules.core.loose.cluster import Cluster
from rules.core.orders.steps import (
    RALLY,
    Advance,
    Aim,
    Charge,
    Face,
    GoTo,
    Pivot,
    Place,
    Shoot,
    Step,
    Use,
)
from rules.core.refusals import Illegal
from rules.core.table.geometry import HAIR, Point
from rules.core.table.scene import Stroke
from rules.core.text.words import inches, listing
from rules.squads.battle import Battle, Referee
from rules.squads.mechanics import attacks, casualties, movement
from rules.squads.mechanics.attacks import Attack
from rules.squads.mechanics.movement import Line
from rules.squads.mechanics.odds import Outlook
from rules.squads.mechanics.spells import MAGIC
from rules.squads.phases.activations.actions import Move, actions_of
from rules.squads.unit import Unit
from rules.squads.verbs import Fight, Veer
from rules.squads.vocabulary import BuiltIn


@dataclass
class Activation:
    referee: Referee
    unit: Unit
    rolls: bool
    """This is False in a dry run, where attacks are described and never made."""
    outlook: Outlook | None = None
    """This holds its attack, if it makes one."""
    casting: Casting[Battle] | None = None
    actions: list[Step] = field(default_factory=list)
    line: Line = field(default_factory=Line)
    met_minimum: bool = False
    forced: bool = False
    """Its Minimum Move took it further than it was told to go."""
    veered: bool = False
    broke_away: bool = False
    """It spent its Main Action on leaving a fight."""
    _named: dict[str, Unit] = field(default_factory=dict)
    """These are the units that its moves name, as they stood at the start."""

    @classmethod
    def dry_run(cls, battle: Battle, unit: Unit, steps: Sequence[Step]) -> Self:
        """Follow some steps on a copy of the battle, without dice."""
        referee = Referee.on_a_copy(battle)
        activation = cls(referee, referee.battle.units[unit.id], rolls=False)
        activation.follow(steps)
        referee.battle.result = None  # A plan goes on past a last unit that would crash.
        return activation

    @property
    def battle(self) -> Battle:
        return self.referee.battle

    @property
    def attack(self) -> Attack | None:
        return self.outlook.attack if self.outlook else None

    @property
    def is_pinned(self) -> bool:
        """Say whether it is in a fight that only its Main Action could take it out of."""
        return bool(self.battle.engaged_with(self.unit)) and not self.unit.has(BuiltIn.SLIPS_AWAY)

    @property
    def moves(self) -> int:
        return sum(isinstance(action, Move) for action in self.actions)

    def follow(self, steps: Sequence[Step]) -> None:
        self.actions = actions_of(steps)
        self._check(steps)
        self.unit.activated = True
        if not self.actions:
            self._declare("hold", f"{self.unit} holds.")
        for action in self.actions:
            if not (self.attack or self.casting):
                self._take(action)
            elif self.rolls:
                self._take_after_dice(action)
            elif self.attack and self.attack.how == "melee" and self.is_pinned:
                self.referee.note(f"If the fight leaves {self.unit.id} unengaged, it then moves.")
            else:
                self._take(action)
        veers = (step.heading for step in steps if isinstance(step, Veer))
        self._make_minimum_move(next(veers, None))
        if self.unit.shaken and not self.battle.result and (rule := self.unit.has(BuiltIn.RALLIES)):
            self._rally(f" ({rule})")

    def _check(self, steps: Sequence[Step]) -> None:
        """Look names up now, since a shot may destroy the unit that a later step names."""
        unit = self.unit
        for step in steps:
            aims = (step.place, step.facing) if isinstance(step, GoTo) else ()
            for aim in (step.aim,) if isinstance(step, Face) else aims:
                if isinstance(aim, str):
                    self._named[aim] = self._other(aim).copy()
            movement.require_sensible(self.battle, unit, step)
            if isinstance(step, Veer) and not unit.profile.minimum_move:
                raise Illegal(f"{unit} has no Minimum Move, so it never has to veer.", "Q21")
        moves = [isinstance(action, Move) for action in self.actions]
        # Only a fight can free it before its Simple Action.
        simple = moves == [True, False] or (any(moves) and RALLY in self.actions)
        if simple and self.is_pinned:
            text = f"{unit} is engaged, so breaking away would be its Main Action."
            raise Illegal(text, "Q22")

    def _take(self, action: Step) -> None:
        match action:
            case Move():
                self._move(action)
            case Shoot(target):
                self._shoot(self._enemy(target))
            case Charge(str(target)):
                self._charge(self._enemy(target))
            case Fight(target):
                self._strike(attacks.blow(self.unit, self._opponent(target)))
            case Use():
                self._cast(MAGIC.read(self.battle, self.unit, action))
            case _:
                self._rally()

    def _take_after_dice(self, action: Step) -> None:
        """Drop a move that the dice have ruled out, since it is too late to refuse it."""
        if self.unit.destroyed or self.battle.result:
            return
        if self.is_pinned:
            self.referee.note(f"{self.unit.id} is still engaged, so it does not move.")
            return
        facing = self.unit.facing
        try:
            self._take(action)
        except Illegal:
            self.unit.facing = facing
            self.referee.note(f"{self.unit.id} has no room for the move that it was given.")

    def _move(self, move: Move) -> None:
        unit, before, faced = self.unit, self.unit.bases, self.unit.facing
        engaged, was_pinned = self.battle.engaged_with(unit), self.is_pinned
        if engaged and not move.travels:
            raise Illegal(f"{unit} is engaged, and can only turn by breaking away.", "Q22")
        for step in move.steps:
            match step:
                case Pivot(degrees):
                    self._face(unit.facing + degrees)
                case Face(aim):
                    self._face(aim)
                case Advance(distance):
                    unit.bases = movement.advance(self.battle, unit, distance)
                case GoTo(place, facing):
                    unit.bases = movement.toward(self.battle, unit, self._point(place))
                    self._face(self._default_aim(place) if facing is None else facing)
        self.broke_away |= was_pinned
        verb = "breaks away" if engaged else "moves"
        self._report(before, Stroke.MOVE, verb, turned=unit.facing != faced)

    def _default_aim(self, place: Place) -> Aim:
        """Face its next target, or else the enemy that it made for, or else the nearest."""
        for action in self.actions if not self.attack else ():
            if isinstance(action, Shoot):
                return self.unit.turned_to(self._enemy(action.target)).facing
        if isinstance(place, str) and self._named[place].side is not self.unit.side:
            return place
        enemy = self.battle.nearest_enemy(self.unit)
        return self.unit.turned_to(enemy).facing if enemy else self.unit.facing

    def _face(self, aim: Aim) -> None:
        unit = self.unit
        if isinstance(aim, str):
            aim = unit.turned_to(self._named[aim]).facing
        elif isinstance(aim, Point):
            centre = unit.bases.centre
            aim = round(centre.bearing_to(aim)) if centre.distance_to(aim) > HAIR else unit.facing
        unit.facing = aim % 360

    def _shoot(self, target: Unit) -> None:
        shot = attacks.shot(self.battle, self.unit, target)
        self.referee.draw(Stroke.SHOT, self.unit, *self.unit.bases.nearest(target.bases))
        self._strike(shot)

    def _charge(self, target: Unit) -> None:
        before, after = self.unit.bases, movement.charge(self.battle, self.unit, target)
        met_by = attacks.overwatch(self.battle, target, self.unit)
        self.unit.bases = after
        self._face(self.unit.turned_to(target).facing)
        self._report(before, Stroke.CHARGE, f"charges {target.id}, moving")
        self._strike(attacks.charge(self.unit, target, met_by))

    def _strike(self, attack: Attack) -> None:
        self.outlook = Outlook(attack, self.unit.copy(), self.battle.units[attack.target].copy())
        if self.rolls:
            casualties.resolve(self.referee, attack)
        else:
            for each in filter(None, (attack.met_by, attack)):
                self.referee.note(f"{each.title}.")

    def _cast(self, casting: Casting[Battle]) -> None:
        self.casting = casting
        casting.declare(self.referee)
        if self.rolls:
            casting.roll(self.referee)
            return
        for line in casting.prospects(self.battle):
            self.referee.note(line)

    def _rally(self, why: str = "") -> None:
        if not self.unit.shaken:
            raise Illegal(f"{self.unit} is not Shaken.", "Q26")
        self.unit.shaken = False
        self._declare("rally", f"{self.unit} rallies{why}, and is no longer Shaken.")

    def _make_minimum_move(self, veer: float | None) -> None:
        unit, before = self.unit, self.unit.bases
        distance = unit.profile.minimum_move
        if not distance or self.met_minimum or unit.destroyed or self.battle.result:
            return
        self.forced = True
        if not (forced := movement.forced_move(self.battle, unit, self.line, veer)):
            text = f"{unit} has no room for its {inches(distance)} Minimum Move, and is destroyed."
            casualties.destroy(self.referee, unit, text)
            return
        self.veered = forced[0] != unit.facing
        unit.facing, unit.bases = forced
        if max(before.travels_to(unit.bases)) < distance - HAIR:
            how = "completes its Minimum Move with another"
        else:
            how = f"{'veers for' if self.veered else 'makes'} its Minimum Move of"
        self._report(before, Stroke.MOVE, how)

    def _report(self, before: Cluster, stroke: Stroke, verb: str, turned: bool = False) -> None:
        unit, travels = self.unit, before.travels_to(self.unit.bases)
        self.line = self.line.after(before, unit.bases)
        self.met_minimum |= self.line.length >= unit.profile.minimum_move - HAIR
        at, facing = unit.bases.centre, f"facing {unit.facing:.0f}°"
        text = f"{unit} {verb} {inches(max(travels))} to {at}, {facing}."
        if max(travels) > HAIR:
            self.referee.draw(stroke, unit, before.centre, at)
        elif turned:
            text = f"{unit} turns on the spot, {facing}."
        else:
            text = f"{unit} stays at {at}, {facing}."
        how = stroke.value
        self.referee.record(Moved(unit=unit.id, how=how, to=at, facing=unit.facing, text=text))

    def _declare(self, action: str, text: str) -> None:
        self.referee.record(Declared(action=action, unit=self.unit.id, text=text))

    def _enemy(self, name: str) -> Unit:
        target = self.battle.find(name, self.unit.side.enemy)
        if target.side is self.unit.side:
            raise Illegal(f"{target} is on {self.unit.id}'s own side.", "Q19")
        return target

    def _opponent(self, name: str | None) -> Unit:
        engaged = self.battle.engaged_with(self.unit)
        target = self._enemy(name) if name else engaged[0] if len(engaged) == 1 else None
        if target and target in engaged:
            return target
        if not engaged:
            raise Illegal(f"{self.unit} is not engaged. To start a fight, `charge`.", "Q22")
        ids = listing((each.id for each in engaged), "or")
        raise Illegal(f"{self.unit} can fight only an enemy it is engaged with: say {ids}.", "Q19")

    def _other(self, name: str) -> Unit:
        other = self.battle.find(name, self.unit.side.enemy)
        if other is self.unit:
            raise Illegal(f"{other} cannot head for itself.")
        return other

    def _point(self, place: Place) -> Point:
        if isinstance(place, Point):
            return place
        return self.unit.bases.nearest_of(self._named[place].bases)
