"""A move: whether it is legal, what it costs, and making it (C5, C6, F11, F12, F34, F35)."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from propcache import cached_property

from rules.brigades.battle import Battle, PhaseName, Referee
from rules.brigades.mechanics import lasting
from rules.brigades.mechanics.movement import characters
from rules.brigades.mechanics.table import cover, shapes
from rules.brigades.mechanics.table.footprints import Footprint, Formation
from rules.brigades.mechanics.table.layout import Answer
from rules.brigades.mechanics.table.pathfinding import GAP, Journey, Path, Pathfinder, closed_to
from rules.brigades.mechanics.table.shapes import SKIN, TOUCH
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Until
from rules.core.chance.events import Moved
from rules.core.refusals import Illegal, if_legal
from rules.core.sides import Side
from rules.core.table.geometry import turn_between
from rules.core.table.scene import Stroke
from rules.core.text.words import centimetres as cm
from rules.core.text.words import listing

LAAGER_PACE = 5

Goals = Mapping[str, Footprint]
"""This says where each of some units is to end."""


class Ruling(StrEnum):
    """A fine point that shaped a move, in the words that its report uses."""

    VIEW_CLEARED = "a friend has cleared its view"  # F7
    TURNS_ON_THE_WAY = "it turns about on the way"  # F11
    TURNS_ON_THE_SPOT = "it turns about on the spot"  # F12
    BY_A_CORNER = "by a corner, as friends cover that edge"  # F14
    MOST_CONTACT = "it must make as much contact as it can"  # F15
    STRAIGHT_AHEAD = "straight ahead"  # F24
    NOT_STRAIGHT_AHEAD = "the enemy is not straight ahead"  # F25
    FLYERS_OFF_GUARD = "it caught the flyers off guard"  # F26
    ONE_STAND_MEASURED = "only one stand's move is measured"  # F34
    KEEPS_LAAGER = f"a laager keeps its shape for up to {cm(LAAGER_PACE)}"  # F35
    OPPONENT_DEAD = "its own opponent is dead"  # F43


@dataclass(frozen=True)
class Move:
    unit: str
    journeys: tuple[Journey, ...]
    """There is one journey for each stand, in the unit's own order."""
    rulings: tuple[Ruling, ...] = ()

    @staticmethod
    def straight(unit: Unit, end: Footprint, cost: float, *rulings: Ruling) -> "Move":
        pairs = zip(unit.stands, end.stands, strict=True)
        journeys = tuple(Journey(b, cost, (a.centre, b.centre)) for a, b in pairs)
        return Move(unit.id, journeys, rulings)

    @cached_property
    def footprint(self) -> Footprint:
        return Footprint(tuple(journey.end for journey in self.journeys))

    @property
    def cost(self) -> float:
        return max(journey.cost for journey in self.journeys)

    @property
    def paths(self) -> list[Path]:
        return [journey.path for journey in self.journeys]

    @property
    def explained(self) -> str:
        return f" ({'; '.join(self.rulings)})" if self.rulings else ""


def allowance(battle: Battle, unit: Unit, halved: bool = False) -> tuple[int, str]:
    """Say how far a unit may move, and why if that is less than its full pace."""
    reasons = {
        "after a failed order": halved,
        "in irregular formation": unit.formation is Formation.IRREGULAR,
        "while fortified": cover.fortified(battle, unit),
    }
    why = next((reason for reason, applies in reasons.items() if applies), "")
    return unit.half_pace if why else unit.pace, why


def require_mobile(unit: Unit) -> None:
    if unit.immobile:
        raise Illegal(f"{unit} can no longer move.", "C57" if unit.stalled else "C58")


