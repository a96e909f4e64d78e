"""Where the computer's characters go: into a fight, or near the troops with most to do."""

from collections.abc import Sequence
from itertools import product

from rules.brigades.battle import Battle, Referee
from rules.brigades.computer.outlook import Outlook
from rules.brigades.computer.troops import Brigade
from rules.brigades.computer.worth import Stakes
from rules.brigades.mechanics.movement import characters
from rules.brigades.mechanics.table.shapes import clusters
from rules.brigades.phases.character import follow_army
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.brigades.verbs import Join
from rules.core.orders.order import Order
from rules.core.orders.steps import GoTo
from rules.core.refusals import Illegal
from rules.core.sides import Side

_RISK = 0.2
"""A hero in a fight risks this share of its cost in ways that no forecast sees."""
_HOPES, _COST = 4, 0.4
"""A brigade wants orders by these multiples of its hopes and of its cost."""


def next_order(battle: Battle, side: Side) -> Order | None:
    stakes = Stakes.of(battle, side)
    free = [each for each in battle.characters(side) if characters.may_move(battle, each)]
    if order := _lead_a_fight(battle, stakes, free):
        return order
    if not battle.troops(side.enemy):
        return None
    stations = follow_army.stations(battle, side, _wants(battle, stakes))
    for character in sorted(free, key=characters.seniority):
        trial, goal = Referee.on_a_copy(battle), stations[character.id].rounded()
        try:
            characters.walk(trial, trial.battle.units[character.id], goal)
        except Illegal:
            continue
        return Order.to(character.id, GoTo(goal))
    return None


def _wants(battle: Battle, stakes: Stakes) -> dict[str, float]:
    """Say what the orders of the next turn are worth to each unit."""
    outlook, troops = Outlook.of(battle, stakes), battle.troops(stakes.side)
    wants = {unit.id: _COST * unit.sheet.cost for unit in troops}
    for units in clusters((unit for unit in troops if not battle.engaged(unit)), Unit.touches):
        brigade = Brigade(tuple(units))
        hopes = outlook.at(brigade, brigade.place).hopes if brigade.chargers else 0
        for unit in units:
            wants[unit.id] = (
                wants[unit.id] + _HOPES * hopes / len(units) if hopes else wants[unit.id] / 2
            )
    return wants


def _lead_a_fight(battle: Battle, stakes: Stakes, free: Sequence[Unit]) -> Order | None:
    """Send a hero to the fight in which its attacks gain most, against the risk of losing it."""
    choices = []
    hosts = [
        unit
        for unit in battle.troops(stakes.side)
        if battle.layout.foes_of(unit.id) and not unit.lost
    ]
    for hero, host in product((each for each in free if each.kind is Kind.HERO), hosts):
        led = battle.copy()
        led.units[hero.id].joined = host.id
        gain = stakes.of_fights(led, [host.id]) - stakes.of_fights(battle, [host.id])
        if gain > _RISK * hero.sheet.cost and characters.way_to_join(battle, hero, host, hero.pace):
            choices.append((gain, hero.id, host.id))
    _, leader, joined = max(choices, default=(0, "", ""))
    return Order.to(leader, Join(joined)) if leader else None
