"""Which stands lie under a spell that is cast along a line (C62, F32)."""

from collections.abc import Sequence

import shapely

from rules.brigades.battle import Battle
from rules.brigades.ground import EFFECTS, LINING
from rules.brigades.mechanics.table import shapes, sight
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.special.spells import Spell
from rules.brigades.unit import Unit
from rules.core.refusals import Illegal
from rules.core.table.geometry import Block, Point
from rules.core.text.words import listing

Crossed = dict[str, list[Block]]
"""This lists the stands under a line, by unit."""


def best(
    battle: Battle, caster: Unit, spell: Spell, named: Sequence[Unit], point: Point | None
) -> Crossed:
    """Find the line that crosses all that is named, and the most enemies and fewest friends."""
    aims = [point] if point else [aim for stand in named[0].stands for aim in _aims(battle, stand)]
    question = "line", spell.range, spell.sight, battle.post(caster), caster.joined, tuple(aims)
    lines = battle.layout.recall(question, lambda: [_under(battle, caster, spell, a) for a in aims])
    lines = [line for line in lines if line and all(unit.id in line for unit in named)]
    if not lines and len(named) > 1:
        ids = listing(unit.id for unit in named)
        raise Illegal(f"{spell.title} goes in a straight line, and none crosses {ids}.", "F32")
    if not lines:
        stopped = "be stopped by terrain, or " if spell.sight else ""
        text = f"{spell.title} from {caster.id} that way would {stopped}cross no unit."
        raise Illegal(text, "C62")
    return max(lines, key=lambda line: sum(-2 if id[0] == caster.id[0] else 1 for id in line))


def _aims(battle: Battle, stand: Block) -> list[Point]:
    return [stand.centre, *sorted(stand.shrunk(0.2).corners, key=battle.layout.remoteness)]


def _under(battle: Battle, caster: Unit, spell: Spell, aim: Point) -> Crossed:
    """List what is under a line from the edge of the caster towards a point."""
    post = battle.post(caster)
    start = Point(*shapely.shortest_line(post.shape, shapely.Point(aim)).coords[0])
    heading = start.bearing_to(aim)
    length = _unblocked(battle, post, start, heading, spell.range) if spell.sight else spell.range
    line = shapely.LineString([start, start.step(heading, length)])
    crossed: Crossed = {}
    for id, stand in battle.layout.stands_in(line):
        if id != caster.joined and shapes.inner(stand).intersects(line):
            crossed.setdefault(id, []).append(stand)
    return crossed


def _unblocked(battle: Battle, post: Footprint, start: Point, heading: float, most: int) -> float:
    land, line = battle.land, shapely.LineString([start, start.step(heading, most)])
    limits: list[float] = [most]
    for piece in land.under(line):
        effect = EFFECTS[piece.kind]
        along = [
            start.distance_to(Point(*xy)) for xy in shapely.get_coordinates(line & piece.shape)
        ]
        if effect.blocks_sight and not (
            effect.linear and post.shape.distance(piece.shape) <= LINING
        ):
            limits.append(min(along))
        elif effect.obscures and (min(along) > shapes.TOUCH or max(along) > sight.INTO_WOODS):
            limits.append(min(min(along) + sight.INTO_WOODS, max(along)))
    eye = min(post.stands, key=lambda stand: stand.distance_to(start))
    for crossing in shapely.get_parts(shapely.intersection(line, land.skylines(eye))):
        ends = shapely.get_coordinates(crossing)
        limits += [max(start.distance_to(Point(*xy)) for xy in ends)] if len(ends) else []
    return min(limits)
