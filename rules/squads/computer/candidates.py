"""The orders that the computer considers for a unit, and what each is worth before any threat."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.loose.detours import Purpose
from rules.core.orders.steps import HOLD, RALLY, Charge, Face, GoTo, Shoot, Step
from rules.core.refusals import if_legal
from rules.core.table.geometry import Point
from rules.squads import ground, victory
from rules.squads.battle import Battle
from rules.squads.computer.threats import Threats
from rules.squads.mechanics import attacks
from rules.squads.mechanics.odds import Outlook
from rules.squads.mechanics.spells import MAGIC
from rules.squads.phases.activations import tactics
from rules.squads.phases.activations.activation import Activation
from rules.squads.phases.activations.tactics import Goal, Shot
from rules.squads.unit import Unit
from rules.squads.verbs import Run
from rules.squads.vocabulary import BuiltIn

_AURA = 0.04
"""An aura is worth this share of the cost of each other unit that it reaches."""
_INTO_COVER = 1.5
"""A unit makes for a point this far inside cover, so that most of its bases are in it."""


class Candidate(NamedTuple):
    worth: float
    steps: tuple[Step, ...]
    """The steps may yet prove illegal, since not every order has had a dry run of its own."""
    end: Activation
    """This dry run leaves the unit where the steps would."""


def best_first(battle: Battle, unit: Unit) -> list[Candidate]:
    goals = [*tactics.goals(battle, unit), *_covered_objectives(battle, unit)]
    found = [
        each for steps in _on_the_spot(battle, unit, goals) for each in _tried(battle, unit, *steps)
    ]
    found += _with_a_spell(_tried(battle, unit)[0]) if unit.spellbook.known else ()
    ahead = tactics.best_shot(battle, unit, turning=False)
    for goal in goals:
        found += _by_way_of(battle, unit, goal, ahead)
    return sorted(found, key=lambda each: -each.worth)


def worth_of_auras(battle: Battle, unit: Unit) -> float:
    if not (own := {rule.name for rule in unit.rules if rule.auras}):
        return 0
    others = (each for each in battle.on_table() if each.id != unit.id)
    reached = (each for each in others if any(rule.name in own for rule in each.auras))
    return _AURA * sum(each.profile.cost for each in reached)


def _tried(battle: Battle, unit: Unit, *steps: Step) -> list[Candidate]:
    """Give the candidate for some steps, or none if they are illegal."""
    if not (end := if_legal(Activation.dry_run, battle, unit, steps)):
        return []
    return [Candidate(tactics.worth(end) + worth_of_auras(end.battle, end.unit), steps, end)]


def _on_the_spot(battle: Battle, unit: Unit, goals: list[Goal]) -> Iterator[tuple[Step, ...]]:
    """List the orders that do not start with a move to a goal."""
    yield (HOLD,)
    for _, steps in tactics.melees(battle, unit):
        yield steps
        if len(steps) == 1 and unit.has(BuiltIn.SLIPS_AWAY):
            yield from ((*steps, GoTo(goal.place)) for goal in goals)
    if unit.shaken:
        yield (RALLY,)
    if shot := tactics.best_shot(battle, unit):
        yield Face(shot.target), Shoot(shot.target)
    elif unit.has(BuiltIn.OVERWATCH) and (enemy := battle.nearest_enemy(unit)):
        yield (Face(enemy.id),)


def _by_way_of(battle: Battle, unit: Unit, goal: Goal, ahead: Shot | None) -> Iterator[Candidate]:
    """List the orders that move to a goal. `ahead` is the unit's best shot before it moves."""
    for moved in _tried(battle, unit, move := GoTo(goal.place)):
        worth, _, end = moved
        if end.unit.destroyed:
            return
        yield moved
        if goal.purpose is not Purpose.COVER and end.unit.bases.centre.distance_to(goal.at) > 1:
            yield from _tried(battle, unit, Run(goal.place))
        if end.broke_away:
            return
        if shot := tactics.best_shot(end.battle, end.unit):
            yield Candidate(worth + shot.worth, (move, Shoot(shot.target)), end)
        if ahead:
            yield Candidate(worth + ahead.worth, (Shoot(ahead.target), move), end)
        yield from _with_a_spell(moved)
        if end.unit.shaken:
            yield from _tried(battle, unit, move, RALLY)
        for enemy in battle.engaged_with(unit):
            yield from _tried(battle, unit, move, Charge(enemy.id))


def _with_a_spell(start: Candidate) -> Iterator[Candidate]:
    battle = start.end.battle

    def prospects(unit: Unit) -> float:
        shot = tactics.best_shot(battle, unit)
        own = tactics.worth_in_place(battle, unit) + (shot.worth if shot else 0)
        return own + _best_blow(battle, unit) - Threats().to(battle, unit)

    for casting in MAGIC.best(battle, start.end.unit, most=2):
        worth = start.worth + casting.gain(battle, prospects)
        yield Candidate(worth, (*start.steps, casting.step), start.end)


def _best_blow(battle: Battle, unit: Unit) -> float:
    """Estimate the most that a unit could gain in melee, against the enemies in its reach."""
    gains = [0.0]
    for enemy in {enemy.id: enemy for enemy, _ in tactics.melees(battle, unit)}.values():
        charging = not battle.engaged_with(unit)
        outlook = Outlook(attacks.blow(unit, enemy, charging), unit, enemy)
        dealt = tactics.harm(battle, enemy, outlook.dealt)
        gains.append(dealt - tactics.harm(battle, unit, outlook.taken))
    return max(gains)


def _covered_objectives(battle: Battle, unit: Unit) -> Iterator[Goal]:
    """List the places within a move from which a unit would hold an objective in cover."""
    for piece in ground.cover(battle.table) if unit.profile.takes_shelter else ():
        for at in battle.table.objectives:
            x = min(max(at.x, piece.left + _INTO_COVER), piece.right - _INTO_COVER)
            y = min(max(at.y, piece.bottom + _INTO_COVER), piece.top - _INTO_COVER)
            place = Point(x, y).rounded()
            holds = place.distance_to(at) <= victory.OBJECTIVE_RADIUS + unit.bases.radius
            if holds and place != at and unit.bases.distance_to(place) <= unit.move:
                yield Goal(place, "into cover", place, Purpose.COVER)
