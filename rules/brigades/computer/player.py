"""The computer player. It weighs fights in points, and spends its orders on the likeliest."""

import random

from rules.brigades.battle import Battle, PhaseName, Referee
from rules.brigades.computer import magic, worth
from rules.brigades.computer.general import General
from rules.brigades.mechanics.fighting import volleys
from rules.brigades.mechanics.fighting.melee import Round
from rules.brigades.mechanics.movement import characters
from rules.brigades.phases.character.phase import ALL_FOLLOW
from rules.brigades.phases.combat import winner_choices
from rules.brigades.phases.combat.phase import FIGHTING_ON
from rules.brigades.phases.deployment.phase import AUTO_DEPLOYING
from rules.brigades.phases.shooting.phase import THE_REST_SHOOT
from rules.brigades.profiles import Kind
from rules.brigades.verbs import PRESS_ON, PURSUE, STAND, Join
from rules.core.game.answers import Level
from rules.core.game.computer import Computer
from rules.core.orders.order import PASSING, Blanket, Order
from rules.core.sides import Side

_LEAST_WORTH = {PURSUE: -10, PRESS_ON: 30}
"""It follows up a victory only if the next round is worth more than this."""


class BrigadesComputer(Computer[Battle]):
    def advise(self, battle: Battle, side: Side, level: Level, luck: random.Random) -> Order:
        match battle.phase:
            case PhaseName.DEPLOYMENT:
                return AUTO_DEPLOYING
            case PhaseName.COMMAND:
                item = magic.before_orders(battle, side)
                return item or General(battle, level, luck).next_order() or PASSING
            case PhaseName.CHARACTER:
                return (level is Level.NORMAL and _lead_a_fight(battle, side)) or ALL_FOLLOW.order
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


def _lead_a_fight(battle: Battle, side: Side) -> Order | None:
    """Send a hero to join a unit that is likely to live through its fight."""
    layout = battle.layout
    for hero in battle.characters(side):
        if hero.kind is not Kind.HERO or not characters.may_move(battle, hero):
            continue
        for host in sorted(battle.troops(side), key=hero.gap):
            fights = layout.foes_of(host.id) and not battle.retinue(host)
            safe = fights and worth.safe(Round.around(battle, host.id), host)
            if safe and characters.way_to_join(battle, hero, host, hero.pace):
                return Order.to(hero.id, Join(host.id))
    return None


def _after_a_round(battle: Battle, side: Side) -> Order:
    waiting = winner_choices.undecided(battle)
    if not waiting:
        return FIGHTING_ON.order
    unit, onward = waiting[0], winner_choices.onward(battle)
    if not winner_choices.can_follow_up(battle, unit):
        return Order.to(unit.id, STAND)
    trial = Referee.on_a_copy(battle)
    winner_choices.choose(trial, trial.battle.units[unit.id], onward, dry_run=True)
    value = worth.of_round(Round.around(trial.battle, unit.id), side)
    keen = winner_choices.relentless(battle, unit) or value > _LEAST_WORTH[onward]
    return Order.to(unit.id, onward if keen else STAND)
