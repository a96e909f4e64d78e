"""What the players see: the scene, and the same in words."""

from functools import lru_cache
from typing import Any

from rules.brigades import turns, victory
from rules.brigades.battle import Battle, PhaseName
from rules.brigades.mechanics.table.shapes import Footprint, Formation
from rules.brigades.phases.deployment import placement
from rules.brigades.profiles import Kind, Trait
from rules.brigades.unit import Role, Unit
from rules.core.game.answers import UnitLine
from rules.core.sides import Side
from rules.core.table.geometry import Point, turn_between
from rules.core.table.scene import Base, Emblem, Footing, Piece, Scene, SideScore, Sign, Zone
from rules.core.text.words import count, listing

_EMBLEMS = {
    Kind.INFANTRY: Emblem.FOOT,
    Kind.CAVALRY: Emblem.HORSE,
    Kind.CHARIOT: Emblem.CHARIOT,
    Kind.MONSTER: Emblem.MONSTER,
    Kind.ARTILLERY: Emblem.ARTILLERY,
    Kind.MACHINE: Emblem.MACHINE,
    Kind.GENERAL: Emblem.HERO,
    Kind.HERO: Emblem.HERO,
    Kind.WIZARD: Emblem.WIZARD,
}
_TRAIT_EMBLEMS = {
    Trait.FLYING: Emblem.FLYER,
    Trait.WAGON: Emblem.WAGON,
    Trait.PIKE: Emblem.SPEARS,
    Trait.TROLL: Emblem.BRUTES,
}
_ROLE_EMBLEMS = {Role.TEAM: Emblem.HORSE}
_CLOSE_UP_MARGIN = 10


def scene(battle: Battle) -> Scene:
    shown = [unit for unit in battle.units.values() if unit.on_table]
    deploying = battle.phase is PhaseName.DEPLOYMENT
    title = battle.table.name if deploying else f"Turn {battle.turn} of {battle.turns}"
    phase = battle.result.verdict if battle.result else turns.moment(battle).label
    awaited = None if battle.result else turns.awaited(battle)
    standings = tuple(
        SideScore(side, battle.armies[side], victory.score(battle, side), side is awaited)
        for side in Side
    )
    scores = ", ".join(f"{each.side.label} {each.score}" for each in standings)
    places = "; ".join(
        f"{u.id} {u.footprint.centre} facing {u.footprint.facing:.0f}" for u in shown
    )
    engaged = battle.layout.engaged
    zones = (Zone(side, placement.zone(battle, side), f"{side.label} deploys") for side in Side)
    return Scene(
        table=battle.table,
        title=title,
        phase=phase,
        scores=standings,
        alt_text=f"The board. {title}, {phase}. {scores}. {places or 'No units are shown'}.",
        pieces=tuple(_piece(battle, unit, unit.id in engaged) for unit in shown),
        arrows=battle.arrows,
        clashes=_clashes(battle),
        zones=tuple(zones) if deploying else (),
        detail=_fights_in_hand(battle),
    )


def roster(battle: Battle) -> list[UnitLine]:
    return [
        UnitLine(u.id, u.side, u.name, condition(battle, u), not u.destroyed)
        for u in battle.units.values()
    ]


def condition(battle: Battle, unit: Unit) -> str:
    if unit.destroyed:
        return "destroyed"
    facts = [f"{len(unit.roles)}/{unit.sheet.stands} stands"] if unit.sheet.stands > 1 else []
    if not unit.on_table:
        return ", ".join([*facts, "off the table" if unit.absent else "not placed"])
    if unit.is_character:
        where = f"with {unit.joined}" if unit.joined else f"at {unit.footprint.centre}"
        return f"{unit.kind}, Command {unit.profile.command}, {where}"
    facts.append(f"at {unit.footprint.centre} facing {unit.footprint.facing:.0f}°")
    layout = battle.layout
    states = {
        f"in {shape(unit)}": len(unit.roles) > 1 and shape(unit) != Formation.LINE,
        f"fighting {listing(layout.foes_of(unit.id))}": bool(layout.foes_of(unit.id)),
        "in support": unit.id in layout.engaged and not layout.foes_of(unit.id),
        count(unit.hits, "hit"): bool(unit.hits),
        "confused": unit.confused,
        "immobile": unit.immobile,
        f"−{unit.penalty} Command": bool(unit.penalty),
    }
    return ", ".join([*facts, *(state for state, holds in states.items() if holds)])


