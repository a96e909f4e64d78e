"""The Morale phase, and the scoring that ends a turn (W27, W30 to W33)."""

from rules.core.chance.events import PhaseBegan
from rules.core.game.phase import Phase
from rules.warbands import victory
from rules.warbands.battle import Battle, PhaseName, Referee
from rules.warbands.mechanics import casualties, regeneration


class MoralePhase(Phase[Battle]):
    name, automatic = PhaseName.MORALE, True
    prompt, hint = "Morale is being tested", "Units that lost models this turn may lose more."

    def finish(self, referee: Referee) -> None:
        battle = referee.battle
        for unit in battle.on_table():
            if unit.lost and not unit.fearless:
                casualties.take_morale_test(referee, unit)
        victory.end_if_wiped_out(referee)
        if battle.result:
            return
        _heading(referee, f"End of {battle.to_act.label}'s turn")
        for unit in battle.on_table(battle.to_act):
            if unit.regeneration:
                regeneration.regenerate(referee, unit)
        victory.end_turn(referee)
        if battle.to_act is not battle.first:
            _heading(referee, f"End of round {battle.turn}")
            victory.end_round(referee)


def _heading(referee: Referee, text: str) -> None:
    referee.record(PhaseBegan(turn=referee.battle.turn, phase="end", text=text))
