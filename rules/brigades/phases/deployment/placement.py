"""Setting up: a unit each in turn, 80 cm apart, or a whole army at once (C4)."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics.movement import characters
from rules.brigades.mechanics.table import formations, shapes
from rules.brigades.mechanics.table.footprints import Footprint, Formation, arrayed, centred, merged
from rules.brigades.mechanics.table.pathfinding import Pathfinder
from rules.brigades.mechanics.table.shapes import SKIN
from rules.brigades.profiles import Kind, Trait
from rules.brigades.special import company
from rules.brigades.special.company import BRIGADE
from rules.brigades.unit import Unit
from rules.brigades.verbs import DeployInShape
from rules.brigades.vocabulary import BuiltIn
from rules.core.chance.events import Moved
from rules.core.ranked import battle_line
from rules.core.refusals import Illegal, if_legal
from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from rules.core.text.words import number

APART = 80
POSTS = {
    "Centre": 0,
    "Left of centre": -0.25,
    "Right of centre": 0.25,
    "Left wing": -0.55,
    "Right wing": 0.55,
}
"""Each place is this fraction of the way from the middle of the zone to its right-hand end."""
_ELBOW_ROOM = 3
_STRIDE = 2


def zone(battle: Battle, side: Side) -> Block:
    return battle_line.zone(battle.table, side, (battle.table.depth - APART) / 2)


def waiting(battle: Battle, side: Side) -> list[Unit]:
    return [unit for unit in battle.army(side) if not (unit.stands or unit.hidden)]


def footprint_for(battle: Battle, unit: Unit, step: DeployInShape) -> Footprint:
    """Find where a step would deploy a unit, or refuse it."""
    if unit.stands or unit.hidden:
        raise Illegal(f"{unit.id} has been deployed.", "C4")
    if step.shape == "laager":
        raise Illegal("A laager is formed only after a successful order.", "C58")
    facing = zone(battle, unit.side).facing if step.facing is None else step.facing
    if step.shape in (None, *formations.REGULAR):
        shape = Formation(step.shape) if step.shape and not unit.is_wagon else unit.usual_shape
        footprint = centred(step.at, facing, unit.size, len(unit.roles), shape)
    else:
        laid = formations.laid_out(battle.layout, unit, str(step.shape), step.at, facing)
        footprint = laid.slid(laid.centre.bearing_to(step.at), laid.centre.distance_to(step.at))
    require_place(battle, unit, footprint)
    return footprint


def require_place(battle: Battle, unit: Unit, footprint: Footprint) -> bool:
    area = zone(battle, unit.side)
    corners = (corner for stand in footprint.stands for corner in stand.corners)
    if any(abs(area.locate(corner)[1]) > area.depth / 2 + SKIN for corner in corners):
        low, high = (number(area.centre.y + way * area.depth / 2) for way in (-1, 1))
        raise Illegal(f"{unit.id} must be wholly within y = {low} to {high}.", "C4")
    pathfinder = Pathfinder.of(battle, unit)
    if obstacle := next(filter(None, map(pathfinder.obstruction, footprint.stands)), None):
        raise Illegal(f"At {footprint.centre}, {unit.id} would be over {obstacle}.", "C4")
    return True


def suggestions(battle: Battle, unit: Unit) -> Iterator[tuple[str, Footprint]]:
    """List places in a brigade with a like unit, then places along the line."""
    area = zone(battle, unit.side)
    own = _formed(unit, area.centre, area.facing).bounds
    group, friends = _troop_group(unit), battle.troops(unit.side)
    like = [friend for friend in friends if unit.is_character or _troop_group(friend) == group]
    for friend in like[-2:]:
        its = friend.footprint.bounds
        gap = _ELBOW_ROOM if unit.is_character else 0
        sideways = (its.width + own.width) / 2
        fronts = {
            f"Behind {friend.id}": (0, -its.depth / 2 - gap),
            f"Left of {friend.id}": (-sideways, its.depth / 2),
            f"Right of {friend.id}": (sideways, its.depth / 2),
        }
        for label, front in list(fronts.items())[: 1 if unit.is_character else None]:
            footprint = _formed(unit, its.point(*front), its.facing)
            if if_legal(require_place, battle, unit, footprint):
                yield label, footprint
    for label, across in POSTS.items():
        if found := _find_room(battle, [unit], across * area.width / 2, leeway=area.width / 16):
            yield label, found[0]


def auto_deploy(referee: Referee, side: Side) -> None:
    """Deploy brigades from the middle outward, foot first, with the characters behind them."""
    battle = referee.battle
    for units in _brigades([unit for unit in waiting(battle, side) if not unit.is_character]):
        _line_up(referee, units, 0)
    posts = sorted(
        zone(battle, side).locate(u.footprint.centre)[0] for u in battle.troops(side)
    ) or [0]
    leaders = sorted(waiting(battle, side), key=characters.seniority)
    for index, character in enumerate(leaders):
        share = (0.5, 0.15, 0.85, 0.35, 0.65)[index % 5]
        _line_up(referee, [character], posts[int(share * len(posts))])


def _brigades(troops: Sequence[Unit]) -> list[list[Unit]]:
    """Group like troops, and join small groups of one pace, which saves orders."""
    brigades: list[list[Unit]] = []
    for (_, together), alike in groupby(sorted(troops, key=_troop_group), key=_troop_group):
        units, size = (
            sorted(alike, key=lambda unit: -unit.profile.attacks),
            BRIGADE if together else 1,
        )
        for group in (units[start : start + size] for start in range(0, len(units), size)):
            if host := next((each for each in brigades if _may_join(each, group)), None):
                host += group
            else:
                brigades.append(group)
    return brigades


def _may_join(brigade: Sequence[Unit], group: Sequence[Unit]) -> bool:
    units = *brigade, *group
    same_pace = all(
        unit.pace == units[0].pace and unit.kind is not Kind.ARTILLERY for unit in units
    )
    return same_pace and len(units) <= BRIGADE and not company.bar_to_brigade(units)


def _troop_group(unit: Unit) -> tuple[int, bool]:
    """Give a unit's place in the order of deployment, and whether it goes in a brigade."""
    if unit.kind in (Kind.ARTILLERY, Kind.MACHINE) or unit.is_a(Trait.TANK):
        return 3, False
    if unit.flies:
        return 5, True
    if unit.is_infantry:
        return 2 if unit.profile.shots else int(bool(unit.has(BuiltIn.SIDEWAYS_SUPPORT))), True
    return 4 if unit.kind in (Kind.CAVALRY, Kind.CHARIOT) else 1, True


