"""The orders on offer in the Strategic phase, each labelled with what it would do."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rules.core.game.answers import Action, Option
from rules.core.orders.order import PASSING, Order
from rules.core.orders.steps import (
    RALLY,
    Shoot,
    Step,
)
from rules.core.refusals import if_legal
from rules.core.sides import Side
from rules.core.text.words import clip, listing
from rules.regiments.battle import Battle
from rules.regiments.mechanics import abilities, describe, flight, shooting
from rules.regiments.mechanics.strikes import Strike
from rules.regiments.phases.strategic import manoeuvres, suggestions
from rules.regiments.phases.strategic.activation import Activation
from rules.regiments.unit import Unit
from rules.regiments.views import odds_words
from rules.regiments.views.labels import Ranked, best_first, fit

MOST_MOVES = 5
LONGEST_MOVE = 70
_LONGEST_EFFECT = 50


def passing(battle: Battle, side: Side) -> Option:
    fleeing = (unit for unit in battle.unactivated(side) if unit.fleeing)
    at_risk = listing(unit.id for unit in fleeing if flight.would_run_off(battle, unit))
    warning = f": {at_risk} would be destroyed by a failed rally" if at_risk else ""
    return Option(Action.PASS, PASSING, fit("Hold all the rest", warning))


def rallying(battle: Battle, unit: Unit) -> Option:
    warning = ", and destroyed if it fails" if flight.would_run_off(battle, unit) else ""
    label = f"Try to rally: {odds_words.rally_chance(unit)}{warning}"
    return Option(Action.RALLY, Order.to(unit.id, RALLY), label)


def following(battle: Battle, unit: Unit, after: Sequence[Step]) -> list[Option]:
    """List the moves, shots and abilities that could follow the first steps of an activation."""
    if not (so_far := if_legal(Activation.on_a_copy, battle, unit, after)):
        return []
    moves = islice(suggestions.moves(battle, so_far, after), MOST_MOVES)
    return [
        *best_first(_shots(so_far)),
        *(_move(battle, unit, after, move) for move in moves),
        *best_first(_abilities(so_far)),
    ]


def _move(battle: Battle, unit: Unit, after: Sequence[Step], move: manoeuvres.Manoeuvre) -> Option:
    steps, tail = list(move.steps), ""
    if move.shoots and move.target:
        with_a_shot = [*move.steps, Shoot(move.target)]
        if if_legal(Activation.on_a_copy, battle, unit, [*after, *with_a_shot]):
            steps, tail = with_a_shot, ", and shoot"
    label = fit(move.label, tail, LONGEST_MOVE)
    return Option(Action.MOVE, Order.to(unit.id, *steps), label, move.target, point=move.point)


def _shots(so_far: Activation) -> Iterator[Ranked]:
    battle, unit = so_far.battle, so_far.unit
    for enemy in battle.army(unit.side.enemy):
        if shots := shooting.shots(battle, so_far.free_shooters, enemy):
            wounds, harm = _harm(shots)
            label = fit(f"Shoot {enemy}", f": {harm}")
            yield wounds, Option(Action.SHOOT, Order.to(unit.id, Shoot(enemy.id)), label, enemy.id)


def _abilities(so_far: Activation) -> Iterator[Ranked]:
    unit = so_far.unit.id
    for casting in abilities.possible(so_far.battle, so_far.free):
        if not casting.is_useful:
            continue
        step, (rank, effect) = casting.step, _effect(so_far.battle, casting)
        title = f"{step.ability} on {casting.targets[0]}" if step.target else step.ability
        # What an ability does can be told at any length, so that is what gives way.
        label = fit(title, f": {clip(effect, _LONGEST_EFFECT)}")
        yield rank, Option(Action.ABILITY, Order.to(unit, step), label, step.target, step.ability)


def _effect(battle: Battle, casting: abilities.Casting) -> tuple[float, str]:
    """Rank harm by its wounds. Anything else is of most use to a unit in a fight."""
    ability = casting.ability
    if ability.hits:
        return _harm(casting.strikes())
    rank = float(any(battle.engaged(target) for target in casting.targets))
    if ability.heals and any(target.hurt for target in casting.targets):
        return rank, f"heals {describe.amount(ability.heals, 'wound')}"
    said = ability.grants or describe.effects(ability) or "; ".join(describe.without_dice(ability))
    return rank, f"costs a {ability.costs}; {said}" if ability.costs else said


def _harm(strikes: list[Strike]) -> tuple[float, str]:
    return sum(strike.wounds.mean for strike in strikes), odds_words.harm_in_brief(strikes)
