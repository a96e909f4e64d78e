"""What one viewer sees of a battle, as a picture and in words. Secrets are left out here."""

from collections.abc import Iterator
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.game.answers import Card, Odds
from rules.core.game.views import Views
from rules.core.sides import Side
from rules.core.table import shading
from rules.core.table.geometry import Edge, Point
from rules.core.table.scene import Arrow, Marker, Piece, Sign, Zone
from rules.core.text.words import count, listing
from rules.regiments import ground, victory
from rules.regiments.battle import Battle
from rules.regiments.mechanics import charges
from rules.regiments.phases.deployment import zones
from rules.regiments.unit import Unit
from rules.regiments.views import cards, odds, pieces
from rules.regiments.vocabulary import STAT_LINE


class RegimentsViews(Views[Battle]):
    def piece(self, battle: Battle, unit: Unit) -> Piece:
        return pieces.piece(battle, unit)

    def score(self, battle: Battle, side: Side) -> float:
        return victory.score(battle, side)

    def cost(self, unit: Unit) -> float:
        return unit.sheet.cost

    def score_parts(self, battle: Battle, side: Side) -> dict[str, float]:
        return victory.score_parts(battle, side)

    def shown(self, battle: Battle, viewer: Side | None) -> list[Unit]:
        return [unit for unit in battle.units.values() if battle.shows(unit, viewer)]

    def arrows(self, battle: Battle) -> Iterator[Arrow]:
        yield from battle.arrows
        for charge in battle.charges:
            yield battle.charge_arrow(charge.charger, charge.target, charge.edge)

    def clashes(self, battle: Battle) -> tuple[Point, ...]:
        return battle.clashes()

    def markers(self, battle: Battle) -> Iterator[Marker]:
        for marker, holder in zip(battle.objectives, battle.holders, strict=False):
            yield Marker(marker, victory.OBJECTIVE_RADIUS, holder)

    def zones(self, battle: Battle) -> Iterator[Zone]:
        for side in Side:
            if any(map(zones.ambushes, battle.army(side))):
                yield Zone(side, zones.zone(battle.table, side, ambush=True), "Ambush")
            yield Zone(side, zones.zone(battle.table, side), f"{side.label} deploys")

    def field_of_view(self, battle: Battle, unit: Unit) -> BaseGeometry:
        # A hidden unit must cast no shadow, or the shading would give it away.
        hidden = [other for other in battle.on_table() if not battle.shows(other, unit.side)]
        return shading.field_of_view(unit.block, *ground.screens(battle, unit, *hidden))

    def weapon_range(self, battle: Battle, unit: Unit) -> float:
        weapons = (fighter.profile.weapon for fighter in unit.fighters)
        return max((weapon.range for weapon in weapons if weapon), default=0)

    def reach(self, battle: Battle, unit: Unit) -> BaseGeometry | None:
        if not charges.can_charge(battle, unit):
            return None
        in_range = shapely.Point(unit.block.middle(Edge.FRONT)).buffer(unit.move)
        return self.field_of_view(battle, unit) & in_range

    def name(self, unit: Unit) -> str:
        leader = unit.commander
        return f"{unit.name}, with {leader.profile.name}" if leader and unit.models else unit.name

    def condition(self, battle: Battle, viewer: Side | None, unit: Unit) -> str:
        facts = [f"{unit.models}/{unit.sheet.models}"] if unit.sheet.models > 1 else []
        if unit.wounds:
            facts.append(count(unit.wounds, "wound"))
        if unit.has_commander and unit.commander_wounds:
            whose = "" if unit.alone else " on its commander"
            facts.append(count(unit.commander_wounds, "wound") + whose)
        if battle.shows(unit, viewer):
            facts.append(f"at {unit.block.centre} facing {unit.block.facing:.0f}°")
        else:
            facts.append("not placed" if unit.side is viewer else "hidden")
        if enemies := [contact.enemy for contact in battle.contacts_of(unit)]:
            facts.append(f"fighting {listing(enemies)}")
        if charge := battle.charge_by(unit):
            facts.append(f"charging {charge.target}")
        facts += sorted(pieces.signs(battle, unit) - {Sign.ENGAGED})
        return ", ".join(facts)

    def card(self, battle: Battle, viewer: Side | None, name: str) -> Card:
        unit = battle.lookup(name, viewer)
        brief = super().card(battle, viewer, unit.id)
        return brief if unit.destroyed else cards.in_full(brief, battle, viewer, unit)

    def measure(self, battle: Battle, viewer: Side | None, start: str, end: str) -> Card:
        return cards.measure(battle, viewer, start, end)

    def odds(self, battle: Battle, viewer: Side | None, name: str, target: str) -> Odds:
        return odds.between(battle, viewer, name, target)

    def unit_facts(self, battle: Battle, unit: Unit) -> dict[str, Any]:
        return {
            # A destroyed unit keeps the place where it last stood.
            "at": list(unit.block.centre.rounded(3)),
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
        }