def shape(unit: Unit) -> str:
    if unit.formation is Formation.IRREGULAR:
        return "irregular formation"
    return "laager" if unit.in_laager else unit.formation


def facts(battle: Battle) -> dict[str, Any]:
    return {
        "turn": battle.turn,
        "phase": battle.phase,
        "to_act": None if battle.result else turns.awaited(battle),
        "score": {side: victory.score(battle, side) for side in Side},
        "break_point": {side: victory.break_point(battle, side) for side in Side},
        "result": battle.result and battle.result.model_dump(mode="json"),
        "units": [_unit_facts(battle, unit) for unit in battle.units.values()],
    }


def _unit_facts(battle: Battle, unit: Unit) -> dict[str, Any]:
    placed = unit.on_table
    return {
        "id": unit.id,
        "name": unit.name,
        "at": [round(value, 3) for value in unit.footprint.centre] if placed else None,
        "facing": round(unit.footprint.facing, 3) % 360 if placed else None,
        "models": len(unit.roles),
        "stands": [[round(value, 3) for value in (*s.centre, s.facing)] for s in unit.stands],
        "formation": unit.formation if placed else None,
        "hits": unit.hits,
        "engaged": battle.layout.foes_of(unit.id),
        "confused": unit.confused,
        "joined": unit.joined,
        "absent": unit.absent,
        "destroyed": unit.destroyed,
    }


def _piece(battle: Battle, unit: Unit, engaged: bool) -> Piece:
    spent = unit.finished and battle.phase is PhaseName.COMMAND and not (engaged or battle.result)
    signs = {Sign.ENGAGED: engaged, Sign.CONFUSED: unit.confused, Sign.ACTIVATED: spent}
    return piece(unit, frozenset(sign for sign, shown in signs.items() if shown))


def piece(unit: Unit, signs: frozenset[Sign] = frozenset()) -> Piece:
    return Piece(
        unit.id,
        unit.side,
        unit.footprint.bounds,
        _bases(unit.footprint, unit.roles),
        _emblem(unit),
        commander=unit.kind is Kind.GENERAL,
        signs=signs,
        footing=Footing.STANDS,
        faces=not unit.is_character,
        wounds=unit.hits,
    )


@lru_cache(maxsize=1024)
def _bases(footprint: Footprint, roles: tuple[Role, ...]) -> tuple[Base, ...]:
    frame = footprint.bounds
    return tuple(
        Base(
            *frame.locate(stand.centre),
            width=stand.width,
            depth=stand.depth,
            turn=round(turn_between(frame.facing, stand.facing), 3),
            emblem=_ROLE_EMBLEMS.get(role),
        )
        for stand, role in zip(footprint.stands, roles, strict=True)
    )


def _emblem(unit: Unit) -> Emblem:
    special = (
        emblem
        for trait, emblem in _TRAIT_EMBLEMS.items()
        if unit.has(trait) and not unit.is_character
    )
    plain = Emblem.MISSILES if unit.is_infantry and unit.profile.shots else _EMBLEMS[unit.kind]
    return next(special, plain)


def _clashes(battle: Battle) -> tuple[Point, ...]:
    """One for each pair of units that meet along an edge."""
    seams: dict[tuple[str, str], list[Point]] = {}
    for contact in battle.layout.contacts:
        if contact.unit < contact.enemy and (edge := contact.edge):
            seams.setdefault((contact.unit, contact.enemy), []).append(contact.stand.middle(edge))
    return tuple(points[len(points) // 2] for points in seams.values())


def _fights_in_hand(battle: Battle) -> tuple[Point, ...]:
    """While the winners of a round choose, the board is a close-up of their fight."""
    units = battle.each(battle.aftermath.fought) if battle.aftermath and not battle.result else []
    around = (
        u.footprint.centre.step(way, u.footprint.radius + _CLOSE_UP_MARGIN)
        for u in units
        for way in range(0, 360, 90)
    )
    return tuple(map(battle.table.nearest_inside, around))
