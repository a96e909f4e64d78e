"""A unit that evades or falls back may take a new shape as it goes (C12, C39)."""

from collections.abc import Callable, Iterator

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import standing_orders
from rules.brigades.mechanics.movement import moves
from rules.brigades.mechanics.table import formations
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.mechanics.table.pathfinding import Pathfinder, closed_to
from rules.brigades.mechanics.table.shapes import SKIN, inner, paired
from rules.brigades.unit import Unit
from rules.core.game.questions import Answer
from rules.core.table.geometry import Edge

_KEEP = Answer("keep", "Keep its formation")


def offer(referee: Referee, unit: Unit, allowed: Callable[[Footprint], bool]) -> None:
    """Let a unit that has just given ground reform, in any place that is `allowed`."""
    battle, order = referee.battle, standing_orders.FORMATION
    wish = battle.wish(order, unit)
    if wish == _KEEP.word or unit.is_wagon or len(unit.roles) == 1:
        return
    answers: dict[Answer, tuple[str, Footprint] | None] = {_KEEP: None}
    for shape in (*formations.REGULAR, *formations.open_to(unit)):
        wanted = shape == wish or referee.asks(order, unit)
        if wanted and (end := next(filter(allowed, _with_room(battle, unit, shape)), None)):
            answers[Answer(shape, label(shape))] = shape, end
    if chosen := referee.ask(order, unit, f"{unit} may reform. Into what?", answers):
        shape, end = chosen
        text = f"{unit.id} reforms in {_in_words(shape)}."
        moves.put(referee, unit, end, "reform", text, ())


def label(shape: str) -> str:
    return f"Form {_in_words(shape)}"


def _in_words(shape: str) -> str:
    return f"{shape} (irregular)" if shape in formations.IRREGULAR else shape


def _with_room(battle: Battle, unit: Unit, shape: str) -> Iterator[Footprint]:
    """List a new shape's places: level with the unit's front, or else near to its rear."""
    bounds, pathfinder = unit.footprint.bounds, Pathfinder.of(battle, unit, grounded=True)
    level = formations.laid_out(
        battle.layout, unit, shape, bounds.middle(Edge.FRONT), bounds.facing
    )
    if shape == unit.formation or paired(unit.stands, level.stands)[0] <= SKIN:
        return
    closed = [ground for _, ground in closed_to(battle, unit, roads=False)]
    deeper = level.bounds.depth - bounds.depth
    for place in (level.slid(bounds.facing, ahead) for ahead in (0, deeper, deeper + 1)):
        ends = Footprint(paired(unit.stands, battle.layout.numbered(place).stands)[1])
        off_road = any(inner(stand).intersects(each) for stand in ends.stands for each in closed)
        if pathfinder.fits(*ends.stands) and not off_road:
            yield ends
