"""What one viewer sees: the scene, and the same in words. Secrets are left out here."""

from typing import Any

from rules.core.game.answers import UnitLine
from rules.core.ranked import ranks
from rules.core.sides import Side
from rules.core.table.geometry import Edge
from rules.core.table.scene import (
    Arrow,
    Emblem,
    Marker,
    Piece,
    Scene,
    SideScore,
    Sign,
    Stroke,
    Zone,
)
from rules.core.text.words import count, listing, number
from rules.regiments import turns, victory
from rules.regiments.battle import TURNS, Battle, PhaseName
from rules.regiments.mechanics.effects import STAT_LINE, Trait
from rules.regiments.unit import Unit


def visible(battle: Battle, viewer: Side | None, unit: Unit) -> bool:
    """Whether a viewer may know where a unit stands."""
    hidden = battle.phase is PhaseName.DEPLOYMENT and unit.side is not viewer
    return unit.deployed and not unit.destroyed and not hidden


def scene(battle: Battle, viewer: Side | None) -> Scene:
    shown = [unit for unit in battle.units.values() if visible(battle, viewer, unit)]
    deploying = battle.phase is PhaseName.DEPLOYMENT
    title = battle.table.name if deploying else f"Turn {battle.turn} of {TURNS}"
    phase = battle.result.verdict if battle.result else battle.phase.label
    awaited = turns.awaited(battle)
    standings = tuple(
        SideScore(side, battle.armies[side], victory.score(battle, side), side in awaited)
        for side in Side
    )
    scores = ", ".join(f"{each.side.label} {number(each.score)}" for each in standings)
    places = "; ".join(f"{u.id} {u.block.centre} facing {u.block.facing:.0f}" for u in shown)
    return Scene(
        table=battle.table,
        title=title,
        phase=phase,
        scores=standings,
        alt_text=f"The board. {title}, {phase}. {scores}. {places or 'No units are shown'}.",
        pieces=tuple(piece(battle, unit) for unit in shown),
        arrows=battle.arrows + _declared_charges(battle),
        clashes=battle.clashes(),
        markers=tuple(
            Marker(marker, victory.OBJECTIVE_RADIUS, holder)
            for marker, holder in zip(victory.objectives(battle), battle.holders, strict=False)
        ),
        zones=_zones(battle) if deploying else (),
    )


def roster(battle: Battle, viewer: Side | None) -> list[UnitLine]:
    return [
        UnitLine(
            unit.id, unit.side, title(unit), condition(battle, viewer, unit), not unit.destroyed
        )
        for unit in battle.units.values()
    ]


def facts(battle: Battle) -> dict[str, Any]:
    units = [
        {
            "id": unit.id,
            "name": unit.name,
            "at": [round(value, 3) for value in unit.block.centre],
            "facing": round(unit.block.facing, 3) % 360,
            "models": unit.models,
            "ranks": unit.ranks,
            "wounds": unit.wounds,
            "move": unit.move,
            "stats": {stat.value: unit.body.stat(stat) for stat in STAT_LINE},
            "commander": {"wounds": unit.commander_wounds} if unit.has_commander else None,
            "engaged": [contact.enemy for contact in battle.contacts_of(unit)],
            "fleeing": unit.fleeing,
            "activated": unit.activated,
            "destroyed": unit.destroyed,
        }
        for unit in battle.units.values()
    ]
    return {
        "turn": battle.turn,
        "phase": battle.phase,
        "to_act": next(iter(turns.awaited(battle)), None),
        "score": {side: victory.score(battle, side) for side in Side},
        "result": battle.result and battle.result.model_dump(mode="json"),
        "units": units,
    }


def title(unit: Unit) -> str:
    leader = unit.commander
    return f"{unit.name}, with {leader.profile.name}" if leader and unit.models else unit.name


def condition(battle: Battle, viewer: Side | None, unit: Unit) -> str:
    if unit.destroyed:
        return "destroyed"
    facts = [f"{unit.models}/{unit.sheet.models}"] if unit.sheet.models > 1 else []
    if unit.wounds:
        facts.append(count(unit.wounds, "wound"))
    if unit.has_commander and unit.commander_wounds:
        facts.append(
            count(unit.commander_wounds, "wound") + ("" if unit.alone else " on its commander")
        )
    if visible(battle, viewer, unit):
        facts.append(f"at {unit.block.centre} facing {unit.block.facing:.0f}°")
    else:
        facts.append("not placed" if unit.side is viewer else "hidden")
    if enemies := [contact.enemy for contact in battle.contacts_of(unit)]:
        facts.append(f"fighting {listing(enemies)}")
    if charge := battle.charge_by(unit):
        facts.append(f"charging {charge.target}")
    facts += sorted(_signs(battle, unit) - {Sign.ENGAGED})
    return ", ".join(facts)


def piece(battle: Battle, unit: Unit) -> Piece:
    return Piece(
        unit.id,
        unit.side,
        unit.block,
        ranks.bases(unit.rows, unit.sheet.type.base),
        _emblem(unit),
        unit.has_commander,
        _signs(battle, unit),
        wounds=unit.commander_wounds if unit.alone else unit.wounds,
    )


def _emblem(unit: Unit) -> Emblem:
    emblem = unit.sheet.type.emblem
    if unit.flies:
        return Emblem.FLYER
    if emblem is Emblem.FOOT and unit.body.profile.weapon:
        return Emblem.MISSILES
    spears = Trait.THIRD_RANK in unit.body.profile.traits
    return Emblem.SPEARS if emblem is Emblem.FOOT and spears else emblem


def _signs(battle: Battle, unit: Unit) -> frozenset[Sign]:
    signs = {
        Sign.FLEEING: unit.fleeing,
        Sign.ENGAGED: battle.engaged(unit),
        Sign.ACTIVATED: unit.activated
        and battle.phase is PhaseName.STRATEGIC
        and not battle.result,
    }
    return frozenset(sign for sign, shown in signs.items() if shown)


def _declared_charges(battle: Battle) -> tuple[Arrow, ...]:
    return tuple(
        Arrow(
            Stroke.CHARGE,
            Side.of(charge.charger),
            (
                battle.units[charge.charger].block.middle(Edge.FRONT),
                battle.units[charge.target].block.middle(charge.edge),
            ),
        )
        for charge in battle.charges
    )


def _zones(battle: Battle) -> tuple[Zone, ...]:
    zones = []
    for side in Side:
        if any(map(zones.ambushes, battle.army(side))):
            zones.append(Zone(side, zones.zone(battle.table, side, ambush=True), "Ambush"))
        zones.append(Zone(side, zones.zone(battle.table, side), f"{side.label} deploys"))
    return tuple(zones)
