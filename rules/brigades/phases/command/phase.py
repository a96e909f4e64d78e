"""Units use their initiative, and then the characters give orders until they fail."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.brigades.battle import Battle, CommandProgress, PhaseName, Referee
from rules.brigades.mechanics import announcing, instructions
from rules.brigades.mechanics.instructions import Instruction
from rules.brigades.mechanics.movement import charges
from rules.brigades.phases.command import (
    activations,
    ambush_orders,
    commanders,
    dry_run,
    initiative,
    options,
    order_rolls,
    upkeep,
)
from rules.brigades.phases.command.initiative import Evasion
from rules.brigades.phases.common import BrigadesPhase, Given, reported
from rules.brigades.unit import Unit
from rules.brigades.verbs import COMMAND_VERBS, Ambush, Evade, HomeBack
from rules.core.game.answers import Action, Commander, DryRun, Option
from rules.core.orders.order import PASSING, Blanket, Order
from rules.core.orders.steps import HOLD, Charge, Use
from rules.core.refusals import OutOfTurn, Refusal, if_legal
from rules.core.sides import Side
from rules.core.text.words import listing


class CommandPhase(BrigadesPhase):
    name = PhaseName.COMMAND
    prompt = "Give an order, or pass."
    hint = (
        "Units that touch can share an order, as in `R1 R2 advance 20`. "
        "A failed order ends that character's turn, so give the likeliest first."
    )
    verbs = COMMAND_VERBS
    action = Action.MOVE
    blanket = Blanket("the rest hold", Order.to("the rest", HOLD))

    def can_act(self, battle: Battle, unit: Unit) -> bool:
        return options.has_move(battle, unit) or ambush_orders.is_open(battle, unit)

    def can(self, battle: Battle, unit: Unit, action: Action) -> bool:
        if action is Action.CHARGE:
            return self.can_act(battle, unit) and options.can_charge(battle, unit)
        if action is Action.FLEE:
            return self.can_act(battle, unit) and bool(if_legal(initiative.evasion, battle, unit))
        return super().can(battle, unit, action)

    def waiting(self, battle: Battle, side: Side) -> list[Unit]:
        return battle.each(battle.faltering) or super().waiting(battle, side)

    def ask(self, battle: Battle, units: Sequence[str]) -> str:
        if battle.faltering:
            return f"{listing(units)} may move at half pace, or hold."
        return self.prompt

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        bearers = () if battle.commander else (u for u in battle.army(side) if u.on_table)
        items = [each for unit in bearers for each in announcing.options(unit, for_a_spell=False)]
        return [*items, Option(Action.PASS, PASSING, "End orders")]

    def offers(self, battle: Battle, unit: Unit) -> Iterable[Option]:
        return (ambush_orders.offers if unit.hidden else options.for_unit)(battle, unit)

    def next_steps(self, battle: Battle, unit: Unit, after: Order) -> list[Option]:
        try:
            return list(options.further(battle, instructions.read(battle, unit.side, after)))
        except Refusal:
            return []

    def together(self, battle: Battle, unit: Unit) -> tuple[str, ...]:
        if unit.id in battle.faltering:
            return battle.faltering
        return tuple(each.id for each in commanders.brigade_of(battle, unit))

    def companions(self, battle: Battle, units: Sequence[Unit]) -> list[Unit]:
        apart = battle.faltering or units[0].hidden
        return [] if apart else commanders.could_join(battle, units)

    def commanders(self, battle: Battle, units: Sequence[Unit]) -> list[Commander]:
        return [] if battle.faltering else options.commanders_of(battle, units)

    def group_options(self, battle: Battle, units: Sequence[Unit], by: str | None) -> list[Option]:
        able = [each.id for each in self.commanders(battle, units)]
        if len(units) == 1 and not (able or by):
            return self.unit_options(battle, units[0])
        return list(options.for_brigade(battle, units, by)) if able and by in (None, *able) else []

    def require_ready(self, battle: Battle, given: Given) -> None:
        first = given[0]
        if not isinstance(first.step, activations.STEPS):
            super().require_ready(battle, given)
        if battle.stage is CommandProgress.START:
            raise OutOfTurn("The turn has yet to begin.", "C4")
        forced = initiative.compelled(battle)
        if forced and not (first.units == (forced.unit,) and isinstance(first.step, Charge)):
            raise OutOfTurn(f"{forced.unit} must charge {forced.target} first.", "C54")

    def obey(self, referee: Referee, side: Side, given: Given) -> None:
        battle, first = referee.battle, given[0]
        if isinstance(first.step, Evade):
            initiative.evade(referee, _evasion(battle, first, first.step))
            battle.followers = ()
        elif isinstance(first.step, Ambush):
            ambush_orders.give(referee, ambush_orders.plan(battle, first))
        elif isinstance(first.step, HomeBack):
            initiative.home_back(referee, *_homing(battle, first, first.step))
            battle.followers = ()
        elif isinstance(first.step, Use):
            announcing.announce(referee, first)
        else:
            order_rolls.give(referee, activations.plan(battle, given)[0])

    def stand_down(self, battle: Battle, unit: Unit) -> None:
        if unit.is_character:
            text = f"That is for the Character phase, and this is the {self.title}. `pass` goes on."
            raise OutOfTurn(text, "C42")
        unit.finished = True
        if unit.id in battle.faltering:
            battle.faltering = ()
        battle.followers = tuple(each for each in battle.followers if each[0] != unit.id)

    def dry_obey(self, referee: Referee, side: Side, given: Given) -> DryRun[Battle]:
        battle, first = referee.battle, given[0]
        if first.step == HOLD:
            halted = list(dry_run.half_pace_lost(battle, but_for=first.units))
            run = super().dry_obey(referee, side, given)
            return run if battle.faltering else replace(run, cautions=halted)
        if isinstance(first.step, Use):
            return super().dry_obey(referee, side, given)
        if isinstance(first.step, Evade):
            evasion = _evasion(battle, first, first.step)
            initiative.evade(referee, evasion)
            return DryRun(battle, evasion.unit, reported(referee), also_shows=(evasion.enemy,))
        if isinstance(first.step, Ambush):
            return ambush_orders.preview(referee, ambush_orders.plan(battle, first))
        if isinstance(first.step, HomeBack):
            return dry_run.of_homing(battle, *_homing(battle, first, first.step))
        return dry_run.of_moves(referee, given)

    def proceed(self, referee: Referee) -> bool:
        battle = referee.battle
        if battle.stage is CommandProgress.START:
            upkeep.resolve(referee)
            battle.stage = CommandProgress.INITIATIVE
            return True
        if charge := initiative.compelled(battle):
            unit = battle.units[charge.unit]
            referee.note(f"{unit} must charge.")
            behind = charges.followers(battle, unit, on_initiative=True)
            battle.followers += tuple((id, unit.id) for id in behind)
            charges.make(referee, charge)
        return charge is not None


def _evasion(battle: Battle, instruction: Instruction, step: Evade) -> Evasion:
    unit = instruction.only_unit(battle, "R1 evade")
    enemy = battle.present(step.enemy, unit.side.enemy) if step.enemy else None
    return initiative.evasion(battle, unit, step.distance, enemy)


def _homing(battle: Battle, instruction: Instruction, step: HomeBack) -> tuple[Unit, Unit]:
    unit = instruction.only_unit(battle, "R6 home back")
    named = battle.present(step.character, unit.side) if step.character else None
    return unit, initiative.home_for(battle, unit, named)
