"""What the players are shown of a battle: the board, the roster, cards and odds."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, Generic

import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.game import asking
from rules.core.game.answers import Card, Odds, UnitLine
from rules.core.game.battle import AnyBattle
from rules.core.game.turns import Turns
from rules.core.orders import grammar
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table import measuring
from rules.core.table.geometry import Block, Point
from rules.core.table.scene import Arrow, Marker, Piece, Scene, SideScore, Zone


class Views(ABC, Generic[AnyBattle]):
    """A viewer of None is the public. Leave secrets out here, since all of it is drawn."""

    near: float = 10
    """A close-up takes in the enemies that are within this distance."""

    def __init__(self, turns: Turns[AnyBattle]) -> None:
        self.turns = turns

    @abstractmethod
    def piece(self, battle: AnyBattle, unit: Any) -> Piece:
        """Describe a unit on the table, for the renderer."""

    def pieces(self, battle: AnyBattle, units: Iterable[Any]) -> tuple[Piece, ...]:
        return tuple(self.piece(battle, unit) for unit in units)

    @abstractmethod
    def score(self, battle: AnyBattle, side: Side) -> float: ...

    def score_parts(self, battle: AnyBattle, side: Side) -> Mapping[str, float]:
        """Say what a side's score was given for, as in "objectives", and how much for each."""
        return {}

    def warnings(self, battle: AnyBattle) -> Iterable[str]:
        """Say how near the battle is to an early end, if the score does not show that."""
        return ()

    def cost(self, unit: Any) -> float:
        """Give what a unit cost at full strength, which says how much its loss mattered."""
        return 1

    # The board.

    def shown(self, battle: AnyBattle, viewer: Side | None) -> list[Any]:
        """List the units that a viewer sees on the table, in the order that they are drawn."""
        return [unit for unit in battle.units.values() if unit.on_table]

    def arrows(self, battle: AnyBattle) -> Iterable[Arrow]:
        return battle.arrows

    def clashes(self, battle: AnyBattle) -> Iterable[Point]:
        return ()

    def markers(self, battle: AnyBattle) -> Iterable[Marker]:
        return ()

    def zones(self, battle: AnyBattle) -> Iterable[Zone]:
        """List the deployment zones. They are drawn until the first turn."""
        return ()

    def board(self, battle: AnyBattle, viewer: Side | None) -> Scene:
        turns, shown, awaited = self.turns, self.shown(battle, viewer), self.turns.awaited(battle)
        turn = f"{turns.noun.capitalize()} {battle.turn} of {turns.last_turn(battle)}"
        title = turn if battle.turn else battle.table.name
        caption = battle.result.verdict if battle.result else turns.caption(battle)
        scores = [SideScore(s, battle.armies[s], self.score(battle, s), s in awaited) for s in Side]
        pieces = self.pieces(battle, shown)
        scene = Scene(
            table=battle.table,
            title=title,
            phase=caption,
            scores=tuple(scores),
            places="; ".join(map(_place, shown, pieces)) or "No units are shown",
            pieces=pieces,
            arrows=tuple(self.arrows(battle)),
            clashes=tuple(self.clashes(battle)),
            markers=tuple(self.markers(battle)),
            zones=() if battle.turn else tuple(self.zones(battle)),
            cropped=bool(battle.turn),
        )
        return asking.with_answers(scene, battle.pause.question) if battle.pause else scene

    def field_of_view(self, battle: AnyBattle, unit: Any) -> BaseGeometry:
        """Give the ground that a unit on the table can see."""
        return shapely.box(0, 0, battle.table.width, battle.table.depth)

    def reach(self, battle: AnyBattle, unit: Any) -> BaseGeometry | None:
        """Give the ground that a unit on the table could charge, if it could charge at all."""
        return None

    def weapon_range(self, battle: AnyBattle, unit: Any) -> float:
        """Give the range of a unit's longest weapon, or 0 if it cannot shoot."""
        return 0

    # The same in words.

    def name(self, unit: Any) -> str:
        return str(unit.name)

    def condition(self, battle: AnyBattle, viewer: Side | None, unit: Any) -> str:
        """Say how a unit that is not destroyed stands: enough to play without the picture."""
        return f"at {unit.stance.centre}" if unit.on_table else "not placed"

    def line(self, battle: AnyBattle, viewer: Side | None, unit: Any) -> UnitLine:
        condition = "destroyed" if unit.destroyed else self.condition(battle, viewer, unit)
        name = unit.with_given_names(self.name(unit))
        return UnitLine(unit.id, unit.side, name, condition, not unit.destroyed)

    def roster(self, battle: AnyBattle, viewer: Side | None) -> list[UnitLine]:
        return [self.line(battle, viewer, unit) for unit in battle.units.values()]

    def card(self, battle: AnyBattle, viewer: Side | None, name: str) -> Card:
        """Answer `/unit`."""
        line = self.line(battle, viewer, battle.lookup(name, viewer))
        return Card(f"{line.id} {line.name}", line.condition, side=line.side)

    def measure(self, battle: AnyBattle, viewer: Side | None, start: str, end: str) -> Card:
        """Answer `/measure`, between two units or points."""
        (first, here), (second, there) = (self._end(battle, viewer, each) for each in (start, end))
        return Card(f"{first} to {second}", " ".join(measuring.between(here, there)))

    def odds(self, battle: AnyBattle, viewer: Side | None, name: str, target: str) -> Odds:
        """Answer `/odds`, with the exact chances of what one unit could do to another."""
        raise Illegal("This game has no odds between units. `/odds` can still solve a roll.")

    # The same as plain JSON values, secrets included, for `warherald run --json`.

    def facts(self, battle: AnyBattle) -> dict[str, Any]:
        return {
            "turn": battle.turn,
            "phase": battle.phase,
            "to_act": next(iter(self.turns.awaited(battle)), None),
            "score": {side: self.score(battle, side) for side in Side},
            **self.battle_facts(battle),
            "result": battle.result and battle.result.model_dump(mode="json"),
            "units": [self._facts_of(battle, unit) for unit in battle.units.values()],
        }

    def battle_facts(self, battle: AnyBattle) -> dict[str, Any]:
        """Give the facts that only this game has."""
        return {}

    def unit_facts(self, battle: AnyBattle, unit: Any) -> dict[str, Any]:
        """Give a unit's facts besides its id, name, place and whether it is destroyed."""
        return {}

    def _facts_of(self, battle: AnyBattle, unit: Any) -> dict[str, Any]:
        stance = unit.stance if unit.on_table else None
        return {
            "id": unit.id,
            "name": unit.name,
            "at": stance and list(stance.centre.rounded(3)),
            "facing": stance and round(stance.facing, 3) % 360,
            **self.unit_facts(battle, unit),
            "destroyed": unit.destroyed,
        }

    def _end(self, battle: AnyBattle, viewer: Side | None, text: str) -> tuple[str, Block | Point]:
        if point := grammar.point(grammar.tidy(text)):
            return str(point), point
        if (unit := battle.find(text, viewer)) not in self.shown(battle, viewer):
            raise Illegal(f"{unit} is not on the table.")
        return str(unit), self.piece(battle, unit).block


def _place(unit: Any, piece: Piece) -> str:
    facing = f" facing {unit.stance.facing:.0f}" if unit.faces else ""
    left, full, _ = piece.strength or (0, 0, False)
    strength = f" ({left}/{full})" if left < full else ""
    return f"{unit.id} {unit.stance.centre}{facing}{strength}"
