"""The sequence of play, and who wins."""

from rules.core.chance.events import Result
from rules.core.game.referee import Referee
from rules.core.game.turns import WholeArmyTurns
from rules.core.sides import Side
from tests.example_game.battle import TURNS, Battle
from tests.example_game.phases import MovePhase, ShootPhase


def score(battle: Battle, side: Side) -> int:
    fallen = (u for u in battle.units.values() if u.destroyed and u.side is side.enemy)
    return sum(unit.profile.cost for unit in fallen)


class VolleysTurns(WholeArmyTurns[Battle]):
    phases = (MovePhase(), ShootPhase())
    count, rule = TURNS, "V1"

    def take_stock(self, referee: Referee[Battle]) -> None:
        for side in Side:
            if not referee.battle.result and not referee.battle.army(side):
                referee.end(Result(winner=side.enemy, reason=f"{side.label} has no unit left"))

    def end_battle(self, referee: Referee[Battle]) -> None:
        red, blue = (score(referee.battle, side) for side in Side)
        winner = None if red == blue else Side.RED if red > blue else Side.BLUE
        referee.end(Result(winner=winner, reason=f"the score is {max(red, blue)}–{min(red, blue)}"))
