"""Makes the changes that players have agreed on, and keeps the position legal."""

from dataclasses import dataclass, replace
from typing import Any, Generic

from rules.core.chance.dice import Dice
from rules.core.chance.events import Declared, Healed, Moved
from rules.core.game.answers import Outcome
from rules.core.game.battle import AnyBattle
from rules.core.game.referee import Referee
from rules.core.game.ruleset import Ruleset
from rules.core.orders import adjustments
from rules.core.orders.adjustments import (
    WAYS,
    Change,
    Heal,
    MoveAgainst,
    MoveBy,
    MoveTo,
    Remove,
    Restore,
    Score,
    Turn,
    Wound,
)
from rules.core.refusals import Illegal, OutOfTurn
from rules.core.sides import Side
from rules.core.table.geometry import Block
from rules.core.table.scene import Scene, Stroke
from rules.core.text.words import count, number
from rules.play import trail


@dataclass(frozen=True)
class Adjustment(Generic[AnyBattle]):
    text: str
    """These words name each unit by its id, and give the same outcome whenever they are read."""
    outcome: Outcome[AnyBattle]


def adjust(ruleset: Ruleset[AnyBattle], battle: AnyBattle, text: str) -> Adjustment[AnyBattle]:
    """Make the changes in a text, and no more. It rolls no dice and shows no secret."""
    if battle.result:
        raise OutOfTurn("The battle is over.")
    if not battle.turn:
        raise OutOfTurn("A battle can be adjusted once the armies are set up.")
    if battle.pause:
        asked = battle.pause.question.side.label
        raise OutOfTurn(f"The battle can be adjusted once {asked} has answered its question.")
    ruleset.require_measure(text)
    referee = Referee.on_a_copy(battle)
    # Standing orders are secret, so casualties are taken as they would be with none.
    referee.battle.arrows, referee.battle.standing = (), {}
    changes = [_with_ids(battle, each) for each in adjustments.parse(text)]
    for change in changes:
        _Changer(ruleset, referee).make(change)
    ruleset.adjuster.settle(referee)
    if not referee.battle.result:
        ruleset.turns.take_stock(referee)
    referee.battle.standing = battle.standing
    return Adjustment("; ".join(map(str, changes)), referee.outcome())


def play(
    ruleset: Ruleset[AnyBattle], battle: AnyBattle, text: str, dice: Dice
) -> Outcome[AnyBattle]:
    """Adjust a battle, and go on to the next real decision."""
    return ruleset.play_on(adjust(ruleset, battle, text).outcome, dice)


def scene(ruleset: Ruleset[AnyBattle], before: AnyBattle, outcome: Outcome[AnyBattle]) -> Scene:
    """Describe the board as an adjustment would leave it, for the public."""
    order = trail.Order.given_in(ruleset, before, outcome.events)
    after = trail.told(ruleset.scene(outcome.state, None), [order])
    return replace(after, phase="If it is adjusted")


def _with_ids(battle: Any, change: Change) -> Change:
    if isinstance(change, Score):
        return change
    unit = battle.lookup(change.unit)
    if isinstance(change, MoveAgainst):
        change = replace(change, enemy=battle.find(change.enemy, unit.side.enemy).id)
    return replace(change, unit=unit.id)


