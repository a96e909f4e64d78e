"""Health that comes back at the end of a unit's own turn."""

from rules.core.chance.events import Healed
from rules.core.game import auras
from rules.core.loose import healing
from rules.core.special_rules.situation import Situation
from rules.core.text.words import count
from rules.warbands import ground
from rules.warbands.battle import Referee
from rules.warbands.unit import Unit
from rules.warbands.vocabulary import BuiltIn


def regenerate(referee: Referee, unit: Unit) -> None:
    """A model that returns starts no new fight. With no room for it, it stays slain."""
    battle, was = referee.battle, unit.pool
    fighting = battle.engaged_with(unit)
    room = ground.room(
        battle, unit, [e for e in battle.on_table(unit.side.enemy) if e not in fighting]
    )
    rule = Situation(unit).has(BuiltIn.REGENERATES)
    for _ in range(unit.regeneration):
        if (damage := healing.heal_one(battle, unit, unit.sheet.models, room)) is None:
            break
        unit.damage = damage
    if not (health := unit.pool.left - was.left):
        return
    returned = unit.models - was.models
    models = f": {count(returned, 'model returns', 'models return')}, making {unit.models}"
    text = f"{unit} regains {health} health ({rule}){models if returned else ''}."
    referee.record(Healed(unit=unit.id, wounds=health, returned=returned, text=text))
    auras.spread(battle)
