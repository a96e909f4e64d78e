"""The sides take turns to place their units (W17)."""

from collections.abc import Sequence

from rules.core.chance.dice import LooseDice
from rules.core.chance.events import Declared, Destroyed, Moved
from rules.core.game.answers import Action, DryRun, Option
from rules.core.loose import placement, space
from rules.core.loose.cluster import Cluster
from rules.core.loose.deployment import AlternatingDeployment
from rules.core.loose.space import Room
from rules.core.orders.order import Order
from rules.core.orders.steps import AUTO_DEPLOY, PASS, Deploy
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table
from rules.core.text.words import clip, inches, listing
from rules.warbands import ground, victory
from rules.warbands.battle import Battle, PhaseName, Referee
from rules.warbands.phases.ranked_orders import LONGEST_LABEL
from rules.warbands.phases.set_up import SetUp
from rules.warbands.profiles import Type
from rules.warbands.unit import Unit
from rules.warbands.verbs import DEPLOYMENT

AUTOMATIC = Option(Action.DEPLOY, Order.to(None, AUTO_DEPLOY), "Auto deploy")

_IN_FRONT: Sequence[Type] = (
    Type.BEHEMOTH,
    Type.ELITES,
    Type.FORTIFICATION,
    Type.TROOP,
    Type.CAVALRY,
)
_BEHIND = (Type.WARLORD, Type.SIEGE)
"""Each of the two lines takes its types in this sequence, from the centre outward."""
_FRONT_SPACING, _REAR_SPACING = 8, 5
_WIDEST_LINE = 38
_REAR_LINE = 2.5
_SAME_PLACE = 2


class DeploymentPhase(SetUp, AlternatingDeployment[Battle]):
    name, verbs = PhaseName.DEPLOYMENT, DEPLOYMENT
    prompt = "Place a unit"
    hint = "You take turns to place units. Press Accept the automatic line to place all the rest."
    expected = "Place a unit, as in `{unit} deploy 20,{y}`, or use `auto deploy`."

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        referee = Referee.on_a_copy(battle)
        self.place_the_rest(referee, side)
        if not (lost := _without_room(referee)):
            return [AUTOMATIC]
        label = f"Auto deploy: no room, so {listing(lost)} would be destroyed"
        return [Option(Action.DEPLOY, AUTOMATIC.order, clip(label, LONGEST_LABEL))]

    def unit_options(self, battle: Battle, unit: Unit) -> list[Option]:
        if unit.deployed:
            return []
        usual = _usual_place(battle, unit)
        goals = {"In its usual place": usual}
        for kind, points in (("objective", battle.table.objectives), ("chest", battle.chests)):
            goals |= {f"Facing the {kind} at {at}": Point(at.x, usual.y) for at in points}
        places: dict[Point, str] = {}
        for label, goal in goals.items():
            bases = _room_near(battle, unit, goal)
            if bases and all(bases.centre.distance_to(other) > _SAME_PLACE for other in places):
                places[bases.centre] = label
        return [
            Option(Action.DEPLOY, Order.to(unit.id, Deploy(at.rounded())), label)
            for at, label in (places or {usual: "No room: it would be destroyed"}).items()
        ]

    def carry_out(self, referee: Referee, side: Side, order: Order) -> None:
        battle, step = referee.battle, order[0].step
        if step in (AUTO_DEPLOY, PASS):
            leave_to_the_bot(referee, side)
            return
        unit = battle.own_unit(side, order)
        if unit.deployed:
            raise Illegal(f"{unit} has been placed already.", "W17")
        at = step.at if isinstance(step, Deploy) else _usual_place(battle, unit)
        _require_in_zone(battle.table, side, at)
        _place(referee, unit, at)

    def dry_run(self, battle: Battle, side: Side, order: Order) -> DryRun[Battle]:
        referee = Referee.on_a_copy(battle)
        self.carry_out(referee, side, order)
        lines = [event.text for event in referee.events if not isinstance(event, Destroyed)]
        unit = None if order[0].step in (AUTO_DEPLOY, PASS) else battle.own_unit(side, order).id
        if not unit:
            self.place_the_rest(referee, side)
        cautions = [f"{id} has no room, and would be destroyed" for id in _without_room(referee)]
        return DryRun(referee.battle, unit, lines, cautions, can_nudge=bool(unit) and not cautions)

    def place_next(self, referee: Referee, side: Side) -> None:
        """Place the largest unit first, while there is still room for it."""
        battle = referee.battle
        unit = max(battle.unplaced(side), key=lambda each: each.models * each.bases.radius**2)
        _place(referee, unit, _usual_place(battle, unit))

    def place_the_rest(self, referee: Referee, side: Side) -> None:
        """Look ahead for one side. The enemy has its own zone, and so cannot get in the way."""
        while referee.battle.unplaced(side):
            self.place_next(referee, side)


