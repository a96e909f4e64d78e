"""The choices of edge and of first turn. In any set-up phase, `pass` takes the usual one (W17)."""

from collections.abc import Mapping

from rules.core.chance.events import Declared
from rules.core.game.answers import DryRun
from rules.core.game.either_or import EitherOr
from rules.core.game.phase import SetUpPhase
from rules.core.orders.order import Order
from rules.core.orders.steps import Step
from rules.core.sides import Side
from rules.core.table import maps
from rules.warbands import ground
from rules.warbands.battle import Battle, PhaseName, Referee
from rules.warbands.verbs import EDGES, FIRST_TURN, GO_FIRST, GO_SECOND, KEEP_EDGE, SWAP_EDGES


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


class EdgesPhase(Question):
    """The winner of the roll-off picks an edge, on a table whose edges differ."""

    name, verbs = PhaseName.EDGES, EDGES
    prompt, hint = "Pick an edge", "Look for cover near the objectives, and room for your units."
    expected = "Pick an edge first: `keep edge` or `swap edges`."
    choices: Mapping[Step, str] = {KEEP_EDGE: "Keep this edge", SWAP_EDGES: "Take the other edge"}

    def sides(self, battle: Battle) -> tuple[Side, ...]:
        return (battle.roll_off_winner,)

    def choose(self, referee: Referee, side: Side, choice: Step) -> None:
        does = "keeps its edge"
        if choice == SWAP_EDGES:
            referee.battle.table = maps.turned(referee.battle.table)
            does = "takes the other edge, and the map is turned to suit"
        referee.record(Declared(action="edge", text=f"{side.label} {does}."))


class FirstTurnPhase(Question):
    """The loser of the roll-off chooses who goes first."""

    name, verbs = PhaseName.FIRST_TURN, FIRST_TURN
    prompt = "Choose who goes first"
    hint = (
        "It holds for every round. The first side shoots first; the second has the last word on "
        "the objectives."
    )
    expected = "Choose the order of play first: `go first` or `go second`."
    choices: Mapping[Step, str] = {GO_FIRST: "Go first", GO_SECOND: "Go second"}

    def sides(self, battle: Battle) -> tuple[Side, ...]:
        return (battle.roll_off_winner.enemy,)

    def choose(self, referee: Referee, side: Side, choice: Step) -> None:
        referee.battle.first = side.enemy if choice == GO_SECOND else side
        text = f"{referee.battle.first.label} takes the first turn of every round."
        referee.record(Declared(action="first turn", text=text))
