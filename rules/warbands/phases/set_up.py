"""What the phases before the first turn share. In each, `pass` takes the usual choice (W17)."""

from rules.core.game.answers import DryRun
from rules.core.game.either_or import EitherOr
from rules.core.game.phase import SetUpPhase
from rules.core.orders.order import Order
from rules.core.sides import Side
from rules.warbands import ground
from rules.warbands.battle import Battle, Referee


class SetUp(SetUpPhase[Battle]):
    expected: str
    """This answers an order of another phase. It may quote a `{unit}` and a `{y}` to deploy at."""

    def reminder(self, battle: Battle, side: Side) -> str:
        y = ground.zone(battle.table, side).centre.y
        return self.expected.format(unit=side.unit_id(1), y=f"{y:g}")

    def dry_run(self, battle: Battle, side: Side, order: Order) -> DryRun[Battle]:
        """Show the whole table, even if the order names a unit."""
        referee = Referee.on_a_copy(battle)
        self.carry_out(referee, side, order)
        return DryRun(referee.battle, None, [event.text for event in referee.events])


class Question(SetUp, EitherOr[Battle]):
    rule = "W17"

    def carry_out(self, referee: Referee, side: Side, order: Order) -> None:
        """Let `pass` and `hold` through, since `choose` takes them as the first answer."""
        self.choose(referee, side, order[0].step)
