"""One part of an activation: the steps that some units take together, turned into moves."""

from collections.abc import Sequence
from dataclasses import replace

from rules.brigades.battle import DRY_RUN_DICE, Battle, Referee
from rules.brigades.mechanics import instructions
from rules.brigades.mechanics.instructions import Instruction
from rules.brigades.mechanics.movement import charge_plans, charges, destinations, moves
from rules.brigades.mechanics.movement.charge_plans import ChargeMove
from rules.brigades.mechanics.movement.moves import March, Move, Ruling
from rules.brigades.mechanics.shape_words import Form
from rules.brigades.mechanics.table import sight
from rules.brigades.mechanics.table.shapes import apart
from rules.brigades.unit import Unit
from rules.brigades.verbs import Support
from rules.core.orders.steps import Charge, GoTo
from rules.core.refusals import if_legal


def dry_run_move(referee: Referee, move: Move) -> None:
    if isinstance(move, ChargeMove):
        charges.arrive(referee, move)
    else:
        moves.make(referee, move)


class Part:
    """What some units do in one activation. It changes the battle that it is given."""

    def __init__(self, battle: Battle, instruction: Instruction, halved: bool) -> None:
        self.referee, self.step = Referee(battle, DRY_RUN_DICE), instruction.step
        self.units = battle.each(instruction.units)
        self.goals = destinations.as_they_stand(self.units)
        self.only_formed = isinstance(self.step, Form)
        self.march = March(battle, self.units, halved)
        if isinstance(self.step, destinations.STEPS):
            self.goals = destinations.after(battle, self.goals, self.step)

    def absorbs(self, instruction: Instruction) -> bool:
        step = instruction.step
        if isinstance(step, GoTo) and self.only_formed:
            self.step, self.only_formed = step, False
            return True
        if not (isinstance(step, destinations.STEPS) and isinstance(self.step, destinations.STEPS)):
            return False
        goals = destinations.after(self.referee.battle, self.goals, step)
        if not self.march.allows(goals) and self.march.allows(self.goals):
            return False
        self.goals, self.only_formed = goals, self.only_formed and isinstance(step, Form)
        return True

    def finish(self) -> list[Move]:
        match self.step:
            case Charge(str(targets)):
                return self._charge(targets)
            case GoTo():
                planned = destinations.approach(self.march, self.goals, self.step)
            case Support():
                planned = destinations.into_support(self.march, self.step)
            case _:
                planned = self.march.plan(self.goals)
        for move in planned:
            dry_run_move(self.referee, move)
        return planned

    def _charge(self, named: str) -> list[Move]:
        """Have each unit charge once others are out of its way (F7), or else support."""
        battle = self.referee.battle
        enemy = self.units[0].side.enemy
        targets = [battle.present(name, enemy) for name in instructions.names_in(battle, named)]
        waiting = sorted(self.units, key=lambda unit: min(map(unit.gap, targets)))
        done: list[Move] = []
        unseen = [  # Only a friend that charges first can open a view (F7).
            unit.id
            for unit in waiting
            if len(waiting) > 1
            and not any(sight.sees(battle, unit, t, sight.AHEAD) for t in targets)
        ]
        while move := self._next_in(waiting, targets, first=not done):
            if move.unit in unseen:
                move = replace(move, rulings=(*move.rulings, Ruling.VIEW_CLEARED))
            dry_run_move(self.referee, move)
            done.append(move)
            waiting = [unit for unit in waiting if unit.id != move.unit]
        if not done:
            charge_plans.plan(battle, waiting[0], min(targets, key=waiting[0].gap))
        chargers = [move.unit for move in done]
        for unit in waiting:
            march = March(battle, [unit])
            tries = (if_legal(destinations.into_support, march, Support(id)) for id in chargers)
            for backing in next(filter(None, tries), ()):
                dry_run_move(self.referee, backing)
                done.append(backing)
        return done

    def _next_in(
        self, units: Sequence[Unit], targets: Sequence[Unit], first: bool
    ) -> ChargeMove | None:
        """Find the next charge. After the first, support is better than touching a corner."""
        battle = self.referee.battle
        for unit in units:
            centre = unit.footprint.centre
            nearest = sorted(targets, key=lambda t: apart(centre, t.footprint.centre))
            for target in sorted(nearest, key=lambda t: bool(battle.layout.foes_of(t.id))):
                charge = if_legal(charge_plans.plan, battle, unit, target)
                if charge and (first or Ruling.BY_A_CORNER not in charge.rulings):
                    return charge
        return None
