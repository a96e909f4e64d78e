"""Characters: joining units, keeping out of the way, and escaping the enemy (C42, C43, F13)."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, product

import shapely

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics.fighting import casualties
from rules.brigades.mechanics.standing_orders import CAUGHT
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.mechanics.table.pathfinding import Path, Pathfinder, closed_to, length
from rules.brigades.mechanics.table.shapes import SKIN, TOUCH, apart
from rules.brigades.special import company
from rules.brigades.unit import Unit
from rules.core.chance.events import Moved
from rules.core.game.questions import Answer
from rules.core.refusals import Illegal
from rules.core.table.geometry import Block, Edge, Point
from rules.core.table.scene import Stroke
from rules.core.text.words import centimetres as cm

ESCAPE = 30


def require_free(battle: Battle, character: Unit) -> None:
    if character.acted:
        raise Illegal(f"{character.id} has moved this turn.", "C42")
    if battle.engaged(character):
        raise Illegal(f"{character.id} stays with {character.joined} while it fights.", "C42")


def seniority(character: Unit) -> int:
    """Give a key that sorts the highest Command first."""
    return -(character.profile.command or 0)


def may_move(battle: Battle, character: Unit) -> bool:
    return not character.acted and not battle.engaged(character)


def way_to(
    battle: Battle, character: Unit, goal: Point, limit: float, through: str = ""
) -> Path | None:
    """Find a character's path, through friends and round enemies and closed ground."""
    friends = [unit.id for unit in battle.troops(character.side)]
    start = battle.post(character).stands
    nearest = min((stand.centre for stand in start), key=lambda centre: apart(centre, goal))
    return Pathfinder.of(battle, character, (*friends, through)).route(nearest, goal, limit)


def way_to_join(
    battle: Battle, character: Unit, host: Unit, limit: float, through: str = ""
) -> Path | None:
    if company.bar_to_joining(character, host):
        return None
    post = battle.post(character)
    for stand in sorted(host.stands, key=lambda stand: apart(post.centre, stand.centre)):
        goal = _meeting_place(battle, character, stand)
        if goal is None or (gap := post.gap(Footprint((stand,)))) > limit + SKIN / 2:
            continue
        # A route runs from centre to centre, and the limit is from edge to edge.
        slack = min(s.centre.distance_to(goal) for s in post.stands) - gap
        if path := way_to(battle, character, goal, limit + slack + TOUCH, through):
            return path
    return None


def _meeting_place(battle: Battle, character: Unit, stand: Block) -> Point | None:
    """Find where a character goes to join a stand, unless all of its ground is closed."""
    closed = [shape for _, shape in closed_to(battle, character) if shape.intersects(stand.shape)]
    if not closed:
        return stand.centre
    if shapely.union_all(closed).covers(shapes.inner(stand)):
        return None
    spots = _beside(battle, [stand], character)
    return next((spot.centre for spot in spots if not _barred_by(battle, character, spot)), None)


def _barred_by(battle: Battle, character: Unit, spot: Block) -> str | None:
    """Name the terrain that keeps a character from standing in a place."""
    body = shapes.inner(spot)
    barring = (name for name, shape in closed_to(battle, character) if shape.intersects(body))
    return next(barring, None)


def _require_host(battle: Battle, character: Unit, host: Unit) -> None:
    if host.side is not character.side or host.is_character:
        raise Illegal(f"A character joins a unit of its own side, and {host} is not one.", "C42")
    if why := company.bar_to_joining(character, host):
        raise why
    if not any(_meeting_place(battle, character, stand) for stand in host.stands):
        ground = _barred_by(battle, character, host.stands[0]) or "terrain"
        raise Illegal(f"{host.id} is in {ground}, where {character.id} cannot go.", "C42")


def join(referee: Referee, character: Unit, host: Unit) -> None:
    battle = referee.battle
    _require_host(battle, character, host)
    path = way_to_join(battle, character, host, character.pace)
    if not path:
        gap = cm(battle.post(character).gap(host.footprint), character.pace)
        raise Illegal(
            f"{character.id} moves {cm(character.pace)}, and has no way that short "
            f"to {host.id}, {gap} off.",
            "C42",
        )
    character.joined = host.id
    seat(battle, character)
    _report(referee, character, path, f"{character} joins {host}.")


def walk(referee: Referee, character: Unit, goal: Point) -> None:
    """Move a character as far towards a point as it can go. It joins a unit that it touches."""
    battle = referee.battle
    start = character.stands[0]
    heading = start.centre.bearing_to(goal)
    pathfinder = Pathfinder.of(battle, character)
    distance = min(start.centre.distance_to(goal), character.pace)
    for short in range(int(distance) + 1):
        end = shapes.slid(start, heading, distance - short)
        place = character.base_at(end)
        hosts = [u for u in battle.troops(character.side) if place.touches(u.footprint)]
        blocked = pathfinder.obstruction(end) not in (None, *(host.id for host in hosts))
        blocked = blocked or bool(_barred_by(battle, character, end))
        unwelcome = any(company.bar_to_joining(character, host) for host in hosts)
        if blocked or unwelcome or pathfinder.enemies_touching(place):
            continue
        if path := way_to(battle, character, end.centre, character.pace + TOUCH):
            character.footprint = Footprint((end,))
            character.joined = hosts[0].id if hosts else None
            if _crowded(battle, character, end):
                seat(battle, character)
            joins = f", and joins {hosts[0].id}" if hosts else ""
            text = f"{character} moves {cm(length(path))} to {character.footprint.centre}{joins}."
            if length(path) < TOUCH:
                text = f"{character} stays at {character.footprint.centre}{joins}."
            _report(referee, character, path, text)
            return
    raise Illegal(f"{character.id} has no way towards {goal}.", "C42")


