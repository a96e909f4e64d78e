"""How the players adjust a battle of Brigades."""

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics.fighting import casualties
from rules.brigades.mechanics.movement import characters
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.footprints import Footprint, Formation, centred
from rules.brigades.mechanics.table.pathfinding import Pathfinder
from rules.brigades.mechanics.unit_state import Impetus
from rules.brigades.unit import Unit
from rules.core.game.adjuster import Adjuster, no_room
from rules.core.refusals import Illegal
from rules.core.table.geometry import Block, Edge


class BrigadesAdjuster(Adjuster[Battle]):
    """A wound is a hit, and a model is a stand."""

    changes_score = True

    def require_free(self, battle: Battle, unit: Unit) -> None:
        if battle.aftermath and (unit.joined or unit.id) in battle.aftermath.fought:
            text = f"The winners of {unit.id}'s fight have yet to choose. Adjust it once they have."
            raise Illegal(text, "C37")

    def release(self, referee: Referee, unit: Unit) -> None:
        battle = referee.battle
        battle.faltering = tuple(id for id in battle.faltering if id != unit.id)
        battle.followers = tuple(pair for pair in battle.followers if unit.id not in pair)
        unit.impetus, unit.on_road, unit.lowest = Impetus(), False, None

    def put(self, battle: Battle, unit: Unit, place: Block) -> None:
        if unit.is_character:
            characters.appear(battle, unit, place.centre)
            return
        start = unit.stance
        turned = unit.footprint.turned(place.facing - start.facing, start.centre)
        way = start.centre.bearing_to(place.centre), start.centre.distance_to(place.centre)
        footprint = turned.slid(*way)
        if obstacle := _obstacle(battle, unit, footprint):
            raise no_room(unit, place, f"be over {obstacle}")
        unit.footprint = footprint
        characters.tidy(battle)

    def against(self, battle: Battle, unit: Unit, enemy: Unit, edge: Edge) -> Block:
        if character := next((each for each in (unit, enemy) if each.is_character), None):
            raise Illegal(f"{character} is a character, and fights only with a unit.", "C42")
        bounds = unit.footprint.bounds
        flush = bounds.flush_with(enemy.footprint.bounds, edge)
        return flush.at(flush.point(*bounds.locate(unit.footprint.centre)))

    def wound(self, referee: Referee, unit: Unit, wounds: int) -> None:
        if unit.is_character:
            raise Illegal(
                f"{unit} is a character, and takes no hits. `remove` takes it off.", "C42"
            )
        casualties.wound(referee, unit, wounds)

    def remove(self, referee: Referee, unit: Unit) -> None:
        casualties.destroy(referee, unit, "is taken off the table")

    def heal(self, battle: Battle, unit: Unit) -> bool:
        if unit.hits:
            unit.hits -= 1
            return True
        missing = list(Unit.muster(unit.id, unit.sheet).roles)
        for role in unit.roles:
            missing.remove(role)
        if not missing or not (grown := _with_another_stand(battle, unit)):
            return False
        unit.roles, unit.footprint = (*unit.roles, missing[0]), grown
        unit.hits = unit.stand_hits - 1
        return True

    def revive(self, referee: Referee, unit: Unit, place: Block) -> None:
        in_column = (
            not unit.destroyed and len(unit.roles) > 1 and unit.formation is Formation.COLUMN
        )
        shape = Formation.COLUMN if in_column else unit.usual_shape
        unit.roles, unit.hits, unit.confused = Unit.muster(unit.id, unit.sheet).roles, 0, False
        unit.injuries, unit.stalled = (), False
        unit.footprint = centred(place.centre, place.facing, unit.size, len(unit.roles), shape)

    def models(self, unit: Unit) -> int:
        return len(unit.roles)

    def settle(self, referee: Referee) -> None:
        battle = referee.battle
        if battle.commander and not battle.units[battle.commander].on_table:
            battle.commander = None
        for unit in battle.units.values():
            unit.locked = unit.locked and battle.engaged(unit)


def _obstacle(battle: Battle, unit: Unit, footprint: Footprint) -> str | None:
    """A lone enemy character counts, since a unit that came upon one would make it flee."""
    pathfinder = Pathfinder.of(battle, unit)
    lone = (each for each in battle.characters(unit.side.enemy) if not each.joined)
    touched = (each.id for each in lone if footprint.touches(each.footprint))
    return next(filter(None, map(pathfinder.obstruction, footprint.stands)), next(touched, None))


def _with_another_stand(battle: Battle, unit: Unit) -> Footprint | None:
    """Add a stand where it keeps the unit's formation, or else wherever there is room."""
    width, depth = unit.size
    ways = (-width, 0), (width, 0), (0, -depth)
    spots = [shapes.offset(stand, *way) for stand in unit.stands for way in ways]
    grown = [
        Footprint((*unit.stands, spot))
        for spot in spots
        if not any(shapes.overlapping(spot, stand) for stand in unit.stands)
    ]
    grown.sort(key=lambda each: each.formation is Formation.IRREGULAR)
    return next((each for each in grown if not _obstacle(battle, unit, each)), None)