class _Changer:
    def __init__(self, ruleset: Ruleset[Any], referee: Referee[Any]) -> None:
        self._views, self._adjuster = ruleset.views, ruleset.adjuster
        self._referee, self._battle = referee, referee.battle

    def make(self, change: Change) -> None:
        if isinstance(change, Score):
            self._score(change)
            return
        unit = self._battle.units[change.unit]
        if not (unit.destroyed and isinstance(change, Restore)):
            self._require_shown(unit)
        turns = isinstance(change, Turn) or getattr(change, "facing", None) is not None
        if turns and not unit.faces:
            raise Illegal(f"{unit} sees all round, and has no facing to change.")
        self._adjuster.require_free(self._battle, unit)
        match change:
            case Wound():
                wound = self._adjuster.wound_commander if change.commander else self._adjuster.wound
                wound(self._referee, unit, change.wounds)
            case Remove():
                self._adjuster.remove(self._referee, unit)
            case Heal():
                self._heal(unit, change.wounds)
            case Restore():
                self._restore(unit, change)
            case _:
                self._move(unit, change)
        if unit.destroyed:
            self._adjuster.release(self._referee, unit)

    def _require_shown(self, unit: Any) -> None:
        if unit.destroyed:
            raise Illegal(f"{unit} has been destroyed. `restore {unit.id} at x,y` brings it back.")
        if unit not in self._views.shown(self._battle, None):
            raise Illegal(f"{unit} is not on the table.")

    def _move(self, unit: Any, change: MoveTo | MoveBy | MoveAgainst | Turn) -> None:
        start = unit.stance
        self._adjuster.release(self._referee, unit)
        place = self._destination(unit, change)
        self._adjuster.put(self._battle, unit, place)
        if isinstance(change, Turn):
            self._tell_place(unit, "is turned where it stands, at")
        else:
            self._referee.draw(Stroke.MOVE, unit, start.centre, unit.stance.centre)
            self._tell_place(unit, f"is moved from {start.centre} to")

    def _destination(self, unit: Any, change: MoveTo | MoveBy | MoveAgainst | Turn) -> Block:
        start: Block = unit.stance
        match change:
            case MoveTo():
                return start.at(change.at, change.facing)
            case MoveBy():
                return start.at(start.centre.step(start.facing + WAYS[change.way], change.distance))
            case Turn(way="to"):
                return start.at(start.centre, change.degrees)
            case Turn():
                return start.pivoted(change.degrees if change.way == "right" else -change.degrees)
        self._require_shown(enemy := self._battle.units[change.enemy])
        if enemy.side is unit.side:
            raise Illegal(f"A unit is put against an enemy, and {enemy} is on {unit.id}'s side.")
        edge = change.edge or enemy.stance.arc_of(start.centre)
        return self._adjuster.against(self._battle, unit, enemy, edge)

    def _tell_place(self, unit: Any, verb: str) -> None:
        stance, enemies = unit.stance, self._battle.army(unit.side.enemy)
        text = f"{unit} {verb} {stance.centre}"
        text += f", facing {number(stance.facing)}°." if unit.faces else "."
        shown = self._views.shown(self._battle, None)
        for enemy in enemies:
            if enemy in shown and self._battle.in_contact(unit, enemy):
                text += f" It is in contact with {enemy.id}."
        self._referee.record(
            Moved(unit=unit.id, how="adjust", to=stance.centre, facing=stance.facing, text=text)
        )

    def _heal(self, unit: Any, wounds: int) -> None:
        before, healed = self._adjuster.models(unit), 0
        while healed < wounds and self._adjuster.heal(self._battle, unit):
            healed += 1
        if not healed:
            raise Illegal(f"{unit} has no wound to heal, or no room for another model.")
        returned = self._adjuster.models(unit) - before
        text = f"{unit} heals {count(healed, 'wound')}"
        text += f", and goes from {before} to {before + returned} strong." if returned else "."
        self._referee.record(Healed(unit=unit.id, wounds=healed, returned=returned, text=text))

    def _restore(self, unit: Any, change: Restore) -> None:
        if unit.destroyed and not change.at:
            raise Illegal(f"Say where {unit} comes back, as in `restore {unit.id} at 20,12`.")
        forward = 0 if unit.side is Side.RED else 180
        start = Block(change.at, forward, 0, 0) if unit.destroyed and change.at else unit.stance
        place, before = (
            start.at(change.at or start.centre, change.facing),
            self._adjuster.models(unit),
        )
        self._adjuster.release(self._referee, unit)
        self._adjuster.revive(self._referee, unit, place)
        if not change.at:  # A block grows backwards, so that its front stays in any fight.
            place = place.resized(unit.stance.width, unit.stance.depth)
        self._adjuster.put(self._battle, unit, unit.stance.at(place.centre, place.facing))
        returned, text = self._adjuster.models(unit) - before, f"{unit} is back at full strength."
        self._referee.record(Healed(unit=unit.id, wounds=0, returned=returned, text=text))
        self._tell_place(unit, "stands at")

    def _score(self, change: Score) -> None:
        if not self._adjuster.changes_score:
            raise Illegal("This game has no way to change the score.")
        battle, side = self._battle, change.side
        before = self._views.score(battle, side)
        if change.points < 0 and before + change.points < 0:
            raise Illegal(f"{side.label}'s score is {number(before, 2)}, and cannot go below 0.")
        agreed = battle.agreed_points[side] + change.points
        battle.agreed_points = battle.agreed_points | {side: agreed}
        after = self._views.score(battle, side)
        text = f"{side.label}'s score goes from {number(before, 2)} to {number(after, 2)}."
        self._referee.record(Declared(action="score", text=text))
