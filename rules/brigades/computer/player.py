"""The computer player. It weighs fights and places in points, one turn ahead."""

import random

from rules.brigades.battle import Battle, PhaseName, Referee
from rules.brigades.computer import ambushes, leaders, magic
from rules.brigades.computer.general import General
from rules.brigades.computer.worth import Stakes
from rules.brigades.mechanics.fighting import volleys
from rules.brigades.mechanics.movement import charges
from rules.brigades.mechanics.movement.charge_plans import ChargeMove
from rules.brigades.phases.character.phase import ALL_FOLLOW
from rules.brigades.phases.combat import winner_choices
from rules.brigades.phases.combat.phase import FIGHTING_ON
from rules.brigades.phases.deployment.phase import AUTO_DEPLOYING
from rules.brigades.phases.shooting.phase import THE_REST_SHOOT
from rules.brigades.verbs import PRESS_ON, PURSUE, STAND
from rules.core.game.answers import Level
from rules.core.game.computer import Computer
from rules.core.orders.order import PASSING, Blanket, Order
from rules.core.sides import Side

_LEAST_WORTH = {PURSUE: -3, PRESS_ON: 10}
"""It follows up a victory only if the fight that follows is worth more than this."""


class BrigadesComputer(Computer[Battle]):
    def advise(self, battle: Battle, side: Side, level: Level, luck: random.Random) -> Order:
        match battle.phase:
            case PhaseName.DEPLOYMENT:
                return (level is Level.NORMAL and ambushes.hiding(battle, side)) or AUTO_DEPLOYING
            case PhaseName.COMMAND:
                item = magic.before_orders(battle, side)
                return item or General(battle, level, luck).next_order() or PASSING
            case PhaseName.CHARACTER:
                own = leaders.next_order(battle, side) if level is Level.NORMAL else None
                return own or ALL_FOLLOW.order
            case PhaseName.SHOOTING:
                rest = THE_REST_SHOOT.order if any(volleys.ready(battle, side)) else PASSING
                return magic.next_order(battle, side) or rest
        chooses = level is Level.NORMAL or side is not battle.to_act
        return _after_a_round(battle, side) if chooses else FIGHTING_ON.order

    def draft(
        self, battle: Battle, side: Side, level: Level, luck: random.Random
    ) -> list[Order | Blanket]:
        """Plan only what follows the orders, since each order turns on the dice of the last."""
        if battle.phase is not PhaseName.COMMAND or side is not battle.to_act:
            return []
        casts = any(character.sheet.spells for character in battle.characters(side))
        return [ALL_FOLLOW, FIGHTING_ON] if casts else [ALL_FOLLOW, THE_REST_SHOOT, FIGHTING_ON]


def _after_a_round(battle: Battle, side: Side) -> Order:
    """Follow up a win if that gains by it, counting on the other winners to come too."""
    waiting = winner_choices.undecided(battle)
    if not waiting:
        return FIGHTING_ON.order
    unit, onward = waiting[0], winner_choices.onward(battle)
    if not winner_choices.can_follow_up(battle, unit):
        return Order.to(unit.id, STAND)
    trial, ids = Referee.on_a_copy(battle), [each.id for each in waiting]
    moves = winner_choices.choose_for(trial, trial.battle.each(ids), onward, dry_run=True)
    stakes = Stakes.of(battle, side)
    engaged = [each for id in ids for each in trial.battle.layout.engagement_of(id)]
    advances = (move for move in moves if onward == PRESS_ON and isinstance(move, ChargeMove))
    seen = battle.without_standing_orders()
    shots = [shot for move in advances for shot in charges.closing_fire(seen, move)]
    gain = stakes.of_fights(trial.battle, engaged, shots) - stakes.of_fights(battle, engaged)
    keen = winner_choices.relentless(battle, unit) or gain > _LEAST_WORTH[onward]
    return Order.to(unit.id, onward if keen else STAND)
