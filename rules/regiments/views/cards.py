"""A unit's card, and the tape measure."""

from collections.abc import Iterator

from rules.core.game.answers import Card
from rules.core.orders import grammar
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table import measuring
from rules.core.table.geometry import Point
from rules.core.text.words import count, inches, signed
from rules.regiments import ground
from rules.regiments.battle import Battle
from rules.regiments.mechanics import charges, describe, discipline, duels, shooting
from rules.regiments.mechanics.movement import Mover
from rules.regiments.unit import Fighter, Unit
from rules.regiments.vocabulary import STAT_LINE, Stat


def in_full(brief: Card, battle: Battle, viewer: Side | None, unit: Unit) -> Card:
    """Add a unit's formation, profiles and spells to the card that says how it stands."""
    summary = [brief.summary, _formation(unit)]
    if battle.shows(unit, viewer) and ground.in_cover(battle, unit):
        summary.append("In cover")
    sections: list[tuple[str, tuple[str, ...]]] = []
    for fighter in unit.fighters:
        sections += _profile(fighter.in_melee() if battle.engaged(unit) else fighter)
    lines = [f"{spell.name}: {describe.lasting_effect(spell)}" for spell in unit.spells]
    lines += [f"{aura.name}: {describe.effects(aura)}" for aura in unit.auras]
    if lines:
        sections.append(("Affected by", tuple(lines)))
    if viewer is unit.side and unit.has_commander and not unit.sheet.mounted:
        order = duels.COMMANDER
        choice = order.choices[order.of(battle.standing, unit.side, unit.id)]
        sections.append(("Standing order", (f"{order.question}: {choice}",)))
    return Card(brief.title, "\n".join(summary), tuple(sections), unit.side)


def measure(battle: Battle, viewer: Side | None, start: str, end: str) -> Card:
    first = _locate(battle, viewer, start, viewer)
    second = _locate(battle, viewer, end, viewer and viewer.enemy)
    ends = [each.block if isinstance(each, Unit) else each for each in (first, second)]
    lines = measuring.between(*ends)
    if isinstance(first, Unit) and first is not second:
        pivot, degrees = measuring.pivot_to(first.block, ends[1])
        cost = Mover(battle, first).pivot_cost(degrees)
        lines.append(f"To face it: {pivot}, costing {inches(cost)} of Move.")
        if isinstance(second, Unit) and second.side is not first.side:
            lines += _against(battle, first, second)
    return Card(f"{first} to {second}", "\n".join(lines))


def _formation(unit: Unit) -> str:
    kind = unit.sheet.type
    shape = (
        "" if kind.single or unit.alone else f", {unit.rows[0]} wide, {count(unit.ranks, 'rank')}"
    )
    test = discipline.nerve(unit).target
    return f"{kind.name}{shape} · {unit.sheet.cost} points · tests on {test} or less"


def _profile(fighter: Fighter) -> Iterator[tuple[str, tuple[str, ...]]]:
    unit, profile = fighter.unit, fighter.profile
    moves = profile is unit.body.profile
    stats = [_stat(fighter, stat) for stat in (*STAT_LINE, *([Stat.MOVE] if moves else []))]
    if carried := unit.commander_wounds if fighter.is_commander else unit.wounds:
        stats.append(f"Carrying {count(carried, 'wound')}")
    yield f"{profile.name} (commander)" if fighter.is_commander else profile.name, tuple(stats)

    gear = [
        f"{each.name}: {describe.effects(each)}" for each in profile.properties if each.is_refereed
    ]
    if profile.weapon:
        gear.append(f"{profile.weapon.name}: {describe.weapon(profile.weapon)}")
    if gear:
        yield "Properties", tuple(gear)
    abilities = [
        f"{each.name} ({fighter.uses_left(each)} of {each.uses} left). {describe.ability(each)}"
        for each in profile.abilities
    ]
    if abilities:
        yield "Abilities", tuple(abilities)


def _stat(fighter: Fighter, stat: Stat) -> str:
    """Write a stat with its reasons, as in "Defense 5 (4, Heavy Armor +1)"."""
    changes = [f"{change.name} {signed(change.by)}" for change in fighter.changes(stat)]
    why = f" ({fighter.printed(stat)}, {', '.join(changes)})" if changes else ""
    return f"{stat.label} {fighter.stat(stat)}{why}"


def _locate(battle: Battle, viewer: Side | None, text: str, prefer: Side | None) -> Unit | Point:
    if point := grammar.point(text):
        return point
    unit = battle.find(text, prefer)
    if not battle.shows(unit, viewer):
        raise Illegal(f"{unit} is not on the table yet.", "G14")
    return unit


def _against(battle: Battle, unit: Unit, enemy: Unit) -> Iterator[str]:
    arc = enemy.block.arc_of(unit.block.centre)
    sight = "in sight" if ground.sees(battle, unit, enemy) else "out of sight"
    yield f"{enemy.id} is {sight}. {unit.id} is in its {arc} arc."
    try:
        charge = charges.measure(battle, unit, enemy)
        yield f"Charge: in reach, {inches(charge.distance)} to its {charge.edge}."
    except Illegal as why:
        yield f"Charge: no. {why.message}"
    for shooter in unit.shooters:
        whose = f"{shooter.profile.name}'s shot" if shooter != unit.body else "Shot"
        try:
            wounds = shooting.aim(battle, shooter, enemy).wounds.mean
            yield f"{whose}: yes, for about {describe.average(wounds, 'wound')}."
        except Illegal as why:
            yield f"{whose}: no. {why.message}"
