"""Where characters go when they are told only to follow the army."""

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics.movement import characters
from rules.brigades.phases.command import commanders
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.core.chance.events import Declared
from rules.core.refusals import Illegal
from rules.core.table.geometry import Point

_SAFE = 30
_BEHIND = 5
"""A character this far behind a unit is near enough to command, and has not joined it."""


def follow(referee: Referee, character: Unit) -> None:
    try:
        characters.walk(referee, character, station(referee.battle, character))
    except Illegal:
        referee.record(Declared(action="hold", unit=character.id, text=f"{character} stays put."))
    character.acted = True


def station(battle: Battle, character: Unit) -> Point:
    """Find the spot behind a unit that commands most troops that no other character covers."""
    troops = battle.troops(character.side)
    if not troops:
        return character.footprint.centre
    placed = [c for c in battle.characters(character.side) if c.acted and c.kind is not Kind.WIZARD]
    enemies = battle.troops(character.side.enemy)
    engaged = battle.layout.engaged

    def need(unit: Unit) -> float:
        covered = any(
            battle.post(other).within(commanders.BAND, unit.footprint) for other in placed
        )
        idle = unit.kind is Kind.ARTILLERY or unit.id in engaged
        return (unit.sheet.cost + 50) * (0.2 if covered else 1) * (0.4 if idle else 1)

    needs = {unit.id: need(unit) for unit in troops}

    def merit(spot: Point) -> float:
        bands = {
            u.id: max(spot.distance_to(u.footprint.centre) - u.footprint.radius / 2, 0)
            // commanders.BAND
            for u in troops
        }
        too_far = max(spot.distance_to(character.footprint.centre) - character.pace, 0)
        front = min((spot.distance_to(enemy.footprint.centre) for enemy in enemies), default=0)
        keenness = 10 if character.kind is Kind.WIZARD else 0.1
        refuges = sum(spot.distance_to(u.footprint.centre) <= characters.ESCAPE for u in troops)
        peril = max(_SAFE - front, 0) * character.sheet.cost / 10 / max(refuges, 1)
        return (
            sum(needs[id] / (1 + band) ** 2 for id, band in bands.items())
            - 10 * too_far
            - keenness * front
            - peril
        )

    spots = [
        unit.footprint.bounds.point(0, -unit.footprint.bounds.depth / 2 - _BEHIND)
        for unit in troops
    ]
    clear = [s for s in spots if all(s.distance_to(u.footprint.centre) >= _BEHIND for u in troops)]
    return battle.table.nearest_inside(max(clear or spots, key=merit))
