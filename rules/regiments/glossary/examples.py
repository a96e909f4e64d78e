"""Worked examples. The rules work them out, so they cannot go out of date."""

from rules.core.ranked.contacts import Contact
from rules.core.table.geometry import Edge, Point
from rules.core.table.terrain import Table
from rules.core.text.words import count, inches, listing
from rules.regiments import victory
from rules.regiments.armies.catalogue import catalogue
from rules.regiments.battle import Battle
from rules.regiments.mechanics import combat_score, discipline, melee, shooting
from rules.regiments.mechanics.movement import Mover
from rules.regiments.mechanics.strikes import HitDice, Strike
from rules.regiments.profiles import Sheet, Stats
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import Stat

_SOLDIER = Stats(skill=3, power=3, defense=4, attacks=1, wounds=1, discipline=7)


def worked() -> dict[str, str]:
    """Give each example by its name, as in `{example[ranks]}`."""
    examples = (ranks, pool, test, pivot, volley, dice, charge, halberd, poison, score, worth)
    return {example.__name__: f"Example: {example()}" for example in examples}


def ranks() -> str:
    units = [_infantry(models=models) for models in (20, 18, 17, 3, 2)]
    counts = listing(f"{unit.models} models have {count(unit.ranks, 'rank')}" for unit in units)
    return f"{units[0].sheet.width} wide, {counts}."


def pool() -> str:
    each, carried, taken = 3, 2, 5
    unit = _infantry(wounds=each)
    unit.take(carried + taken)
    return (
        f"models with Wounds {each} have {carried} in the pool and take {taken} more. The unit "
        f"loses {count(unit.sheet.models - unit.models, 'model')}, and the pool is {unit.wounds}."
    )


def test() -> str:
    unit, margin = _infantry(), 5
    nerve = discipline.nerve(unit, margin)
    return (
        f"a unit with Discipline {nerve.base} and {unit.ranks} ranks loses a fight by {margin}. "
        f"It needs {nerve.target} or less, a {nerve.chance:.0%} chance. If Fearless, it needs "
        f"{discipline.nerve(_infantry('Fearless'), margin).target} or less."
    )


def pivot() -> str:
    unit = _infantry()
    mover = Mover(_battle(unit), unit)
    costs = listing(f"{turn}° costs {inches(mover.pivot_cost(turn))}" for turn in (45, 90, 180))
    return f"with Move {unit.move}, {costs}."


def volley() -> str:
    archers, bow = _infantry(models=15), catalogue().weapons["Longbow"]
    shooters = sum(archers.rows[: shooting.SHOOTING_RANKS])
    near, far = (
        _handful(shooting.volley(archers.body, archers.body, bow, shooters, long, cover=False))
        for long in (False, True)
    )
    return (
        f"{archers.models} archers, {archers.sheet.width} wide, with Skill {_SOLDIER.skill}, roll "
        f"{near.dice} dice. They hit on {near.check.target}+, or {far.check.target}+ at long range."
    )


def dice() -> str:
    spears = _infantry("Spear and Shield", models=18, width=6)
    standing, flanked = (_handful(_blows(spears, edge)).dice for edge in (Edge.FRONT, Edge.LEFT))
    spears.charged = True
    return (
        f"{spears.models} spearmen, {spears.sheet.width} wide, with Attacks {_SOLDIER.attacks}, "
        f"roll {standing} dice to the front, or {_handful(_blows(spears)).dice} in a round that "
        f"they charged. To a flank they roll {flanked}."
    )


def charge() -> str:
    unit = _infantry("Greatweapon")
    later = _blows(unit).save.target
    unit.charged = True
    return (
        f"troops with Power {_SOLDIER.power} and Greatweapons charge Defense {_SOLDIER.defense}. "
        f"They strike at Power {unit.body.in_melee().stat(Stat.POWER)}, saved on "
        f"{_blows(unit).save.target}+. Next round their hits are saved on {later}+."
    )


def halberd() -> str:
    defense = 6
    pierced, usual = (
        _blows(unit, defense=defense).save.target for unit in (_infantry("Halberd"), _infantry())
    )
    return f"Power {_SOLDIER.power} against Defense {defense} is saved on {pierced}+, not {usual}+."


def poison() -> str:
    poisoned, usual = (
        _blows(unit, defense=_SOLDIER.power).save
        for unit in (_infantry("Poisoned Attacks"), _infantry())
    )
    return (
        f"a hit that is saved on {usual.target}+ wounds {1 - poisoned.chance:.0%} of the time, "
        f"not {1 - usual.chance:.0%}."
    )


def score() -> str:
    unit, wounds = _infantry("War Banner"), 3
    parts = combat_score.bonuses(unit, [Contact(unit.id, Edge.FRONT, "B1", Edge.LEFT)])
    return (
        f"a unit of {unit.ranks} ranks with a War Banner hits a flank and causes {wounds} wounds. "
        f"It scores {wounds + sum(part.by for part in parts)}: wounds {wounds}, "
        f"{listing(f'{part.name} {part.by}' for part in parts)}."
    )


def worth() -> str:
    unit = _infantry(cost=125)
    unit.models = 9
    return (
        f"a unit of {unit.sheet.models} models that cost {unit.sheet.cost} points has "
        f"{unit.models} left. The enemy scores {victory.worth(unit):g}."
    )


def _infantry(
    *gear: str, id: str = "R1", models: int = 20, width: int = 5, cost: int = 0, **stats: int
) -> Unit:
    troops = catalogue().profile("Soldiers", _SOLDIER.model_copy(update=stats), gear, (), cost)
    sheet = Sheet(type=catalogue().types["Infantry"], width=width, models=models, troops=troops)
    return Unit.muster(id, sheet, Point(0, 0), 0)


def _battle(*units: Unit) -> Battle:
    return Battle(Table(name="Example", width=1, depth=1), {}, {unit.id: unit for unit in units})


def _blows(unit: Unit, edge: Edge = Edge.FRONT, defense: int = _SOLDIER.defense) -> Strike:
    """Describe what a unit strikes at an enemy on one of its sides."""
    enemy = _infantry(id="B1", defense=defense)
    battle = _battle(unit, enemy)
    battle.engage(Contact(unit.id, edge, enemy.id, Edge.FRONT))
    return melee.strikes_of(battle, unit)[0]


def _handful(strike: Strike) -> HitDice:
    assert isinstance(strike.hits, HitDice)
    return strike.hits
