"""Each unit of the side to act may move once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from rules.core.game.answers import Action, DryRun
from rules.core.orders.order import THE_REST_HOLD, Order
from rules.core.orders.steps import Advance, GoTo, Place, Step
from rules.core.refusals import if_legal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.text.words import listing
from rules.warbands.battle import Battle, PhaseName
from rules.warbands.computer.places import Places
from rules.warbands.phases.move import dry_run, movement
from rules.warbands.phases.move.goals import Goal, goals
from rules.warbands.phases.move.movement import Move
from rules.warbands.phases.ranked_orders import (
    LONGEST_LABEL,
    MOST_OPTIONS,
    Choice,
    RankedOrders,
    best_first,
    giving_up,
)
from rules.warbands.unit import Unit
from rules.warbands.verbs import MOVES, Climb, Retreat

_SAME_PLACE = 1
_MOST_BEFORE_OBJECTIVE = 2
"""No more moves than this come before the nearest objective, so that it is on the first page."""


class MovePhase(RankedOrders):
    name, action, verbs = PhaseName.MOVE, Action.MOVE, MOVES
    prompt = "Move your units, or end the phase"
    hint = (
        "Move each unit once, then press End phase. Head for the chests and the objectives, "
        "which go to the side with more Weight of models nearby."
    )
    blanket, holding = THE_REST_HOLD, "Stay put"

    def has_a_choice(self, battle: Battle, unit: Unit) -> bool:
        """A unit that is surrounded has no retreat, and so can only fight on."""
        if not (unit.move and battle.engaged_with(unit)):
            return unit.move > 0
        return any(if_legal(self.prepare, battle, unit, goal.step) for goal in goals(battle, unit))

    def prepare(self, battle: Battle, unit: Unit, step: Step) -> Move:
        match step:
            case Advance(distance):
                return movement.advance(battle, unit, distance)
            case Climb(name):
                return movement.climb(battle, unit, battle.find(name, unit.side))
            case Retreat(place):
                back = movement.way_back(battle, unit)
                return movement.go_to(battle, unit, _point(battle, unit, place or back))
        assert isinstance(step, GoTo)
        return movement.go_to(battle, unit, _point(battle, unit, step.place))

    def choices(self, battle: Battle, unit: Unit) -> Iterator[Choice]:
        return self._moves(battle, unit, (), goals(battle, unit))

    def offered(self, battle: Battle, unit: Unit) -> list[Choice]:
        """Offer the moves that end where they score, then the nearest objective, then the rest."""
        found = [goal for goal in goals(battle, unit) if not goal.pointless]
        scoring, others = [g for g in found if g.scores], [g for g in found if not g.scores]
        moves = best_first(islice(self._moves(battle, unit, scoring, others), MOST_OPTIONS))
        leading = [choice for choice in moves if _arrives(battle, choice)]
        objectives = sorted(battle.table.objectives, key=unit.bases.distance_to)
        nearest = next((c for at in objectives for c in moves if c.goal == at.rounded()), None)
        if nearest and nearest not in leading[:_MOST_BEFORE_OBJECTIVE]:
            leading = [choice for choice in leading if choice is not nearest]
            leading.insert(_MOST_BEFORE_OBJECTIVE, nearest)
        rest = [choice for choice in moves if choice not in leading]
        return [*(replace(choice, leads=True) for choice in leading), *rest]

    def _moves(
        self, battle: Battle, unit: Unit, first: Iterable[Goal], others: Iterable[Goal]
    ) -> Iterator[Choice]:
        """Work out the moves to some goals, and then to the most promising of the others."""
        places, bases = Places(battle, unit), unit.bases
        staying, penalty = places.staying(), battle.has_retreat_penalty(unit)

        def estimate(goal: Goal) -> float:
            distance = min(bases.centre.distance_to(goal.at), unit.move)
            return places.value(bases.stepped(bases.centre.bearing_to(goal.at), distance), penalty)

        ends = list[Point]()
        for goal in (*first, *sorted(others, key=estimate, reverse=True)):
            move = if_legal(self.prepare, battle, unit, goal.step)
            if move and all(move.end.centre.distance_to(end) >= _SAME_PLACE for end in ends):
                ends.append(move.end.centre)
                gain = places.value(move.end, penalty) - staying
                yield Choice(
                    gain,
                    goal.step,
                    move,
                    partial(_label, battle, goal, move),
                    goal.target or goal.at,
                )

    def dry_run(self, battle: Battle, side: Side, order: Order) -> DryRun[Battle]:
        run = super().dry_run(battle, side, order)
        left = dry_run.objectives_left(battle, run.battle, run.unit) if run.unit else ()
        return replace(run, cautions=chain(run.cautions, left))

    def pace(self, battle: Battle, unit: Unit) -> float:
        """An engaged unit joins no group, since its move would be a retreat."""
        return 0 if battle.engaged_with(unit) else unit.move

    def hold_label(self, battle: Battle, unit: Unit) -> str:
        return "Fight on" if battle.engaged_with(unit) else self.holding

    def if_held(self, battle: Battle, units: Sequence[Unit]) -> Iterator[str]:
        yield from giving_up(units, "move")
        if exposed := [unit.id for unit in units if dry_run.threats(battle, unit)]:
            yield f"After a full move, the enemy could probably charge {listing(exposed, 'or')}."


def _point(battle: Battle, unit: Unit, place: Place) -> Point:
    if isinstance(place, Point):
        return place
    return unit.bases.nearest_of(battle.find(place, unit.side.enemy).bases)


def _arrives(battle: Battle, choice: Choice) -> bool:
    move = choice.act
    assert isinstance(move, Move)
    return any(dry_run.scoring(battle, replace(move.unit, bases=move.end)))


def _label(battle: Battle, goal: Goal, move: Move) -> str:
    """Leave out the last gains of a label that is too long, since half of one says nothing."""
    gains = list(dry_run.gains(battle, replace(move.unit, bases=move.end), goal.at))
    labels = (f"{goal.label} ({'; '.join(gains[:n])})" for n in range(len(gains), 0, -1))
    return next((label for label in labels if len(label) <= LONGEST_LABEL), goal.label)
