"""Generals, the roll-off, edges, placing the armies, and who goes first (W5, W17)."""

from collections.abc import Sequence

from rules.core.chance.dice import LooseDice
from rules.core.chance.events import Declared, Destroyed, Moved
from rules.core.chance.roll_off import roll_off
from rules.core.game.alternation import Placing
from rules.core.loose import placement, space
from rules.core.loose.cluster import Cluster
from rules.core.loose.space import Room
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table import maps
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table
from rules.core.text.words import inches
from rules.warbands import ground, victory
from rules.warbands.battle import Battle, PhaseName, Referee
from rules.warbands.profiles import Type
from rules.warbands.unit import Unit

_POSTS = {
    Type.WARLORD: (24, 21, 27, 18),
    Type.TROOP: (12, 36, 24, 18, 30, 6),
    Type.ELITES: (28, 20, 32),
    Type.CAVALRY: (43, 5),
    Type.SIEGE: (16, 32, 8),
    Type.BEHEMOTH: (19, 29),
    Type.FORTIFICATION: (29,),
}
"""Where along its edge an army puts its first, second and later units of each type."""
_BEHIND = (Type.WARLORD, Type.SIEGE)
_REAR_LINE = 2.5


def nominate(referee: Referee, side: Side, unit: Unit | None) -> None:
    """With no unit, the army list's general."""
    unit = unit or next(each for each in referee.battle.army(side) if each.general)
    referee.battle.nominees += (unit.id,)
    text = f"Your general will be {_model_of(unit)}."
    referee.record(Declared(action="general", unit=unit.id, text=text, secret=True))


def _model_of(unit: Unit) -> str:
    return f"a model of {unit}" if unit.models > 1 else str(unit)


def roll_for_edges(referee: Referee) -> None:
    battle = referee.battle
    for unit in battle.units.values():
        unit.general = unit.id in battle.nominees
        if unit.general:
            referee.note(f"{unit.side.label}'s general is {_model_of(unit)}, in magic armor.")
    referee.note("The generals roll off.")
    rolls, winner = roll_off(referee.dice, "wins, and places first")
    referee.record(*rolls)
    battle.roll_off_winner = winner
    battle.placing = Placing(winner, battle.placing.automatic)
    battle.phase = PhaseName.DEPLOYMENT if maps.is_symmetric(battle.table) else PhaseName.EDGES


def choose_edge(referee: Referee, side: Side, swap: bool) -> None:
    battle = referee.battle
    battle.table = maps.turned(battle.table) if swap else battle.table
    battle.phase = PhaseName.DEPLOYMENT
    does = "takes the other edge, and the map is turned to suit" if swap else "keeps its edge"
    referee.record(Declared(action="edge", text=f"{side.label} {does}."))


def unplaced(battle: Battle, side: Side) -> list[Unit]:
    return [unit for unit in battle.army(side) if not unit.deployed]


def placer(battle: Battle) -> Side | None:
    return battle.placing.side(lambda side: unplaced(battle, side))


def room_near(battle: Battle, unit: Unit, point: Point) -> Cluster | None:
    others = [other.bases for other in battle.on_table(unit.side)]
    room = Room(ground.zone(battle.table, unit.side), ground.walls(battle.table), others)
    return placement.deploy(unit.models, unit.bases.radius, point, room)


def post(battle: Battle, unit: Unit, x: float | None = None) -> Point:
    """Its usual place, or its usual depth at some point along the edge."""
    table, kin = battle.table, [u for u in battle.army(unit.side) if u.type is unit.type]
    posts = _POSTS[unit.type]
    at = Point(
        posts[kin.index(unit) % len(posts)],
        _REAR_LINE if unit.type in _BEHIND else ground.ZONE_DEPTH,
    )
    if unit.side is Side.BLUE:
        at = Point(table.width - at.x, table.depth - at.y)
    return at if x is None else Point(x, at.y)


def deploy(referee: Referee, unit: Unit, point: Point) -> None:
    battle = referee.battle
    if unit.deployed:
        raise Illegal(f"{unit} has been placed already.", "W17")
    zone = ground.zone(battle.table, unit.side)
    if not space.inside(Cluster((point,), 0), zone):
        limits = f"y from {zone.centre.y - zone.depth / 2:g} to {zone.centre.y + zone.depth / 2:g}"
        within = f"within {inches(zone.depth)} of its edge ({limits})"
        raise Illegal(f"{unit.side.label} deploys on the table {within}; {point} is not.", "W17")
    _place(referee, unit, room_near(battle, unit, point))


def place_next(referee: Referee, side: Side) -> None:
    """The widest first, while there is still room for it."""
    battle = referee.battle
    unit = max(unplaced(battle, side), key=lambda each: each.models * each.bases.radius**2)
    _place(referee, unit, room_near(battle, unit, post(battle, unit)))


def place_the_rest(referee: Referee, side: Side) -> None:
    """For looking ahead. The enemy's placings in between cannot get in the way."""
    while unplaced(referee.battle, side):
        place_next(referee, side)


def _place(referee: Referee, unit: Unit, bases: Cluster | None) -> None:
    referee.battle.placing = referee.battle.placing.placed_by(unit.side)
    if not bases:
        text = f"{unit} has no room in its deployment area, and counts as destroyed."
        referee.record(Destroyed(unit=unit.id, models=unit.models, text=text))
        unit.models = 0
        if unit.general:
            victory.award(referee, unit.side.enemy, "the loss of the general")
        return
    unit.bases, unit.deployed = bases, True
    text = f"{unit} deploys at {bases.centre}."
    referee.record(Moved(unit=unit.id, how="deploy", to=bases.centre, facing=0, text=text))


def leave_to_the_bot(referee: Referee, side: Side) -> None:
    referee.battle.placing = referee.battle.placing.left_to_the_bot(side)
    text = f"{side.label}'s units will be placed automatically, each in its turn."
    secret = referee.battle.phase is PhaseName.GENERALS
    referee.record(Declared(action="auto deploy", text=text, secret=secret))


def misfits(table: Table, units: Sequence[Unit]) -> list[Illegal]:
    """Why these units could not all be placed, if they could not."""
    battle = Battle(table=table, armies={}, units={unit.id: unit for unit in units})
    referee = Referee(battle, LooseDice(0))
    while side := placer(battle):
        place_next(referee, side)
    left_out = dict.fromkeys(unit.name for unit in units if not unit.deployed)
    return [Illegal(f"On {table.name}, {name} has no room to deploy.", "W17") for name in left_out]
