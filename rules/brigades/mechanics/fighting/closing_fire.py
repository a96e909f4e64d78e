"""The shots that meet a charge (C27, F8)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.brigades.battle import Battle
from rules.brigades.mechanics import standing_orders
from rules.brigades.mechanics.fighting import strikes, volleys
from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.mechanics.movement.moves import Move
from rules.brigades.mechanics.table import cover, shapes, sight
from rules.brigades.mechanics.table.pathfinding import length
from rules.brigades.special import breath, misfires
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, When
from rules.core.table import routes
from rules.core.table.geometry import Block

_GLIMPSES = (0.25, 0.5, 0.75)
"""The target of a charge looks for a shot at these fractions of the way."""


def at_charger(battle: Battle, unit: Unit, charger: Unit, move: Move) -> Iterator[Strike]:
    """Aim a unit's shots at a charge that is about to be made."""
    if battle.wish(standing_orders.CHARGERS, unit) == "hold":
        return
    shoots = volleys.guns(unit) and not unit.has(BuiltIn.NO_SHOTS_AT_CHARGES)
    if shoots and (firing := _with_sight(battle, unit, charger, move)):
        yield _strike(battle, unit, charger, firing)
    if (beast := breath.of(unit)) and (firing := _with_sight(battle, beast, charger, move)):
        yield _strike(battle, beast, charger, firing[:1])


def _with_sight(battle: Battle, unit: Unit, charger: Unit, move: Move) -> list[tuple[Block, int]]:
    layout = battle.layout
    busy = {contact.stand for contact in layout.contacts_of(unit.id)}
    gaze = replace(volleys.gaze_of(unit), ignoring=charger.id)
    glimpses = _glimpses(charger, move)

    def has_sight(stand: Block) -> bool:
        met = any(shapes.frontage(stand, end) > shapes.TRUE for end in move.footprint.stands)
        in_range = (each for each in glimpses if stand.within(unit.shooting_range, each))
        return met or any(
            sight.stand_sees(layout, unit.id, stand, charger.id, g, gaze) for g in in_range
        )

    return [(s, dice) for s, dice in volleys.guns(unit) if s not in busy and has_sight(s)]


def _strike(battle: Battle, unit: Unit, charger: Unit, firing: list[tuple[Block, int]]) -> Strike:
    attack = Situation(unit, charger, (When.SHOOTING, When.AT_A_CHARGE), battle.land, distance=0)
    dice = sum(volleys.dice_for(unit, attack, shots) for _, shots in firing)
    moving = cover.granted(Situation(charger, unit, attack.facts, battle.land))
    hit, save = strikes.to_hit(attack, moving), strikes.save_against(attack, charger)
    title = f"{unit} shoots at the charging {charger.id}: {misfires.dice_in_words(unit, dice)}"
    strike = Strike(unit.id, charger.id, "shoot", title, dice, hit, save, firing[0][0])
    return misfires.with_risks(unit, strike, at_a_charge=True)


def _glimpses(charger: Unit, move: Move) -> list[Block]:
    """List where each stand of a charger starts, ends, and is on its way."""
    on_the_way = [
        start.at(routes.follow(path, length(path) * share)[0][-1])
        for start, path in zip(charger.stands, move.paths, strict=True)
        for share in _GLIMPSES
    ]
    return [*charger.stands, *move.footprint.stands, *on_the_way]
