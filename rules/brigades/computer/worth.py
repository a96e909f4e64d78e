"""What hits and fights are worth to one side, in points, on average."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import mul
from typing import Self

from rules.brigades import victory
from rules.brigades.battle import Battle
from rules.brigades.computer.forecast import Blow, Fighter, Losses, Shots, forecast
from rules.brigades.computer.troops import Troops
from rules.brigades.mechanics.fighting.melee import Round
from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.phases.combat import pursuit, rounds
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat
from rules.core.sides import Side

BREAK_POINT = 25
"""Any unit is worth this beyond its cost, as a step towards withdrawal."""
_STRENGTH = 0.12
"""A unit's stands are worth this share of its cost for each turn that they could yet fight."""
_HORIZON = 3
"""It looks at most this many turns ahead."""
_GENERAL = 300
"""A general is worth this beyond his cost, since his fall ends the battle."""
_SAFE_LEAD = 150
_EVEN_CHANCE = 0.5


@dataclass(frozen=True)
class Stakes:
    """How one side weighs its own losses and the enemy's, at this point of a battle."""

    side: Side
    turns_left: int
    """The side has this many turns after the present one."""
    enemy_replies: bool
    caution: float
    """Its own losses count this many times over. It guards a lead, and gambles when it has none."""
    wariness: float
    """It expects this share of the charges and shots that the enemy could make."""
    haste: int
    """It needs to close with the enemy this much. Without a lead, that holds to the very end."""

    @classmethod
    def of(cls, battle: Battle, side: Side) -> Self:
        lead = victory.score(battle, side) - victory.score(battle, side.enemy)
        turns_left = battle.turns - battle.turn
        replies = turns_left > 0 or side is battle.first
        caution, wariness = _temper(lead, turns_left, replies)
        haste = min(turns_left, _HORIZON + 1) if lead > 0 else _HORIZON + 1
        return cls(side, turns_left, replies, round(caution, 1), round(wariness, 1), haste)

    def of_losses(self, troops: Troops, losses: Losses, ours: bool, riders: float = 0) -> float:
        """Value a unit's likely losses. `riders` is the worth of those who would fall with it."""
        points = _points_lost(troops, min(self.turns_left, _HORIZON))
        lost = sum(map(mul, losses, points)) + riders * sum(losses[len(points) - 1 :])
        return -self.caution * lost if ours else lost

    def of_fights(self, battle: Battle, ids: Iterable[str], shots: Sequence[Strike] = ()) -> float:
        """Value the engagements that some units are in, with any shots that meet a charge."""
        fights = dict.fromkeys(map(battle.layout.engagement_of, ids))
        return sum(self._of_fight(battle, fight, shots) for fight in fights if fight)

    def _of_fight(self, battle: Battle, fight: Sequence[str], shots: Sequence[Strike]) -> float:
        combat = Round.of(battle, fight)
        place = {unit.id: index for index, unit in enumerate(combat.units)}
        support = Counter(each.unit for each in battle.layout.supports)
        fighters = tuple(
            fighter(
                unit,
                1 if unit.side is self.side else -1,
                combat.army(unit.side.enemy),
                support[unit.id],
            )
            for unit in combat.units
        )
        fire = (Shots(place[s.target], s.dice, chance_of(s)) for s in shots if s.target in place)
        head_start = -sum(f.sign * u.shot_hits for f, u in zip(fighters, combat.units, strict=True))
        left = rounds.ROUNDS * (1 + self.enemy_replies) - rounds.rounds_fought(battle, fight)
        ends = forecast(
            fighters, tuple(_blows(battle, combat, place)), tuple(fire), head_start, left
        )
        return sum(
            self.of_losses(Troops.of(unit), end, unit.side is self.side, _of_retinue(battle, unit))
            for unit, end in zip(combat.units, ends, strict=True)
        )


def _temper(lead: int, turns_left: int, enemy_replies: bool) -> tuple[float, float]:
    """Give a side's caution and wariness. As time runs out, both fall unless it leads."""
    if lead <= 0:
        return min(0.6 + 0.2 * turns_left, 1.1), min(0.1 + 0.07 * turns_left, 0.4)
    if not turns_left:
        return 3 if enemy_replies else 10, 1
    safety = min(lead / _SAFE_LEAD, 1)
    return 1.3 + safety * (1.2 if turns_left == 1 else 0.3), 0.4 + 0.4 * safety


def fighter(unit: Unit, sign: int, foes: Iterable[Unit], support: int = 0) -> Fighter:
    rooted = unit.kind is Kind.ARTILLERY or unit.immobile or unit.is_wagon
    able = (e.id in unit.impetus.outflanked or not pursuit.bar_to_pursuit(unit, e) for e in foes)
    pursues = any(able) and not (rooted or unit.has(BuiltIn.NO_PURSUIT))
    retreats = not (unit.kind is Kind.ARTILLERY or unit.stalled or unit.has(BuiltIn.PUSHED))
    return Fighter(sign, len(unit.roles), unit.stand_hits, unit.hits, support, pursues, retreats)


@lru_cache(maxsize=2048)
def _points_lost(troops: Troops, turns_left: int) -> tuple[float, ...]:
    """Say what a unit's side loses with no stand, one stand, and so on, in score and strength."""
    unit, left = troops.unit, troops.unit.copy()
    per_turn = unit.sheet.cost * _STRENGTH + BREAK_POINT / _HORIZON
    per_stand, found = per_turn * (turns_left + 0.5) / unit.sheet.stands, []
    for lost in range(len(unit.roles) + 1):
        left.roles = unit.roles[lost:]
        found.append(victory.points_for(left) - victory.points_for(unit) + lost * per_stand)
    return tuple(found)


def _of_retinue(battle: Battle, unit: Unit) -> float:
    retinue = battle.retinue(unit)
    return sum(each.sheet.cost + (_GENERAL if each.kind is Kind.GENERAL else 0) for each in retinue)


def _blows(battle: Battle, combat: Round, place: dict[str, int]) -> Iterator[Blow]:
    for strike in combat.strikes:
        unit = battle.units[strike.unit]
        touching = len({contact.stand for contact in battle.layout.contacts_of(unit.id)})
        all_dice = sum(each.dice for each in combat.strikes if each.unit == unit.id)
        stands = max(round(touching * strike.dice / max(all_dice, 1)), 1)
        dice = strike.dice + (strike.extra_dice.distribution.mean if strike.extra_dice else 0)
        later_dice = stands * unit.stat(Stat.ATTACKS, unit.profile.attacks)
        later = max(strike.hit.chance, _EVEN_CHANCE) * (1 - strike.save.chance)
        yield Blow(
            place[unit.id], place[strike.target], stands, dice, chance_of(strike), later_dice, later
        )


def chance_of(strike: Strike) -> float:
    return strike.hit.chance * (1 - strike.save.chance)


def of_hit(unit: Unit) -> float:
    return (unit.sheet.cost + BREAK_POINT) / (unit.sheet.stands * unit.profile.hits)


def mean_hits(unit: Unit, blows: Iterable[Strike]) -> float:
    return min(sum(s.dice * chance_of(s) for s in blows if s.target == unit.id), unit.stamina)
