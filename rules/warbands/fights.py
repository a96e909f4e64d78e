"""The Fight phase: every engaged unit strikes, highest Initiative first (W26)."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.chance.events import Declared
from rules.core.game.standing_orders import StandingOrder
from rules.core.refusals import Illegal
from rules.warbands import casualties, strikes, victory
from rules.warbands.battle import Battle, Referee
from rules.warbands.strikes import Strike
from rules.warbands.unit import Unit

TARGET = StandingOrder(
    "target",
    "Engaged with several enemies",
    {
        "costliest": "strike where it destroys the most gold",
        "weakest": "strike the one with the least health",
        "general": "strike the general, if it can",
    },
    "W26",
)


@dataclass(frozen=True, slots=True)
class Aim:
    """A choice of target, for a unit that has several."""

    unit: Unit
    target: Unit
    strike: Strike

    def declare(self, referee: Referee) -> None:
        unit, target = self.unit, self.target
        unit.aim = target.id
        text = f"{unit} will strike {target}."
        referee.record(Declared(action="fight", unit=unit.id, target=target.id, text=text))


def strike(unit: Unit, target: Unit) -> Strike | None:
    return strikes.blows(unit, target, unit.sheet.melee) if unit.sheet.melee else None


def aim(battle: Battle, unit: Unit, target: Unit) -> Aim:
    if not (blows := strike(unit, target)):
        raise Illegal(f"{unit} has no melee weapon.", "W22")
    if target not in battle.engaged_with(unit):
        raise Illegal(f"{unit.id} is not engaged with {target}.", "W26")
    return Aim(unit, target, blows)


def has_a_choice(battle: Battle, unit: Unit) -> bool:
    return unit.sheet.melee is not None and len(battle.engaged_with(unit)) > 1


def pick(battle: Battle, unit: Unit, enemies: Sequence[Unit]) -> Unit:
    """The one that it was told to strike, or else the one that its standing order gives."""
    order = TARGET.of(battle.standing, unit.side, unit.id)

    def rank(enemy: Unit) -> tuple[bool, float, float]:
        wanted = {"weakest": -enemy.pool.left, "general": enemy.general}.get(order, 0)
        harm = min(blows.mean, enemy.pool.left) if (blows := strike(unit, enemy)) else 0
        return enemy.id == unit.aim, wanted, harm * enemy.sheet.cost / enemy.full_health

    return max(enemies, key=rank)


def resolve(referee: Referee) -> None:
    battle = referee.battle
    # Who may strike whom is settled first, so that losses cannot take a unit out of a fight.
    engaged = {unit.id: battle.engaged_with(unit) for unit in battle.on_table()}
    fighters = [battle.units[id] for id, enemies in engaged.items() if enemies]
    for initiative in sorted({unit.initiative for unit in fighters}, reverse=True):
        pairs = [
            (unit, pick(battle, unit, enemies))
            for unit in fighters
            if unit.initiative == initiative and unit.models
            if (enemies := [enemy for enemy in engaged[unit.id] if enemy.models])
        ]
        _strike_together(referee, pairs)
        victory.end_if_wiped_out(referee)
        if battle.result:
            return


def _strike_together(referee: Referee, pairs: Sequence[tuple[Unit, Unit]]) -> None:
    """Every strike is worked out before any is rolled, so those who fall still land theirs."""
    planned = [(unit, target, strike(unit, target), unit.models) for unit, target in pairs]
    # A kill is shared by all who wound together, so those who have quests to gain go first.
    planned.sort(key=lambda each: (not each[0].is_warlord, each[0].is_fortification))
    wounded_by: dict[str, list[Unit]] = {}
    for unit, target, blows, models in planned:
        if not blows or target.destroyed:
            continue
        (heading, *rolls), damage = blows.roll(referee.dice)
        if unit.models < models:
            heading = heading.model_copy(update={"text": f"At the same moment, {heading.text}"})
        referee.record(heading, *rolls)
        if damage:
            wounded_by.setdefault(target.id, []).append(unit)
            casualties.suffer(referee, target, damage, wounded_by[target.id], melee=True)
