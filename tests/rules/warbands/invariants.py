"""What must be true of every Warbands position, and of every step from one to the next."""

import random
from itertools import combinations

from rules.core.loose import space
from rules.core.loose.space import Room
from rules.core.sides import Side
from rules.play.self_play import random_setup, self_play
from rules.warbands import ground
from rules.warbands.battle import CHESTS, ROUNDS, PhaseName, Quest
from rules.warbands.ruleset import Warbands

RULES = Warbands()


def check(battle):
    table, placed = battle.table, battle.on_table()
    for unit in placed:
        assert len(unit.bases) == unit.models <= unit.sheet.models, unit
        assert 0 <= unit.damage < unit.sheet.stats.health, unit
        assert not Room(space.whole(table), ground.walls(table)).against_standing(unit.bases)
        assert not (unit.is_fortification and (unit.chest or unit.moved))
        if not battle.turn:
            assert space.inside(unit.bases, ground.zone(table, unit.side)), unit
    for one, other in combinations(placed, 2):
        on_top = one.is_fortification or other.is_fortification
        assert on_top or not one.bases.overlaps(other.bases), (one, other)

    assert len(battle.chests) + sum(unit.chest for unit in placed) == len(CHESTS)
    assert battle.turn <= ROUNDS
    for side in Side:
        (general,) = (u for u in battle.units.values() if u.side is side and u.general)
        earned = [deed.what for deed in battle.deeds if deed.side is side.enemy]
        assert sum("general" in what for what in earned) == general.destroyed
        assert all(earned.count(quest) <= 1 for quest in Quest)
        assert battle.result or not all(unit.is_fortification for unit in battle.army(side))


def check_step(before, events, after):
    """Check that every model is accounted for, and that none goes further than its Move."""
    for id, unit in after.units.items():
        was = before.units[id]
        returned = sum(e.returned for e in events if e.event == "heal" and e.unit == id)
        assert was.models - unit.models + returned == sum(
            event.slain for event in events if event.event == "wounds" and event.unit == id
        )
        hows = [event.how for event in events if event.event == "move" and event.unit == id]
        if not hows:
            assert len(set(unit.bases.spots) - set(was.bases.spots)) <= returned, unit
        elif hows[0] in ("move", "retreat") and was.models == unit.models and not returned:
            assert before.phase is PhaseName.MOVE
            assert max(was.bases.travels_to(unit.bases)) <= was.move + 0.002, unit
            assert all(enemy.is_fortification for enemy in after.engaged_with(unit)), unit


def play_checked(players, seed, points=1000):
    setup = random_setup(RULES, points, random.Random(seed))
    battle = RULES.start(setup).state
    for played in self_play(RULES, setup, players, seed):
        check_step(battle, played.outcome.events, played.outcome.state)
        check(battle := played.outcome.state)
    assert battle.result
    return battle


def random_typist(ruleset, battle, side, luck):
    """Type orders that the panel would never offer, until one is legal."""
    units = ruleset.decision(battle).units
    if not units:
        return luck.choice(ruleset.options(battle, side)).order
    for _ in range(12):
        unit, other = luck.choice(units), luck.choice(list(battle.units))
        x, y = luck.uniform(0, 48), luck.uniform(0, 36)
        steps = {
            PhaseName.DEPLOYMENT: [f"deploy {x:.1f},{y % 8 + 28 * (side is Side.BLUE):.1f}"],
            PhaseName.MOVE: [f"to {x:.1f},{y:.1f}", f"toward {other}", f"climb {other}", "retreat"],
            PhaseName.MAGIC: [f"cast {spell} on {other}" for spell in ("Bolt", "Mend", "Ward")],
        }.get(battle.phase, [f"{battle.phase} {other}"])
        if ruleset.allows(battle, side, order := f"{unit} {luck.choice(steps)}"):
            return order
    return "pass"
