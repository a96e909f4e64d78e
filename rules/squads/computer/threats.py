"""What the enemy could do to a unit where it ends its activation, by the rules' own odds."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from rules.core.chance.events import Modifier
from rules.core.refusals import if_legal
from rules.squads import ground
from rules.squads.battle import ENGAGEMENT, Battle
from rules.squads.mechanics import attacks, movement
from rules.squads.mechanics.odds import Outlook
from rules.squads.phases.activations import tactics
from rules.squads.unit import Unit
from rules.squads.vocabulary import BuiltIn

_SHOT_TAKEN = 0.25
"""An enemy that could shoot a unit is this likely to pick it, since it has other targets."""
_CHARGE_MADE = 0.5
"""An enemy that would gain by charging a unit is this likely to do so."""
_FINDS_SIGHT = 0.4
"""An enemy that cannot see a unit is this likely to find a place from which it can."""


@dataclass
class Threats:
    """It serves one unit's decision, in which the same attacks threaten place after place."""

    _reaches: dict[str, float | None] = field(default_factory=dict)
    """This says how far each enemy could charge. One that is busy in a fight has None."""
    _known: dict[Hashable, Outlook | None] = field(default_factory=dict)

    def to(self, battle: Battle, unit: Unit) -> float:
        """Estimate the Pts that a unit will lose before it next acts."""
        enemies = battle.on_table(unit.side.enemy)
        if battle.turn == battle.turns:
            enemies = [enemy for enemy in enemies if not enemy.activated]
        fighting, shelter = battle.engaged_with(unit), attacks.shelter_of(battle.table, unit)
        total = 0.0
        for enemy in enemies:
            if enemy in fighting:
                total += _CHARGE_MADE * self._fight(battle, enemy, unit)
            elif self._reach(battle, enemy) is not None:
                shot = 0 if fighting else self._shot(battle, enemy, unit, shelter)
                total += max(_SHOT_TAKEN * shot, _CHARGE_MADE * self._charge(battle, enemy, unit))
        return total

    def _reach(self, battle: Battle, enemy: Unit) -> float | None:
        if enemy.id not in self._reaches:
            reach = movement.charge_reach(battle, enemy) or 0
            self._reaches[enemy.id] = None if battle.engaged_with(enemy) else reach
        return self._reaches[enemy.id]

    def _shot(self, battle: Battle, enemy: Unit, unit: Unit, shelter: Modifier | None) -> float:
        gap = max(enemy.bases.gap(unit.bases) - enemy.move, 0)
        if not enemy.ranged or gap > enemy.long_range:
            return 0
        key = "shot", enemy.id, *_state(unit), gap > enemy.short_range, shelter
        if key not in self._known:
            shot = if_legal(attacks.shot_at, enemy, unit, gap, shelter)
            self._known[key] = Outlook(shot, enemy, unit) if shot else None
        gain = _gain(battle, self._known[key], unit)
        if not gain or enemy.has(BuiltIn.INDIRECT) or ground.sees(battle.table, enemy, unit):
            return gain
        return _FINDS_SIGHT * gain

    def _charge(self, battle: Battle, enemy: Unit, unit: Unit) -> float:
        reach = None if unit.profile.flies else self._reach(battle, enemy)
        if not reach or not enemy.bases.within(reach, unit.bases):
            return 0
        met_by = attacks.overwatch(battle, unit, enemy)
        if (key := ("charge", enemy.id, *_state(unit), bool(met_by))) not in self._known:
            self._known[key] = Outlook(attacks.charge(enemy, unit, met_by), enemy, unit)
        gain = _gain(battle, self._known[key], unit)
        has_a_move_to_spare = enemy.bases.within(enemy.move + ENGAGEMENT, unit.bases)
        if not gain or has_a_move_to_spare or ground.sees(battle.table, enemy, unit):
            return gain
        return _FINDS_SIGHT * gain

    def _fight(self, battle: Battle, enemy: Unit, unit: Unit) -> float:
        if (key := ("fight", enemy.id, *_state(unit))) not in self._known:
            blow = if_legal(attacks.blow, enemy, unit)
            self._known[key] = Outlook(blow, enemy, unit) if blow else None
        return _gain(battle, self._known[key], unit)


def _state(unit: Unit) -> tuple[Hashable, ...]:
    """Give all about a unit that its own activation could change, and that an attack depends on."""
    return unit.shaken, *(rule.name for rule in unit.auras)


def _gain(battle: Battle, outlook: Outlook | None, unit: Unit) -> float:
    """An enemy does not make an attack that costs it more than it gains."""
    if not outlook:
        return 0
    dealt = tactics.harm(battle, unit, outlook.dealt)
    return max(dealt - tactics.harm(battle, outlook.unit, outlook.taken), 0)
