"""The winner of the roll-off picks an edge, on a table whose edges differ (W17)."""

from collections.abc import Mapping

from rules.core.chance.events import Declared
from rules.core.orders.steps import Step
from rules.core.sides import Side
from rules.core.table import maps
from rules.warbands.battle import Battle, PhaseName, Referee
from rules.warbands.phases.set_up import Question
from rules.warbands.verbs import EDGES, KEEP_EDGE, SWAP_EDGES


class EdgesPhase(Question):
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
