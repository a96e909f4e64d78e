"""Placing units, one at a time, wholly within a zone along each long edge (Q16)."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.chance.events import Moved
from rules.core.game.alternation import Placing
from rules.core.game.answers import Action, DryRun, Option
from rules.core.loose import placement, space
from rules.core.loose.cluster import Cluster
from rules.core.loose.deployment import AlternatingDeployment
from rules.core.loose.space import Room
from rules.core.orders import verbs
from rules.core.orders.order import Order
from rules.core.orders.steps import AUTO_DEPLOY, PASS, Deploy
from rules.core.refusals import Illegal, if_legal
from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from rules.core.table.terrain import Table
from rules.core.text.words import inches, listing, number
from rules.squads import ground
from rules.squads.battle import Battle, PhaseName, Referee
from rules.squads.unit import Unit
from rules.squads.vocabulary import BuiltIn

ZONE_DEPTH = 6
FORWARD_DEPTH = 2 * ZONE_DEPTH
"""A unit that infiltrates has a zone this deep."""
LEEWAY = 2
"""A unit may be shifted this far from the point given, to make it fit."""
_USUAL_PLACES = {
    "Centre": 0,
    "Left": -12,
    "Right": 12,
    "Left of centre": -6,
    "Right of centre": 6,
    "Far left": -18,
    "Far right": 18,
}
"""These are filled in order. Each is in inches to the right of the middle, as the army sees it."""


class Deployment(AlternatingDeployment[Battle]):
    name, prompt = PhaseName.DEPLOYMENT, "Place a unit"
    hint = "Accept the automatic line, or press Orders to place a unit yourself."
    verbs = (verbs.DEPLOY, verbs.AUTO_DEPLOY)

    def begin(self, battle: Battle) -> None:
        battle.placing = Placing(battle.first)

    def can(self, battle: Battle, unit: Unit, action: Action) -> bool:
        return action is Action.DEPLOY and self.can_act(battle, unit)

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        return [Option(Action.DEPLOY, Order.to(None, AUTO_DEPLOY), "Auto deploy")]

    def unit_options(self, battle: Battle, unit: Unit) -> list[Option]:
        if unit.on_table:
            return []
        taken, labels = [each.bases for each in battle.on_table(unit.side)], dict[Point, str]()
        for label, right in _USUAL_PLACES.items():
            place = _near(battle.table, unit, _at_the_front(battle.table, unit, right), taken)
            at = place.centre.rounded(2) if place else None
            if at and ground.is_distinct(at, labels) and if_legal(_place_at, battle, unit, at):
                labels[at] = label
        return [
            Option(Action.DEPLOY, Order.to(unit.id, Deploy(at)), label)
            for at, label in labels.items()
        ] or self.army_options(battle, unit.side)

    def carry_out(self, referee: Referee, side: Side, order: Order) -> None:
        battle = referee.battle
        match order.steps:
            case [step] if step in (AUTO_DEPLOY, PASS) and not order.subject:
                battle.placing = battle.placing.left_to_the_bot(side)
                self.place_next(referee, side)
            case [Deploy(at, facing)]:
                unit = battle.own_unit(side, order)
                _deploy(referee, unit, _place_at(battle, unit, at), facing)
            case _:
                example = f"{battle.unplaced(side)[0].id} deploy {zone(battle.table, side).centre}"
                raise Illegal(f"Place one unit, as in `{example}`, or say `auto deploy`.", "Q16")

    def dry_run(self, battle: Battle, side: Side, order: Order) -> DryRun[Battle]:
        run = super().dry_run(battle, side, order)
        if run.unit or not (rest := listing(unit.id for unit in run.battle.unplaced(side))):
            return run
        return replace(run, lines=[*run.lines, f"{rest} will follow, each in its turn."])

    def place_next(self, referee: Referee, side: Side) -> None:
        battle = referee.battle
        places = lay_out(battle.table, battle.army(side))
        assert places, "every placement leaves room for the rest"
        unit, place = next(iter(places.items()))
        _deploy(referee, battle.units[unit], place)

    def finish(self, referee: Referee) -> None:
        referee.battle.to_act = referee.battle.first


def zone(table: Table, side: Side) -> Block:
    return space.zone(table, side, ZONE_DEPTH)


def zone_for(table: Table, unit: Unit) -> Block:
    depth = FORWARD_DEPTH if unit.has(BuiltIn.INFILTRATES) else ZONE_DEPTH
    return space.zone(table, unit.side, depth)


def lay_out(table: Table, army: Sequence[Unit]) -> dict[str, Cluster] | None:
    """Find where `auto deploy` would put each unplaced unit, or None if they do not all fit."""
    spread_out = _line_up(table, army, list(_USUAL_PLACES.values()))
    return _line_up(table, army, [-table.width / 2]) if spread_out is None else spread_out


def _line_up(table: Table, army: Sequence[Unit], rights: list[float]) -> dict[str, Cluster] | None:
    taken, places = [unit.bases for unit in army if unit.bases], {}
    # The units that hold objectives best get the places that face them.
    in_order = sorted(army, key=lambda unit: (unit.profile.flies, -unit.models))
    for index, unit in enumerate(in_order):
        if not unit.bases:
            point = _at_the_front(table, unit, rights[index % len(rights)])
            if not (place := _near(table, unit, point, taken)):
                return None
            places[unit.id] = place
            taken.append(place)
    return places


def _at_the_front(table: Table, unit: Unit, right: float) -> Point:
    own = zone_for(table, unit)
    return own.point(right, own.depth / 2)


def _near(table: Table, unit: Unit, point: Point, others: Sequence[Cluster]) -> Cluster | None:
    room = Room(zone_for(table, unit), ground.walls(table), tuple(others))
    return placement.deploy(unit.models, unit.profile.radius, point, room)


def _place_at(battle: Battle, unit: Unit, point: Point) -> Cluster:
    """Refuse a place that is taken, out of the zone, or in the way of the rest of the army."""
    if unit.bases:
        raise Illegal(f"{unit} is already on the table.", "Q16")
    table, army = battle.table, battle.army(unit.side)
    place = _near(table, unit, point, [each.bases for each in battle.on_table(unit.side)])
    if not place or place.centre.distance_to(point) > LEEWAY:
        own = zone_for(table, unit)
        low, high = (number(own.centre.y + own.depth / 2 * n) for n in (-1, 1))
        text = f"{unit} does not fit within {inches(LEEWAY)} of {point}. It needs clear ground"
        hint = f" The nearest is {place.centre}." if place else ""
        raise Illegal(f"{text} wholly within y = {low} to {high}.{hint}", "Q16")
    if lay_out(table, [replace(u, bases=place) if u is unit else u for u in army]) is None:
        raise Illegal(f"With {unit.id} there, the rest of your army would not fit.", "Q16")
    return place


def _deploy(referee: Referee, unit: Unit, place: Cluster, facing: float | None = None) -> None:
    unit.bases = place
    unit.facing = unit.facing if facing is None else facing % 360
    text = f"{unit} deploys at {place.centre}, facing {unit.facing:.0f}°."
    referee.record(
        Moved(unit=unit.id, how="deploy", to=place.centre, facing=unit.facing, text=text)
    )
    referee.battle.placing = referee.battle.placing.placed_by(unit.side)