class March:
    """The moves that one unit, or the units of a brigade, could make together."""

    def __init__(self, battle: Battle, units: Sequence[Unit], halved: bool = False) -> None:
        self.battle, self.units, self.halved = battle, units, halved
        # Members move one at a time, in whatever sequence lets them past each other.
        members = [unit.id for unit in units]
        self.pathfinders = {unit.id: Pathfinder.of(battle, unit, members) for unit in units}
        self.paces = {unit.id: allowance(battle, unit, halved) for unit in units}

    def recall(self, question: Hashable, work_out: Callable[[], Answer]) -> Answer:
        """Work out an answer about these units once, since a preview repeats what an option did."""
        who = tuple((u.id, u.roles, u.stalled, u.rules_key, self.paces[u.id]) for u in self.units)
        return self.battle.layout.recall((who, self.halved, question), work_out)

    def plan(self, goals: Goals) -> list[Move]:
        return list(self.recall(tuple(goals.items()), lambda: self._plan(goals)))

    def _plan(self, goals: Goals) -> list[Move]:
        for unit in self.units:
            require_mobile(unit)
            self._require_room(unit, goals[unit.id])
        moves = [self._move(unit, goals[unit.id]) for unit in self.units]
        if self.halved and (supporters := drawn_in(self.battle, moves)):
            raise Illegal(f"After a failed order, {supporters[0]} cannot move into support.", "C14")
        return moves

    def allows(self, goals: Goals) -> bool:
        return if_legal(self.plan, goals) is not None

    def overrun(self, goals: Goals) -> float:
        """Say by how much the longest straight journey is too long."""
        return max(
            shapes.paired(unit.stands, goals[unit.id].stands)[0] - self.paces[unit.id][0]
            for unit in self.units
        )

    def _require_room(self, unit: Unit, goal: Footprint) -> None:
        pathfinder = self.pathfinders[unit.id]
        for stand in goal.stands:
            if obstacle := pathfinder.obstruction(stand):
                rule = "C6" if obstacle in self.battle.units else "C44" if unit.flies else "C8"
                raise Illegal(f"{unit.id} would end over {obstacle}.", rule)
        if enemies := pathfinder.enemies_touching(goal):
            raise Illegal(f"{unit.id} would touch {enemies[0].id}. Only a charge does that.", "C17")
        if not unit.flies and unit.formation is Formation.COLUMN is not goal.formation:
            for name, shape in closed_to(self.battle, unit, roads=False):
                if any(shapes.inner(stand).intersects(shape) for stand in goal.stands):
                    raise Illegal(f"Only a column can use the road through {name}.", "C8")

    def _move(self, unit: Unit, goal: Footprint) -> Move:
        pace, why = self.paces[unit.id]
        goal = self.battle.layout.numbered(goal)
        rulings = _about_face(unit, goal)
        if unit.is_wagon:
            if goal.formation is Formation.LINE and not unit.in_laager:
                return self._form_laager(unit, goal)
            if unit.in_laager:
                rulings += (Ruling.KEEPS_LAAGER,)
            if goal.formation is Formation.LINE:
                pace, why = LAAGER_PACE, "in laager"
        cost, ends = shapes.paired(unit.stands, goal.stands)
        limit = f"{unit.id} moves {cm(pace)} {why}".strip()
        if cost > pace + SKIN:
            text = f"{limit}, and its furthest corner would go {cm(cost, pace)}."
            raise Illegal(text, "F11" if Ruling.TURNS_ON_THE_WAY in rulings else "C6")
        pathfinder = self.pathfinders[unit.id]
        journeys = []
        for start, end in zip(unit.stands, ends, strict=True):
            if not (journey := pathfinder.journey(start, end, pace)):
                raise Illegal(
                    f"{limit}, and has no way there that short. A gap must be {cm(GAP)} wide, "
                    "and beside an enemy wider than a stand's front.",
                    "C6",
                )
            journeys.append(journey)
        return Move(unit.id, tuple(journeys), rulings)

    def _form_laager(self, unit: Unit, goal: Footprint) -> Move:
        if self.halved:
            raise Illegal("A laager is formed only after a successful order.", "C58")
        cost = min(a.centre.distance_to(b.centre) for a in unit.stands for b in goal.stands)
        if cost > LAAGER_PACE + SKIN:
            text = (
                f"To form a laager one stand moves up to {cm(LAAGER_PACE)}; this takes {cm(cost)}."
            )
            raise Illegal(text, "F34")
        return Move.straight(unit, goal, cost, Ruling.ONE_STAND_MEASURED)


