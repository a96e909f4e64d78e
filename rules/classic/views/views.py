"""The battle as a scene, and the same in words."""

from collections.abc import Iterator
from typing import Any

from shapely.geometry.base import BaseGeometry

from rules.classic import victory
from rules.classic.battle import Battle
from rules.classic.mechanics import march, sight
from rules.classic.phases import deployment
from rules.classic.special import built_in
from rules.classic.unit import Unit
from rules.classic.views import cards, odds
from rules.core.game.answers import Card, Odds
from rules.core.game.views import Views
from rules.core.ranked import ranks
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.scene import Arrow, Marker, Piece, Sign, Strength, Zone
from rules.core.text.words import count, listing


def piece(unit: Unit, signs: frozenset[Sign] = frozenset()) -> Piece:
    bases, emblem = ranks.bases(unit.rows, unit.profile.base), unit.profile.emblem
    return Piece(
        unit.id,
        unit.side,
        unit.block,
        bases,
        emblem,
        commander=bool(unit.profile.character or unit.profile.is_character),
        standard=unit.is_a(built_in.STANDARD.name) and not unit.has_routed,
        signs=signs,
        wounds=unit.wounds,
        strength=Strength.of(unit.models, unit.starting, unit.pool.each, unit.wounds),
    )


class ClassicViews(Views[Battle]):
    def piece(self, battle: Battle, unit: Unit) -> Piece:
        signs = {
            Sign.FLEEING: unit.fleeing,
            Sign.ENGAGED: battle.engaged(unit),
            Sign.UNFORMED: unit.unformed,
            Sign.CONFUSED: unit.stupefied,
            Sign.ACTIVATED: unit.done and not battle.result,
        }
        return piece(unit, frozenset(sign for sign, shown in signs.items() if shown))

    def score(self, battle: Battle, side: Side) -> float:
        return victory.score(battle, side)

    def cost(self, unit: Unit) -> float:
        profile = unit.mustered or unit.profile
        if character := profile.character:
            return (unit.starting - 1) * profile.cost + character.cost
        return unit.starting * profile.cost

    def score_parts(self, battle: Battle, side: Side) -> dict[str, float]:
        return victory.score_parts(battle, side)

    def arrows(self, battle: Battle) -> Iterator[Arrow]:
        yield from battle.arrows
        yield from (battle.charge_arrow(c.charger, c.target, c.edge) for c in battle.charges)

    def clashes(self, battle: Battle) -> tuple[Point, ...]:
        return battle.clashes()

    def markers(self, battle: Battle) -> list[Marker]:
        return [contest.marker for contest in victory.contests(battle)]

    def zones(self, battle: Battle) -> list[Zone]:
        return [Zone(s, deployment.zone(battle.table, s), f"{s.label} deploys") for s in Side]

    def field_of_view(self, battle: Battle, unit: Unit) -> BaseGeometry:
        return sight.field_of_view(battle, unit, unit.sees_all_round)

    def weapon_range(self, battle: Battle, unit: Unit) -> float:
        return unit.missile.range if unit.missile else 0

    def reach(self, battle: Battle, unit: Unit) -> BaseGeometry | None:
        try:
            march.require_free(battle, unit, "charge")
        except Illegal:
            return None
        return sight.field_of_view(battle, unit) & unit.block.shape.buffer(unit.reach)

    def name(self, unit: Unit) -> str:
        character = unit.profile.character
        return f"{unit.name}, with {character.name}" if character else unit.name

    def condition(self, battle: Battle, viewer: Side | None, unit: Unit) -> str:
        place = f"at {unit.block.centre} facing {unit.block.facing:.0f}°"
        enemies = [contact.enemy for contact in battle.contacts_of(unit)]
        facts = (
            unit.starting > 1 and f"{unit.models}/{unit.starting}",
            unit.wounds and count(unit.wounds, "wound"),
            place if unit.deployed else "not placed",
            enemies and f"fighting {listing(enemies)}",
            *(f"charging {each.target}" for each in battle.charges if each.charger == unit.id),
            unit.following_up and "following up",
            unit.fleeing and "routing",
            unit.unformed and "unformed",
            unit.frenzied and "frenzied",
            unit.stupefied and "stupefied",
            unit.cowed and "too afraid to act",
        )
        return ", ".join(str(fact) for fact in facts if fact)

    def card(self, battle: Battle, viewer: Side | None, name: str) -> Card:
        unit = battle.lookup(name, viewer)
        return cards.unit_card(battle, viewer, unit, self.line(battle, viewer, unit).condition)

    def measure(self, battle: Battle, viewer: Side | None, start: str, end: str) -> Card:
        return cards.measure(battle, viewer, start, end)

    def odds(self, battle: Battle, viewer: Side | None, name: str, target: str) -> Odds:
        return odds.between(battle, viewer, name, target)

    def unit_facts(self, battle: Battle, unit: Unit) -> dict[str, Any]:
        return {
            # A unit that is destroyed keeps the place where it last stood.
            "at": list(unit.block.centre.rounded(3)),
            "facing": round(unit.block.facing, 3) % 360,
            "models": unit.models,
            "ranks": list(unit.rows),
            "wounds": unit.wounds,
            "move": unit.move,
            "save": unit.profile.save,
            "engaged": [contact.enemy for contact in battle.contacts_of(unit)],
            "fleeing": unit.fleeing,
            "unformed": unit.unformed,
            "following_up": unit.following_up,
            "frenzied": unit.frenzied,
            "stupefied": unit.stupefied,
            "has_routed": unit.has_routed,
            "character": unit.profile.character and unit.profile.character.name,
        }
