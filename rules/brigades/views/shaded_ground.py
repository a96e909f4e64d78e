"""The ground that a close-up shades. It illustrates: `sight` and `charges` decide."""

import shapely
from shapely.geometry.base import BaseGeometry

from rules.brigades.battle import Battle
from rules.brigades.mechanics.table import sight
from rules.brigades.mechanics.table.shapes import TOUCH
from rules.brigades.profiles import Trait
from rules.brigades.unit import Unit
from rules.core.table import shading
from rules.core.table.geometry import Edge


def field_of_view(
    battle: Battle, unit: Unit, all_round: bool, limit: float = sight.SIGHT
) -> BaseGeometry:
    post = battle.post(unit) if unit.is_character else unit.footprint
    around = post.shape.buffer(limit, quad_segs=8)
    walls, _ = sight.screens(battle.land, around, post.stands[:1])
    others = [u.footprint.shape for u in battle.troops() if u.id not in (unit.id, unit.joined)]
    screens = shading.Screens([*walls, *(shape for shape in others if around.intersects(shape))])
    views = []
    for stand in post.stands:
        for edge in Edge if all_round else [Edge.FRONT]:
            eye = stand.middle(edge).step(stand.outward(edge), -TOUCH)
            beyond = eye.step(stand.outward(edge), 2 * TOUCH)
            if not shapely.intersects_xy(post.shape, *beyond):
                views.append(screens.view_from(eye) & shading.ahead_of(eye, stand.outward(edge)))
    return shapely.union_all(views) & around


def reach(battle: Battle, unit: Unit) -> BaseGeometry | None:
    """What it could charge in one move."""
    if unit.is_character or unit.immobile or unit.has(Trait.WAGON) or battle.engaged(unit):
        return None
    return field_of_view(battle, unit, False, min(unit.charge_pace, sight.SIGHT))
