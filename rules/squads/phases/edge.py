"""The Second player's choice of table edge (Q16)."""

from collections.abc import Mapping

from rules.core.chance.events import Declared
from rules.core.game.either_or import EitherOr
from rules.core.orders.steps import Step
from rules.core.sides import Side
from rules.core.table import maps
from rules.squads.battle import Battle, PhaseName, Referee
from rules.squads.verbs import KEEP_EDGE, SWAP_EDGES


class Edge(EitherOr[Battle]):
    name, title, rule = PhaseName.EDGE, "Choice of edge", "Q16"
    prompt = "Keep your edge of the table, or swap"
    hint = "Red always plays from the bottom. If you swap, the map is turned round."
    choices: Mapping[Step, str] = {KEEP_EDGE: "Keep this edge", SWAP_EDGES: "Swap edges"}

    def choose(self, referee: Referee, side: Side, choice: Step) -> None:
        told = "keeps the edge shown"
        if choice == SWAP_EDGES:
            referee.battle.table = maps.turned(referee.battle.table)
            told = "takes the other edge, so the map is turned round"
        referee.record(Declared(action="edge", text=f"{side.label} {told}."))

    def is_over(self, battle: Battle) -> bool:
        return maps.is_symmetric(battle.table)

    def finish(self, referee: Referee) -> None:
        if maps.is_symmetric(referee.battle.table):
            referee.note("The table is the same from both edges, so there is none to pick.")
