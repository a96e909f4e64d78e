"""What the players see of a battle of Squads. Only standing orders are secret."""

from collections.abc import Iterable
from typing import Any

from shapely.geometry.base import BaseGeometry

from rules.core.game.answers import Card, Odds
from rules.core.game.views import Views
from rules.core.loose import obstacles
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.scene import Marker, Piece, Sign, Zone
from rules.core.text.words import count, listing
from rules.squads import ground, victory
from rules.squads.battle import Battle
from rules.squads.mechanics import movement
from rules.squads.phases import deployment
from rules.squads.unit import Unit
from rules.squads.views import cards, odds
from rules.squads.vocabulary import BuiltIn


class SquadsViews(Views[Battle]):
    def piece(self, battle: Battle, unit: Unit) -> Piece:
        return unit.piece(_signs(battle, unit))

    def score(self, battle: Battle, side: Side) -> float:
        return victory.score(battle, side)

    def cost(self, unit: Unit) -> float:
        return unit.profile.cost

    def score_parts(self, battle: Battle, side: Side) -> dict[str, float]:
        return {"objectives held at the end of a round": battle.score[side]}

    def clashes(self, battle: Battle) -> Iterable[Point]:
        for unit in battle.on_table(Side.RED):
            for enemy in battle.engaged_with(unit):
                yield Point.midway_to(*unit.bases.nearest(enemy.bases))

    def markers(self, battle: Battle) -> Iterable[Marker]:
        return (contest.marker for contest in victory.contests(battle))

    def zones(self, battle: Battle) -> Iterable[Zone]:
        for side in Side:
            usual = deployment.zone(battle.table, side)
            yield Zone(side, usual, f"{side.label} deploys")
            if ids := listing(u.id for u in battle.unplaced(side) if u.has(BuiltIn.INFILTRATES)):
                beyond = usual._replace(centre=usual.point(0, usual.depth))
                yield Zone(side, beyond, f"{ids} may deploy here too")

    def field_of_view(self, battle: Battle, unit: Unit) -> BaseGeometry:
        walls = () if unit.profile.flies else ground.walls(battle.table)
        facing = None if unit.has(BuiltIn.ALL_ROUND) else unit.facing
        return obstacles.field_of_view(unit.bases, walls, facing)

    def weapon_range(self, battle: Battle, unit: Unit) -> float:
        return unit.long_range if unit.ranged else 0

    def reach(self, battle: Battle, unit: Unit) -> BaseGeometry | None:
        reach = movement.charge_reach(battle, unit)
        return unit.bases.surroundings(reach) if reach else None

    def condition(self, battle: Battle, viewer: Side | None, unit: Unit) -> str:
        told = [f"{unit.models}/{unit.profile.bases}"] if unit.profile.bases > 1 else []
        told += [f"{count(unit.wounds, 'wound')} taken"] if unit.wounds else []
        told += [
            f"at {unit.bases.centre} facing {unit.facing:.0f}°" if unit.bases else "not placed"
        ]
        told += ["sheltered"] if ground.sheltered(battle.table, unit) else []
        if enemies := battle.engaged_with(unit):
            told.append(f"engaged with {listing(enemy.id for enemy in enemies)}")
        return ", ".join([*told, *sorted(_signs(battle, unit) - {Sign.ENGAGED})])

    def card(self, battle: Battle, viewer: Side | None, name: str) -> Card:
        unit = battle.lookup(name, viewer)
        return cards.unit_card(unit, self.line(battle, viewer, unit).condition)

    def measure(self, battle: Battle, viewer: Side | None, start: str, end: str) -> Card:
        return cards.measure(battle, viewer, start, end)

    def odds(self, battle: Battle, viewer: Side | None, name: str, target: str) -> Odds:
        unit = battle.find(name, viewer)
        return odds.between(battle, unit, battle.find(target, unit.side.enemy))

    def unit_facts(self, battle: Battle, unit: Unit) -> dict[str, Any]:
        return {
            "facing": round(unit.facing, 3) % 360,  # A unit that is off the table has one too.
            "models": unit.models,
            "bases": [list(spot.rounded(3)) for spot in unit.bases.spots],
            "wounds": unit.wounds,
            "stats": unit.present.stats,
            "keywords": list(unit.profile.keywords),
            "engaged": [enemy.id for enemy in battle.engaged_with(unit)],
            "sheltered": ground.sheltered(battle.table, unit),
            "shaken": unit.shaken,
            "activated": unit.activated,
        }


def _signs(battle: Battle, unit: Unit) -> set[Sign]:
    signs = {
        Sign.SHAKEN: unit.shaken,
        Sign.ENGAGED: battle.engaged_with(unit),
        Sign.ACTIVATED: unit.activated and not battle.result,
    }
    return {sign for sign, shown in signs.items() if shown}
