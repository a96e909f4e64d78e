"""Units that are in an army's list, but come onto the table only by a spell."""

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics.movement import characters
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.footprints import Footprint, centred
from rules.brigades.mechanics.table.pathfinding import Pathfinder
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.chance.events import Moved
from rules.core.refusals import Illegal
from rules.core.table.geometry import Point
from rules.core.text.words import centimetres as cm

_STRIDE = 2


def next_in_line(battle: Battle, caster: Unit) -> Unit:
    """Find the unit that a wizard would summon. Each wizard keeps only one on the table."""
    called = [unit for unit in battle.army(caster.side) if unit.has(BuiltIn.SUMMONED)]
    wizards = sum(bool(each.sheet.spells) for each in battle.characters(caster.side))
    if sum(not unit.hidden for unit in called) >= wizards:
        raise Illegal("An army has at most one summoned unit for each wizard.", "C47")
    if not (unit := next((unit for unit in called if unit.hidden), None)):
        raise Illegal("The army's list has no unit left to summon.", "C47")
    return unit


def place(battle: Battle, caster: Unit, reach: int, point: Point | None) -> Footprint:
    """Put it on a point, or else as near to the nearest enemy as the spell reaches."""
    unit, post = next_in_line(battle, caster), battle.post(caster)
    enemies = (each.footprint for each in battle.troops(caster.side.enemy))
    nearest = min(enemies, key=lambda each: shapes.settled(post.gap(each)), default=None)
    goal = nearest.centre if nearest else battle.land.middle
    most = min(reach, int(post.centre.distance_to(goal)))
    way = (post.centre.step(post.centre.bearing_to(goal), n) for n in range(most, 0, -_STRIDE))
    pathfinder = Pathfinder.of(battle, unit)
    for spot in [point] if point else way:
        facing = spot.bearing_to(goal)
        found = centred(spot, facing, unit.size, len(unit.roles), unit.usual_shape)
        clear = pathfinder.fits(*found.stands) and not pathfinder.enemies_touching(found)
        if clear and post.within(reach, found):
            return found
    raise Illegal(f"{unit} needs a place within {cm(reach)}, clear of other units.", "C47")


def bring_on(referee: Referee, caster: Unit, footprint: Footprint) -> None:
    unit, at = next_in_line(referee.battle, caster), footprint.centre
    unit.footprint, unit.hidden = footprint, False
    text = f"{unit} appears at {at}."
    referee.record(Moved(unit=unit.id, how="summon", to=at, facing=footprint.facing, text=text))
    characters.displace(referee, unit, ())
