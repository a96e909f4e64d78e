"""A game's own part in adjusting a battle. `rules.play.adjusting` does the rest."""

from typing import Any, Generic

from rules.core.chance.events import Destroyed, Wounded
from rules.core.game.battle import AnyBattle
from rules.core.game.referee import Referee
from rules.core.refusals import Illegal
from rules.core.table.geometry import Block, Edge
from rules.core.text.words import count


class Adjuster(Generic[AnyBattle]):
    """A game subclasses this. No method rolls a die, and one that refuses may leave a mess.

    The defaults suit a unit that is so many `models` of one wound each, `at` a point.
    """

    changes_score = False
    """The game's score and its result count the battle's `agreed_points`."""

    def release(self, referee: Referee[AnyBattle], unit: Any) -> None:
        """Undo all that relies on a unit staying where it is, before it is moved or removed."""

    def require_free(self, battle: AnyBattle, unit: Any) -> None:
        """Refuse a unit that cannot be adjusted until some decision has been made."""

    def put(self, battle: AnyBattle, unit: Any, place: Block) -> None:
        """Give a unit this stance, or refuse if it cannot stand there."""
        others = (each for each in battle.units.values() if each.on_table and each is not unit)
        if not battle.table.holds(place) or any(place.overlaps(u.stance) for u in others):
            raise no_room(unit, place, "be off the table, or over another unit")
        unit.at = place.centre

    def against(self, battle: AnyBattle, unit: Any, enemy: Any, edge: Edge) -> Block:
        """Give the stance in which a unit would fight one side of an enemy."""
        stance: Block = unit.stance
        return stance.flush_with(enemy.stance, edge)

    def wound(self, referee: Referee[AnyBattle], unit: Any, wounds: int) -> None:
        slain = min(wounds, unit.models)
        unit.models -= slain
        text = f"{unit} loses {count(slain, 'model')}."
        referee.record(Wounded(unit=unit.id, wounds=slain, slain=slain, text=text))
        if unit.destroyed:
            self.remove(referee, unit)

    def wound_commander(self, referee: Referee[AnyBattle], unit: Any, wounds: int) -> None:
        raise Illegal(f"{unit} has no commander with wounds of their own.")

    def remove(self, referee: Referee[AnyBattle], unit: Any) -> None:
        referee.record(Destroyed(unit=unit.id, models=unit.models, text=f"{unit} is removed."))
        unit.models = 0

    def heal(self, battle: AnyBattle, unit: Any) -> bool:
        """Heal one wound, which may bring a model back, and say whether there was one to heal."""
        raise Illegal("This game has no way to heal a unit.")

    def revive(self, referee: Referee[AnyBattle], unit: Any, place: Block) -> None:
        """Bring a unit back to full strength, ready for `put` to stand it in a place."""
        raise Illegal("This game has no way to restore a unit.")

    def models(self, unit: Any) -> int:
        return int(unit.models)

    def settle(self, referee: Referee[AnyBattle]) -> None:
        """Work out what follows from a whole adjustment, beyond the turns' `take_stock`."""


def no_room(unit: Any, place: Block, because: str) -> Illegal:
    """`because` reads after "it would"."""
    return Illegal(f"{unit} cannot stand at {place.centre}: it would {because}.")
