"""What the enemy's next turn would cost a brigade that ends its move in a place."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from propcache import cached_property

from rules.brigades.battle import Battle
from rules.brigades.computer import matchups, survey, worth
from rules.brigades.computer.troops import Brigade, Troops
from rules.brigades.computer.worth import Stakes
from rules.brigades.mechanics.table import sight
from rules.brigades.mechanics.table.cover import Grade
from rules.brigades.phases.command import initiative
from rules.core.table.geometry import Block, Edge

_ON_INITIATIVE, _BY_ORDERS = 0.8, (0.55, 0.2)
"""An enemy makes a charge with this chance on its initiative, or with one order or two."""
_FURTHER_CHARGERS = (1, 0.5, 0.25)
_OUTFLANKED = 0.8
"""A flank or rear that is open to a charge costs this share of the brigade, besides the fight."""
_SHOT_AT, _AFTER_A_TURN, _AFTER_A_MOVE = 0.8, 0.4, 0.15
"""An enemy shoots with this chance if it can as it stands, once it has turned, or once it moves."""
_SUPPORT = 2


@dataclass(frozen=True)
class Enemy:
    troops: Troops
    place: Block
    is_engaged: bool
    support: int
    closed: survey.Closed


@dataclass(frozen=True)
class View:
    """How a place and an enemy lie to each other."""

    battle: Battle
    place: Block
    enemy: Enemy
    gap: float

    @cached_property
    def is_clear(self) -> bool:
        """Say whether no terrain is in the way. Beyond sight, that does not matter yet."""
        land = self.battle.land
        return self.gap > sight.SIGHT or survey.is_clear(land, self.place, self.enemy.place)

    @cached_property
    def is_ahead(self) -> bool:
        return survey.is_ahead(self.place, self.enemy.place)

    @cached_property
    def is_watched(self) -> bool:
        return survey.is_ahead(self.enemy.place, self.place)

    @cached_property
    def their_cover(self) -> Grade:
        ground, enemy = survey.survey_of(self.battle.land), self.enemy
        return ground.cover(self.battle, enemy.troops.unit, enemy.place, self.place)

    def our_cover(self, brigade: Brigade) -> Grade:
        ground = survey.survey_of(self.battle.land)
        return ground.cover(self.battle, brigade.lead, self.place, self.enemy.place)


class Danger(NamedTuple):
    loss: float = 0
    """The enemy's charges and shots take this much, on average."""
    exposure: float = 0
    """This is the further cost of a flank or a rear that is open to a charge."""


def of(stakes: Stakes, brigade: Brigade, views: Sequence[View]) -> Danger:
    charges, shots, open_flank = [], 0.0, 0.0
    for view in views if stakes.enemy_replies else ():
        charge, shot, enemy = _chance_of_charge(view), _chance_of_shot(view), view.enemy
        grade = view.our_cover(brigade) if charge or shot else Grade.OPEN
        if charge:
            head_on = brigade.lead.in_laager or _is_in_front(view)
            charges.append(charge * _loss(stakes, brigade, enemy.troops, head_on, grade))
            open_flank = max(open_flank, 0 if head_on else charge**2)
        if shot:
            shots += shot * matchups.of_volley(enemy.troops, brigade.troops[0], grade)
    worst = zip(sorted(charges, reverse=True), _FURTHER_CHARGERS, strict=False)
    loss = shots * stakes.caution + sum(each * share for each, share in worst)
    return Danger(
        loss * stakes.wariness, open_flank * _OUTFLANKED * (brigade.cost + worth.BREAK_POINT)
    )


def _is_in_front(view: View) -> bool:
    return view.place.arc_of(view.enemy.place.centre) is Edge.FRONT


def _chance_of_charge(view: View) -> float:
    enemy, troops = view.enemy, view.enemy.troops
    orders = 1 + math.ceil(max(view.gap - troops.charge_pace, 0) / troops.pace)
    if orders > len(_BY_ORDERS) or troops.unit.confused or not troops.charge_pace:
        return 0
    if not (view.is_watched and view.is_clear):
        orders = max(orders, 2)
    orders += survey.is_barred(enemy.closed, troops.unit.flies, enemy.place, view.place)
    chance = _BY_ORDERS[orders - 1] if orders <= len(_BY_ORDERS) else 0
    if orders == 1 and view.gap <= initiative.RANGE and troops.has_initiative:
        chance = _ON_INITIATIVE
    return chance / 3 if enemy.is_engaged else chance


def _chance_of_shot(view: View) -> float:
    troops = view.enemy.troops
    if view.enemy.is_engaged or not troops.reach or view.gap > troops.reach + troops.pace:
        return 0
    if view.gap > troops.reach or not view.is_clear:
        return _AFTER_A_MOVE
    return _SHOT_AT if view.is_watched or troops.sees_all_round else _AFTER_A_TURN


def _loss(stakes: Stakes, brigade: Brigade, enemy: Troops, head_on: bool, grade: Grade) -> float:
    """Say what an enemy's charge would cost, on whichever of the brigade's units it fell."""
    backed = head_on and sum(unit.is_infantry for unit in brigade.units) > 1
    results = (
        matchups.of_charge(
            stakes,
            (enemy,),
            each,
            head_on,
            grade,
            _SUPPORT if backed and each.unit.is_infantry else 0,
        )
        for each in brigade.troops
    )
    return max(sum(results) / len(brigade.troops), 0)