def leave_to_the_bot(referee: Referee, side: Side, secret: bool = False) -> None:
    referee.battle.placing = referee.battle.placing.left_to_the_bot(side)
    text = f"{side.label}'s units will be placed automatically, each in its turn."
    referee.record(Declared(action="auto deploy", text=text, secret=secret))


def faults(table: Table, units: Sequence[Unit]) -> list[Illegal]:
    """List a refusal for each of these units that would find no room to deploy."""
    battle = Battle(table=table, armies={}, units={unit.id: unit for unit in units})
    for side in Side:
        DeploymentPhase().place_the_rest(Referee(battle, LooseDice(0)), side)
    left_out = dict.fromkeys(unit.name for unit in units if not unit.deployed)
    return [Illegal(f"On {table.name}, {name} has no room to deploy.", "W17") for name in left_out]


def _usual_place(battle: Battle, unit: Unit) -> Point:
    """Give a unit's place in a line that is evenly spaced, and centred on the army's edge."""
    behind = unit.type in _BEHIND
    types, spacing = (_BEHIND, _REAR_SPACING) if behind else (_IN_FRONT, _FRONT_SPACING)
    y = _REAR_LINE if behind else ground.ZONE_DEPTH
    own = (each for each in battle.units.values() if each.side is unit.side and each.type in types)
    outward = sorted(own, key=lambda each: types.index(each.type))
    line = outward[1::2][::-1] + outward[::2]
    gaps = len(line) - 1
    apart = min(spacing, _WIDEST_LINE / max(gaps, 1))
    x = battle.table.width / 2 + (line.index(unit) - gaps / 2) * apart
    if unit.side is Side.RED:
        return Point(x, y)
    return Point(battle.table.width - x, battle.table.depth - y)


def _require_in_zone(table: Table, side: Side, point: Point) -> None:
    zone = ground.zone(table, side)
    if not space.inside(Cluster((point,), 0), zone):
        limits = f"y from {zone.centre.y - zone.depth / 2:g} to {zone.centre.y + zone.depth / 2:g}"
        within = f"within {inches(zone.depth)} of its edge ({limits})"
        raise Illegal(f"{side.label} deploys on the table {within}; {point} is not.", "W17")


def _room_near(battle: Battle, unit: Unit, point: Point) -> Cluster | None:
    others = [other.bases for other in battle.on_table(unit.side)]
    room = Room(ground.zone(battle.table, unit.side), ground.walls(battle.table), tuple(others))
    return placement.deploy(unit.models, unit.bases.radius, point, room)


def _place(referee: Referee, unit: Unit, near: Point) -> None:
    referee.battle.placing = referee.battle.placing.placed_by(unit.side)
    if bases := _room_near(referee.battle, unit, near):
        unit.bases, unit.deployed = bases, True
        text = f"{unit} deploys at {bases.centre}."
        referee.record(Moved(unit=unit.id, how="deploy", to=bases.centre, facing=0, text=text))
        return
    text = f"{unit} has no room in its deployment area, and counts as destroyed."
    referee.record(Destroyed(unit=unit.id, models=unit.models, text=text))
    unit.models = 0
    if unit.general:
        victory.award(referee, unit.side.enemy, "the loss of the general")


def _without_room(referee: Referee) -> list[str]:
    return [event.unit for event in referee.events if isinstance(event, Destroyed)]