def drawn_in(battle: Battle, moves: Sequence[Move]) -> list[str]:
    """List the units that some moves would bring into support."""
    if not any(battle.near_enemy(Side.of(move.unit), move.footprint) for move in moves):
        return []
    what_if = battle.copy()
    for move in moves:
        what_if.units[move.unit].footprint = move.footprint
    return [move.unit for move in moves if move.unit in what_if.layout.engaged]


def still_open(battle: Battle, to_come: Sequence[Move]) -> bool:
    """Say whether the first of some moves still has its place, after any earlier dice."""
    movers = [move.unit for move in to_come]
    pathfinder = Pathfinder.of(battle, battle.units[movers[0]], movers)
    return pathfinder.fits(*to_come[0].footprint.stands)


def _about_face(unit: Unit, goal: Footprint) -> tuple[Ruling, ...]:
    if abs(turn_between(unit.footprint.facing, goal.facing)) < 179:
        return ()
    stays = unit.footprint.centre.distance_to(goal.centre) <= TOUCH
    return (Ruling.TURNS_ON_THE_SPOT if stays else Ruling.TURNS_ON_THE_WAY,)


def make(referee: Referee, move: Move, how: str = "move", verb: str = "moves") -> None:
    battle = referee.battle
    unit, end = battle.units[move.unit], move.footprint
    shape = "laager" if unit.is_wagon and end.formation is Formation.LINE else end.formation
    words = f"{shape} formation" if shape == Formation.IRREGULAR else shape
    changes = f", in {words}" if end.formation is not unit.footprint.formation else ""
    if abs(turn_between(end.facing, unit.footprint.facing)) >= 1:
        changes += f", facing {round(end.facing) % 360}°"
    by_road = unit.formation is end.formation is Formation.COLUMN and not unit.flies
    unit.on_road = by_road and all(map(battle.land.on_road, move.paths))
    text = f"{unit} {verb} {cm(move.cost)} to {end.centre}{changes}{move.explained}."
    if move.cost < TOUCH:
        text = f"{unit} is already in place, and stays there."
    put(referee, unit, end, how, text, () if unit.flies else move.paths)
    supports = (
        battle.layout.supports if unit.is_infantry and battle.near_enemy(unit.side, end) else ()
    )
    if friends := dict.fromkeys(each.friend for each in supports if each.unit == unit.id):
        referee.note(f"{unit.id} supports {listing(friends)}, and so is engaged.")


def put(
    referee: Referee,
    unit: Unit,
    end: Footprint,
    how: str,
    text: str,
    paths: Sequence[Path] | None = None,
    stroke: Stroke = Stroke.MOVE,
) -> None:
    """Stand a unit somewhere new. `paths` is the ground it crosses, if that is not straight."""
    battle, start = referee.battle, unit.footprint
    if paths is None:
        paths = [(a.centre, b.centre) for a, b in zip(start.stands, end.stands, strict=True)]
    if start.centre.distance_to(end.centre) > 1:
        turns = paths[len(paths) // 2][1:-1] if paths else ()
        referee.draw(stroke, unit, start.centre, *turns, end.centre)
    in_command = battle.phase is PhaseName.COMMAND
    ordered = in_command or (battle.phase is PhaseName.SHOOTING and how in ("move", "charge"))
    if ordered and unit.side is battle.to_act and unit.has(BuiltIn.SLOW_TO_SET):
        unit.volleys = 0
        text += " It cannot shoot this turn."
    until = ", until characters move" if in_command else ""
    for character in battle.retinue(unit) if ordered else ():
        if not character.has(BuiltIn.FREE_MOVE):
            character.joined = None
            text += f" {character.id} stays behind{until}."
    if end != start:
        lasting.lapse(unit, Until.MOVE)
    unit.footprint = end
    referee.record(Moved(unit=unit.id, how=how, to=end.centre, facing=end.facing, text=text))
    characters.displace(referee, unit, paths)
