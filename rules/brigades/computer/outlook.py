"""What it is worth to a brigade to stand in a place: its chances there, less its dangers."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, Self, cast

from rules.brigades.battle import Battle
from rules.brigades.computer import dangers, matchups, survey
from rules.brigades.computer.dangers import Danger, Enemy, View
from rules.brigades.computer.troops import Brigade, Troops
from rules.brigades.computer.worth import Stakes
from rules.brigades.mechanics.table.layout import Answer, layout_of
from rules.brigades.phases.command import initiative
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.table.geometry import Block, Edge

_NEXT_TURN = 0.5
"""A charge that waits for the next turn is worth this share of one that is made now."""
_ON_INITIATIVE, _AFTER_A_TURN, _ALREADY_ENGAGED = 1.4, 0.6, 0.5
"""These multiply the worth of a charge in a later turn."""
_KEENNESS = 0.1
"""Any enemy is worth approaching, by this share of the brigade's cost."""
_CLOSE, _PER_CM = 18, 0.002
"""Each centimetre beyond this gap costs a brigade this share of its worth, times its haste."""
_DETOUR = 20
_MOST_TARGETS = 4
_SUPPORT = 2


class Prospect(NamedTuple):
    hopes: float
    """The brigade can expect this from the charges and shots of its next turns."""
    shots: float
    """It gains this by shooting in this turn."""
    charge: float
    """It gains this by its best charge from the place, with one more order."""
    progress: float
    """It loses this, in the turns after the next, by being so far from the enemy."""
    danger: Danger

    @property
    def standing(self) -> float:
        """Say what it gains by ending its turn in the place."""
        return self.hopes + self.shots - self.danger.loss


