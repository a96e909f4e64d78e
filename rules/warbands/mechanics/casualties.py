"""Damage, the models that it removes, and what their loss is worth (W24, W25, W27)."""

from collections.abc import Sequence

from rules.core.chance.checks import Nerve
from rules.core.chance.dice import Dice
from rules.core.chance.events import Declared, Destroyed, Modifier, Roll, Wounded
from rules.core.special_rules.situation import Situation
from rules.core.text.words import count
from rules.warbands import victory
from rules.warbands.battle import Battle, Quest, Referee
from rules.warbands.mechanics import strikes
from rules.warbands.profiles import Type
from rules.warbands.unit import Unit
from rules.warbands.vocabulary import Rerolled, Stat

KILLING_THE_GENERAL = "killing the general"


def suffer(
    referee: Referee, unit: Unit, damage: int, attackers: Sequence[Unit], melee: bool = False
) -> None:
    """Take some damage, and credit any quest to the `attackers` who dealt it."""
    if reaching := strikes.reaching_the_general(unit, damage):
        roll, through = strikes.magic_armor(unit).roll(reaching, referee.dice)
        referee.record(roll)
        damage -= reaching - through
    if damage:
        wound(referee, unit, damage, attackers, melee)


def wound(
    referee: Referee, unit: Unit, damage: int, attackers: Sequence[Unit], melee: bool = False
) -> None:
    """Take damage that nothing can save any more."""
    was_crippled, after = unit.crippled, unit.pool.after(damage)
    slain = unit.models - after.models
    _remove(referee.battle, unit, slain)
    unit.damage, unit.lost = after.carried, unit.lost + slain
    text = f"{unit} takes {damage} damage{_damage_words(unit, slain)}."
    if unit.models and unit.crippled and not was_crippled:
        text += " It is down to half health."
    fallen = unit.general and unit.destroyed
    referee.record(
        Wounded(unit=unit.id, wounds=damage, slain=slain, commander_slain=fallen, text=text)
    )
    if unit.destroyed:
        questing = [each for each in attackers if not each.is_fortification]
        _destroyed(referee, unit, slain, slayer=bool(questing))
        if melee and any(each.is_warlord for each in questing):
            victory.complete(referee, unit.side.enemy, Quest.CHAMPION)


def morale_test(unit: Unit) -> Nerve:
    """A die plus the losses must not exceed Bravery, so the losses come off the target."""
    bravery, losses = unit.sheet.stats.bravery, Modifier(name="losses", by=-unit.lost)
    reroll = None if unit.is_plain else Situation(unit).rerolls(Rerolled.MORALE)
    modifiers = *unit.changes_to(Stat.BRAVERY, bravery), losses
    return Nerve(bravery, f"Bravery {bravery}", modifiers, reroll, dice=1)


def fleeing(unit: Unit, face: int) -> int:
    return min(max(face - morale_test(unit).target, 0), unit.models)


def roll_morale(unit: Unit, dice: Dice) -> Roll:
    def outcome(face: int) -> str:
        models = fleeing(unit, face)
        return count(models, "model flees", "models flee") if models else "it stands firm"

    return morale_test(unit).roll(dice, unit.id, "morale", outcome)


def take_morale_test(referee: Referee, unit: Unit) -> None:
    heading = f"{unit} lost {count(unit.lost, 'model')}, and tests its Morale"
    roll = roll_morale(unit, referee.dice)
    referee.record(Declared(action="morale", unit=unit.id, text=heading), roll)
    if not (fled := fleeing(unit, roll.result)):
        return
    _remove(referee.battle, unit, fled)
    unit.damage = 0  # The wounded model is the first to go.
    text = f"{unit} is down to {count(unit.models, 'model')}."
    text = text if unit.models else f"The last of {unit.id} flees."
    referee.record(Wounded(unit=unit.id, wounds=0, slain=fled, text=text))
    if unit.destroyed:
        _destroyed(referee, unit, fled, slayer=True)


def _damage_words(unit: Unit, slain: int) -> str:
    if unit.sheet.models == 1:
        return f": {unit.pool.left} of {unit.full_health} health left" if unit.models else ""
    health, parts = unit.sheet.stats.health, []
    if slain:
        parts.append(f"{slain} slain, {unit.models} left" if unit.models else f"{slain} slain")
    if unit.damage:
        parts.append(f"one model on {health - unit.damage} of {health} health")
    return f": {'; '.join(parts)}"


def _remove(battle: Battle, unit: Unit, models: int) -> None:
    """Remove models from the back, so that losses neither break the chain nor end a fight."""
    enemies = battle.engaged_with(unit) or battle.on_table(unit.side.enemy)
    front = [spot for enemy in enemies for spot in enemy.bases.spots]
    middle = battle.middle
    unit.models -= models
    while len(unit.bases) > max(unit.models, 1):
        unit.bases = unit.bases.without(unit.bases.furthest_from(front, middle))


def _destroyed(referee: Referee, unit: Unit, models: int, slayer: bool) -> None:
    referee.record(Destroyed(unit=unit.id, models=models, text=f"{unit} is destroyed."))
    if unit.chest:
        unit.chest = False
        referee.battle.chests += (unit.bases.spots[0],)
        referee.note(f"Its chest falls at {unit.bases.spots[0]}.")
    if unit.general:
        victory.award(referee, unit.side.enemy, KILLING_THE_GENERAL)
    if slayer and unit.type in (Type.BEHEMOTH, Type.SIEGE):
        victory.complete(referee, unit.side.enemy, Quest.SLAYER)
