"""What a brigade could do with its next move. Each idea is estimated first, and tried later."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.brigades.battle import Battle
from rules.brigades.computer import places
from rules.brigades.computer.outlook import Outlook
from rules.brigades.computer.troops import Brigade
from rules.brigades.mechanics.movement import charges, destinations, moves
from rules.brigades.mechanics.shape_words import Form
from rules.brigades.mechanics.table.footprints import Formation
from rules.brigades.mechanics.table.shapes import slid
from rules.brigades.phases.command import activations, options
from rules.brigades.unit import Unit
from rules.brigades.verbs import AboutFace, Support
from rules.core.orders.order import Order
from rules.core.orders.steps import Charge, Face, GoTo, Step
from rules.core.table.geometry import Block

_MOST_CHARGES, _MOST_MOVES = 3, 4
_SUPPORT, _IN_ORDER = 25, 5
"""It is worth about this much to help a friend's fight, and to leave an irregular formation."""
_LONGEST_FLIGHT = 45
_AFTER_A_CHARGE = 0.5
"""A unit that charges still runs this share of the dangers of its place."""


@dataclass(frozen=True)
class Idea:
    units: tuple[str, ...]
    steps: tuple[Step, ...]
    gain: float
    onward: float = 0
    """One more order, straight after this move, would gain this much."""
    end: Block | None = None
    is_tried: bool = False
    """The rules allow it, and its gain is that of where they put the stands."""

    def order(self, *steps: Step) -> Order:
        return Order.to(" ".join(self.units), *(steps or self.steps))


@dataclass(frozen=True)
class Planner:
    """Thinks for one brigade."""

    battle: Battle
    outlook: Outlook
    brigade: Brigade
    halved: bool = False

    def ideas(self) -> list[Idea]:
        brigade = self.brigade
        key = brigade.ids, brigade.troops, brigade.place, self.halved
        fights = () if self.halved else (*self._charges(), *self._supports())
        return [*fights, *self.outlook.recall(key, self._moves)]

    def tried(self, idea: Idea) -> Idea | None:
        """Have the rules place an idea's stands, and value it afresh."""
        units = self.battle.each(idea.units)
        if not (planned := activations.plan_if_legal(self.battle, units, *idea.steps)):
            return None
        activation, after = planned
        if idea.end:
            moved = Brigade(tuple(after.each(idea.units)))
            return replace(self._move(idea.steps, moved, moved.place), is_tried=True)
        seen = self.battle.without_standing_orders()
        shots = [shot for each in activation.charges for shot in charges.closing_fire(seen, each)]
        for follower, leader in after.followers[:1]:
            backed = activations.plan_if_legal(after, [after.units[follower]], Support(leader))
            after = backed[1] if backed else after
        stakes = self.outlook.stakes
        engaged = [id for unit in idea.units for id in after.layout.engagement_of(unit)]
        gain = stakes.of_fights(after, engaged, shots) - stakes.of_fights(self.battle, engaged)
        return replace(idea, gain=gain + self._relief(), is_tried=True)

    def _charges(self) -> list[Idea]:
        brigade, found = self.brigade, []
        for view in self.outlook.views(brigade.place) if brigade.chargers else ():
            enemy = view.enemy.troops.unit
            able = (each for each in brigade.chargers if view.gap <= each.charge_pace)
            near = [
                e.unit
                for e in able
                if e.unit.within(e.charge_pace, enemy) and _faces(e.unit, enemy)
            ]
            if near:
                gain = self.outlook.gain(brigade, view) + self._relief()
                gain = max(gain, _SUPPORT) if view.enemy.is_engaged else gain
                found.append((gain, enemy.id, min(near, key=enemy.gap).id))
        best = sorted(found, reverse=True)[:_MOST_CHARGES]
        ideas = [Idea(brigade.ids, (Charge(enemy),), gain) for gain, enemy, _ in best]
        if len(brigade.units) > 1:
            ideas += [Idea((unit,), (Charge(enemy),), gain / 2) for gain, enemy, unit in best[:2]]
        return ideas

    def gain_by_sliding(self, heading: float, distance: float) -> float:
        return self._move((), self.brigade, slid(self.brigade.place, heading, distance)).gain

    def _supports(self) -> Iterator[Idea]:
        for unit in self.brigade.units:
            for friend in options.to_support(self.battle, unit):
                yield Idea((unit.id,), (Support(friend.id),), _SUPPORT / 2)

    def _relief(self) -> float:
        """Say what a brigade gains by leaving its place for a fight, besides the fight itself."""
        here = self.outlook.at(self.brigade, self.brigade.place)
        return (1 - _AFTER_A_CHARGE) * here.danger.loss - here.shots

    def _moves(self) -> list[Idea]:
        brigade, ways = self.brigade, list[tuple[tuple[Step, ...], Brigade, Block]]()
        paces = (moves.allowance(self.battle, unit, self.halved)[0] for unit in brigade.units)
        pace = min(_LONGEST_FLIGHT, *paces)
        for form in self._forms():
            formed = self._after(*form)
            ways += [(form, formed, formed.place)] if form else []
            ends = () if formed.lead.in_laager else places.around(self.outlook, formed, pace)
            for end in ends:
                step: Step = GoTo(end.centre, end.facing)
                step = Face(end.facing) if end.centre == formed.place.centre else step
                if end != formed.place and self.outlook.is_open(formed, end):
                    ways.append(((*form, step), formed, end))
        if len(brigade.units) > 1 and self.outlook.at(brigade, brigade.place).danger.exposure:
            ways.append(((AboutFace(),), brigade, brigade.place.pivoted(180)))
        ideas = (self._move(*way) for way in ways)
        return sorted(ideas, key=lambda idea: -idea.gain - idea.onward / 2)[:_MOST_MOVES]

    def _after(self, *steps: Step) -> Brigade:
        goals = destinations.as_they_stand(self.brigade.units)
        for step in steps:
            goals = destinations.after(self.battle, goals, step)
        return Brigade(
            tuple(replace(unit, footprint=goals[unit.id]) for unit in self.brigade.units)
        )

    def _forms(self) -> list[tuple[Step, ...]]:
        """List the changes of shape to start with. An empty one keeps the shape."""
        lead = self.brigade.lead
        if lead.is_wagon and len(self.brigade.ids) == 1:
            return [(Form("column"),)] if lead.in_laager else [(), (Form("laager"),)]
        in_line = len(lead.roles) == 1 or lead.formation is Formation.LINE
        return [()] if in_line or len(self.brigade.ids) > 1 else [(Form("line"),)]

    def _move(self, steps: tuple[Step, ...], formed: Brigade, end: Block) -> Idea:
        here, there = (
            self.outlook.at(self.brigade, self.brigade.place),
            self.outlook.at(formed, end),
        )
        progress = there.progress - here.progress
        gain = (
            there.standing - here.standing + progress + here.danger.exposure - there.danger.exposure
        )
        was, now = self.brigade.lead.formation, formed.lead.formation
        gain += _IN_ORDER if was is Formation.IRREGULAR is not now else 0
        charging = there.charge - _AFTER_A_CHARGE * there.danger.loss - there.standing
        marching = min(progress, -there.progress) + max(there.hopes - here.hopes, 0)
        onward = max(charging, marching if there.progress and progress > 0 else 0, 0)
        return Idea(formed.ids, steps, gain, onward, end)


def _faces(unit: Unit, enemy: Unit) -> bool:
    return any(stand.locate(other.centre)[1] > 0 for stand in unit.stands for other in enemy.stands)