class Outlook:
    """One side's view of the enemy. It is kept, with its answers, until an enemy changes."""

    @classmethod
    def of(cls, battle: Battle, stakes: Stakes) -> Self:
        layout, enemies = battle.layout, battle.troops(stakes.side.enemy)
        alone = layout_of(battle.land, tuple(layout.bodies[enemy.id] for enemy in enemies))
        states = tuple((Troops.of(enemy), enemy.id in layout.engaged) for enemy in enemies)
        return alone.recall(("outlook", stakes, states), lambda: cls(battle.copy(), stakes))

    def __init__(self, battle: Battle, stakes: Stakes) -> None:
        self.battle, self.stakes = battle, stakes
        units = battle.troops(stakes.side.enemy)
        self.enemies = {unit.id: _enemy(battle, unit, units) for unit in units}
        self._known: dict[Hashable, Any] = {}

    def recall(self, question: Hashable, work_out: Callable[[], Answer]) -> Answer:
        if question not in self._known:
            self._known[question] = work_out()
        return cast(Answer, self._known[question])

    def at(self, brigade: Brigade, place: Block) -> Prospect:
        question = brigade.troops, brigade.place, place
        return self.recall(question, lambda: self._at(brigade, place))

    def views(self, place: Block) -> list[View]:
        """List how each enemy lies to a place, the nearest first."""
        views = (View(self.battle, place, e, place.gap(e.place)) for e in self.enemies.values())
        return sorted(views, key=lambda view: view.gap)

    def gain(self, brigade: Brigade, view: View) -> float:
        """Value a brigade's charge on an enemy, from the direction of a place."""
        enemy = view.enemy
        if not brigade.chargers:
            return 0
        head_on = enemy.troops.unit.in_laager or enemy.place.arc_of(view.place.centre) is Edge.FRONT
        support = enemy.support if head_on else 0
        return matchups.of_charge(
            self.stakes,
            brigade.chargers,
            enemy.troops,
            head_on,
            view.their_cover,
            support,
            ours=True,
        )

    def appeal(self, brigade: Brigade, view: View) -> float:
        """Rank an enemy as something for a brigade to march on."""
        gain = max(self.gain(brigade, view), _KEENNESS * brigade.cost)
        return gain * self._in_time(brigade, view.gap)

    def is_barred(self, brigade: Brigade, start: Block, end: Block) -> bool:
        return survey.is_barred(self._closed(brigade), brigade.lead.flies, start, end)

    def is_open(self, brigade: Brigade, end: Block) -> bool:
        """Say whether the terrain lets a brigade's whole width go straight to a place."""
        if self.battle.table.margin(end.centre) <= end.depth:
            return False
        closed = self._closed(brigade)
        return not (self.is_barred(brigade, brigade.place, end) or survey.is_over(closed, end))

    def _closed(self, brigade: Brigade) -> survey.Closed:
        return self.recall(brigade.troops, lambda: survey.closed_ground(self.battle, brigade.units))

    def _at(self, brigade: Brigade, place: Block) -> Prospect:
        views, hopes, charges = self.views(place), [0.0, 0.0], [0.0]
        for view in views[:_MOST_TARGETS] if brigade.chargers else ():
            gain, barred = (
                self.gain(brigade, view),
                self.is_barred(brigade, place, view.enemy.place),
            )
            if view.gap <= brigade.pace - 1 and view.is_ahead and view.is_clear and not barred:
                charges.append(gain)
            hopes.append(max(gain, _KEENNESS * brigade.cost) * self._later(brigade, view, barred))
        best, second, *_ = sorted(hopes, reverse=True)
        shots, later_shots = self._shooting(brigade, place, views)
        near = _CLOSE if brigade.chargers else max(each.reach for each in brigade.troops) - 5
        per_cm = brigade.cost * _PER_CM * self.stakes.haste
        return Prospect(
            best + second / 4 + later_shots,
            shots,
            max(charges),
            -max(views[0].gap - near, 0) * per_cm,
            dangers.of(self.stakes, brigade, views),
        )

    def _later(self, brigade: Brigade, view: View, barred: bool) -> float:
        """Give the share of a charge's worth that a brigade may hope for in later turns."""
        gap = view.gap + (_DETOUR if barred else 0) + (0 if view.is_clear else _DETOUR / 2)
        share = _NEXT_TURN * self._in_time(brigade, gap - 0.85 * brigade.pace)
        if gap < initiative.RANGE and brigade.chargers[0].has_initiative:
            share *= _ON_INITIATIVE
        share *= 1 if view.is_ahead else _AFTER_A_TURN
        share *= _ALREADY_ENGAGED if view.enemy.is_engaged else 1
        return share if self.stakes.turns_left else 0

    def _in_time(self, brigade: Brigade, distance: float) -> float:
        """Give the rough chance that a brigade covers a distance while that is still of use."""
        march = brigade.pace * (1 + min(self.stakes.turns_left, 3) / 2)
        return math.exp(-max(distance, 0) / march)

    def _shooting(
        self, brigade: Brigade, place: Block, views: Sequence[View]
    ) -> tuple[float, float]:
        """Value a brigade's shots in this turn, and in the next few, each at the nearest enemy."""
        shots, later, turns = 0.0, 0.0, min(self.stakes.turns_left, 2)
        free = [view for view in views if not view.enemy.is_engaged][:_MOST_TARGETS]
        for troops in brigade.shooters if free else ():
            unit, reach = troops.unit, troops.reach - 2
            seen = next(
                (v for v in free if (v.is_ahead or troops.sees_all_round) and v.is_clear), None
            )
            view = seen if seen and seen.gap < max(reach, free[0].gap + _DETOUR) else free[0]
            hits = matchups.of_volley(troops, view.enemy.troops, view.their_cover)
            short = max(view.gap - reach, 0) + (0 if view is seen else _DETOUR)
            later += hits * turns * self._in_time(brigade, short)
            if view.gap <= reach and (place == brigade.place or not unit.has(BuiltIn.SLOW_TO_SET)):
                shots += hits if view is seen else hits / 3 if unit.has(BuiltIn.LOBS) else 0
        return shots, later


def _enemy(battle: Battle, unit: Unit, army: Sequence[Unit]) -> Enemy:
    backed = unit.is_infantry and any(
        u is not unit and u.is_infantry and u.touches(unit) for u in army
    )
    return Enemy(
        Troops.of(unit),
        unit.footprint.bounds,
        battle.engaged(unit),
        _SUPPORT if backed else 0,
        survey.closed_ground(battle, [unit]),
    )
