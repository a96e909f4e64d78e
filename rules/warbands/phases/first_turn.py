"""The loser of the roll-off chooses who goes first (W17)."""

from collections.abc import Mapping

from rules.core.chance.events import Declared
from rules.core.orders.steps import Step
from rules.core.sides import Side
from rules.warbands.battle import Battle, PhaseName, Referee
from rules.warbands.phases.set_up import Question
from rules.warbands.verbs import FIRST_TURN, GO_FIRST, GO_SECOND


class FirstTurnPhase(Question):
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
