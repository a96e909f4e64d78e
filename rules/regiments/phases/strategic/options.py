"""Short lists of good legal orders, for buttons, autocomplete and self-play."""

from collections.abc import Iterator
from itertools import islice

from rules.core.game.answers import Action, Option
from rules.core.game.refereed import text_option
from rules.core.ranked import battle_line
from rules.core.refusals import if_legal
from rules.core.sides import Side
from rules.core.text.words import clip, listing
from rules.regiments import turns
from rules.regiments.battle import Battle, PhaseName
from rules.regiments.foresight import rehearse
from rules.regiments.mechanics import abilities, describe, flight, shooting
from rules.regiments.mechanics.strikes import Strike
from rules.regiments.phases.charge import options
from rules.regiments.phases.deployment import placings
from rules.regiments.phases.strategic import manoeuvres
from rules.regiments.phases.strategic.activation import Activation
from rules.regiments.profiles import Targets
from rules.regiments.unit import Unit
from rules.regiments.views import odds_words
from rules.regiments.views.labels import Ranked, best_first, fit

MOST_MOVES = 6
LONGEST_MOVE = 70
_LONGEST_EFFECT = 50


def options(battle: Battle, side: Side, unit_name: str | None, after: str) -> list[Option]:
    if side not in turns.awaited(battle):
        return []
    unit = battle.find(unit_name, side) if unit_name else None
    if unit and unit.side is not side:
        return []
    if battle.phase is PhaseName.DEPLOYMENT:
        return _places(battle, unit) if unit else _deployment(battle, side)
    if battle.reacting:
        reacting = battle.units[battle.reacting]
        return options.answers(battle, reacting) if unit in (None, reacting) else []
    if battle.phase is PhaseName.CHARGE:
        if unit:
            return options.declarations(battle, [unit])
        declarations = options.declarations(battle, battle.army(side))
        return [*declarations, options.passing(battle, side)]
    if unit:
        return [] if unit.activated else _activations(battle, unit, after)
    return [_passing(battle, side)]


def _deployment(battle: Battle, side: Side) -> list[Option]:
    if all(unit.deployed for unit in battle.army(side)):
        return [text_option(Action.DEPLOY, None, "ready", "Ready")]
    return [text_option(Action.DEPLOY, None, "auto deploy", "Auto deploy")]


def _places(battle: Battle, unit: Unit) -> list[Option]:
    return [
        text_option(Action.DEPLOY, unit.id, battle_line.steps_to(place), label)
        for label, place in islice(placings.suggest(battle, unit), MOST_MOVES)
    ]


def _passing(battle: Battle, side: Side) -> Option:
    fleeing = (unit for unit in turns.waiting(battle, side) if unit.fleeing)
    at_risk = listing(unit.id for unit in fleeing if flight.would_run_off(battle, unit))
    warning = f": {at_risk} would be destroyed by a failed rally" if at_risk else ""
    return text_option(Action.PASS, None, "pass", fit("Hold all the rest", warning))


def _activations(battle: Battle, unit: Unit, after: str) -> list[Option]:
    if unit.fleeing:
        warning = ", and destroyed if it fails" if flight.would_run_off(battle, unit) else ""
        label = f"Try to rally: {odds_words.rally_chance(unit)}{warning}"
        return [] if after else [text_option(Action.RALLY, unit.id, "rally", label)]
    so_far = if_legal(rehearse, battle, unit, after)
    if not so_far:
        return []
    moves = [
        text_option(
            Action.MOVE, unit.id, move.steps, fit(move.label, "", LONGEST_MOVE), move.target
        )
        for move in islice(manoeuvres.suggest(battle, so_far, after), MOST_MOVES)
    ]
    found = [*moves, *best_first(_shots(so_far)), *best_first(_abilities(so_far))]
    return found if after else [*found, text_option(Action.HOLD, unit.id, "hold", "Hold")]


def _shots(so_far: Activation) -> Iterator[Ranked]:
    battle, unit = so_far.battle, so_far.unit
    for enemy in battle.army(unit.side.enemy):
        if shots := shooting.shots(battle, so_far.free_shooters, enemy):
            wounds, harm = _harm(shots)
            label = fit(f"Shoot {enemy}", f": {harm}")
            yield wounds, text_option(Action.SHOOT, unit.id, f"shoot {enemy.id}", label, enemy.id)


def _abilities(so_far: Activation) -> Iterator[Ranked]:
    unit = so_far.unit.id
    for casting in abilities.possible(so_far.battle, so_far.free):
        name, (rank, effect) = casting.ability.name, _effect(so_far.battle, casting)
        steps, title, target = f"use {name}", name, None
        if casting.ability.targets in (Targets.FRIEND, Targets.ENEMY):
            target = casting.targets[0].id
            steps, title = f"{steps} on {target}", f"{name} on {casting.targets[0]}"
        # What an ability does can be told at any length, so that is what gives way.
        label = fit(title, f": {clip(effect, _LONGEST_EFFECT)}")
        yield rank, text_option(Action.ABILITY, unit, steps, label, target, name)


def _effect(battle: Battle, casting: abilities.Casting) -> tuple[float, str]:
    """Harm ranks by its wounds. Anything else is of most use to a unit in a fight."""
    ability = casting.ability
    if ability.hits:
        return _harm(casting.strikes())
    rank = float(any(battle.engaged(target) for target in casting.targets))
    if ability.heals and any(target.hurt for target in casting.targets):
        return rank, f"heals {describe.amount(ability.heals, 'wound')}"
    if not ability.effects:
        return -1, "no wounds to heal"
    return rank, ability.grants or describe.effects(ability)


def _harm(strikes: list[Strike]) -> tuple[float, str]:
    return sum(strike.wounds.mean for strike in strikes), odds_words.harm_in_brief(strikes)