def appear(battle: Battle, character: Unit, where: Unit | Point) -> None:
    """Put a character with any friend, or at any clear point, however far away."""
    if isinstance(where, Point):
        spot = character.stands[0].at(where)
        place, pathfinder = character.base_at(spot), Pathfinder.of(battle, character)
        hosts = [unit for unit in battle.troops(character.side) if place.touches(unit.footprint)]
        if hosts:
            appear(battle, character, hosts[0])
            return
        barred = pathfinder.obstruction(spot) or _barred_by(battle, character, spot)
        if barred or pathfinder.enemies_touching(place):
            raise Illegal(
                f"{character.id} cannot stand at {where}, by {barred or 'the enemy'}.", "C42"
            )
        character.footprint, character.joined = Footprint((spot,)), None
    else:
        _require_host(battle, character, where)
        character.joined = where.id
    if character.joined or _crowded(battle, character, character.stands[0]):
        seat(battle, character)


def displace(referee: Referee, unit: Unit, paths: Sequence[Path]) -> None:
    """Scatter the lone enemy characters that a unit has just ridden over or landed on."""
    battle = referee.battle
    lone = [each for each in battle.characters(unit.side.enemy) if not each.joined]
    furthest = max(map(length, paths), default=0) + unit.footprint.radius
    for character in lone:
        if not unit.within(furthest, character):
            continue
        trail, base = [shapely.LineString(p) for p in paths], character.base_at(character.stands[0])
        ridden_over = shapely.dwithin(trail, base.shape, unit.size[0] / 2).any()
        if ridden_over or base.touches(unit.footprint):
            _escape(referee, character, unit)


def _escape(referee: Referee, character: Unit, toucher: Unit) -> None:
    battle, wish = referee.battle, referee.wish(CAUGHT, character)

    def rank(host: Unit) -> tuple[bool, int, float]:
        strength = host.stamina if wish == "strongest" else 0
        return battle.engaged(host) != (wish == "fighting"), -strength, character.gap(host)

    hosts = sorted(battle.troops(character.side), key=rank)
    ways = ((h, way_to_join(battle, character, h, ESCAPE, through=toucher.id)) for h in hosts)
    # A route is slow to find, so the others are sought only for an owner who is to be asked.
    most = None if referee.asks(CAUGHT, character) else 1
    found = list(islice(((host, path) for host, path in ways if path), most))
    if not found:
        how = f"is caught by {toucher.id} with no friend to reach within {cm(ESCAPE)}, and is slain"
        casualties.destroy(referee, character, how)
        return
    answers = {_joining(battle, host): (host, path) for host, path in found}
    question = f"{character} is caught by {toucher.id}. Which unit does it join?"
    host, path = referee.ask(CAUGHT, character, question, answers)
    character.joined = host.id
    seat(battle, character)
    text = f"{character} is caught by {toucher.id}, and escapes to {host.id}."
    _report(referee, character, path, text, "escape")


def _joining(battle: Battle, host: Unit) -> Answer:
    label = f"Join {host.id}" + (", which is engaged" if battle.engaged(host) else "")
    return Answer(host.id, label, host.stands)


def tidy(battle: Battle) -> None:
    """Keep each character by its unit, and out from under everybody's stands."""
    for character in battle.units.values():
        if character.is_character and character.on_table:
            host = battle.units[character.joined] if character.joined else None
            strayed = host and not character.touches(host)
            if strayed or _crowded(battle, character, character.stands[0]):
                seat(battle, character)


def seat(battle: Battle, character: Unit) -> None:
    """Move a character to a free spot. It takes up no room in the rules, so this is for show."""
    spots = list(
        _beside(battle, battle.units[character.joined].stands, character)
        if character.joined
        else _around(battle, character)
    )
    spots.sort(key=lambda spot: bool(_barred_by(battle, character, spot)))
    land = battle.land
    free = (s for s in spots if land.holds(s) and not _crowded(battle, character, s))
    fallback = battle.units[character.joined].stands[0] if character.joined else character.stands[0]
    spot = next(free, character.stands[0].at(fallback.centre))
    character.footprint = Footprint((spot,))


def _beside(battle: Battle, stands: Sequence[Block], character: Unit) -> Iterator[Block]:
    width, depth = character.size
    flanks = (Edge.LEFT, Edge.RIGHT)[:: battle.layout.outward(stands[0])]
    for edge, stand in product((Edge.REAR, *flanks, Edge.FRONT), stands):
        out = (width if edge.is_flank else depth) / 2
        yield Block(stand.middle(edge).step(stand.outward(edge), out), stand.facing, width, depth)


def _around(battle: Battle, character: Unit) -> Iterator[Block]:
    stand = character.stands[0]
    way = -battle.layout.outward(stand)
    for distance, turn in product(range(1, 9), (180, 135, 225, 90, 270, 45, 315, 0)):
        yield shapes.slid(stand, stand.facing + way * turn, distance)


def _crowded(battle: Battle, character: Unit, spot: Block) -> bool:
    centre, radius = spot.centre, spot.radius
    near = [
        unit
        for unit in battle.units.values()
        if (place := unit.footprint).stands
        and math.dist(centre, place.centre) < place.radius + radius
    ]
    others = (unit for unit in near if unit.on_table and unit is not character)
    return any(shapes.overlapping(spot, stand) for other in others for stand in other.stands)


def _report(referee: Referee, character: Unit, path: Path, text: str, how: str = "move") -> None:
    stand = character.stands[0]
    referee.record(
        Moved(unit=character.id, how=how, to=stand.centre, facing=stand.facing, text=text)
    )
    referee.draw(Stroke.MOVE, character, *path[:-1], stand.centre)
