"""The battle as a scene, and the same in words. Warbands hides nothing on the table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from shapely.geometry.base import BaseGeometry

from rules.core.game.answers import Card, Odds
from rules.core.game.views import Views
from rules.core.loose import obstacles
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.scene import Footing, Marker, Piece, Scene, Sign, Strength, Zone
from rules.core.text.words import listing
from rules.warbands import ground, victory
from rules.warbands.battle import Battle, PhaseName, Quest
from rules.warbands.mechanics import charges
from rules.warbands.unit import Unit
from rules.warbands.views import cards, odds


class WarbandsViews(Views[Battle]):
    def piece(self, battle: Battle, unit: Unit) -> Piece:
        return piece(unit, _signs(battle, unit))

    def score(self, battle: Battle, side: Side) -> int:
        return battle.score(side)

    def cost(self, unit: Unit) -> float:
        return unit.sheet.cost

    def score_parts(self, battle: Battle, side: Side) -> dict[str, float]:
        return victory.score_parts(battle, side)

    def shown(self, battle: Battle, viewer: Side | None) -> list[Unit]:
        """Draw a Fortification first, under whoever stands on it."""
        return sorted(battle.on_table(), key=lambda unit: not unit.is_fortification)

    def clashes(self, battle: Battle) -> Iterator[Point]:
        for unit in battle.on_table(Side.RED):
            for enemy in battle.engaged_with(unit):
                near, far = unit.bases.nearest(enemy.bases)
                yield near.step(near.bearing_to(far), unit.bases.radius)

    def markers(self, battle: Battle) -> list[Marker]:
        return [contest.marker for contest in victory.contests(battle)]

    def zones(self, battle: Battle) -> list[Zone]:
        return [Zone(s, ground.zone(battle.table, s), f"{s.label} deploys") for s in Side]

    def board(self, battle: Battle, viewer: Side | None) -> Scene:
        scene = super().board(battle, viewer)
        chests = f". Chests: {'; '.join(map(str, battle.chests))}" if battle.chests else ""
        return replace(scene, chests=battle.chests, places=scene.places + chests)

    def field_of_view(self, battle: Battle, unit: Unit) -> BaseGeometry:
        return obstacles.field_of_view(unit.bases, ground.walls(battle.table))

    def weapon_range(self, battle: Battle, unit: Unit) -> float:
        return max(map(unit.range_of, unit.sheet.ranged_weapons), default=0)

    def reach(self, battle: Battle, unit: Unit) -> BaseGeometry | None:
        return charges.likely_ground(battle, unit)

    def condition(self, battle: Battle, viewer: Side | None, unit: Unit) -> str:
        return ", ".join(_condition(battle, unit))

    def card(self, battle: Battle, viewer: Side | None, name: str) -> Card:
        unit = battle.lookup(name, viewer)
        return cards.of_unit(battle, unit, self.line(battle, viewer, unit).condition)

    def measure(self, battle: Battle, viewer: Side | None, start: str, end: str) -> Card:
        return cards.measure(battle, viewer, start, end)

    def odds(self, battle: Battle, viewer: Side | None, name: str, target: str) -> Odds:
        unit = battle.find_placed(name, viewer)
        return odds.between(self.turns, battle, unit, battle.find_placed(target, unit.side.enemy))

    def battle_facts(self, battle: Battle) -> dict[str, Any]:
        return {
            "quests": {side: [q for q in Quest if battle.has_done(side, q)] for side in Side},
            "objectives": [contest.holder for contest in victory.contests(battle)],
            "chests": [list(chest) for chest in battle.chests],
        }

    def unit_facts(self, battle: Battle, unit: Unit) -> dict[str, Any]:
        """A destroyed unit is still `at` the place where it fell, and no unit has a facing."""
        return {
            "at": list(unit.bases.centre.rounded(3)) if unit.deployed else None,
            "facing": 0,
            "bases": [list(spot.rounded(3)) for spot in unit.bases.spots if unit.deployed],
            "models": unit.models,
            "damage": unit.damage,
            "move": unit.move,
            "armor": unit.armor,
            "initiative": unit.initiative,
            "weight": unit.weight(unit.models),
            "general": unit.general,
            "chest": unit.chest,
            "engaged": [enemy.id for enemy in battle.engaged_with(unit)],
        }


def piece(unit: Unit, signs: frozenset[Sign] = frozenset()) -> Piece:
    return Piece(
        unit.id,
        unit.side,
        *unit.bases.footprint(unit.stance.facing),
        unit.sheet.emblem,
        commander=unit.general,
        signs=signs,
        footing=Footing.LOOSE,
        faces=False,
        wounds=unit.damage,
        strength=Strength.of(unit.models, unit.sheet.models, unit.sheet.stats.health, unit.damage),
    )


def _condition(battle: Battle, unit: Unit) -> Iterator[str]:
    if unit.general:
        yield "general"
    if unit.sheet.models > 1:
        yield f"{unit.models}/{unit.sheet.models}"
    if unit.damage or unit.sheet.models == 1:
        health = unit.sheet.stats.health
        yield f"{'one on ' if unit.models > 1 else ''}{health - unit.damage}/{health} health"
    if not unit.deployed:
        yield "not placed"
        return
    yield f"at {unit.bases.centre}"
    if shelter := ground.shelter(battle, unit.bases):
        yield shelter
    if enemies := battle.engaged_with(unit):
        yield f"fighting {listing(enemy.id for enemy in enemies)}"
    if unit.winded:
        yield "retreated"
    yield from sorted(_signs(battle, unit) - {Sign.ENGAGED})


def _signs(battle: Battle, unit: Unit) -> frozenset[Sign]:
    signs = {
        Sign.ENGAGED: battle.engaged_with(unit),
        # In the Fight phase, a unit that has had its order has still to strike.
        Sign.ACTIVATED: unit.acted and battle.phase is not PhaseName.FIGHT and not battle.result,
        Sign.WARDED: unit.warded,
        Sign.LADEN: unit.chest,
    }
    return frozenset(sign for sign, shown in signs.items() if shown)
