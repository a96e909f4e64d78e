"""What the players see of a battle of Brigades. Nothing on the table is secret."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from rules.brigades import victory
from rules.brigades.battle import Battle, PhaseName
from rules.brigades.mechanics.table import sight
from rules.brigades.mechanics.table.footprints import Footprint, Formation
from rules.brigades.mechanics.table.shapes import TOUCH
from rules.brigades.phases.deployment import placement
from rules.brigades.unit import Unit
from rules.brigades.views import board, cards, odds
from rules.core.game.answers import Card, Odds
from rules.core.game.views import Views
from rules.core.sides import Side
from rules.core.table import shading
from rules.core.table.geometry import Edge, Point
from rules.core.table.scene import Piece, Sign, Zone
from rules.core.text.words import count, listing


class BrigadesViews(Views[Battle]):
    near = 25

    def piece(self, battle: Battle, unit: Unit) -> Piece:
        return self.pieces(battle, [unit])[0]

    def pieces(self, battle: Battle, units: Iterable[Unit]) -> tuple[Piece, ...]:
        engaged = battle.layout.engaged
        giving_orders = battle.phase is PhaseName.COMMAND and not battle.result

        def signs(unit: Unit) -> frozenset[Sign]:
            found = [Sign.CONFUSED] if unit.confused else []
            if unit.id in engaged:
                found.append(Sign.ENGAGED)
            elif unit.finished and giving_orders:
                found.append(Sign.ACTIVATED)
            return frozenset(found)

        return tuple(board.piece(unit, signs(unit)) for unit in units)

    def score(self, battle: Battle, side: Side) -> float:
        return victory.score(battle, side)

    def warnings(self, battle: Battle) -> Iterable[str]:
        return (victory.morale(battle, side) for side in Side if victory.is_wavering(battle, side))

    def cost(self, unit: Unit) -> float:
        return unit.sheet.cost

    def score_parts(self, battle: Battle, side: Side) -> dict[str, float]:
        return victory.score_parts(battle, side)

    def clashes(self, battle: Battle) -> Iterable[Point]:
        """Mark each pair of units that meet along an edge."""
        seams: dict[tuple[str, str], list[Point]] = {}
        for contact in battle.layout.contacts:
            if contact.unit < contact.enemy and (edge := contact.edge):
                seam = seams.setdefault((contact.unit, contact.enemy), [])
                seam.append(contact.stand.middle(edge))
        return (points[len(points) // 2] for points in seams.values())

    def zones(self, battle: Battle) -> Iterable[Zone]:
        return (Zone(side, placement.zone(battle, side), f"{side.label} deploys") for side in Side)

    def field_of_view(self, battle: Battle, unit: Unit) -> BaseGeometry:
        return _ground_in_sight(battle, unit, unit.sees_all_round, sight.SIGHT)

    def weapon_range(self, battle: Battle, unit: Unit) -> float:
        return unit.shooting_range if unit.profile.shots else 0

    def reach(self, battle: Battle, unit: Unit) -> BaseGeometry | None:
        if unit.is_character or unit.immobile or unit.is_wagon or battle.engaged(unit):
            return None
        return _ground_in_sight(battle, unit, False, min(unit.charge_pace, sight.SIGHT))

    def condition(self, battle: Battle, viewer: Side | None, unit: Unit) -> str:
        facts = [f"{len(unit.roles)}/{unit.sheet.stands} stands"] if unit.sheet.stands > 1 else []
        if not unit.on_table:
            unplaced = "waiting off the table" if unit.hidden else "not placed"
            return ", ".join([*facts, "off the table" if unit.absent else unplaced])
        if unit.is_character:
            where = f"with {unit.joined}" if unit.joined else f"at {unit.footprint.centre}"
            return f"{unit.kind}, Command {unit.profile.command}, {where}"
        facts.append(f"at {unit.footprint.centre} facing {unit.footprint.facing:.0f}°")
        foes = battle.layout.foes_of(unit.id)
        states = {
            f"in {_shape(unit)}": len(unit.roles) > 1 and _shape(unit) != Formation.LINE,
            f"fighting {listing(foes)}": bool(foes),
            "in support": battle.engaged(unit) and not foes,
            count(unit.hits, "hit"): bool(unit.hits),
            unit.confusion: unit.confused,
            "immobile": unit.immobile,
            f"−{unit.penalty} Command": bool(unit.penalty),
        }
        return ", ".join([*facts, *(state for state, holds in states.items() if holds)])

    def card(self, battle: Battle, viewer: Side | None, name: str) -> Card:
        sections = cards.sections(battle, battle.lookup(name, viewer))
        return replace(super().card(battle, viewer, name), sections=tuple(sections))

    def measure(self, battle: Battle, viewer: Side | None, start: str, end: str) -> Card:
        return cards.measure(battle, viewer, start, end)

    def odds(self, battle: Battle, viewer: Side | None, name: str, target: str) -> Odds:
        return odds.between(battle, viewer, name, target)

    def battle_facts(self, battle: Battle) -> dict[str, Any]:
        return {"break_point": {side: victory.break_point(battle, side) for side in Side}}

    def unit_facts(self, battle: Battle, unit: Unit) -> dict[str, Any]:
        return {
            "models": len(unit.roles),
            "stands": [[round(value, 3) for value in (*s.centre, s.facing)] for s in unit.stands],
            "formation": unit.formation if unit.on_table else None,
            "hits": unit.hits,
            "engaged": battle.layout.foes_of(unit.id),
            "confused": unit.confused,
            "joined": unit.joined,
            "absent": unit.absent,
        }


def _shape(unit: Unit) -> str:
    if unit.formation is Formation.IRREGULAR:
        return "irregular formation"
    return "laager" if unit.in_laager else unit.formation


def _ground_in_sight(battle: Battle, unit: Unit, all_round: bool, limit: float) -> BaseGeometry:
    """Give the ground to shade. It only illustrates: the rules of sight and charges decide."""
    post = battle.post(unit)
    around: BaseGeometry = post.shape.buffer(limit, quad_segs=8)
    if not all_round and post.formation is Formation.LINE:
        around &= shading.ahead_of(post.centre, post.facing)  # What is behind it hides nothing.
    # A hill's near slope is in sight, so its lines stop a view only on the far side.
    rises = [rise for rise in battle.land.skylines(post.stands[0]) if around.intersects(rise)]
    terrain, _ = sight.screens(battle.land, battle.land.under(around), post.stands[:1])
    walls = [wall for wall in terrain if wall not in rises]
    others = [u.footprint.shape for u in battle.troops() if u.id not in (unit.id, unit.joined)]
    screens = shading.Screens([*walls, *(s for s in others if around.intersects(s))], rises)
    views, stands = [], Footprint(post.stands)
    for stand in post.stands:
        for edge in Edge if all_round else [Edge.FRONT]:
            eye = stand.middle(edge).step(stand.outward(edge), -TOUCH)
            beyond = eye.step(stand.outward(edge), 2 * TOUCH)
            if not shapely.intersects_xy(stands.shape, *beyond):
                views.append(screens.view_from(eye) & shading.ahead_of(eye, stand.outward(edge)))
    return shapely.union_all(views) & around
