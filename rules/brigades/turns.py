"""The sequence of play (C4)."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from rules.brigades import victory
from rules.brigades.battle import DRY_RUN_DICE, TURNS, Battle, CommandProgress, Referee
from rules.brigades.mechanics import announcing, instructions, lasting
from rules.brigades.mechanics.instructions import Instruction
from rules.brigades.mechanics.movement import charges
from rules.brigades.phases import common
from rules.brigades.phases.character.phase import CharacterPhase
from rules.brigades.phases.combat import winner_choices
from rules.brigades.phases.combat.phase import CombatPhase
from rules.brigades.phases.command import activations, initiative
from rules.brigades.phases.command.phase import CommandPhase
from rules.brigades.phases.common import BrigadesPhase
from rules.brigades.phases.deployment.phase import Deployment
from rules.brigades.phases.shooting import free_move
from rules.brigades.phases.shooting.phase import ShootingPhase
from rules.brigades.special.spells import Spell
from rules.brigades.unit import Unit
from rules.brigades.verbs import FALL_BACK, PRESS_ON, Back, Fire
from rules.brigades.vocabulary import Until
from rules.core.game.answers import DryRun, Moment
from rules.core.game.phase import Phase
from rules.core.game.turns import WholeArmyTurns
from rules.core.orders.order import Blanket, Order
from rules.core.orders.steps import END_TURN, HOLD, Advance, Step, Use
from rules.core.refusals import Malformed, OutOfTurn
from rules.core.sides import Side

COMMAND, CHARACTER = CommandPhase(), CharacterPhase()
SHOOTING, COMBAT = ShootingPhase(), CombatPhase()
_WITH_A_DISTANCE: dict[Step, Step] = {PRESS_ON: Advance(20), FALL_BACK: Back(10)}
"""These are a winner's words. In the Command phase, they are moves that lack a distance."""


class BrigadesTurns(WholeArmyTurns[Battle]):
    set_up = (Deployment(),)
    phases = (COMMAND, CHARACTER, SHOOTING, COMBAT)
    count, rule = TURNS, "C4"

    def take_stock(self, referee: Referee) -> None:
        if referee.battle.turn:
            common.take_stock(referee)

    def end_battle(self, referee: Referee) -> None:
        victory.finish(referee, f"turn {referee.battle.turn} was the last")

    def refresh(self, battle: Battle) -> None:
        battle.stage, battle.commander = CommandProgress.START, None
        battle.aftermath, battle.pressing, battle.unattended = None, (), False
        for unit in battle.units.values():
            unit.orders, unit.volleys, unit.bespelled = 0, 1, ()
            unit.finished = unit.on_road = unit.homed = False
            unit.casts_again = None
            lasting.lapse(unit, Until.SHOOTING, Until.TURN)
        lasting.lapse_everywhere(battle, Until.NEXT_TURN)

    # Orders. The phase of a step depends on its units, as well as on its verb.

    def require_due(self, battle: Battle, side: Side, order: Order) -> None:
        now, given = self.phase(battle), instructions.read(battle, side, order)
        for each in given:
            if now is COMMAND and (move := _WITH_A_DISTANCE.get(each.step)):
                raise Malformed(f"Say how far, as in `{each.leader or side.unit_id(1)} {move}`.")
            # `hold` and `pass` suit any phase of a turn.
            due = self._phase_for(battle, each) or (now if battle.turn else COMMAND)
            if due is not now:
                raise self.wrong_phase(battle, side, due)
        assert isinstance(now, BrigadesPhase)
        now.require_ready(battle, given)

    def wrong_phase(self, battle: Battle, side: Side, due: Phase[Battle]) -> OutOfTurn:
        if not battle.turn:
            examples = f"`{side.unit_id(1)} deploy x,y` or `auto deploy`"
            return OutOfTurn(f"The armies are still deploying. Use {examples}.", self.rule)
        text = super().wrong_phase(battle, side, due).message
        text += f" The winners may {winner_choices.in_words(battle)}." if battle.aftermath else ""
        return OutOfTurn(text, self.rule)

    def dry_run(self, battle: Battle, side: Side, order: Order) -> DryRun[Battle]:
        run = super().dry_run(battle, side, order)
        if not self.phase(battle).is_ended_by(order):
            return run
        ending = self._fights_left if END_TURN in order.steps else self._if_nothing_is_left
        return replace(run, lines=chain(run.lines, ending(battle)))

    def _fights_left(self, battle: Battle) -> Iterator[str]:
        if battle.layout.engagements:
            yield "Your fights go by your standing orders."

    def _phase_for(self, battle: Battle, instruction: Instruction) -> Phase[Battle] | None:
        step, units = instruction.step, [battle.units[id] for id in instruction.units]
        won = any(COMBAT.can_act(battle, unit) for unit in units)
        if step == PRESS_ON or (won and isinstance(step, Back)):
            return COMBAT
        if isinstance(step, Use) and len(units) == 1 and units[0].sheet.announced_rules:
            named = announcing.named(battle, instruction)
            return (
                SHOOTING
                if isinstance(named, Spell) or announcing.is_for_a_spell(named)
                else COMMAND
            )
        if isinstance(step, activations.STEPS) and any(free_move.is_due(battle, u) for u in units):
            return SHOOTING
        phase = self.phase_of(step)
        all_characters = bool(units) and all(unit.is_character for unit in units)
        return CHARACTER if phase is COMMAND and all_characters else phase

    def _if_nothing_is_left(self, battle: Battle) -> Iterator[str]:
        """Warn when the end of this phase leaves nothing to do in the rest of the turn."""
        later = battle.copy()
        while self.phase(later) is not COMBAT:
            self.advance(later)
            if not self.phase(later).is_over(later):
                return
        ended = "the battle" if self.is_last_go(battle) else "your turn"
        yield f"Nothing else is left to do, so that ends {ended}."

    # Plans.

    def planned_unit(self, battle: Battle, side: Side, order: Order) -> Unit | None:
        leader = instructions.read(battle, side, order)[0].leader
        return battle.units[leader] if leader else None

    def planned_phase(
        self, battle: Battle, side: Side, unit: Unit | None, order: Order | Blanket
    ) -> Phase[Battle]:
        if isinstance(order, Blanket):
            return self.blankets[order]
        first, now = instructions.read(battle, side, order)[0], self.phase(battle)
        if phase := self._phase_for(battle, first):
            return phase
        # A `hold` or a `pass` is for this phase if it can be, and otherwise for the next move.
        units = (battle.units[id] for id in first.units)
        if side is battle.to_act and all(now.can_act(battle, each) for each in units):
            return now
        return CHARACTER if unit and unit.is_character else COMMAND

    def is_idle(self, phase: Phase[Battle], order: Order) -> bool:
        return phase is COMBAT or order[0].step in (HOLD, Fire())

    def skip_to(self, battle: Battle, side: Side, moment: Moment) -> Battle:
        battle = super().skip_to(battle, side, moment)
        if side not in self.awaited(battle):
            battle.aftermath = None
        if battle.stage is CommandProgress.START:
            battle.stage = CommandProgress.INITIATIVE
        while self.phase(battle) is COMMAND and (charge := initiative.compelled(battle)):
            charges.arrive(Referee(battle, DRY_RUN_DICE), charge)
        return battle