def _line_up(referee: Referee, units: Sequence[Unit], right: float) -> None:
    battle = referee.battle
    found = _find_room(battle, units, right) or _find_room(battle, units, right, elbow_room=0)
    if found:
        for unit, footprint in zip(units, found, strict=True):
            place(referee, unit, footprint)
    elif len(units) == 1:
        raise Illegal(f"There is no room left for {units[0]}.", "C4")
    else:
        for unit in units:
            _line_up(referee, [unit], right)


def _find_room(
    battle: Battle,
    units: Sequence[Unit],
    right: float,
    leeway: float | None = None,
    elbow_room: float = _ELBOW_ROOM,
) -> list[Footprint] | None:
    area = zone(battle, units[0].side)
    block = _brigade(units, area.point(0, area.depth / 2), area.facing)
    others = [u.footprint.bounds for u in battle.army(units[0].side) if u.stands]
    steps = int((area.width if leeway is None else leeway) / _STRIDE)
    backs = [10, 14, 6, 0] if units[0].is_character else [0, 8, 14]
    if not elbow_room and len(units) == 1:
        backs += [back for back in range(0, int(area.depth), _STRIDE) if back not in backs]
    outline = merged(block).bounds

    def crowds(one: Block, other: Block) -> bool:
        if elbow_room:
            return one.within(elbow_room - 2 * SKIN, other)
        return shapes.overlapping(one, other)

    for back, step in product(backs, sorted(range(-steps, steps + 1), key=abs)):
        across = round(right) + step * _STRIDE
        if abs(across) + outline.width / 2 > area.width / 2 + SKIN:
            continue
        whole = shapes.offset(outline, across, -back)
        if crowding := next((other for other in others if crowds(whole, other)), None):
            # The next place that is tried is likely to be crowded by the same unit.
            others.insert(0, others.pop(others.index(crowding)))
            continue
        placed = [
            each.slid(area.facing + 90, across).slid(area.facing + 180, back) for each in block
        ]
        if all(if_legal(require_place, battle, *each) for each in zip(units, placed, strict=True)):
            return placed
    return None


def _brigade(units: Sequence[Unit], front: Point, facing: float) -> list[Footprint]:
    """Lay out a brigade abreast, with any infantry that can support two deep."""
    stacked = [
        unit
        for unit in units
        if unit.is_infantry and not unit.profile.shots and not unit.has(BuiltIn.SIDEWAYS_SUPPORT)
    ]
    behind = dict(zip((u.id for u in stacked), stacked[(len(stacked) + 1) // 2 :], strict=False))
    first_rank = [unit for unit in units if unit not in behind.values()]
    own = {unit.id: _formed(unit, front, facing).bounds.width for unit in units}
    widths = [max(own[unit.id], own[behind.get(unit.id, unit).id]) for unit in first_rank]
    frame, left, placed = Block(front, facing, 0, 0), -sum(widths) / 2, {}
    for unit, width in zip(first_rank, widths, strict=True):
        file = (unit, 0.0), (behind.get(unit.id), unit.size[1])
        for each, back in file:
            if each:
                placed[each.id] = _formed(each, frame.point(left + own[each.id] / 2, -back), facing)
        left += width
    return [placed[unit.id] for unit in units]


def _formed(unit: Unit, front: Point, facing: float) -> Footprint:
    return arrayed(front, facing, unit.size, len(unit.roles), unit.usual_shape)


def place(referee: Referee, unit: Unit, footprint: Footprint) -> None:
    unit.footprint = referee.battle.layout.numbered(footprint)
    text = f"{unit} deploys at {footprint.centre}."
    referee.record(
        Moved(unit=unit.id, how="deploy", to=footprint.centre, facing=footprint.facing, text=text)
    )
