"""Taking models off the table, and putting them back (G4, G5, G9, G10)."""

from rules.core.chance.events import Destroyed, Healed, Wounded
from rules.core.text.words import count, listing
from rules.regiments import ground
from rules.regiments.battle import Battle, Referee
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import Stat, Trait


def wound(referee: Referee, unit: Unit, wounds: int, commander_wounds: int = 0) -> None:
    if not wounds and not commander_wounds:
        return
    before = unit.copy()
    unit.take(wounds, commander_wounds)
    referee.record(
        Wounded(
            unit=unit.id,
            wounds=wounds + commander_wounds,
            slain=before.models - unit.models,
            commander_slain=before.has_commander and not unit.has_commander,
            text=f"{before}: {listing(_losses(before, unit, wounds))}.",
        )
    )
    if unit.destroyed:
        destroy(referee, unit, "is wiped out")
    else:
        unit.block = unit.block.resized(*unit.size)


def destroy(referee: Referee, unit: Unit, how: str) -> None:
    text = f"{unit} {how}." if unit.destroyed else f"{unit} {how} and is destroyed."
    referee.record(Destroyed(unit=unit.id, models=unit.models, text=text))
    unit.models = unit.wounds = 0
    unit.has_commander = unit.fleeing = False
    referee.battle.disengage(unit)


def heal(referee: Referee, unit: Unit, wounds: int) -> None:
    """Empty the pool, bring back models while there is room for them, then tend the commander."""
    before, healed = unit.copy(), 0
    while healed < wounds and heal_one(referee.battle, unit):
        healed += 1
    returned = unit.models - before.models
    back = f", and {count(returned, 'model')} {'returns' if returned == 1 else 'return'}"
    text = f"{unit} heals {count(healed, 'wound')}{back if returned else ''}."
    if not healed:
        text = f"{unit} has {'no room for another model' if unit.hurt else 'no wounds to heal'}."
    referee.record(Healed(unit=unit.id, wounds=healed, returned=returned, text=text))


def regenerate(referee: Referee, unit: Unit) -> None:
    healed = 0
    if unit.body.has(Trait.REGENERATE):
        healed, unit.wounds = unit.wounds, 0
    if unit.commander and unit.commander.has(Trait.REGENERATE):
        healed, unit.commander_wounds = healed + unit.commander_wounds, 0
    if healed:
        text = f"{unit} regenerates {count(healed, 'wound')}."
        referee.record(Healed(unit=unit.id, wounds=healed, text=text))


def heal_one(battle: Battle, unit: Unit) -> bool:
    if (healed := unit.pool.healed(1, unit.sheet.models)) != unit.pool:
        grown = unit.copy()
        grown.models = healed.models
        block = unit.block.resized(*grown.size)
        if grown.models == unit.models or ground.has_room(battle, unit, block):
            unit.models, unit.wounds, unit.block = healed.models, healed.carried, block
            return True
    if unit.has_commander and unit.commander_wounds:
        unit.commander_wounds -= 1
        return True
    return False


def _losses(before: Unit, after: Unit, wounds: int) -> list[str]:
    losses = before.pool.told(wounds)
    if commander := before.commander:
        name = commander.profile.name
        if not after.has_commander:
            losses.append(f"the {name} falls")
        elif after.commander_wounds != before.commander_wounds:
            taken = f"{after.commander_wounds} of {commander.stat(Stat.WOUNDS)} wounds"
            losses.append(f"the {name} has taken {taken}")
        if after.alone and not before.alone:
            losses.append(f"the {name} fights on alone")
    return losses
